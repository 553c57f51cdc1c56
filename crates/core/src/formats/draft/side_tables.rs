//! What is known about ids beyond their events: the rooms of sensors, and the names behind numbers.

use std::collections::BTreeMap;

use crate::home::Sensor;

struct Location {
    room: String,
    place: Option<String>,
}

#[derive(Default)]
pub(crate) struct SideTables {
    /// By the sensor's name in lower case.
    locations: BTreeMap<String, Location>,
    /// By the id that the log uses.
    pub sensor_names: BTreeMap<String, String>,
    /// By the id that the log uses.
    pub activity_names: BTreeMap<String, String>,
    /// What type each sensor is, by the id that the log uses.
    pub sensor_classes: BTreeMap<String, String>,
}

impl SideTables {
    pub fn entry_count(&self) -> usize {
        self.locations.len() + self.sensor_names.len() + self.activity_names.len()
    }

    /// The first location given for a sensor holds.
    pub fn place_sensor(&mut self, sensor: &str, room: &str, place: Option<&str>) {
        let location = || Location { room: room.into(), place: place.map(String::from) };
        self.locations.entry(sensor.to_ascii_lowercase()).or_insert_with(location);
    }

    /// Gives a sensor its room and place, if they are known under its name or under the id that the log uses.
    pub fn locate(&self, sensor: &mut Sensor, id: &str) {
        if let Some(location) =
            [&sensor.name, id].iter().find_map(|name| self.locations.get(&name.to_ascii_lowercase()))
        {
            sensor.room = Some(location.room.clone());
            sensor.place = location.place.clone();
        }
    }

    /// Two ids with one name stay two sensors.
    pub fn sensor_name(&self, id: &str) -> String {
        let Some(name) = self.sensor_names.get(id) else { return id.to_owned() };
        let is_shared = self.sensor_names.values().filter(|other| *other == name).count() > 1;
        if is_shared { format!("{name} {id}") } else { name.clone() }
    }

    pub fn activity_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.activity_names.get(id).map_or(id, String::as_str)
    }
}
