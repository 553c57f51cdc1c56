//! A vector is a snapshot of the whole home; a step holds only what changed. This converts both ways.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize};

use crate::home::{Change, Event, Log, Reading, SensorId, SensorKind, Step, from_epoch_seconds};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Listed<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    value: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vector<'a> {
    /// Seconds since 1970.
    pub time_stamp: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub testbed_id: Option<Cow<'a, str>>,
    #[serde(default, borrow)]
    motion_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    motion_area_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    door_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    light_switch_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow, skip_serializing_if = "Vec::is_empty")]
    light_level_sensors: Vec<Listed<'a>>,
    /// Only on an episode's first vector.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<serde_json::Value>,
    /// The true label, in files. An agent never gets it here.
    #[serde(
        default,
        alias = "activity",
        alias = "label",
        deserialize_with = "label",
        skip_serializing_if = "Option::is_none"
    )]
    pub action: Option<Cow<'a, str>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    action: Option<String>,
}

/// `"cook"` or `{"action": "cook"}`.
fn label<'de, 'a, D: Deserializer<'de>>(json: D) -> Result<Option<Cow<'a, str>>, D::Error> {
    let label = serde_json::Value::deserialize(json)?;
    Ok(label.get("action").unwrap_or(&label).as_str().map(|name| name.to_owned().into()))
}

#[derive(Debug, thiserror::Error)]
#[error("not a SmartEnv vector: {0}")]
pub struct VectorError(String);

impl<'a> Vector<'a> {
    /// Reads a vector, or a pair of `{"action": ...}` and a vector.
    pub fn from_json(json: &'a str) -> Result<Self, VectorError> {
        let step = |depth: &mut usize, byte| {
            *depth = depth.saturating_add_signed(
                isize::from(matches!(byte, b'[' | b'{')) - isize::from(matches!(byte, b']' | b'}')),
            );
            Some(*depth)
        };
        if json.bytes().scan(0, step).any(|depth| depth > MAX_DEPTH) {
            return Err(VectorError(format!("it is nested more than {MAX_DEPTH} deep, the limit")));
        }
        let vector = if json.trim_start().starts_with('[') {
            serde_json::from_str(json)
                .map(|(answer, vector): (Answer, Self)| Self { action: answer.action.map(Cow::from), ..vector })
        } else {
            serde_json::from_str(json)
        };
        let vector =
            vector.map_err(|fault| VectorError(fault.to_string().replace(" at line 1 column ", " at column ")))?;
        if vector.sensors().any(|(_, _, value)| !value.is_finite()) {
            return Err(VectorError("a value is out of range".into()));
        }
        Ok(vector)
    }

    /// `None` if the time stamp is no date.
    pub fn micros(&self) -> Option<i64> {
        from_epoch_seconds(self.time_stamp)
    }

    pub fn sensors(&self) -> impl Iterator<Item = (&str, SensorKind, f32)> {
        [
            (&self.motion_sensors, SensorKind::Motion),
            (&self.motion_area_sensors, SensorKind::MotionArea),
            (&self.door_sensors, SensorKind::Door),
            (&self.light_switch_sensors, SensorKind::LightSwitch),
            (&self.light_level_sensors, SensorKind::Numeric),
        ]
        .into_iter()
        .flat_map(|(list, kind)| list.iter().map(move |sensor| (&*sensor.id, kind, sensor.value)))
    }
}

/// The value of each sensor that the home currently lists.
#[derive(Clone, Debug, Default)]
pub struct Snapshots {
    values: Vec<Option<f32>>,
}

impl Snapshots {
    /// Where a log of rows starts. A log of vectors says for itself which sensors are there.
    pub fn all_off(log: &Log) -> Self {
        let from_vectors = log.events.first().is_some_and(|event| event.reading.change == Change::Appeared);
        Self { values: vec![(!from_vectors).then_some(0.0); log.sensors.len()] }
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
            time_stamp: step.micros as f64 / 1e6,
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
        listed.iter().for_each(|(sensor, value)| now[sensor.index()] = Some(*value));
        self.values.resize(size, None);
        let first = events.len();
        let mut push = |sensor: usize, value, change| {
            let reading = Reading { sensor: SensorId(sensor as u16), value, change };
            events.push(Event { micros, reading, activity: None, label_is_unknown: false, step_goes_on: true });
        };
        for (sensor, pair) in self.values.iter().zip(&now).enumerate() {
            match pair {
                (Some(before), Some(value)) if before != value => push(sensor, *value, Change::Value),
                (before, Some(value)) if starts_episode || before.is_none() => push(sensor, *value, Change::Appeared),
                (Some(_), None) => push(sensor, 0.0, Change::Vanished),
                _ => {}
            }
        }
        if events.len() == first {
            let reading = Reading { sensor: SensorId(0), value: 0.0, change: Change::Nothing };
            events.push(Event { micros, reading, activity: None, label_is_unknown: false, step_goes_on: true });
        }
        events.last_mut().into_iter().for_each(|last| last.step_goes_on = false);
        self.values = now;
    }
}
