//! What is kept of one agent's trial.

use hearth_core::protocol::Verdict;
use serde::{Deserialize, Serialize};

use super::{catalogue::Novelty, difficulty::Difficulty, impossible::Impossible};

/// The same for every agent that plays the trial.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TrialId {
    /// Its place in the whole grid, whichever shard ran it.
    pub index: usize,
    pub home: String,
    pub is_simulated: bool,
    pub novelty: Novelty,
    pub difficulty: Difficulty,
    pub seed: u64,
    /// The novelty indicator was given.
    pub is_known: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpisodeRecord {
    pub date: String,
    pub is_novel: bool,
    /// Accuracy. `None` for an episode with no labels.
    pub performance: Option<f64>,
    pub macro_f1: Option<f64>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrialRecord {
    pub trial: TrialId,
    pub agent: String,
    pub episodes: Vec<EpisodeRecord>,
    /// How the agent failed, if it did. The trial then counts as not detected.
    pub failure: Option<String>,
    /// Why the trial could not be run at all.
    pub impossible: Option<String>,
}

impl TrialRecord {
    pub fn new(trial: TrialId, agent: &str) -> Self {
        Self { trial, agent: agent.into(), episodes: Vec::new(), failure: None, impossible: None }
    }

    pub fn impossible(trial: TrialId, agent: &str, reason: &Impossible) -> Self {
        Self { impossible: Some(reason.to_string()), ..Self::new(trial, agent) }
    }

    /// The first episode with the novelty.
    pub fn onset(&self) -> Option<usize> {
        self.episodes.iter().position(|episode| episode.is_novel)
    }

    /// The first episode that ended in an alarm.
    pub fn first_alarm(&self) -> Option<usize> {
        self.episodes.iter().position(|episode| episode.verdict.is_alarm())
    }

    /// The agent's name as it may stand in a file name or a CSV cell, wherever the record came from.
    pub fn plain_agent_name(&self) -> String {
        self.agent.chars().filter(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')).collect()
    }
}
