//! What the user may choose about how a log is read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::home::SensorKind;

/// How to read a date that is three short numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DateOrder {
    /// `13/01/24`
    DayFirst,
    /// `01/13/24`
    MonthFirst,
    /// `24-01-13`
    YearFirst,
}

/// Which column of a table holds what, each as a header name or a number counted from 1.
///
/// The time and the sensor may each be two columns, as in `Date+Time` and `device+type`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoice {
    pub time: String,
    pub sensor: String,
    pub value: String,
    pub activity: Option<String>,
}

/// The user's answers and overrides. The default suits most logs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The home's zone, for times that are instants: those with an offset, and seconds since 1970.
    pub time_zone: Option<String>,
    /// The zone that a model was trained in. It stands in for `time_zone`, unless the log's own offsets say otherwise.
    #[serde(skip)]
    pub model_time_zone: Option<String>,
    /// Stands in for both when a log's times are written in UTC, as Home Assistant's are.
    pub system_time_zone: Option<String>,
    /// Without it, the log's own dates must settle the order.
    pub date_order: Option<DateOrder>,
    /// For a table whose header is missing, or has names that Hearth does not know.
    pub columns: Option<ColumnChoice>,
    /// The names of sensors to drop.
    pub left_out: Vec<String>,
    /// A sensor's name, and the kind to give it in place of the one that Hearth would guess.
    pub kinds: BTreeMap<String, SensorKind>,
    /// A label as written, and the activity that it stands for; `None` leaves it unscored.
    pub label_map: BTreeMap<String, Option<String>>,
    /// Use the log's own labels as the activities.
    pub keep_labels: bool,
}
