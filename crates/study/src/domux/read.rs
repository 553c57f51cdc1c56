//! Reads benchmark files and result files, both of which hold a JSON object on each line.

use serde::{Deserialize, de::DeserializeOwned};

use super::score::{Case, ScoredRow};
use crate::text::shortened;

/// The JSON parser quotes a value of the wrong type in full, however long it is.
const FAULT_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct CaseError {
    pub line: usize,
    pub cause: String,
}

/// Each case with its line number.
pub fn read_cases(json_lines: &str) -> Result<Vec<(usize, Case)>, CaseError> {
    read_lines(json_lines, "a JSON object with \"query\" and \"output\"")
}

/// Reads anyone's `eval_results.jsonl`, and scores its outputs afresh.
pub fn read_results(json_lines: &str) -> Result<Vec<ScoredRow>, CaseError> {
    let expected = "a JSON object with \"query\", \"model_output\" and \"gold\"";
    let rows = read_lines::<ResultRow>(json_lines, expected)?;
    Ok(rows.into_iter().map(|(line, row)| row.rescore(line)).collect())
}

/// A row of results, without the scores that its writer gave it.
#[derive(Deserialize)]
struct ResultRow {
    idx: Option<usize>,
    #[serde(default)]
    category: String,
    query: String,
    model_output: Option<String>,
    gold: String,
    latency: Option<f64>,
    error: Option<String>,
}

impl ResultRow {
    fn rescore(self, line: usize) -> ScoredRow {
        let case = Case { category: self.category, query: self.query, output: self.gold };
        let answer = match self.error {
            Some(error) if !error.is_empty() => Err(error),
            _ => Ok(self.model_output.unwrap_or_default()),
        };
        ScoredRow::new(self.idx.unwrap_or(line), case, answer, self.latency.unwrap_or_default())
    }
}

/// Each row with its line number. `expected` describes a row, for the error.
fn read_lines<T: DeserializeOwned>(text: &str, expected: &str) -> Result<Vec<(usize, T)>, CaseError> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines().flat_map(|line| line.split('\r'));
    let mut rows = Vec::new();
    for (line, json) in (1..).zip(lines) {
        if json.trim().is_empty() {
            continue;
        }
        let row = serde_json::from_str(json).map_err(|fault| {
            // The JSON parser sees one line at a time, so its own line number would mislead.
            let fault = shortened(&fault.to_string().replace("line 1 ", ""), FAULT_CHARS);
            CaseError { line, cause: format!("expected {expected}: {fault}") }
        })?;
        rows.push((line, row));
    }
    if rows.is_empty() {
        return Err(CaseError { line: 1, cause: "the file is empty".into() });
    }
    Ok(rows)
}
