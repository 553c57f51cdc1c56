//! Completes a partly labelled log.

use hearth_core::{
    activity::{Recogniser, Replay},
    home::{ActivityId, Log},
};

/// The first `days` of a partly labelled log, with the guess standing in for the activities that have no label yet.
///
/// Trained on a few labels alone, a recogniser would know only those activities. One of the guess's answers is left
/// out once it is labelled itself, or once a third of the events that got it are labelled as something else.
pub fn fill_in_with_guess(log: &Log, days: usize, guess: &Recogniser) -> Log {
    let replay = Replay::new(guess, log, 0);
    let mut filled = Log { activities: replay.activities().to_vec(), days: log.days[..days].to_vec(), ..log.clone() };
    let answers = replay
        .take(days)
        .flatten()
        .map(|answer| (!answer.reviewed_is_other).then(|| ActivityId::new(answer.reviewed.into())));
    let mut steps: Vec<_> = filled.events.split_inclusive_mut(|event| !event.step_goes_on).zip(answers).collect();
    let class = |activity: Option<ActivityId>| activity.map_or(ActivityId::LIMIT, ActivityId::index);
    let [mut labelled, mut answered, mut overruled] = [[0_u32; ActivityId::LIMIT + 1]; 3];
    for day in steps.chunk_by(|a, b| log.clock.date(a.0[0].micros) == log.clock.date(b.0[0].micros)) {
        let mut known = day.iter().filter(|(step, _)| !step[0].label_is_unknown).peekable();
        // The labels can speak only for their own days.
        if known.peek().is_some() {
            day.iter().for_each(|(_, answer)| answered[class(*answer)] += 1);
        }
        for (step, answer) in known {
            labelled[class(step[0].activity)] += 1;
            overruled[class(*answer)] += u32::from(step[0].activity != *answer);
        }
    }
    for (step, answer) in steps.iter_mut().filter(|(step, _)| step[0].label_is_unknown) {
        if labelled[class(*answer)] == 0 && 3 * overruled[class(*answer)] <= answered[class(*answer)] {
            step.iter_mut().for_each(|event| (event.activity, event.label_is_unknown) = (*answer, false));
        }
    }
    filled
}
