//! The core for Python. Values come and go as JSON text, and `python/hearth` gives them their types.

mod commands;
mod comparing;
mod error;
mod monitor;
mod sensors;
mod trial;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        commands::{Assistant, parse},
        comparing::evaluate,
        error::HearthError,
        monitor::Monitor,
        sensors::{Log, Model, simulate},
        trial::{run_trial, summarise},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
