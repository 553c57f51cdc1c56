//! The benchmark's metrics, and the Domux model's published figures to set beside them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::score::ScoredRow;

/// To be shown wherever Hearth's figures stand beside the published ones.
pub const PUBLISHED_CAVEAT: &str = "Hearth's parser was developed on half of this benchmark, which the Domux model \
    was not. The published figures are for all 4,057 rows.";
/// The first rows warm a server up, and do not count towards latency.
pub const WARM_UP_ROWS: usize = 5;

const DOMUX_CATEGORIES: usize = 4;
/// A smaller file is not taken for the benchmark. Set by hand, low enough to admit a half of it.
const FEWEST_DOMUX_ROWS: usize = 1_000;

/// The metrics of one category, or of all rows. Shares have four decimals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub category: Option<String>,
    /// Rows.
    pub total: usize,
    /// The share of outputs that have lines, all of seven fields.
    pub format_compliance: f64,
    /// The share of outputs with just the gold lines, in any order.
    pub result_accuracy: f64,
    pub slot_f1: f64,
    pub intent_f1: f64,
    /// Seconds.
    pub avg_latency: f64,
    /// The sums of [`ScoredRow::slot`].
    pub slot: [usize; 3],
    /// The sums of [`ScoredRow::intent`].
    pub intent: [usize; 3],
}

/// `eval_summary.json`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub model: String,
    pub categories: Vec<Totals>,
    pub overall: Totals,
}

impl Summary {
    pub fn new(model: &str, rows: &[ScoredRow]) -> Self {
        Self::with_warm_up(model, rows, WARM_UP_ROWS)
    }

    pub fn with_warm_up(model: &str, rows: &[ScoredRow], warm_up_rows: usize) -> Self {
        let mut overall = Tally::default();
        let mut by_category = BTreeMap::<&str, Tally>::new();
        for (position, row) in rows.iter().enumerate() {
            for tally in [&mut overall, by_category.entry(&row.category).or_default()] {
                tally.add_scores(row);
                if position >= warm_up_rows && row.error.is_none() {
                    tally.add_latency(row.latency);
                }
            }
        }
        let categories = by_category.into_iter().map(|(name, tally)| tally.totals(Some(name.into()))).collect();
        Self { model: model.into(), categories, overall: overall.totals(None) }
    }

    /// Whether these are the benchmark's own four categories, so that the published figures bear on them.
    pub fn is_domux(&self) -> bool {
        self.overall.total >= FEWEST_DOMUX_ROWS
            && self.categories.len() == DOMUX_CATEGORIES
            && self.categories.iter().all(|totals| published_accuracy(totals).is_some())
    }
}

/// Running sums over rows.
#[derive(Default)]
struct Tally {
    rows: usize,
    well_formed: usize,
    correct: usize,
    slot: [usize; 3],
    intent: [usize; 3],
    timed_rows: usize,
    seconds: f64,
}

impl Tally {
    fn add_scores(&mut self, row: &ScoredRow) {
        self.rows += 1;
        self.well_formed += usize::from(row.format_valid);
        self.correct += usize::from(row.result_correct);
        add_counts(&mut self.slot, row.slot);
        add_counts(&mut self.intent, row.intent);
    }

    fn add_latency(&mut self, seconds: f64) {
        self.timed_rows += 1;
        self.seconds += seconds;
    }

    fn totals(self, category: Option<String>) -> Totals {
        let mean_seconds = self.seconds / self.timed_rows.max(1) as f64;
        Totals {
            category,
            total: self.rows,
            format_compliance: rounded_share(self.well_formed, self.rows),
            result_accuracy: rounded_share(self.correct, self.rows),
            slot_f1: f1(self.slot),
            intent_f1: f1(self.intent),
            avg_latency: (mean_seconds * 1e9).round() / 1e9,
            slot: self.slot,
            intent: self.intent,
        }
    }
}

fn add_counts(sums: &mut [usize; 3], counts: [usize; 3]) {
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}

pub(super) fn rounded_share(part: usize, whole: usize) -> f64 {
    (part as f64 / whole.max(1) as f64 * 1e4).round() / 1e4
}

fn f1([right, predicted, gold]: [usize; 3]) -> f64 {
    rounded_share(2 * right, predicted + gold)
}

/// The Domux model's published result accuracy for this category, or overall.
pub fn published_accuracy(totals: &Totals) -> Option<f64> {
    match totals.category.as_deref() {
        None => Some(0.9830),
        Some("single_intent") => Some(0.9964),
        Some("multi_intent") => Some(0.9781),
        Some("omitted_attribute") => Some(0.9905),
        Some("non_standard_naming") => Some(0.9606),
        Some(_) => None,
    }
}
