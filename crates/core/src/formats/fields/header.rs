//! A line as the names of columns, and the names that each kind of column goes by.

use crate::formats::{input::Cells, report::quoted};

/// The names that a column goes by, likeliest first, in the form that `key` gives.
pub(crate) type Names = &'static [&'static str];

pub(crate) const TIME: Names = &[
    "datetime",
    "timestamp",
    "lastchanged",
    "time",
    "timeampm",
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
pub(crate) const SENSOR: Names = &[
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
/// What a device measures, where it measures several things.
pub(crate) const QUANTITY: Names = &[
    "sensortype",
    "type",
    "eventname",
    "attribute",
    "capability",
    "field",
    "measurement",
    "metric",
    "property",
    "quantity",
    "parameter",
    "variable",
    "channel",
    "kind",
    "devicetype",
];
/// Home Assistant's word for what a sensor is.
pub(crate) const CLASS: Names = &["deviceclass", "deviceclassstr"];
pub(crate) const VALUE: Names =
    &["value", "state", "sensorvalue", "eventvalue", "reading", "status", "message", "val", "event"];
pub(crate) const ACTIVITY: Names =
    &["activity", "label", "activitylabel", "activityname", "annotation", "action", "adl", "class"];
pub(crate) const ROOM: Names = &["room", "area", "location"];
pub(crate) const DATE: Names = &["date", "day"];
const START: Names = &["start", "starttime", "begin", "begintime", "from", "started", "startedat", "startdatetime"];
const END: Names = &["end", "endtime", "stop", "stoptime", "to", "until", "finish", "ended", "endedat", "enddatetime"];

/// The columns of a table of intervals, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct IntervalColumns {
    /// Set where the date has a column of its own.
    pub date: Option<usize>,
    pub start: usize,
    pub end: usize,
    /// The activity, or else the sensor.
    pub name: usize,
    /// The sensor's state, where a table has intervals in which it was off too.
    pub value: Option<usize>,
}

pub(crate) struct Header {
    pub keys: Vec<String>,
}

impl Header {
    pub fn new(cells: &Cells) -> Self {
        Self { keys: cells.iter().map(key).collect() }
    }

    /// The column with the likeliest of these names; none if that name stands twice.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        let name = names.iter().find(|name| self.has(name))?;
        let first = self.keys.iter().position(|key| key == name)?;
        let last = self.keys.iter().rposition(|key| key == name)?;
        (first == last).then_some(first)
    }

    pub fn has(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key == name)
    }

    /// A column as the user names it: by its number, counted from 1, or else by its name.
    pub fn chosen(&self, name: &str) -> Result<usize, String> {
        if let Ok(number) = name.trim().parse::<usize>()
            && (1..=self.keys.len()).contains(&number)
        {
            return Ok(number - 1);
        }
        self.find(&[&key(name)]).ok_or_else(|| format!("there is no column {}", quoted(name)))
    }

    /// `None` unless a start, an end, and an activity or a sensor are all named.
    pub fn interval_columns(&self) -> Option<IntervalColumns> {
        let name = self.find(ACTIVITY).or_else(|| self.find(SENSOR))?;
        let (start, end) = (self.find(START)?, self.find(END)?);
        Some(IntervalColumns { date: self.find(DATE), start, end, name, value: self.find(VALUE) })
    }

    pub fn opens_with_start_time(&self) -> bool {
        self.keys.first().is_some_and(|first| START.contains(&first.as_str()))
    }

    pub fn has_blank_before(&self, column: usize) -> bool {
        self.keys[..column].iter().any(String::is_empty)
    }
}

/// Lower-case letters and digits, without a unit in brackets.
fn key(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
