//! Times the answer to one benchmark case, whoever gives it.

use std::time::Instant;

use hearth_study::domux::{Case, ScoredRow};

/// Scores what `answer` makes of the query of the case on `line`. An `Err` says why there was no answer.
pub(super) fn score_timed(line: usize, case: Case, answer: impl FnOnce(&str) -> Result<String, String>) -> ScoredRow {
    let started = Instant::now();
    let answer = answer(&case.query);
    ScoredRow::new(line, case, answer, started.elapsed().as_secs_f64())
}
