//! The state of one stream of events, kept apart from the recogniser so that one model can follow many.

use serde::{Deserialize, Serialize};

use super::{features::Features, net::Inputs};
use crate::home::{Sensor, SensorKind, Step};

/// What a recogniser remembers of one stream. Start each stream with `Tracker::default()`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tracker {
    pub(super) features: Features,
    /// Each sensor's slot in a row, by sensor id; `None` for a sensor that the recogniser does not use.
    #[serde(skip)]
    pub(super) slots: Vec<Option<usize>>,
    /// How many slots the recogniser had when `slots` was made.
    #[serde(skip)]
    slot_count: usize,
    /// The time of the latest step.
    local_micros: i64,
    /// The first sensor with no slot to have fired, to be taken on at the next lesson.
    pub(super) unknown_sensor: Option<Sensor>,
    /// The row of the last answer or lesson.
    #[serde(skip)]
    pub(super) row: Vec<u8>,
    #[serde(skip)]
    pub(super) inputs: Inputs,
    #[serde(skip)]
    pub(super) chances: Vec<f32>,
}

impl Tracker {
    /// The probability of each activity at the last answer.
    pub fn probabilities(&self) -> &[f32] {
        &self.chances
    }

    /// Whether one that was read from a file suits a recogniser with this many sensors.
    pub(crate) fn fits(&self, slot_count: usize) -> bool {
        self.features.fits(slot_count)
    }

    /// Looks up the sensors that are new to the stream, or all of them if the recogniser has gained a slot.
    pub(super) fn match_sensors(
        &mut self,
        sensors: &[Sensor],
        slot_count: usize,
        slot_of: impl Fn(&Sensor) -> Option<usize>,
    ) {
        if self.slot_count != slot_count {
            self.slot_count = slot_count;
            self.slots.clear();
        }
        let unmatched = sensors.iter().skip(self.slots.len());
        self.slots.extend(unmatched.map(slot_of));
    }

    /// Takes in a step whose sensors have been matched.
    pub(super) fn take_in(&mut self, step: &Step) {
        self.local_micros = step.local_micros;
        for reading in step.readings() {
            let id = reading.sensor.index();
            if let Some(slot) = self.slots[id] {
                self.features.take_in(step.micros, slot, reading);
            } else if reading.is_firing() {
                self.note_unknown(&step.sensors[id]);
            }
        }
    }

    fn note_unknown(&mut self, sensor: &Sensor) {
        if self.unknown_sensor.is_none() && sensor.kind != SensorKind::Numeric {
            self.unknown_sensor = Some(sensor.clone());
        }
    }

    /// Whether any of the step's sensors has a slot.
    pub(super) fn uses(&self, step: &Step) -> bool {
        step.readings().any(|reading| self.slots[reading.sensor.index()].is_some())
    }

    /// Brings its own row up to the latest step.
    pub(super) fn update_row(&mut self, width: usize) {
        self.row.resize(width, 0);
        self.features.write(self.local_micros, &mut self.row);
    }

    /// Writes the row of the latest step somewhere else.
    pub(super) fn write_row(&self, row: &mut [u8]) {
        self.features.write(self.local_micros, row);
    }
}
