//! Names what a resident is doing, notices when a home has changed, and turns English into device commands.

#[cfg(feature = "sensors")]
pub mod activity;
#[cfg(feature = "sensors")]
pub mod agent;
#[cfg(feature = "charts")]
pub mod charts;
pub mod command;
#[cfg(feature = "sensors")]
mod first_guess;
#[cfg(feature = "sensors")]
pub mod formats;
pub mod home;
#[cfg(feature = "sensors")]
pub mod novelty;
#[cfg(feature = "sensors")]
pub mod protocol;
#[cfg(feature = "sensors")]
mod random;
#[cfg(feature = "sensors")]
pub mod simulate;
#[cfg(feature = "sensors")]
pub mod trial;
#[cfg(feature = "sensors")]
pub use first_guess::{fill_in_with_guess, first_guess};
