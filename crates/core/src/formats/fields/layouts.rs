//! The known layouts of tables with a row for each reading. A new one is an entry in [`LAYOUTS`].

use super::header::{ACTIVITY, Names, QUANTITY, ROOM, SENSOR, TIME, VALUE};
use crate::formats::options::DateOrder;

/// Where a row's sensor is named. A column is its names in a layout, and its place in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SensorFrom<Column> {
    Column(Column),
    /// Two columns, such as a zone and a number.
    Joined(Column, Column),
    /// The two halves of an entity's id.
    Entity {
        domain: Column,
        id: Column,
    },
    /// `domain=sensor,entity_id=den`, beside the name of the measurement.
    Tags {
        measurement: Column,
        tags: Column,
    },
    /// A line with an entity's id alone names the rows below it.
    Heading,
    FileName,
}

/// Which rows repeat a state, and so are no events.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Restating {
    #[default]
    Never,
    /// Home Assistant writes each entity's state again when it restarts.
    AfterRestart,
    /// It does so at a restart, and its exports open with the state of each entity.
    AtStart,
    /// It does so at a restart, and each entity's first state is written when it is first seen.
    FirstOfEach,
    /// Any row may. Only a change counts, and a sensor starts from 0.
    Always,
}

/// Picks some rows by the cell in one column.
#[derive(Debug)]
pub(crate) struct Test {
    pub column: Names,
    pub passes: fn(&str) -> bool,
}

#[derive(Debug)]
pub(crate) struct Layout {
    /// As the report gives it.
    pub name: &'static str,
    /// The header has all of these, and none of `lacks`.
    pub marks: Names,
    pub lacks: Names,
    pub column_count: Option<usize>,
    pub time: Names,
    pub sensor: SensorFrom<Names>,
    /// Tells one device's sensors apart.
    pub quantity: Names,
    pub value: Names,
    pub activity: Names,
    /// The rows that are no readings, and what they are.
    pub other_rows: Option<(Test, &'static str)>,
    /// The rows of meters, and the column that has their values.
    pub meters: Option<(Test, Names)>,
    pub restating: Restating,
    /// A device may report a word, such as a room. Each word is then a sensor.
    pub has_word_states: bool,
    /// Each table of the file has a header of its own.
    pub has_several_tables: bool,
    /// Its sensors are Home Assistant's entities, and its times are in UTC however they are written.
    pub is_from_home_assistant: bool,
    /// For dates that do not settle their own order.
    pub usual_date_order: Option<DateOrder>,
}

pub(crate) const PLAIN: Layout = Layout {
    name: "CSV",
    marks: &[],
    lacks: &[],
    column_count: None,
    time: TIME,
    sensor: SensorFrom::Column(SENSOR),
    quantity: QUANTITY,
    value: VALUE,
    activity: ACTIVITY,
    other_rows: None,
    meters: None,
    restating: Restating::Never,
    has_word_states: false,
    has_several_tables: false,
    is_from_home_assistant: false,
    usual_date_order: None,
};

pub(crate) const HOME_ASSISTANT: Layout = Layout {
    name: "Home Assistant history",
    marks: &["entityid", "state"],
    lacks: &["value", "sensor", "sensorid"],
    quantity: &[],
    // Its own `action` column says what a humidifier is doing.
    activity: &["activity", "label"],
    restating: Restating::AtStart,
    is_from_home_assistant: true,
    ..PLAIN
};

const INFLUX: Layout = Layout {
    name: "InfluxDB",
    marks: &["value"],
    sensor: SensorFrom::Entity { domain: &["domain"], id: &["entityid"] },
    quantity: &[],
    activity: &[],
    other_rows: Some((
        Test { column: &["field"], passes: |field| !field.eq_ignore_ascii_case("value") },
        "other fields of a point",
    )),
    has_several_tables: true,
    is_from_home_assistant: true,
    ..PLAIN
};

const SDHAR: Layout = Layout {
    name: "a file for each sensor",
    marks: &["state", "value", "deviceclassstr"],
    sensor: SensorFrom::FileName,
    quantity: &[],
    activity: &[],
    restating: Restating::Always,
    ..PLAIN
};

/// The first that fits a header holds, so those that ask for more come first.
pub(crate) static LAYOUTS: [Layout; 15] = [
    Layout {
        name: "Home Assistant recorder",
        time: &["lastupdatedts"],
        other_rows: Some((
            Test { column: &["lastchangedts"], passes: |time| !time.is_empty() },
            "changes of attributes",
        )),
        restating: Restating::FirstOfEach,
        ..HOME_ASSISTANT
    },
    Layout {
        name: "Home Assistant activity",
        marks: &["entityid", "state", "eventtype"],
        other_rows: Some((Test { column: &["state"], passes: str::is_empty }, "entries with no state")),
        restating: Restating::AfterRestart,
        ..HOME_ASSISTANT
    },
    HOME_ASSISTANT,
    INFLUX,
    // _time,_value,_field,_measurement,entity_id
    Layout { marks: &["field", "measurement", "entityid"], sensor: SensorFrom::Column(&["entityid"]), ..INFLUX },
    // name,tags,time,value
    Layout { lacks: &["entityid"], sensor: SensorFrom::Tags { measurement: &["name"], tags: &["tags"] }, ..INFLUX },
    Layout {
        name: "MavPad",
        time: &["mark"],
        sensor: SensorFrom::Joined(&["zone"], &["number"]),
        meters: Some((Test { column: &["zone"], passes: |zone| zone == "S" }, &["level"])),
        ..PLAIN
    },
    Layout {
        name: "SmartThings",
        marks: &["eventvalue"],
        sensor: SensorFrom::Joined(&["device"], &["eventname"]),
        quantity: &[],
        usual_date_order: Some(DateOrder::MonthFirst),
        ..PLAIN
    },
    // pyadlml: time,device,value
    Layout { marks: &["time", "device", "value"], column_count: Some(3), has_word_states: true, ..PLAIN },
    PLAIN,
    // time,room,type,value
    Layout { sensor: SensorFrom::Joined(ROOM, QUANTITY), quantity: &[], ..PLAIN },
    Layout { name: "History Explorer", marks: &["state"], sensor: SensorFrom::Heading, ..HOME_ASSISTANT },
    SDHAR,
    // SDHAR-HOME's other kinds of sensor
    Layout { marks: &["state", "value", "linkquality"], ..SDHAR },
    // time,value
    Layout { marks: &[], column_count: Some(2), restating: Restating::Never, ..SDHAR },
];
