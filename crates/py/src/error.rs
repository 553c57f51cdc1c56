//! Turns any fault into Python's `HearthError`.

use std::fmt::Display;

use pyo3::{PyErr, create_exception, exceptions::PyValueError};
use serde::{Serialize, de::DeserializeOwned};

create_exception!(hearth, HearthError, PyValueError, "Input that Hearth cannot use. The message says why.");

/// It has no `Display` of its own, so that `?` can make it from anything that has.
pub struct Fault(String);

pub type Result<T> = std::result::Result<T, Fault>;

impl<T: Display> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

impl From<Fault> for PyErr {
    fn from(Fault(message): Fault) -> Self {
        HearthError::new_err(message)
    }
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// By way of a value, so that an error names no place in a text that the user never saw.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    Ok(serde_json::from_value(serde_json::from_str(text)?)?)
}

pub fn by_name<T: DeserializeOwned>(name: &str) -> Result<T> {
    Ok(serde_json::from_value(name.into())?)
}
