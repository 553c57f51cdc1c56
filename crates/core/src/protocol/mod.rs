//! SmartEnv's messages, and the trait that an agent implements.

mod agent;
mod messages;
mod vector;

pub use agent::{Agent, AgentError};
pub use messages::{Characterization, EpisodeStart, Family, Feedback, Hint, LevelProbability, TrialStart, Verdict};
pub use vector::{Snapshots, Vector, VectorError};
