//! SmartEnv's messages, and the trait that an agent implements.

mod agent;
mod messages;
mod vector;

pub use agent::{Agent, AgentError};
pub use messages::{Characterization, EpisodeStart, Family, Feedback, Hint, LevelProbability, TrialStart, Verdict};
// Hidden because it is how the readers and Hearth's programs turn vectors into steps and back.
#[doc(hidden)]
pub use vector::Snapshots;
pub use vector::{Vector, VectorError};
