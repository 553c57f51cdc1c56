//! Keeps the user's plan in step with the log's sensors, and tells the log which rooms they are in.

use std::collections::BTreeMap;

use super::parts::{Plan, PlanRoom, PlanSensor};

impl Plan {
    /// By sensor: the name of its room, where the log alone would not put it there.
    pub fn corrected_rooms(&self) -> BTreeMap<String, String> {
        let mut rooms = BTreeMap::new();
        for sensor in &self.sensors {
            if let Some(room) = sensor.room.as_ref().and_then(|id| self.room(id))
                && sensor.room_in_log.as_ref() != Some(&room.name)
            {
                rooms.insert(sensor.name.clone(), room.name.clone());
            }
        }
        rooms
    }

    /// Gives each sensor the kind that it has in the log, and finds a place for those that the plan lacks.
    pub(crate) fn follow_sensors_of(&mut self, from_log: &Plan) {
        for logged in &from_log.sensors {
            match self.sensors.iter_mut().find(|own| own.name.eq_ignore_ascii_case(&logged.name)) {
                Some(own) => (own.name, own.kind) = (logged.name.clone(), logged.kind),
                None => self.place_new_sensor(logged),
            }
        }
    }

    fn place_new_sensor(&mut self, logged: &PlanSensor) {
        let room = logged.room_in_log.as_deref().and_then(|name| self.room_known_as(name));
        let at = room.map_or_else(|| self.free_spot_outside(), |room| self.free_spot(room.area));
        self.sensors.push(PlanSensor { at, room: room.map(|room| room.id.clone()), ..logged.clone() });
    }

    /// The room of that name, or else the one that the user moved that room's other sensors to, or renamed it as.
    fn room_known_as(&self, name: &str) -> Option<&PlanRoom> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '_'], "");
        let wanted = letters(name);
        let is_called = |room: &&PlanRoom| room.aliases.iter().chain([&room.name]).any(|own| letters(own) == wanted);
        self.rooms.iter().find(is_called).or_else(|| {
            let neighbour = self.sensors.iter().find(|sensor| sensor.room_in_log.as_deref() == Some(name))?;
            self.room(neighbour.room.as_ref()?)
        })
    }

    /// Makes the places of newly found sensors lasting, so that an edit does not make them jump.
    pub(crate) fn take_over_sensors_of(&mut self, shown: &Plan) {
        for sensor in &shown.sensors {
            if self.sensor(&sensor.name).is_none() {
                self.sensors.push(sensor.clone());
            }
        }
    }
}
