//! Every metric on trials small enough to work out on paper.

use hearth_core::protocol::Verdict;
use hearth_study::trial::*;

/// Five episodes of novelty 204, with the onset at the third. The first and the last novel days are one each.
fn record(index: usize, agent: &str, performances: [f64; 5], probabilities: [f64; 5]) -> TrialRecord {
    let id = TrialId {
        index,
        home: "h".into(),
        is_simulated: true,
        novelty: 204.try_into().unwrap(),
        difficulty: Difficulty::Easy,
        seed: 0,
        is_known: false,
    };
    let mut record = TrialRecord::new(id, agent);
    for (at, (performance, probability)) in performances.into_iter().zip(probabilities).enumerate() {
        let mut verdict = Verdict::bare(probability);
        verdict.novelty_level = 4;
        let said = &mut verdict.novelty_characterization;
        said.entity = Some("sensor".into());
        said.attribute = Some("variance".into());
        record.episodes.push(EpisodeRecord {
            date: String::new(),
            is_novel: at >= 2,
            performance: Some(performance),
            macro_f1: Some(0.5),
            verdict,
        });
    }
    record
}

fn assert_means(pairs: &[(Option<Estimate>, f64)]) {
    for (at, (estimate, expected)) in pairs.iter().enumerate() {
        assert!((estimate.unwrap().mean - expected).abs() < 1e-9, "number {at}: {estimate:?} is not {expected}");
    }
}

#[test]
fn one_detected_trial() {
    let agent = record(0, "hearth", [0.9, 0.7, 0.4, 0.6, 0.8], [0.3, 0.1, 0.2, 0.9, 0.0]);
    let baseline = record(0, "frozen", [0.9, 0.7, 0.4, 0.4, 0.4], [0.0; 5]);
    let metrics = Metrics::over(&[(&agent, Some(&baseline))]);
    assert_means(&[
        (metrics.cdt, 1.0),
        (metrics.false_alarm, 0.0),
        (metrics.true_negative, 1.0),
        (metrics.days_to_alarm, 1.0),
    ]);
    assert_means(&[
        (metrics.nrp, 0.6 / 0.8),
        (metrics.nrp_first, 0.4 / 0.8),
        (metrics.nrp_last, 1.0),
        (metrics.opti, 1.8 / 3.0),
        (metrics.ipti, 0.5),
        (metrics.apti, 0.8 / 1.2),
    ]);
    // Earliness is in quarters. In falling order: a hit worth 3/4, a false alarm, a hit worth 1, a false alarm.
    assert_means(&[(metrics.amoc, (0.75 + 1.0) / 2.0), (metrics.accuracy, 0.68), (metrics.macro_f1, 0.5)]);
    assert_means(&[
        (metrics.level_right, 1.0),
        (metrics.entity_right, 1.0),
        (metrics.attribute_right, 0.0),
        (metrics.change_right, 0.0),
    ]);
    assert!(ResultsCsv::default().rows(&agent).contains(",204,easy,0,3,0.600000,True,0.9,0.5\n"));
}

#[test]
fn a_level_may_be_given_as_its_code() {
    for (said, right) in [(4, 1.0), (204, 1.0), (104, 0.0), (205, 0.0)] {
        let mut agent = record(0, "a", [0.5; 5], [0.0, 0.0, 1.0, 1.0, 1.0]);
        agent.episodes[2].verdict.novelty_level = said;
        assert_means(&[(Metrics::over(&[(&agent, None)]).level_right, right)]);
    }
}

#[test]
fn no_novelty_counts_once_however_many_difficulties_repeat_it() {
    let untouched = |seed, difficulty| {
        let mut played = record(0, "a", [0.5; 5], [0.0; 5]);
        played.trial = TrialId { novelty: Novelty::NONE, seed, difficulty, ..played.trial };
        played
    };
    let records = [untouched(1, Difficulty::Easy), untouched(1, Difficulty::Hard), untouched(2, Difficulty::Hard)];
    let group = summarise(&records).remove(0);
    assert_eq!((group.cells.len(), group.overall.false_alarm.unwrap().trials), (2, 2));
}

#[test]
fn the_csv_numbers_trials_within_their_cell_and_tells_runs_apart() {
    let played = |index, difficulty, performance| {
        let mut played = record(index, "a", [performance; 5], [0.0; 5]);
        played.trial.difficulty = difficulty;
        played
    };
    let csv = ResultsCsv::of(&[
        played(0, Difficulty::Easy, 0.5),
        played(1, Difficulty::Hard, 0.5),
        // The same place in the grid of another run.
        played(0, Difficulty::Easy, 0.6),
    ]);
    let first_rows: Vec<Vec<_>> = csv.lines().skip(1).step_by(5).map(|row| row.split(',').collect()).collect();
    assert_eq!(first_rows.iter().map(|row| row[0]).collect::<Vec<_>>(), ["0", "0", "1"]);
    assert_ne!(first_rows[0][1], first_rows[2][1]);
}

#[test]
fn shares_and_intervals_over_four_trials() {
    let steady = [0.9, 0.7, 0.7, 0.7, 0.7];
    let fallen = [0.9, 0.7, 0.5, 0.5, 0.5];
    let records = [
        record(0, "a", steady, [0.0, 0.0, 0.5, 0.0, 0.0]),
        record(1, "a", fallen, [0.0, 0.0, 0.0, 0.0, 0.6]),
        record(2, "a", fallen, [0.0, 0.7, 0.6, 0.0, 0.0]),
        record(3, "a", fallen, [0.0; 5]),
    ];
    let metrics = summarise(&records).remove(0).overall;
    assert_means(&[
        (metrics.cdt, 0.5),
        (metrics.false_alarm, 0.25),
        (metrics.true_negative, 3.5 / 4.0),
        (metrics.days_to_alarm, 1.0),
        (metrics.nrm, 0.25),
        (metrics.amoc, 0.5),
    ]);
    let cdt = metrics.cdt.unwrap();
    let days = metrics.days_to_alarm.unwrap();
    assert_eq!([cdt.low, cdt.high, days.high].map(|bound| (bound * 100.0).round()), [15.0, 85.0, 296.0]);
    assert_eq!((metrics.median_days_to_alarm, metrics.nrp), (Some(1.0), None));
}
