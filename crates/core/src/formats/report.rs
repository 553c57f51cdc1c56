//! What reading found, and why it refused.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::home::{Log, SensorKind};

/// How much of the user's text a message quotes: by hand, enough to find it again.
const QUOTED_CHARS: usize = 40;
const LONGEST_MESSAGE_CHARS: usize = 120;

/// A log, and the report of how it was read.
#[non_exhaustive]
pub struct Import {
    pub log: Log,
    pub report: Report,
}

/// The import report. `hearth inspect --json` prints it as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Steps: log rows, or vectors.
    pub events: usize,
    /// Days that have events.
    pub days: usize,
    /// Sensors in the log, without those left out.
    pub sensors: usize,
    /// Events by activity.
    pub labels: BTreeMap<String, usize>,
    /// Events with no label, or one outside the activities.
    pub unscored: usize,
    /// Lines that gave no event.
    pub skipped: Vec<LineNote>,
    /// Lines that were used, but not quite as written.
    pub repaired: Vec<LineNote>,
    /// Skipped or repaired lines beyond those listed.
    pub unlisted: usize,
    /// The name of each format among the files.
    pub formats: Vec<String>,
    /// The time of the first event, on the home's clock.
    pub first: String,
    /// The time of the last event, on the home's clock.
    pub last: String,
    /// The zone of the home's clock, if the log's times needed one.
    pub time_zone: Option<String>,
    /// Begin/end pairs and rows of an activity file.
    pub intervals: usize,
    /// How many of the days, at the end, came from SmartEnv vectors.
    pub episodes: usize,
    /// Every sensor in the files, in the order of their first readings.
    pub sensor_list: Vec<SensorUse>,
    /// Every label in the files.
    pub label_mapping: Vec<LabelUse>,
    pub gaps: Vec<Gap>,
    /// Harmless things that reading noticed, such as a title above the header.
    pub notes: Vec<String>,
    /// Signs that the log is not what its owner thinks: a file left out, or a setting that matched nothing.
    pub warnings: Vec<String>,
}

/// Why a line was skipped or repaired. Lines are counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineNote {
    pub file: String,
    pub line: u32,
    pub reason: String,
}

/// A sensor in the files, and what became of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SensorUse {
    pub name: String,
    pub kind: SensorKind,
    pub room: Option<String>,
    pub events: usize,
    pub left_out: bool,
}

/// A label in the files, and what became of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabelUse {
    pub label: String,
    /// `None` leaves its events unscored.
    pub activity: Option<String>,
    pub events: usize,
}

/// Whole days with no events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gap {
    /// The last date before the gap.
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

/// Why the files cannot be opened as a log, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    pub file: String,
    /// Counted from 1. `None` if no one line is at fault.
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
    format!("\"{}\"", cut_at(text, QUOTED_CHARS))
}

/// For text that may hold any amount of the user's file, such as a parser's own message.
pub(super) fn shortened(text: &str) -> String {
    cut_at(text, LONGEST_MESSAGE_CHARS)
}

fn cut_at(text: &str, length: usize) -> String {
    let shown = text.chars().take(length).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(length).map(|_| '…')).collect()
}
