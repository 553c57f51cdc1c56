use hearth_core::{agent, daily::Alert, home::HomeFile, protocol::Vector};
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::sensors::{Model, to_js};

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
        to_js(&self.0.take_in_written(from_value(event)?)?)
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
