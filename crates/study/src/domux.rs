//! The Domux benchmark's metrics and result files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const PUBLISHED_CAVEAT: &str = "Hearth's parser was developed on half of this benchmark, which the Domux model was not. The published figures are for all 4,057 rows.";
/// The first rows warm a server up, and do not count towards latency.
const WARM_UP_ROWS: usize = 5;

/// A row of a benchmark file. An empty output means "decline".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    #[serde(default)]
    pub category: String,
    pub query: String,
    pub output: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct CaseError {
    pub line: usize,
    pub cause: String,
}

fn read_lines<T: DeserializeOwned>(text: &str, expected: &str) -> Result<Vec<(usize, T)>, CaseError> {
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .filter(|(text, _)| !text.trim().is_empty());
    let read = |(text, line)| match serde_json::from_str(text) {
        Ok(row) => Ok((line, row)),
        Err(fault) => {
            Err(CaseError { line, cause: format!("expected {expected}: {}", fault.to_string().replace("line 1 ", "")) })
        }
    };
    let rows: Vec<_> = lines.map(read).collect::<Result<_, _>>()?;
    if rows.is_empty() { Err(CaseError { line: 1, cause: "the file is empty".into() }) } else { Ok(rows) }
}

/// Each case with its line number.
pub fn read_cases(json_lines: &str) -> Result<Vec<(usize, Case)>, CaseError> {
    read_lines(json_lines, "a JSON object with \"query\" and \"output\"")
}

/// Reads anyone's `eval_results.jsonl`, and scores its outputs afresh.
pub fn read_results(json_lines: &str) -> Result<Vec<ScoredRow>, CaseError> {
    #[derive(Deserialize)]
    struct Theirs {
        idx: Option<usize>,
        #[serde(default)]
        category: String,
        query: String,
        model_output: Option<String>,
        gold: String,
        latency: Option<f64>,
        error: Option<String>,
    }
    let rescore = |(line, row): (usize, Theirs)| {
        let case = Case { category: row.category, query: row.query, output: row.gold };
        let answer = row.error.filter(|error| !error.is_empty()).map_or(Ok(row.model_output.unwrap_or_default()), Err);
        ScoredRow::new(row.idx.unwrap_or(line), case, answer, row.latency.unwrap_or_default())
    };
    Ok(read_lines(json_lines, "a JSON object with \"query\", \"model_output\" and \"gold\"")?
        .into_iter()
        .map(rescore)
        .collect())
}

/// A line of `eval_results.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredRow {
    pub idx: usize,
    pub category: String,
    pub query: String,
    pub model_output: String,
    pub gold: String,
    /// Seconds.
    pub latency: f64,
    pub format_valid: bool,
    pub result_correct: bool,
    /// Equal fields, 7 x predicted lines, 7 x gold lines.
    pub slot: [usize; 3],
    /// Lines in both sets, predicted lines, gold lines.
    pub intent: [usize; 3],
    pub error: Option<String>,
}

type Fields<'a> = [&'a str; 7];

fn parts(text: &str) -> impl Iterator<Item = Option<Fields<'_>>> {
    let parts = text.split(['\n', '&']).filter(|part| !part.trim().is_empty());
    parts.map(|part| part.split('|').map(str::trim).collect::<Vec<_>>().try_into().ok())
}

fn line_set(text: &str) -> Vec<Fields<'_>> {
    let mut seen = std::collections::BTreeSet::new();
    parts(text).flatten().filter(|line| seen.insert(*line)).collect()
}

fn equal_fields(a: &Fields, b: &Fields) -> usize {
    a.iter().zip(b).filter(|(a, b)| a == b).count()
}

