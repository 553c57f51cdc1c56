//! Which column of a table holds what, from the names in its header.

use super::{ColumnChoice, lines::Cells, report::quoted};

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

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Columns {
    /// Set where the date has a column of its own.
    pub date: Option<usize>,
    pub time: usize,
    pub sensor: usize,
    pub value: usize,
    pub activity: Option<usize>,
    pub room: Option<usize>,
    pub count: usize,
    pub is_home_assistant: bool,
}

/// The columns of a table of intervals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct IntervalColumns {
    pub date: Option<usize>,
    pub start: usize,
    pub end: usize,
    /// The activity, or else the sensor.
    pub name: usize,
}

impl IntervalColumns {
    pub fn from_header(keys: &[String]) -> Option<Self> {
        let name = find(keys, ACTIVITY).or_else(|| find(keys, SENSOR))?;
        Some(Self { date: find(keys, DATE), start: find(keys, START)?, end: find(keys, END)?, name })
    }
}

/// Lower-case letters and digits, without a unit in brackets.
fn key(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn keys(header: &Cells) -> Vec<String> {
    header.iter().map(key).collect()
}

/// The column with the likeliest of these names; none if that name stands twice.
fn find(keys: &[String], names: &[&str]) -> Option<usize> {
    let name = names.iter().find(|name| keys.iter().any(|key| key == *name))?;
    keys.iter().position(|key| key == name).filter(|first| keys.iter().rposition(|key| key == name) == Some(*first))
}

pub(super) fn starts_intervals(keys: &[String]) -> bool {
    keys.first().is_some_and(|first| START.contains(&first.as_str()))
}

pub(super) fn names_activity(keys: &[String]) -> bool {
    find(keys, ACTIVITY).is_some()
}

impl Columns {
    pub fn from_header(keys: &[String]) -> Option<Self> {
        Some(Self::with(keys, find(keys, TIME)?, find(keys, SENSOR)?, find(keys, VALUE)?, find(keys, ACTIVITY)))
    }

    pub fn chosen(keys: &[String], choice: &ColumnChoice) -> Result<Self, String> {
        let column = |name: &String| {
            let by_number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < keys.len());
            by_number()
                .or_else(|| find(keys, &[&key(name)]))
                .ok_or_else(|| format!("there is no column {}", quoted(name)))
        };
        let activity = choice.activity.as_ref().map(column).transpose()?;
        Ok(Self::with(keys, column(&choice.time)?, column(&choice.sensor)?, column(&choice.value)?, activity))
    }

    fn with(keys: &[String], time: usize, sensor: usize, value: usize, activity: Option<usize>) -> Self {
        let date = find(keys, DATE).filter(|date| *date != time);
        let is_home_assistant = keys[sensor] == "entityid" && keys[value] == "state";
        Self { date, time, sensor, value, activity, room: find(keys, ROOM), count: keys.len(), is_home_assistant }
    }
}
