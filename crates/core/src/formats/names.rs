//! Side tables: a `.translate` file of rooms, and lists that give numeric ids their names.

use std::collections::BTreeMap;

use super::{
    MAX_LABELS,
    draft::{Draft, Fault},
    lines::Line,
};
use crate::home::Sensor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SideTable {
    Rooms,
    SensorNames,
    ActivityNames,
}

impl SideTable {
    pub fn from_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".txt").trim_end_matches(".csv");
        [(".translate", Self::Rooms), ("sensor_names", Self::SensorNames), ("activity_names", Self::ActivityNames)]
            .into_iter()
            .find_map(|(ending, table)| name.ends_with(ending).then_some(table))
    }

    pub fn read(self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let words: Vec<_> = line.text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty()).collect();
        let [id, first, rest @ ..] = &words[..] else {
            return Err(Fault::Skip("expected an id and a name".into()));
        };
        let tables = &mut draft.names;
        if tables.places.len() + tables.sensors.len() + tables.activities.len() > MAX_LABELS {
            return Err(Fault::Refuse(format!("there are more than {MAX_LABELS} names, the limit")));
        }
        match self {
            Self::Rooms => tables.place_sensor(id, first, rest.first().copied()),
            Self::SensorNames => drop(tables.sensors.insert(id.to_string(), words[1..].join(" "))),
            Self::ActivityNames => drop(tables.activities.insert(id.to_string(), words[1..].join(" "))),
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct NameTables {
    places: BTreeMap<String, (String, Option<String>)>,
    sensors: BTreeMap<String, String>,
    activities: BTreeMap<String, String>,
}

impl NameTables {
    pub fn place_sensor(&mut self, sensor: &str, room: &str, place: Option<&str>) {
        self.places.entry(sensor.to_ascii_lowercase()).or_insert_with(|| (room.into(), place.map(String::from)));
    }

    pub fn locate(&self, sensor: &mut Sensor) {
        if let Some((room, place)) = self.places.get(&sensor.name.to_ascii_lowercase()) {
            (sensor.room, sensor.place) = (Some(room.clone()), place.clone());
        }
    }

    /// Two ids with one name stay two sensors.
    pub fn sensor_name(&self, id: &str) -> String {
        match self.sensors.get(id) {
            Some(name) if self.sensors.values().filter(|other| *other == name).count() > 1 => format!("{name} {id}"),
            Some(name) => name.clone(),
            None => id.to_owned(),
        }
    }

    pub fn activity_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.activities.get(id).map_or(id, String::as_str)
    }
}
