use hearth_core::{
    agent,
    daily::Alert,
    home::{HomeFile, Sensor, SensorKind},
    protocol::Vector,
};
use serde::Deserialize;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::sensors::{Model, to_js};

#[derive(Deserialize)]
struct SensorEvent {
    time: String,
    sensor: String,
    value: f32,
    kind: Option<SensorKind>,
    room: Option<String>,
}

#[wasm_bindgen]
pub struct Monitor(agent::Monitor);

#[wasm_bindgen]
impl Monitor {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &Model) -> Self {
        Self(agent::Monitor::new(model.0.clone()))
    }

    pub fn restore(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(agent::Monitor::restore(bytes)?))
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    pub fn take_in(&mut self, event: JsValue) -> Result<JsValue, JsError> {
        let SensorEvent { time, sensor: name, value, kind, room } = from_value(event)?;
        let known = self.0.sensor(&name).cloned().or_else(|| Some(Sensor::new(&name, kind?)));
        let is_new =
            || JsError::new(&format!("the model does not know the sensor \"{name}\", so its event needs a kind"));
        let mut sensor = known.ok_or_else(is_new)?;
        sensor.kind = kind.unwrap_or(sensor.kind);
        sensor.room = room.or(sensor.room);
        to_js(&self.0.take_in(self.0.clock().read(&time)?, &sensor, value)?)
    }

    pub fn tick(&mut self, time: &str) -> Result<JsValue, JsError> {
        to_js(&self.0.tick(self.0.clock().read(time)?)?)
    }

    pub fn set_connected(&mut self, time: &str, is_connected: bool) -> Result<JsValue, JsError> {
        to_js(&self.0.set_connected(self.0.clock().read(time)?, is_connected)?)
    }

    pub fn mark_fine(&mut self, alert: JsValue) -> Result<bool, JsError> {
        let alert: Alert = from_value(alert)?;
        Ok(self.0.mark_fine(alert.kind, alert.at))
    }

    pub fn use_home(&mut self, home: &str) -> Result<(), JsError> {
        self.0.use_layout(&HomeFile::from_json(home)?.into_layout());
        Ok(())
    }

    pub fn alerts(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.alerts())
    }

    pub fn today(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.today())
    }

    pub fn predict(&mut self, vector: &str) -> Result<JsValue, JsError> {
        to_js(&self.0.predict(&Vector::from_json(vector)?)?)
    }

    pub fn end_day(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.end_day()?)
    }
}
