//! The messages of WSU's SmartEnv task, in which an agent names activities and says whether the home has changed.
//!
//! `agent.rs` has the [`Agent`] trait, which gives their order, and `messages.rs` their contents. `vector.rs` is the
//! one that describes the sensors, and `snapshots.rs` turns vectors into Hearth's steps and back.

mod agent;
mod messages;
mod snapshots;
mod vector;

pub use agent::{Agent, AgentError};
pub use messages::{Characterization, EpisodeStart, Family, Feedback, Hint, LevelProbability, TrialStart, Verdict};
// Hidden because it is how the readers and Hearth's programs turn vectors into steps and back.
#[doc(hidden)]
pub use snapshots::Snapshots;
pub use vector::{Vector, VectorError};
