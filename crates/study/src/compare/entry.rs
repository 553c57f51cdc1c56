//! Reads another method's predictions, and lines them up with a log's events by time and sensor.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    io::{self, Read},
};

use csv::{ReaderBuilder, StringRecord, Trim};
use hearth_core::home::{Log, SECOND, SensorId, spreadsheet_text};

use super::sheet::{Method, Sheet};
use crate::text::shortened;

/// What each column may be called, the likeliest first.
const TIME_HEADERS: [&str; 3] = ["datetime", "timestamp", "time"];
const SENSOR_HEADERS: [&str; 2] = ["sensor", "sensor_id"];
/// In a copy of a log, `activity` is the truth, so it comes last.
const ANSWER_HEADERS: [&str; 5] = ["prediction", "predicted", "pred", "y_pred", LOG_LABEL_HEADER];
const LOG_LABEL_HEADER: &str = "activity";
/// Answers that name no activity on purpose.
const NO_ACTIVITY: [&str; 2] = ["", "other"];
const QUOTED_CHARACTERS: usize = 60;

#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error("line 1: no column is called {}; the header must be like datetime,sensor,prediction", .0.join(" or "))]
    NoColumn(&'static [&'static str]),
    #[error(transparent)]
    NotATable(#[from] csv::Error),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// A row that cannot be used.
#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Misfit {
    pub line: u64,
    pub reason: String,
}

struct Row {
    line: u64,
    time: String,
    /// `None` if the file has no such column.
    sensor: Option<String>,
    answer: String,
}

/// A file of predictions.
pub struct Entry {
    rows: Vec<Row>,
    /// The answers are from the column in which a log keeps its true labels.
    pub may_be_the_truth: bool,
}

/// The steps that no row has taken yet, by their time.
type FreeSteps = BTreeMap<i64, VecDeque<(usize, Option<SensorId>)>>;

/// A name as it is compared: in any case, and whether or not it is marked as text for a spreadsheet.
fn is_named(name: &str, written: &str) -> bool {
    name.eq_ignore_ascii_case(written) || spreadsheet_text(name).eq_ignore_ascii_case(written)
}

/// Every line ends in a line feed alone, which is what the CSV reader counts lines by.
fn plain_lines(bytes: impl Read) -> io::Result<String> {
    let text = io::read_to_string(encoding_rs_io::DecodeReaderBytes::new(bytes))?;
    Ok(text.lines().flat_map(|line| [line, "\n"]).collect())
}

/// The first in the header.
fn separator(text: &str) -> u8 {
    let header = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#')).unwrap_or_default();
    header.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',')
}

fn column(header: &StringRecord, names: &'static [&'static str]) -> Result<usize, EntryError> {
    let place_of = |name: &&str| header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    names.iter().find_map(place_of).ok_or(EntryError::NoColumn(names))
}

impl Entry {
    pub fn read(bytes: impl Read) -> Result<Self, EntryError> {
        let text = plain_lines(bytes)?;
        let mut table = ReaderBuilder::new()
            .delimiter(separator(&text))
            .flexible(true)
            .trim(Trim::All)
            .comment(Some(b'#'))
            .from_reader(text.as_bytes());
        let header = table.headers()?;
        let time = column(header, &TIME_HEADERS)?;
        let answer = column(header, &ANSWER_HEADERS)?;
        let sensor = column(header, &SENSOR_HEADERS).ok();
        let may_be_the_truth = header[answer].eq_ignore_ascii_case(LOG_LABEL_HEADER);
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
        Ok(Self { rows, may_be_the_truth })
    }

    /// Its answers to the sheet's events, the rows that do not fit the log, and the test events that have no row.
    /// A row for an event that is not scored is no fault, and is passed over.
    pub fn line_up(&self, name: &str, log: &Log, sheet: &Sheet) -> LinedUp {
        let mut free = FreeSteps::new();
        for (place, (step, _)) in log.steps(log.all_days()).enumerate() {
            free.entry(step.micros).or_default().push_back((place, step.lead().map(|reading| reading.sensor)));
        }
        let mut answers = HashMap::new();
        let mut misfits = Vec::new();
        for row in &self.rows {
            let mut note = |reason| misfits.push(Misfit { line: row.line, reason });
            match row.take_step(log, &mut free) {
                Ok(step) if sheet.events.binary_search_by_key(&step, |event| event.step).is_err() => {}
                Ok(step) => {
                    answers.insert(step, row.activity(&sheet.activities).map_err(note).ok().flatten());
                }
                Err(reason) => note(reason),
            }
        }
        let unanswered = (0..sheet.events.len()).filter(|event| !answers.contains_key(&sheet.events[*event].step));
        LinedUp {
            unanswered: unanswered.collect(),
            misfits,
            method: Method {
                name: name.into(),
                answers: sheet.events.iter().map(|event| answers.get(&event.step).copied().flatten()).collect(),
            },
        }
    }
}

pub struct LinedUp {
    pub method: Method,
    pub misfits: Vec<Misfit>,
    /// The test events that have no row, as places in [`Sheet::events`].
    pub unanswered: Vec<usize>,
}

impl Row {
    /// Events that share a time and a sensor are taken in order.
    fn take_step(&self, log: &Log, free: &mut FreeSteps) -> Result<usize, String> {
        let time = shortened(&self.time, QUOTED_CHARACTERS);
        let micros = log.clock.read(&time).map_err(|fault| fault.to_string())?;
        let Some(steps) = free.get_mut(&micros) else {
            let near = free.range(micros - SECOND + 1..micros + SECOND).min_by_key(|(near, _)| near.abs_diff(micros));
            let advice = near.map(|(near, _)| format!("; give times in full, as in {}", log.clock.write(*near)));
            return Err(format!("the log has no event at {time}{}", advice.unwrap_or_default()));
        };
        let fits = |sensor: Option<SensorId>| {
            let name = sensor.map_or("", |sensor| &log.sensors[sensor.index()].name);
            self.sensor.as_ref().is_none_or(|written| is_named(name, written))
        };
        let taken = steps.iter().position(|(_, sensor)| fits(*sensor)).and_then(|place| steps.remove(place));
        let (step, _) = taken.ok_or_else(|| {
            let sensor = shortened(self.sensor.as_deref().unwrap_or("any sensor"), QUOTED_CHARACTERS);
            format!("the log has no event of {sensor} at {time}, or an earlier row has answered it")
        })?;
        Ok(step)
    }

    fn activity(&self, activities: &[String]) -> Result<Option<usize>, String> {
        let known = activities.iter().position(|name| is_named(name, &self.answer));
        if known.is_none() && !NO_ACTIVITY.iter().any(|name| is_named(name, &self.answer)) {
            return Err(format!("{:?} is not one of the activities", shortened(&self.answer, QUOTED_CHARACTERS)));
        }
        Ok(known)
    }
}
