//! The model file, and the monitor that joins activity recognition and the watch for novelty.

mod model;
mod monitor;
// Hidden because only the trials of `hearth-study` play them.
#[doc(hidden)]
pub mod players;

pub use model::{Model, ModelError};
pub use monitor::{Monitor, Named};
