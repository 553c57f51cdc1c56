//! What reading found, and why it refused.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::home::SensorKind;

/// The import report. `hearth inspect --json` prints it as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Steps: log rows, or vectors.
    pub events: usize,
    /// Days that have events.
    pub days: usize,
    pub sensors: usize,
    /// Events by activity.
    pub labels: BTreeMap<String, usize>,
    /// Events with no label, or one outside the activities.
    pub unscored: usize,
    pub skipped: Vec<LineNote>,
    pub repaired: Vec<LineNote>,
    /// Skipped or repaired lines beyond those listed.
    pub unlisted: usize,
    pub formats: Vec<String>,
    pub first: String,
    pub last: String,
    pub time_zone: Option<String>,
    /// Begin/end pairs and rows of an activity file.
    pub intervals: usize,
    /// How many of the days, at the end, came from SmartEnv vectors.
    pub episodes: usize,
    pub sensor_list: Vec<SensorUse>,
    pub label_mapping: Vec<LabelUse>,
    pub gaps: Vec<Gap>,
    pub notes: Vec<String>,
    /// Signs that the log is not what its owner thinks: a file left out, or a setting that matched nothing.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineNote {
    pub file: String,
    pub line: u32,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SensorUse {
    pub name: String,
    pub kind: SensorKind,
    pub room: Option<String>,
    pub events: usize,
    pub left_out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabelUse {
    pub label: String,
    pub activity: Option<String>,
    pub events: usize,
}

/// Whole days with no events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gap {
    pub after: String,
    pub days: u32,
}

/// An answer from the user that would let the file open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Remedy {
    /// Set [`ReadOptions::columns`](super::ReadOptions::columns); these are the file's first rows.
    ChooseColumns { preview: Vec<Vec<String>> },
    /// Set [`ReadOptions::date_order`](super::ReadOptions::date_order).
    ChooseDateOrder,
    /// The files hold labels or names; read them together with the events that they are about.
    AddEvents,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    pub file: String,
    pub line: Option<u32>,
    pub cause: String,
    pub remedy: Option<Remedy>,
}

impl ReadError {
    pub(super) fn new(file: &str, line: Option<u32>, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), line, cause: cause.to_string(), remedy: None }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}, line {line}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

/// A piece of the user's file, quoted and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(40).is_some() { "…" } else { "" })
}
