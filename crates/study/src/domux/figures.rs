//! The metrics as people are shown them.
//!
//! Domux has no commands to decline, so its formulas give 0 where there is nothing to measure, and take a right decline
//! for a fault of format. [`Totals`] keeps to those formulas, since other tools read it.

use super::{
    score::ScoredRow,
    summary::{Totals, rounded_share},
};

pub type Figure = Result<f64, Undefined>;

/// Why there is no figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Undefined {
    #[error("Format has no value where every command was rightly declined: there is no output to check.")]
    OnlyDeclines,
    #[error("F1 has no value where no line was expected and none was given.")]
    NoLines,
    #[error("Latency has no value where every row was one of the first few, which only warm up, or failed.")]
    NothingTimed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// Of the rows that are not `right_declines`.
    pub format: Figure,
    pub accuracy: f64,
    pub slot_f1: Figure,
    pub intent_f1: Figure,
    /// Seconds.
    pub latency: Figure,
    pub right_declines: usize,
}

impl Figures {
    /// `rows` and `warm_up_rows` are those that the whole summary was made from.
    pub fn new(totals: &Totals, rows: &[ScoredRow], warm_up_rows: usize) -> Self {
        let is_own = |row: &&ScoredRow| totals.category.as_ref().is_none_or(|name| *name == row.category);
        let own = || rows.iter().filter(is_own);
        let right_declines = own().filter(|row| row.is_declined() && row.result_correct).count();
        let well_formed = own().filter(|row| row.format_valid).count();
        let to_check = totals.total - right_declines;
        let [_, given_lines, gold_lines] = totals.intent;
        let f1 = |value| if given_lines + gold_lines > 0 { Ok(value) } else { Err(Undefined::NoLines) };
        let is_timed = rows.iter().skip(warm_up_rows).filter(is_own).any(|row| row.error.is_none());
        Self {
            format: if to_check > 0 { Ok(rounded_share(well_formed, to_check)) } else { Err(Undefined::OnlyDeclines) },
            accuracy: totals.result_accuracy,
            slot_f1: f1(totals.slot_f1),
            intent_f1: f1(totals.intent_f1),
            latency: if is_timed { Ok(totals.avg_latency) } else { Err(Undefined::NothingTimed) },
            right_declines,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domux::{Case, Summary};

    const LINE: &str = "turnOn|Lamp|*|*|*|*|*";

    /// Each row is its gold and its answer.
    fn scored(rows: &[(&str, Result<&str, &str>)]) -> (Figures, Totals) {
        let row = |(gold, answer): &(&str, Result<&str, &str>)| {
            let case = Case { category: "mine".into(), query: "lamp".into(), output: (*gold).into() };
            ScoredRow::new(1, case, answer.map(Into::into).map_err(Into::into), 0.5)
        };
        let rows: Vec<_> = rows.iter().map(row).collect();
        let totals = Summary::with_warm_up("model", &rows, 1).overall;
        (Figures::new(&totals, &rows, 1), totals)
    }

    #[test]
    fn right_declines_are_accurate_and_have_no_other_figure() {
        let (figures, _) = scored(&[("", Ok(""))]);
        assert_eq!(figures.accuracy, 1.0);
        assert_eq!(figures.format, Err(Undefined::OnlyDeclines));
        assert_eq!([figures.slot_f1, figures.intent_f1], [Err(Undefined::NoLines); 2]);
        assert_eq!(figures.latency, Err(Undefined::NothingTimed));
    }

    #[test]
    fn only_a_right_decline_is_left_out_of_format() {
        let (figures, totals) = scored(&[("", Ok("")), (LINE, Ok(LINE)), (LINE, Ok("")), ("", Err("timed out"))]);
        assert_eq!((figures.format, totals.format_compliance), (Ok(0.3333), 0.25));
    }

    #[test]
    fn without_declines_the_figures_are_those_of_domux() {
        let (figures, totals) = scored(&[(LINE, Ok(LINE)), (LINE, Ok("Sure!")), (LINE, Err("timed out"))]);
        assert_eq!(
            [figures.format, figures.slot_f1, figures.intent_f1, figures.latency],
            [totals.format_compliance, totals.slot_f1, totals.intent_f1, totals.avg_latency].map(Ok)
        );
    }
}