/// Each predicted line beside the remaining gold line that is most like it, then the gold lines left over.
pub fn paired_lines<'a>(predicted: &'a str, gold: &'a str) -> Vec<[Option<Fields<'a>>; 2]> {
    let mut gold = line_set(gold);
    let mut pairs = Vec::new();
    for line in line_set(predicted) {
        let best = (0..gold.len()).rev().max_by_key(|index| equal_fields(&line, &gold[*index]));
        pairs.push([Some(line), best.map(|index| gold.remove(index))]);
    }
    pairs.extend(gold.into_iter().map(|line| [None, Some(line)]));
    pairs
}

impl ScoredRow {
    /// A failed request is a wrong row.
    pub fn new(idx: usize, case: Case, answer: Result<String, String>, latency: f64) -> Self {
        let (error, model_output) = (answer.clone().err(), answer.unwrap_or_default());
        let (predicted, gold) = (line_set(&model_output), line_set(&case.output));
        let in_both = predicted.iter().filter(|line| gold.contains(line)).count();
        let equal = paired_lines(&model_output, &case.output)
            .iter()
            .filter_map(|[a, b]| Some(equal_fields(a.as_ref()?, b.as_ref()?)))
            .sum();
        Self {
            format_valid: parts(&model_output).next().is_some() && parts(&model_output).all(|part| part.is_some()),
            result_correct: error.is_none() && in_both == predicted.len() && in_both == gold.len(),
            slot: [equal, 7 * predicted.len(), 7 * gold.len()],
            intent: [in_both, predicted.len(), gold.len()],
            idx,
            category: case.category,
            query: case.query,
            gold: case.output,
            model_output,
            latency,
            error,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub category: Option<String>,
    pub total: usize,
    pub format_compliance: f64,
    pub result_accuracy: f64,
    pub slot_f1: f64,
    pub intent_f1: f64,
    pub avg_latency: f64,
    pub slot: [usize; 3],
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
        let rows: Vec<_> = rows
            .iter()
            .enumerate()
            .map(|(position, row)| (row, position >= warm_up_rows && row.error.is_none()))
            .collect();
        let mut by_category = BTreeMap::<_, Vec<_>>::new();
        rows.iter().for_each(|entry| by_category.entry(&entry.0.category).or_default().push(*entry));
        let categories = by_category.into_iter().map(|(name, rows)| totals(Some(name.clone()), &rows)).collect();
        Self { model: model.into(), categories, overall: totals(None, &rows) }
    }

    /// Whether these are the benchmark's own four categories, so that the published figures bear on them.
    pub fn is_domux(&self) -> bool {
        self.overall.total >= 1_000
            && self.categories.len() == 4
            && self.categories.iter().all(|totals| published_accuracy(totals).is_some())
    }
}

/// Each row comes with whether its latency counts.
fn totals(category: Option<String>, rows: &[(&ScoredRow, bool)]) -> Totals {
    let ratio = |part: usize, whole: usize| (part as f64 / whole.max(1) as f64 * 1e4).round() / 1e4;
    let share = |test: fn(&ScoredRow) -> bool| ratio(rows.iter().filter(|(row, _)| test(row)).count(), rows.len());
    let sum = |counts: fn(&ScoredRow) -> [usize; 3]| {
        [0, 1, 2].map(|index| rows.iter().map(|(row, _)| counts(row)[index]).sum())
    };
    let f1 = |[right, predicted, gold]: [usize; 3]| ratio(2 * right, predicted + gold);
    let (slot, intent) = (sum(|row| row.slot), sum(|row| row.intent));
    let timed: Vec<_> = rows.iter().filter(|(_, is_timed)| *is_timed).map(|(row, _)| row.latency).collect();
    Totals {
        category,
        total: rows.len(),
        format_compliance: share(|row| row.format_valid),
        result_accuracy: share(|row| row.result_correct),
        slot_f1: f1(slot),
        intent_f1: f1(intent),
        avg_latency: (timed.iter().fold(0.0, |sum, latency| sum + latency) / timed.len().max(1) as f64 * 1e9).round()
            / 1e9,
        slot,
        intent,
    }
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
