//! SmartEnv's messages, and the trait that an agent implements.

mod agent;
mod messages;
mod vector;

pub use agent::AgentError;
pub use messages::{Characterization, LevelProbability, Verdict};
pub use vector::{Vector, VectorError};
#[doc(hidden)]
pub use {
    agent::Agent,
    messages::{EpisodeStart, Family, Feedback, Hint, TrialStart},
    vector::Snapshots,
};
