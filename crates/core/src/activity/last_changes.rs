//! When each sensor of a stream last changed, as the baselines' forests need it.

use crate::home::{Change, DAY, SensorId, Step};

/// A sensor's *slot* is its place among those that a forest uses.
#[derive(Clone, Debug, Default)]
pub(super) struct LastChanges {
    /// By sensor id; `None` for a sensor that the forest does not use.
    slots: Vec<Option<usize>>,
    /// By slot.
    pub micros: Vec<i64>,
}

impl LastChanges {
    /// Tells `on_change` the id and the slot of each known sensor that changed in the step.
    pub fn take_in(&mut self, step: &Step, known_sensors: &[String], mut on_change: impl FnMut(SensorId, usize)) {
        for sensor in step.sensors.iter().skip(self.slots.len()) {
            self.slots.push(known_sensors.iter().position(|known| *known == sensor.name));
        }
        // A sensor that has not changed yet is taken to have done so a day before the stream began.
        self.micros.resize(known_sensors.len(), step.micros - DAY);
        for reading in step.readings().filter(|reading| reading.change == Change::Value) {
            let Some(slot) = self.slots[reading.sensor.index()] else { continue };
            self.micros[slot] = step.micros;
            on_change(reading.sensor, slot);
        }
    }
}
