//! Names what a resident is doing, notices when a home has changed, and turns English into device commands.
//!
//! Start at [`command::parse`], `formats::read` and `agent::Model`. What this documentation shows keeps working in later
//! releases. Items that it hides serve Hearth's own programs, and may change.

#[cfg(feature = "sensors")]
pub mod activity;
#[cfg(feature = "sensors")]
pub mod agent;
#[cfg(feature = "charts")]
#[doc(hidden)]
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
#[doc(hidden)]
pub mod trial;
#[cfg(feature = "sensors")]
#[doc(hidden)]
pub use first_guess::{fill_in_with_guess, first_guess};
