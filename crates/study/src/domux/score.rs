//! Compares one output with its gold.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

const FIELDS_IN_LINE: usize = 7;

/// Action, device, attribute, value, unit, room and floor.
type Fields<'a> = [&'a str; FIELDS_IN_LINE];

/// A row of a benchmark file. An empty output means "decline".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    #[serde(default)]
    pub category: String,
    pub query: String,
    pub output: String,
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

impl ScoredRow {
    /// A failed request is a wrong row.
    pub fn new(idx: usize, case: Case, answer: Result<String, String>, latency: f64) -> Self {
        let error = answer.as_ref().err().cloned();
        let model_output = answer.unwrap_or_default();
        let predicted = distinct_lines(&model_output);
        let gold = distinct_lines(&case.output);
        let in_both = predicted.iter().filter(|line| gold.contains(line)).count();
        let has_same_lines = in_both == predicted.len() && in_both == gold.len();
        let right_slots = right_slots(&model_output, &case.output);
        Self {
            format_valid: is_well_formed(&model_output),
            result_correct: error.is_none() && has_same_lines,
            slot: [right_slots, FIELDS_IN_LINE * predicted.len(), FIELDS_IN_LINE * gold.len()],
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

    /// The model answered, and with nothing.
    pub fn is_declined(&self) -> bool {
        self.error.is_none() && self.model_output.trim().is_empty()
    }
}

/// Each line of an output, or `None` for one with the wrong number of fields.
fn lines(output: &str) -> impl Iterator<Item = Option<Fields<'_>>> {
    let lines = output.split(['\n', '&']).filter(|line| !line.trim().is_empty());
    lines.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>().try_into().ok())
}

fn is_well_formed(output: &str) -> bool {
    lines(output).next().is_some() && lines(output).all(|line| line.is_some())
}

/// The well-formed lines in their order, without repeats.
fn distinct_lines(output: &str) -> Vec<Fields<'_>> {
    let mut seen = BTreeSet::new();
    lines(output).flatten().filter(|line| seen.insert(*line)).collect()
}

fn equal_fields(a: &Fields, b: &Fields) -> usize {
    a.iter().zip(b).filter(|(a, b)| a == b).count()
}

/// Each predicted line beside the remaining gold line that is most like it, then the gold lines left over.
pub fn paired_lines<'a>(predicted: &'a str, gold: &'a str) -> Vec<[Option<Fields<'a>>; 2]> {
    let mut gold = distinct_lines(gold);
    let mut pairs = Vec::new();
    for line in distinct_lines(predicted) {
        // Reversed, so that the first of equally good lines wins.
        let best = (0..gold.len()).rev().max_by_key(|index| equal_fields(&line, &gold[*index]));
        pairs.push([Some(line), best.map(|index| gold.remove(index))]);
    }
    pairs.extend(gold.into_iter().map(|line| [None, Some(line)]));
    pairs
}

fn right_slots(predicted: &str, gold: &str) -> usize {
    let mut right = 0;
    for pair in paired_lines(predicted, gold) {
        if let [Some(predicted), Some(gold)] = pair {
            right += equal_fields(&predicted, &gold);
        }
    }
    right
}
