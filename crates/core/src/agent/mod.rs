//! Joins activity recognition and the watch for novelty: train one [`Model`] of a home, save it, and follow the home
//! live with a [`Monitor`].
//!
//! `model` is what is learned and its file; it uses `transitions` to tell its own home from another. `monitor` runs a
//! model on live data. `players` holds the agents that play trials.

mod model;
mod monitor;
mod transitions;
// Hidden because only the trials of `hearth-study` play them.
#[doc(hidden)]
pub mod players;

pub use model::{Model, ModelError};
pub use monitor::{Monitor, Named};
