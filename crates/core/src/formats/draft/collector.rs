//! The draft itself: collects readings, and notes the lines that were skipped or repaired.

use super::{
    episodes::Episodes,
    fault::Fault,
    intervals::IntervalFile,
    names::Names,
    row::{Label, Place, Row, Time},
    side_tables::SideTables,
    times::TimeReader,
};
use crate::{
    formats::{
        fields::value::{self, Value},
        limits::{MAX_EVENTS, MAX_LABELS, MAX_LISTED_LINES},
        options::ReadOptions,
        report::{LineNote, ReadError, Report, quoted},
        sniff::FormatFamily,
    },
    home::{Clock, SensorId},
};

#[derive(Default)]
pub(crate) struct Draft {
    pub options: ReadOptions,
    /// The clock of the zone in `options`.
    pub zone: Clock,
    pub files: Vec<String>,
    /// Each once, in the order met.
    pub formats: Vec<FormatFamily>,
    /// The line being read.
    pub place: Place,
    pub times: TimeReader,
    pub sensors: Names,
    pub labels: Names,
    pub rows: Vec<Row>,
    pub interval_files: Vec<IntervalFile>,
    /// In all files, with the one being read.
    pub interval_count: usize,
    pub episodes: Episodes,
    pub side_tables: SideTables,
    pub report: Report,
    /// Which of WSU's homes the files are from, if they say.
    testbed: Option<String>,
}

impl Draft {
    pub fn new(options: ReadOptions, zone: Clock) -> Self {
        Self { times: TimeReader::new(options.date_order), options, zone, ..Self::default() }
    }

    pub fn start_file(&mut self, name: &str, format: FormatFamily) {
        self.place = Place { file: self.files.len() as u32, line: 1 };
        self.files.push(name.to_owned());
        if !self.formats.contains(&format) {
            self.formats.push(format);
        }
    }

    /// Adds one reading. If its value cannot be read the line is skipped, but its begin or end mark still counts.
    pub fn push_reading(&mut self, time: Time, sensor: &str, value: &str, label: Option<Label>) -> Result<(), Fault> {
        self.check_size()?;
        let sensor = self.sensor_id(sensor)?;
        let (value, outcome) = match self.read_value(value) {
            Ok(value) => (value, Ok(())),
            Err(fault) => (Row::NO_VALUE, Err(fault)),
        };
        self.rows.push(Row::new(time, self.place, sensor, value, label));
        outcome
    }

    fn read_value(&mut self, cell: &str) -> Result<f32, Fault> {
        match value::parse(cell) {
            Value::Exact(value) => Ok(value),
            Value::Repaired(value) => {
                self.note_repaired(self.place, format!("the value {} was read as {value}", quoted(cell)));
                Ok(value)
            }
            Value::Missing => Err(Fault::Skip(format!("{} is not a reading", quoted(cell)))),
            Value::Unreadable if cell.is_empty() => Err(Fault::Skip("the line has no value".into())),
            Value::Unreadable => Err(Fault::Skip(format!("{} is not a sensor value", quoted(cell)))),
        }
    }

    /// Refuses a log that has no room for another event. An interval may become two.
    pub fn check_size(&self) -> Result<(), Fault> {
        let events = self.rows.len() + self.episodes.events.len() + 2 * self.interval_count;
        if events >= MAX_EVENTS {
            return Err(Fault::Refuse("there are more than 20 million events, the limit; split the log".into()));
        }
        Ok(())
    }

    pub fn sensor_id(&mut self, name: &str) -> Result<u16, Fault> {
        if name.is_empty() {
            return Err(Fault::Skip("the line names no sensor".into()));
        }
        self.sensors.id(name, SensorId::LIMIT, "sensors")
    }

    pub fn label_id(&mut self, name: &str) -> Result<u16, Fault> {
        self.labels.id(name, MAX_LABELS, "labels")
    }

    /// WSU's homes share sensor ids, so their files must never be merged.
    pub fn enter_testbed(&mut self, id: &str) -> Result<(), Fault> {
        let known = self.testbed.get_or_insert_with(|| id.to_owned());
        if known != id {
            return Err(Fault::Refuse(format!(
                "this is the home {}, and earlier data is from {}; open one home at a time",
                quoted(id),
                quoted(known)
            )));
        }
        Ok(())
    }

    /// Acts on how the current line went: reports it if it was skipped, or ends the import if it was refused.
    pub fn handle(&mut self, outcome: Result<(), Fault>) -> Result<(), ReadError> {
        match outcome {
            Ok(()) => {}
            Err(Fault::Skip(reason) | Fault::CutOff(reason)) => self.note_skipped(self.place, reason),
            Err(Fault::Refuse(cause)) => return Err(self.error_at(self.place, cause)),
        }
        Ok(())
    }

    pub fn file_name(&self, place: Place) -> &str {
        &self.files[place.file as usize]
    }

    pub fn error_at(&self, place: Place, cause: impl ToString) -> ReadError {
        ReadError::new(self.file_name(place), Some(place.line), cause)
    }

    pub fn note_skipped(&mut self, place: Place, reason: impl Into<String>) {
        if let Some(note) = self.list_or_count(place, reason.into()) {
            self.report.skipped.push(note);
        }
    }

    pub fn note_repaired(&mut self, place: Place, reason: impl Into<String>) {
        if let Some(note) = self.list_or_count(place, reason.into()) {
            self.report.repaired.push(note);
        }
    }

    /// The note to list for a line. Once the report's lists are full, the line is only counted.
    fn list_or_count(&mut self, place: Place, reason: String) -> Option<LineNote> {
        if self.report.skipped.len() + self.report.repaired.len() >= MAX_LISTED_LINES {
            self.report.unlisted += 1;
            return None;
        }
        Some(LineNote { file: self.file_name(place).to_owned(), line: place.line, reason })
    }
}
