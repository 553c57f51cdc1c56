//! Hearth as a player of SmartEnv trials. Living in this crate, neither player can see how a trial is made.

mod hearth;
mod watch_only;

pub use hearth::{Hearth, Trainer};
pub use watch_only::WatchOnly;
