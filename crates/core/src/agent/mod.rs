//! Joins activity recognition, daily life and the watch for novelty: train one [`Model`] of a home, save it, and follow the home
//! live with a [`Monitor`].
//!
//! `model` is what is learned and its file; it uses `transitions` to tell its own home from another. `monitor` runs a
//! model on live data, and `diary` on a recorded log. `packing` lays out their files, and `version_1` reads older models.
//! `players` holds the agents that play trials.

mod diary;
mod model;
mod monitor;
mod packing;
mod transitions;
mod version_1;
// Hidden because only the trials of `hearth-study` play them.
#[doc(hidden)]
pub mod players;

// Hidden because only the programs, which add a plan or start from fewer days, need it.
#[doc(hidden)]
pub use diary::diary;
pub use model::{Model, ModelError};
pub use monitor::{ClosedDay, Monitor, Named, RestoreError, Update};
