//! Reads another method's file of predictions.

use std::{
    io::{self, Read},
    path::Path,
};

use csv::{ReaderBuilder, StringRecord, Trim};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// What each column may be called, the likeliest first.
const TIME_HEADERS: [&str; 3] = ["datetime", "timestamp", "time"];
const SENSOR_HEADERS: [&str; 2] = ["sensor", "sensor_id"];
/// In a copy of a log, `activity` is the truth, so it comes last.
const ANSWER_HEADERS: [&str; 5] = ["prediction", "predicted", "pred", "y_pred", LOG_LABEL_HEADER];
const LOG_LABEL_HEADER: &str = "activity";
/// Enough of a file to tell what it is.
const SAMPLE_BYTES: u64 = 1 << 20;
/// `hearth predict` writes it beside `activity`, and no log has it.
const CONFIDENCE_HEADER: &str = "confidence";

#[derive(Debug, thiserror::Error)]
pub enum PredictionsError {
    #[error(
        "line {line}: no column is called {}; the header must be like datetime,sensor,prediction",
        .names.join(" or ")
    )]
    NoColumn { line: usize, names: &'static [&'static str] },
    #[error(transparent)]
    NotATable(#[from] csv::Error),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

pub(super) struct Row {
    pub line: u64,
    pub time: String,
    /// `None` if the file has no such column.
    pub sensor: Option<String>,
    pub answer: String,
}

/// What the header says of the answers.
#[derive(Clone, Copy, PartialEq)]
pub enum AnswerColumn {
    /// It has a name of its own, or a confidence beside it.
    Predictions,
    /// It is named like the column in which a log keeps its true labels.
    Labels,
}

pub struct PredictionsFile {
    pub(super) rows: Vec<Row>,
    pub answer_column: AnswerColumn,
    /// It has a log's column of labels, whether or not that is the one that is scored.
    pub has_label_column: bool,
}

/// A file's name without its ending, and with a number if that is taken.
pub fn unused_name(path: &Path, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = path.file_stem().map_or("log".into(), |stem| stem.to_string_lossy()).replace(char::is_control, " ");
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).expect("the numbers have no end")
}

/// The text with any title above the header blanked, so that lines keep their numbers. Each ends in a line feed alone,
/// which is what the CSV reader counts them by.
fn table_in(text: &str) -> String {
    let is_time_header = |cell: &str| TIME_HEADERS.contains(&&*cell.trim_matches([' ', '"']).to_lowercase());
    let title_lines = text.lines().position(|line| line.split(SEPARATORS).any(is_time_header)).unwrap_or_default();
    "\n".repeat(title_lines) + &text.lines().skip(title_lines).flat_map(|line| [line, "\n"]).collect::<String>()
}

/// The first in the header.
fn separator(table: &str) -> u8 {
    table.chars().find(|letter| SEPARATORS.contains(letter)).unwrap_or(',') as u8
}

fn column(header: &StringRecord, names: &[&str]) -> Option<usize> {
    let place_of = |name: &&str| header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    names.iter().find_map(place_of)
}

impl PredictionsFile {
    pub fn read(bytes: impl Read) -> Result<Self, PredictionsError> {
        let text = table_in(&io::read_to_string(encoding_rs_io::DecodeReaderBytes::new(bytes))?);
        let mut table = ReaderBuilder::new()
            .delimiter(separator(&text))
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes());
        let header = table.headers()?;
        let line = text.lines().take_while(|line| line.is_empty()).count() + 1;
        let needed = |names| column(header, names).ok_or(PredictionsError::NoColumn { line, names });
        let time = needed(&TIME_HEADERS)?;
        let answer = needed(&ANSWER_HEADERS)?;
        let sensor = column(header, &SENSOR_HEADERS);
        let has_label_column = column(header, &[LOG_LABEL_HEADER]).is_some();
        let are_labels =
            header[answer].eq_ignore_ascii_case(LOG_LABEL_HEADER) && column(header, &[CONFIDENCE_HEADER]).is_none();
        let answer_column = if are_labels { AnswerColumn::Labels } else { AnswerColumn::Predictions };
        let mut rows = Vec::new();
        let mut record = StringRecord::new();
        while table.read_record(&mut record)? {
            let cell = |column| record.get(column).unwrap_or_default().to_owned();
            if record.iter().any(|cell| !cell.is_empty()) {
                // A record's own position is before any blank lines above it.
                let line = table.position().line() - 1;
                rows.push(Row { line, time: cell(time), sensor: sensor.map(cell), answer: cell(answer) });
            }
        }
        Ok(Self { rows, answer_column, has_label_column })
    }

    /// Its first rows. `None` if it cannot hold predictions.
    pub fn sample(bytes: impl Read) -> Option<Self> {
        Self::read(bytes.take(SAMPLE_BYTES)).ok()
    }

    /// As a log has, wherever nothing is labelled. The last row is left out, since a sample of a file may end in it.
    pub fn has_empty_answers(&self) -> bool {
        self.rows.iter().rev().skip(1).any(|row| row.answer.is_empty())
    }
}
