//! SmartEnv's vector: the value of every sensor at one moment, as JSON.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize};

use crate::home::{SensorKind, from_epoch_seconds};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Listed<'a> {
    #[serde(borrow)]
    pub id: Cow<'a, str>,
    pub value: f32,
}

/// The whole home at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vector<'a> {
    /// Seconds since 1970.
    pub time_stamp: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub testbed_id: Option<Cow<'a, str>>,
    #[serde(default, borrow)]
    pub(super) motion_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    pub(super) motion_area_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    pub(super) door_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow)]
    pub(super) light_switch_sensors: Vec<Listed<'a>>,
    #[serde(default, borrow, skip_serializing_if = "Vec::is_empty")]
    pub(super) light_level_sensors: Vec<Listed<'a>>,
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

/// Brackets inside strings count too, which does no harm at this limit.
fn is_nested_too_deep(json: &str) -> bool {
    let mut depth = 0_usize;
    for byte in json.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return true;
        }
    }
    false
}

#[derive(Debug, thiserror::Error)]
#[error("not a SmartEnv vector: {0}")]
pub struct VectorError(String);

impl<'a> Vector<'a> {
    /// Reads a vector, or a pair of `{"action": ...}` and a vector.
    pub fn from_json(json: &'a str) -> Result<Self, VectorError> {
        if is_nested_too_deep(json) {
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
