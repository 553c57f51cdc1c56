use hearth_core::{agent, daily::Alert};
use pyo3::prelude::*;

use crate::{
    error::{Result, from_json, to_json},
    sensors::Model,
};

#[pyclass]
pub struct Monitor(agent::Monitor);

#[pymethods]
impl Monitor {
    #[new]
    fn new(model: &Model) -> Self {
        Self(agent::Monitor::new(model.0.clone()))
    }

    #[staticmethod]
    fn from_bytes(content: &[u8]) -> Result<Self> {
        Ok(Self(agent::Monitor::restore(content)?))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.save()
    }

    fn take_in(&mut self, event: &str) -> Result<String> {
        to_json(&self.0.take_in_written(from_json(event)?)?)
    }

    fn tick(&mut self, time: &str) -> Result<String> {
        to_json(&self.0.tick(self.0.clock().read(time)?)?)
    }

    fn set_connected(&mut self, time: &str, is_connected: bool) -> Result<String> {
        to_json(&self.0.set_connected(self.0.clock().read(time)?, is_connected)?)
    }

    fn mark_fine(&mut self, alert: &str) -> Result<bool> {
        let Alert { kind, at, .. } = from_json(alert)?;
        Ok(self.0.mark_fine(kind, at))
    }
}
