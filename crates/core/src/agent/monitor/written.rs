//! An event as JavaScript and Python give it: with its time as text, and its sensor by name alone.

use serde::Deserialize;

use super::{Monitor, Update};
use crate::{
    home::{Sensor, SensorKind},
    protocol::AgentError,
};

#[derive(Deserialize)]
pub struct SensorEvent {
    time: String,
    sensor: String,
    value: f32,
    kind: Option<SensorKind>,
    room: Option<String>,
}

impl Monitor {
    #[doc(hidden)]
    pub fn take_in_written(&mut self, event: SensorEvent) -> Result<Update, AgentError> {
        let SensorEvent { time, sensor: name, value, kind, room } = event;
        let known = self.sensor(&name).cloned().or_else(|| Some(Sensor::new(&name, kind?)));
        let is_new = || AgentError(format!("the model does not know the sensor \"{name}\", so its event needs a kind"));
        let mut sensor = known.ok_or_else(is_new)?;
        sensor.kind = kind.unwrap_or(sensor.kind);
        sensor.room = room.or(sensor.room);
        let micros = self.clock().read(&time).map_err(|fault| AgentError(fault.to_string()))?;
        self.take_in(micros, &sensor, value)
    }
}
