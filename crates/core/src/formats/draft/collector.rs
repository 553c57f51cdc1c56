//! The draft itself: collects readings, and notes the lines that were skipped or repaired.

use std::collections::BTreeMap;

use super::{
    episodes::Episodes,
    facts::SensorFacts,
    fault::Fault,
    intervals::{Interval, IntervalFile, LabelChange},
    names::Names,
    row::{Label, Place, Row, Time},
    side_tables::SideTables,
    times::TimeReader,
};
use crate::{
    formats::{
        fields::{
            layouts::Restating,
            value::{self, Value},
        },
        limits::{MAX_EVENTS, MAX_LABELS, MAX_LISTED_LINES},
        options::ReadOptions,
        report::{LineNote, ReadError, Report, quoted},
    },
    home::{Clock, DAY, SensorId},
};

/// An interval that lasts longer has a wrong date at one end. Set by hand.
pub(crate) const LONGEST_INTERVAL_DAYS: i64 = 180;

#[derive(Clone, Default)]
pub(crate) struct File {
    pub name: String,
    pub restating: Restating,
    /// Its layout lists one sensor after another, so a step back in time is no fault.
    pub is_by_sensor: bool,
}

/// The lines of one kind that are not meant as readings.
pub(crate) struct PassedLines {
    pub what: &'static str,
    pub count: usize,
    pub first: Place,
}

#[derive(Default)]
pub(crate) struct Draft {
    pub options: ReadOptions,
    /// The clock of the zone in `options`.
    pub zone: Clock,

    pub files: Vec<File>,
    /// Each once, in the order met.
    pub formats: Vec<&'static str>,
    /// The line being read.
    pub place: Place,
    pub times: TimeReader,
    pub sensors: Names,
    /// By sensor.
    pub facts: Vec<SensorFacts>,
    pub labels: Names,
    pub rows: Vec<Row>,
    pub interval_files: Vec<IntervalFile>,
    /// In all files, with the one being read.
    pub interval_count: usize,
    /// By the name of their column, which tells one resident from another.
    pub label_changes: BTreeMap<String, Vec<LabelChange>>,
    /// The files of ARAS, by their days.
    pub numbered_days: BTreeMap<u32, Place>,
    pub passed: Vec<PassedLines>,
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

    pub fn start_file(&mut self, name: &str, format: &'static str) {
        self.place = Place { file: self.files.len() as u32, line: 1 };
        self.files.push(File { name: name.to_owned(), ..File::default() });
        if !self.formats.contains(&format) {
            self.formats.push(format);
        }
    }

    pub fn current_file(&mut self) -> &mut File {
        &mut self.files[self.place.file as usize]
    }

    /// From here on, the file's rows are those of another export that was joined to it.
    pub fn start_joined_export(&mut self) {
        let export = self.current_file().clone();
        self.place.file = self.files.len() as u32;
        self.files.push(export);
    }

    /// Adds one reading. If its value cannot be read the line is skipped, but its begin or end mark still counts.
    pub fn push_reading(&mut self, time: Time, sensor: u16, value: &str, label: Option<Label>) -> Result<(), Fault> {
        self.check_size()?;
        let (value, outcome) = match self.read_value(value) {
            Ok(value) => (value, Ok(())),
            Err(fault) => (Row::NO_VALUE, Err(fault)),
        };
        self.rows.push(Row::new(time, self.place, sensor, value, label));
        outcome
    }

    pub fn read_value(&mut self, cell: &str) -> Result<f32, Fault> {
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

    /// Adds a row to a file of intervals, which joins the draft at its end.
    pub fn add_interval(&mut self, file: &mut IntervalFile, start: Time, end: Time, name: &str) -> Result<(), Fault> {
        self.check_size()?;
        let days = (end.micros - start.micros) / DAY;
        if name.is_empty() {
            return Err(Fault::Skip("the interval has no name".into()));
        } else if end.micros < start.micros {
            return Err(Fault::Skip("the interval ends before it starts".into()));
        } else if days > LONGEST_INTERVAL_DAYS {
            return Err(Fault::Skip(format!("the interval lasts {days} days, so one of its dates must be wrong")));
        }
        let name = file.names.id(name, MAX_LABELS, "names")?;
        file.intervals.push(Interval { start, end, name, place: self.place });
        self.interval_count += 1;
        Ok(())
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
        let id = self.sensors.id(name, SensorId::LIMIT, "sensors")?;
        if self.facts.len() <= usize::from(id) {
            self.facts.push(SensorFacts::default());
        }
        Ok(id)
    }

    pub fn facts_of(&mut self, sensor: u16) -> &mut SensorFacts {
        &mut self.facts[usize::from(sensor)]
    }

    /// One of a device's sensors. A device that turns out to have only one keeps its plain name.
    pub fn sensor_of_device(&mut self, device: u16, quantity: &str) -> Result<u16, Fault> {
        let first = self.facts_of(device);
        if first.quantity.is_empty() {
            first.quantity.push_str(quantity);
        }
        if quantity.is_empty() || first.quantity.eq_ignore_ascii_case(quantity) {
            return Ok(device);
        }
        first.device = Some(device);
        let sensor = self.sensor_id(&format!("{} {quantity}", self.sensors.list[usize::from(device)]))?;
        let facts = self.facts_of(sensor);
        if facts.device.replace(device).is_none() {
            facts.quantity = quantity.into();
        }
        Ok(sensor)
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
            Err(Fault::Pass(what)) => self.note_passed(self.place, what),
            Err(Fault::Refuse(cause)) => return Err(self.error_at(self.place, cause)),
        }
        Ok(())
    }

    pub fn file_name(&self, place: Place) -> &str {
        &self.files[place.file as usize].name
    }

    pub fn error_at(&self, place: Place, cause: impl ToString) -> ReadError {
        ReadError::new(self.file_name(place), Some(place.line), cause)
    }

    pub fn note_skipped(&mut self, place: Place, reason: impl Into<String>) {
        if let Some(note) = self.list_or_count(place, reason.into()) {
            self.report.skipped.push(note);
        }
    }

    /// One cell of a row whose other cells were used.
    pub fn note_unread_cell(&mut self, column: &str, cell: &str) {
        self.note_repaired(self.place, format!("{} under {} is not a reading", quoted(cell), quoted(column)));
    }

    pub fn note_passed(&mut self, place: Place, what: &'static str) {
        match self.passed.iter_mut().find(|passed| passed.what == what) {
            Some(passed) => passed.count += 1,
            None => self.passed.push(PassedLines { what, count: 1, first: place }),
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
