//! The agents that can play a trial: ours, and the baselines that it is measured against.

mod blind;
mod reference;
mod roster;

pub use roster::{AgentKind, Roster};
