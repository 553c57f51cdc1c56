//! Agents that name activities without looking at a sensor. They show what feedback alone is worth.

use std::cmp::Reverse;

use hearth_core::{
    home::{Log, Step},
    protocol::{Agent, AgentError, Feedback, TrialStart, Verdict},
};

use super::misses::Misses;

#[derive(PartialEq)]
pub(super) enum Strategy {
    /// Always names the commonest activity.
    Majority,
    /// Repeats the last label, and tries the next commonest activity after a miss.
    FollowFeedback,
}

pub(super) struct Blind {
    strategy: Strategy,
    activities: Vec<String>,
    /// Indices into `activities`.
    commonest_first: Vec<usize>,
    /// The present guess, as a place in `commonest_first`.
    rank: usize,
    misses: Misses,
}

impl Blind {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, activities: Vec::new(), commonest_first: Vec::new(), rank: 0, misses: Misses::default() }
    }

    fn rank_of(&self, label: &str) -> Option<usize> {
        self.commonest_first.iter().position(|activity| self.activities[*activity] == label)
    }
}

impl Agent for Blind {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        let mut counts = vec![0; trial.activities.len()];
        for activity in training.events.iter().filter_map(|event| event.activity) {
            counts[activity.index()] += 1;
        }
        self.commonest_first = (0..counts.len()).collect();
        self.commonest_first.sort_by_key(|activity| Reverse(counts[*activity]));
        self.activities.clone_from(&trial.activities);
        Ok(())
    }

    fn act(&mut self, _step: &Step) -> Result<usize, AgentError> {
        Ok(self.commonest_first[self.rank])
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        if self.strategy == Strategy::Majority {
            return Ok(());
        }
        let missed = self.misses.update(feedback.performance) == Some(true);
        if let Some(rank) = feedback.action.and_then(|label| self.rank_of(label)) {
            self.rank = rank;
        } else if missed {
            self.rank = (self.rank + 1) % self.commonest_first.len();
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.misses = Misses::default();
        Ok(Verdict::bare(0.0))
    }
}
