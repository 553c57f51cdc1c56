//! What the format readers fill in: rows as written, before they are ordered and labelled.

use rustc_hash::FxHashMap;

use super::{
    DateOrder, LineNote, MAX_EVENTS, MAX_LABELS, MAX_NAME_BYTES, ReadError, ReadOptions, Report,
    date_order::DateClues,
    intervals::IntervalFile,
    lines::Cells,
    names::NameTables,
    report::quoted,
    timestamp::{self, Stamp, Written, WrittenDate},
    value::{self, Value},
    vectors::Episodes,
};
use crate::home::{Clock, SensorId};

/// Enough for anyone to read; beyond it, lines are only counted.
const MAX_LISTED_LINES: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub file: u32,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Begin,
    End,
}

/// An index into [`Draft::labels`], and whether it opens or closes a span.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Label {
    pub id: u16,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub micros: i64,
    pub place: Place,
    /// Not a number on a row that is kept only for its mark.
    pub value: f32,
    pub sensor: u16,
    pub label: Option<Label>,
    pub is_instant: bool,
}

impl Row {
    pub fn time(&self) -> i64 {
        self.micros
    }
}

/// Why a line gave no row.
pub(super) enum Fault {
    Skip(String),
    Refuse(String),
}

/// Interns names whatever their case, and keeps the first spelling.
#[derive(Default)]
pub(super) struct Names {
    pub list: Vec<String>,
    ids: FxHashMap<String, u16>,
}

impl Names {
    pub fn id(&mut self, name: &str, limit: usize, plural: &str) -> Result<u16, Fault> {
        if let Some(id) = self.ids.get(name) {
            return Ok(*id);
        } else if name.len() > MAX_NAME_BYTES {
            return Err(Fault::Skip(format!("{} is too long for a name", quoted(name))));
        }
        let lower = name.to_ascii_lowercase();
        let known = self.ids.get(&lower).copied();
        if known.is_none() && self.list.len() == limit {
            return Err(Fault::Refuse(format!("there are more than {limit} {plural}, the limit")));
        }
        let id = known.unwrap_or(self.list.len() as u16);
        self.list.extend(known.is_none().then(|| name.to_owned()));
        if self.ids.len() < limit * 8 || known.is_none() {
            self.ids.extend([(lower, id), (name.to_owned(), id)]);
        }
        Ok(id)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.ids.contains_key(&name.to_ascii_lowercase())
    }
}

#[derive(Default)]
pub(super) struct Draft {
    pub options: ReadOptions,
    pub zone: Clock,
    pub files: Vec<String>,
    /// The line being read.
    pub place: Place,
    pub rows: Vec<Row>,
    pub sensors: Names,
    pub labels: Names,
    pub interval_files: Vec<IntervalFile>,
    pub interval_count: usize,
    pub names: NameTables,
    pub episodes: Episodes,
    pub testbed: Option<String>,
    pub report: Report,
    pub date_clues: DateClues,
    pub has_zoned_times: bool,
}

impl Draft {
    pub fn error_at(&self, place: Place, cause: impl ToString) -> ReadError {
        ReadError::new(&self.files[place.file as usize], Some(place.line), cause)
    }

    fn line_note(&mut self, place: Place, reason: String) -> Option<LineNote> {
        let listed = self.report.skipped.len() + self.report.repaired.len() < MAX_LISTED_LINES;
        self.report.unlisted += usize::from(!listed);
        listed.then(|| LineNote { file: self.files[place.file as usize].clone(), line: place.line, reason })
    }

    pub fn skip(&mut self, place: Place, reason: impl Into<String>) {
        let note = self.line_note(place, reason.into());
        self.report.skipped.extend(note);
    }

    pub fn repair(&mut self, place: Place, reason: impl Into<String>) {
        let note = self.line_note(place, reason.into());
        self.report.repaired.extend(note);
    }

    /// Reports a skipped line, or turns a refusal into the error that ends the import.
    pub fn settle(&mut self, outcome: Result<(), Fault>) -> Result<(), ReadError> {
        match outcome {
            Ok(()) => {}
            Err(Fault::Skip(reason)) => self.skip(self.place, reason),
            Err(Fault::Refuse(cause)) => return Err(self.error_at(self.place, cause)),
        }
        Ok(())
    }

    pub fn check_size(&self) -> Result<(), Fault> {
        match self.rows.len() + self.episodes.events.len() + 2 * self.interval_count < MAX_EVENTS {
            true => Ok(()),
            false => Err(Fault::Refuse("there are more than 20 million events, the limit; split the log".into())),
        }
    }

    pub fn sensor_id(&mut self, name: &str) -> Result<u16, Fault> {
        match name {
            "" => Err(Fault::Skip("the line names no sensor".into())),
            name => self.sensors.id(name, SensorId::LIMIT, "sensors"),
        }
    }

    pub fn label_id(&mut self, name: &str) -> Result<u16, Fault> {
        self.labels.id(name, MAX_LABELS, "labels")
    }

