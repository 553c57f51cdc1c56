//! Which column of a table holds what, from the names in its header.

use crate::formats::{input::Cells, options::ColumnChoice, report::quoted};

// The names that each column goes by, likeliest first, in the form that `key` gives.
const TIME: &[&str] = &[
    "datetime",
    "timestamp",
    "lastchanged",
    "time",
    "eventtime",
    "ts",
    "lastupdated",
    "when",
    "date",
    "epoch",
    "unixtime",
    "recordedat",
    "createdat",
];
const SENSOR: &[&str] = &[
    "sensor",
    "sensorid",
    "entityid",
    "sensorname",
    "entity",
    "device",
    "deviceid",
    "devicename",
    "name",
    "id",
    "item",
];
const VALUE: &[&str] = &["value", "state", "sensorvalue", "reading", "status", "message", "val", "event"];
const ACTIVITY: &[&str] =
    &["activity", "label", "activitylabel", "activityname", "annotation", "action", "adl", "class"];
const ROOM: &[&str] = &["room", "area", "location"];
const START: &[&str] = &["start", "starttime", "begin", "begintime", "from", "started", "startedat", "startdatetime"];
const END: &[&str] =
    &["end", "endtime", "stop", "stoptime", "to", "until", "finish", "ended", "endedat", "enddatetime"];
const DATE: &[&str] = &["date", "day"];

/// The columns of a table of events, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Columns {
    /// Set where the date has a column of its own.
    pub date: Option<usize>,
    pub time: usize,
    pub sensor: usize,
    pub value: usize,
    pub activity: Option<usize>,
    pub room: Option<usize>,
    /// How many the header has.
    pub count: usize,
    pub is_home_assistant: bool,
}

/// The columns of a table of intervals, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct IntervalColumns {
    /// Set where the date has a column of its own.
    pub date: Option<usize>,
    pub start: usize,
    pub end: usize,
    /// The activity, or else the sensor.
    pub name: usize,
}

/// A line, read as the names of columns.
pub(crate) struct Header {
    keys: Vec<String>,
}

impl Header {
    pub fn new(cells: &Cells) -> Self {
        Self { keys: cells.iter().map(key).collect() }
    }

    /// `None` unless a time, a sensor and a value are all named.
    pub fn event_columns(&self) -> Option<Columns> {
        Some(self.columns_at(self.find(TIME)?, self.find(SENSOR)?, self.find(VALUE)?, self.find(ACTIVITY)))
    }

    /// The columns that the user chose, or why they cannot be had.
    pub fn chosen_columns(&self, choice: &ColumnChoice) -> Result<Columns, String> {
        let activity = choice.activity.as_deref().map(|name| self.chosen(name)).transpose()?;
        let time = self.chosen(&choice.time)?;
        let sensor = self.chosen(&choice.sensor)?;
        let value = self.chosen(&choice.value)?;
        Ok(self.columns_at(time, sensor, value, activity))
    }

    /// `None` unless a start, an end, and an activity or a sensor are all named.
    pub fn interval_columns(&self) -> Option<IntervalColumns> {
        let name = self.find(ACTIVITY).or_else(|| self.find(SENSOR))?;
        Some(IntervalColumns { date: self.find(DATE), start: self.find(START)?, end: self.find(END)?, name })
    }

    pub fn opens_with_start_time(&self) -> bool {
        self.keys.first().is_some_and(|first| START.contains(&first.as_str()))
    }

    pub fn names_activity(&self) -> bool {
        self.find(ACTIVITY).is_some()
    }

    /// Whether the column's name would suit sensors and activities alike.
    pub fn is_vague(&self, column: usize) -> bool {
        matches!(self.keys[column].as_str(), "name" | "id")
    }

    pub fn has_blank_before(&self, column: usize) -> bool {
        self.keys[..column].iter().any(String::is_empty)
    }

    /// The column with the likeliest of these names; none if that name stands twice.
    fn find(&self, names: &[&str]) -> Option<usize> {
        let name = names.iter().find(|name| self.keys.iter().any(|key| key == *name))?;
        let first = self.keys.iter().position(|key| key == name)?;
        let last = self.keys.iter().rposition(|key| key == name)?;
        (first == last).then_some(first)
    }

    /// A column by its number, counted from 1, or else by its name.
    fn chosen(&self, name: &str) -> Result<usize, String> {
        if let Ok(number) = name.parse::<usize>()
            && (1..=self.keys.len()).contains(&number)
        {
            return Ok(number - 1);
        }
        self.find(&[&key(name)]).ok_or_else(|| format!("there is no column {}", quoted(name)))
    }

    fn columns_at(&self, time: usize, sensor: usize, value: usize, activity: Option<usize>) -> Columns {
        Columns {
            date: self.find(DATE).filter(|date| *date != time),
            time,
            sensor,
            value,
            activity,
            room: self.find(ROOM),
            count: self.keys.len(),
            is_home_assistant: self.keys[sensor] == "entityid" && self.keys[value] == "state",
        }
    }
}

/// Lower-case letters and digits, without a unit in brackets.
fn key(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
