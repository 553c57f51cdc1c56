//! Names what a resident is doing, notices when a home has changed, and turns English into device commands.
//!
//! Start at [`command::parse`], `formats::read` and `agent::Model`. What this documentation shows keeps working in
//! later releases. The few items that it hides serve Hearth's own programs, and may change.

#[cfg(feature = "sensors")]
pub mod activity;
#[cfg(feature = "sensors")]
pub mod agent;
pub mod command;
#[cfg(feature = "sensors")]
pub mod daily;
#[cfg(feature = "sensors")]
pub mod formats;
#[cfg(feature = "sensors")]
mod guess;
pub mod home;
#[cfg(feature = "sensors")]
pub mod novelty;
#[cfg(feature = "sensors")]
pub mod protocol;
// Hidden because its generator is another crate's type.
#[cfg(feature = "sensors")]
#[doc(hidden)]
pub mod random;
#[cfg(feature = "sensors")]
mod runs;
#[cfg(feature = "sensors")]
pub mod simulate;

#[cfg(feature = "sensors")]
pub use guess::{first_guess, guess_from_days};
