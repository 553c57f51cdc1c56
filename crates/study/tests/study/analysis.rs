use hearth_core::{
    activity::*,
    home::*,
    simulate::{Home, Simulator},
};
use hearth_study::analysis::*;

fn train(log: &Log, days: usize) -> Recogniser {
    Recogniser::train(log, 0..days, &mut |_| {}).unwrap()
}

fn scores(recogniser: &Recogniser, log: &Log, first_day: usize) -> Scores {
    let replay = Replay::new(recogniser, log, first_day);
    score(log, first_day, replay.activities().to_vec(), replay).unwrap().ours
}

#[test]
fn a_few_labels_teach_their_activity_and_the_guess_keeps_the_rest() {
    let truth = Simulator::new(Home::Flat, 6).log(6);
    let mut log = truth.clone();
    log.events.iter_mut().for_each(|event| event.activity = None);
    let work = log.activity_id("work");
    let runs = truth.events_of(0..2).chunk_by(|a, b| a.activity == b.activity).filter(|run| run[0].activity == work);
    let spans: Vec<_> = runs
        .map(|run| LabelledSpan {
            from_local_micros: run[0].micros,
            to_local_micros: run[run.len() - 1].micros,
            activity: Some("piano".into()),
        })
        .collect();
    log.relabel(&spans);
    assert_eq!(
        log.labels_known(0..6).filter(|is_known| *is_known).count(),
        log.events.iter().filter(|event| event.activity.is_some()).count()
    );

    let recogniser = train(&GuessedLog::new(&log, 4).filled_in(), 4);
    let renamed = truth.activities.iter().map(|name| name.replace("work", "piano")).collect();
    let f1 = scores(&recogniser, &Log { activities: renamed, ..truth }, 4).activities;
    assert!(["piano", "cook", "sleep"].iter().all(|name| f1[*name].f1 > 0.6), "{f1:?}");
}

#[test]
fn proposals_cover_several_activities_and_move_on_once_they_are_answered() {
    let mut log = Simulator::new(Home::Flat, 6).log(5);
    log.events.iter_mut().for_each(|event| event.activity = None);
    let first = GuessedLog::new(&log, 5).proposals(10);
    let guesses: std::collections::BTreeSet<_> = first.iter().map(|span| &span.activity).collect();
    assert!(guesses.len() >= 5, "{guesses:?}");

    log.relabel(&first);
    let next = GuessedLog::new(&log, 5).proposals(10);
    let overlaps = |a: &LabelledSpan, b: &LabelledSpan| {
        a.from_local_micros <= b.to_local_micros && b.from_local_micros <= a.to_local_micros
    };
    assert_eq!(next.len(), 10);
    assert!(!next.iter().any(|span| first.iter().any(|answered| overlaps(span, answered))));
}

#[test]
fn kept_models_give_the_same_predictions_without_training() {
    let dataset = Dataset::from(Simulator::new(Home::Studio, 2).log(4));
    for has_own_labels in [false, true] {
        let choose = |kept, progress: Progress| {
            let candidates = Candidates { given_model: None, has_own_labels, kept, other_models: &mut [].into_iter() };
            Predictions::choose(&dataset, candidates, progress)
        };
        let first = choose(None, &|_, _| {});
        let again = choose(first.trained, &|stage, _| assert_eq!(stage, Stage::Predicting));
        assert_eq!((again.source, again.evaluation.unwrap()), (first.source, first.evaluation.unwrap()));
        assert_eq!(again.shown.unwrap().days, first.shown.unwrap().days);
    }
}
