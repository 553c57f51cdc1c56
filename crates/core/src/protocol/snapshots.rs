//! A vector is a snapshot of the whole home; a step holds only what changed. This converts both ways.

use serde::{Deserialize, Serialize};

use super::vector::{Listed, Vector};
use crate::home::{Change, Event, Log, Reading, SECOND, SensorId, SensorKind, Step};

/// The value of each sensor that the home currently lists.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshots {
    values: Vec<Option<f32>>,
}

impl Snapshots {
    /// Where a log of rows starts. A log of vectors says for itself which sensors are there.
    pub fn all_off(log: &Log) -> Self {
        let from_vectors = log.events.first().is_some_and(|event| event.reading.change == Change::Appeared);
        Self { values: vec![(!from_vectors).then_some(0.0); log.sensors.len()] }
    }

    /// Whether one that was read from a file suits a table of this many sensors.
    pub(crate) fn fits(&self, sensor_count: usize) -> bool {
        self.values.len() <= sensor_count
    }

    pub fn apply(&mut self, step: &Step) {
        self.values.resize(self.values.len().max(step.sensors.len()), None);
        for reading in step.readings() {
            self.values[reading.sensor.index()] = (reading.change != Change::Vanished).then_some(reading.value);
        }
    }

    /// The whole home once `step` has happened. SmartEnv has no list for items, so they stand with the doors.
    pub fn vector_after<'a>(&mut self, step: &Step<'a>) -> Vector<'a> {
        self.apply(step);
        let list = |kinds: &[SensorKind]| {
            let wanted = step.sensors.iter().zip(&self.values).filter(|(sensor, _)| kinds.contains(&sensor.kind));
            wanted
                .filter_map(|(sensor, value)| Some(Listed { id: sensor.name.as_str().into(), value: (*value)? }))
                .collect()
        };
        Vector {
            time_stamp: step.micros as f64 / SECOND as f64,
            testbed_id: None,
            motion_sensors: list(&[SensorKind::Motion]),
            motion_area_sensors: list(&[SensorKind::MotionArea]),
            door_sensors: list(&[SensorKind::Door, SensorKind::Item]),
            light_switch_sensors: list(&[SensorKind::LightSwitch]),
            light_level_sensors: list(&[SensorKind::Numeric]),
            hint: None,
            action: None,
        }
    }

    /// Adds the step that leads to a vector listing these values. An episode's first step lists every sensor.
    pub fn push_step(
        &mut self,
        micros: i64,
        listed: &[(SensorId, f32)],
        starts_episode: bool,
        events: &mut Vec<Event>,
    ) {
        let size = listed.iter().map(|(sensor, _)| sensor.index() + 1).fold(self.values.len(), usize::max);
        let mut now = vec![None; size];
        for (sensor, value) in listed {
            now[sensor.index()] = Some(*value);
        }
        self.values.resize(size, None);

        let event = |reading| Event { micros, reading, activity: None, label_is_unknown: false, step_goes_on: true };
        let first = events.len();
        for (sensor, (before, after)) in self.values.iter().zip(&now).enumerate() {
            if let Some(change) = change_between(*before, *after, starts_episode) {
                events.push(event(Reading::new(SensorId(sensor as u16), after.unwrap_or(0.0), change)));
            }
        }
        if events.len() == first {
            events.push(event(Reading::new(SensorId(0), 0.0, Change::Nothing)));
        }
        if let Some(last) = events.last_mut() {
            last.step_goes_on = false;
        }
        self.values = now;
    }
}

/// A value of `None` is a sensor that is not listed.
fn change_between(before: Option<f32>, after: Option<f32>, starts_episode: bool) -> Option<Change> {
    match (before, after) {
        (Some(before), Some(after)) if before != after => Some(Change::Value),
        (Some(_), Some(_)) if starts_episode => Some(Change::Appeared),
        (None, Some(_)) => Some(Change::Appeared),
        (Some(_), None) => Some(Change::Vanished),
        _ => None,
    }
}
