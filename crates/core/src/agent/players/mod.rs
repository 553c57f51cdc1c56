//! Hearth as a player of SmartEnv trials. Living in this crate, neither player can see how a trial is made.
//!
//! - `watch_only` plays with the novelty watch alone.
//! - `hearth` adds the recogniser, and makes use of a trial's feedback: `feedback_odds` leans the next answers towards
//!   what was just confirmed, and `accuracy_cusum` takes a lasting fall in accuracy as a sign of novelty.
//!
//! The tuned numbers in these files were set by hand, on the trials.

mod accuracy_cusum;
mod feedback_odds;
mod hearth;
mod watch_only;

pub use hearth::{Hearth, Learning, Trainer};
pub use watch_only::WatchOnly;
