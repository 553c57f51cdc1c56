//! What a player of trials must do, in the order in which it is asked.

use super::{EpisodeStart, Feedback, TrialStart, Verdict};
use crate::home::{Log, Step};

/// Ends the agent's trial, and no other.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct AgentError(pub String);

/// A player of SmartEnv trials. It sees these messages and nothing else.
pub trait Agent {
    /// Begins a trial, with its labelled training episodes.
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError>;

    fn start_episode(&mut self, _episode: &EpisodeStart) -> Result<(), AgentError> {
        Ok(())
    }

    /// Names the activity, by its place in [`TrialStart::activities`].
    fn act(&mut self, step: &Step) -> Result<usize, AgentError>;

    fn feedback(&mut self, _feedback: Feedback) -> Result<(), AgentError> {
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError>;
}
