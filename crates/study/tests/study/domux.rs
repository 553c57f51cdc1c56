//! The benchmark's metrics, and the parser's scores on real commands.

use hearth_core::command::parse;
use hearth_study::domux::*;

use crate::real_data::real_data;

fn score(cases: Vec<(usize, Case)>) -> Vec<ScoredRow> {
    cases
        .into_iter()
        .map(|(line, case)| {
            let output = parse(&case.query).output;
            ScoredRow::new(line, case, Ok(output), 0.0)
        })
        .collect()
}

#[test]
fn real_commands_meet_their_targets() {
    for (file, least) in [("domux-dev", 0.99), ("outside-dev", 0.92), ("decline-dev", 0.97)] {
        let Some(path) = real_data(&format!("commands/{file}.jsonl")) else { return };
        let summary = Summary::new("hearth", &score(read_cases(&std::fs::read_to_string(path).unwrap()).unwrap()));
        assert!(summary.overall.result_accuracy >= least, "{file}: {summary:?}");
        assert_eq!(summary.is_domux(), file == "domux-dev");
        if summary.is_domux() {
            for totals in &summary.categories {
                assert!(Some(totals.result_accuracy) >= published_accuracy(totals), "{totals:?}");
            }
        }
    }
}

#[test]
fn the_five_metrics_worked_by_hand() {
    let row = |line, given: Result<&str, &str>, gold: &str, latency| {
        ScoredRow::new(
            line,
            Case { category: "c".into(), query: String::new(), output: gold.into() },
            given.map(Into::into).map_err(Into::into),
            latency,
        )
    };
    let ac = "turnOn|AC|*|*|*|Den|*";
    let light = "turnOff|Light|*|*|*|Den|*";
    let rows = [
        row(1, Ok(&format!("{light} & {ac}\n{ac}")), &format!("{ac}\n{light}"), 9.0),
        row(2, Ok("turnOn|AC|*|*|*|Hall|*\njunk"), &format!("{light}\n{ac}"), 2.0),
        row(3, Err("timeout"), ac, 30.0),
    ];
    let totals = Summary::with_warm_up("m", &rows, 1).overall;
    assert_eq!((totals.slot, totals.intent), ([14 + 6, 21, 35], [2, 3, 5]));
    assert_eq!(
        [totals.format_compliance, totals.result_accuracy, totals.slot_f1, totals.intent_f1, totals.avg_latency],
        [0.3333, 0.3333, 0.7143, 0.5, 2.0]
    );
}