    /// WSU's homes share sensor ids, so their files must never be merged.
    pub fn enter_testbed(&mut self, id: &str) -> Result<(), Fault> {
        match self.testbed.get_or_insert_with(|| id.to_owned()) {
            known if known == id => Ok(()),
            known => Err(Fault::Refuse(format!(
                "this is the home {}, and earlier data is from {}; open one home at a time",
                quoted(id),
                quoted(known)
            ))),
        }
    }

    /// The time at the start of `text`, and the rest of it.
    pub fn leading_time<'a>(&mut self, text: &'a str) -> Result<(Time, &'a str), Fault> {
        let unreadable = |text| Fault::Skip(format!("{} does not start with a date and time", quoted(text)));
        let (written, rest) = timestamp::leading(text).ok_or_else(|| unreadable(text))?;
        Ok((self.check_calendar(&written, &text[..text.len() - rest.len()])?, rest))
    }

    /// The time that fills a cell.
    pub fn time(&mut self, cell: &str) -> Result<Time, Fault> {
        if let Some(written) = timestamp::whole(cell) {
            return self.check_calendar(&written, cell);
        }
        let stamp = value::number(cell).and_then(timestamp::from_number);
        stamp
            .map(|stamp| self.place_stamp(stamp))
            .ok_or_else(|| Fault::Skip(format!("{} is not a date and time", quoted(cell))))
    }

    /// The time in one of a row's cells, whose date may stand in another.
    pub fn time_in(&mut self, cells: &Cells, date: Option<usize>, time: usize) -> Result<Time, Fault> {
        match date.filter(|_| timestamp::whole(cells.get(time)).is_none()) {
            Some(date) => self.time(&[cells.get(date), " ", cells.get(time)].concat()),
            None => self.time(cells.get(time)),
        }
    }

    fn check_calendar(&mut self, written: &Written, text: &str) -> Result<Time, Fault> {
        if let WrittenDate::Unordered(numbers) = written.date {
            self.date_clues.note(numbers, self.place, text);
        }
        let stamp = written.stamp(self.options.date_order.unwrap_or(DateOrder::DayFirst));
        stamp.map(|stamp| self.place_stamp(stamp)).ok_or_else(|| Fault::Skip(format!("{} is not a date", quoted(text))))
    }

    fn place_stamp(&mut self, stamp: Stamp) -> Time {
        match stamp {
            Stamp::Wall(micros) => Time { micros, is_instant: false },
            Stamp::Epoch(micros) => Time { micros, is_instant: true },
            Stamp::Zoned(micros) => {
                self.has_zoned_times = true;
                Time { micros, is_instant: true }
            }
        }
    }

    /// Adds one reading. A row whose value cannot be read is skipped, and its begin or end mark still counts.
    pub fn push(&mut self, time: Time, sensor: &str, cell: &str, label: Option<Label>) -> Result<(), Fault> {
        self.check_size()?;
        let sensor = self.sensor_id(sensor)?;
        let (value, outcome) = match value::parse(cell) {
            Value::Exact(value) => (value, Ok(())),
            Value::Repaired(value) => {
                self.repair(self.place, format!("the value {} was read as {value}", quoted(cell)));
                (value, Ok(()))
            }
            Value::Missing => (f32::NAN, Err(format!("{} is not a reading", quoted(cell)))),
            Value::Unreadable if cell.is_empty() => (f32::NAN, Err("the line has no value".into())),
            Value::Unreadable => (f32::NAN, Err(format!("{} is not a sensor value", quoted(cell)))),
        };
        self.rows.push(Row {
            micros: time.micros,
            place: self.place,
            value,
            sensor,
            label,
            is_instant: time.is_instant,
        });
        outcome.map_err(Fault::Skip)
    }

    /// Reads `Sleep`, `Sleep begin` or `Sleep="begin"`. On an `unfinished` line, a label that was cut short is dropped.
    pub fn label(&mut self, text: &str, unfinished: bool) -> Result<Option<Label>, Fault> {
        if text.is_empty() {
            return Ok(None);
        }
        let (name, mark) = match text.trim_end_matches('"').rsplit_once([' ', '=', '"']) {
            Some((name, word)) if word.eq_ignore_ascii_case("begin") => (name, Some(Mark::Begin)),
            Some((name, word)) if word.eq_ignore_ascii_case("end") => (name, Some(Mark::End)),
            _ => (text, None),
        };
        let name = if mark.is_some() { name.trim_end_matches([' ', '=', '"']) } else { name };
        let is_stump =
            || self.labels.list.iter().any(|whole| whole.starts_with(name) || name.starts_with(&format!("{whole} ")));
        if unfinished && !self.labels.contains(name) && is_stump() {
            return Err(Fault::Skip(format!("the file is cut off in the label {}", quoted(name))));
        }
        Ok(Some(Label { id: self.label_id(name)?, mark }))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Time {
    pub micros: i64,
    /// As opposed to a wall-clock time.
    pub is_instant: bool,
}
