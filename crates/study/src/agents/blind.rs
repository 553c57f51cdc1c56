//! Agents that name activities without looking at a sensor. They show what feedback alone is worth.

use hearth_core::{
    home::{Log, Step},
    protocol::{Agent, AgentError, Feedback, TrialStart, Verdict},
};

#[derive(Default)]
pub(super) struct Blind {
    /// It repeats the last label, and tries the next commonest activity after a miss.
    uses_feedback: bool,
    activities: Vec<String>,
    commonest_first: Vec<usize>,
    guess: usize,
    performance: Option<f64>,
}

impl Blind {
    pub fn new(uses_feedback: bool) -> Self {
        Self { uses_feedback, ..Self::default() }
    }
}

impl Agent for Blind {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        let mut counts = vec![0; trial.activities.len()];
        training.events.iter().filter_map(|event| event.activity).for_each(|activity| counts[activity.index()] += 1);
        self.commonest_first = (0..counts.len()).collect();
        self.commonest_first.sort_by_key(|activity| std::cmp::Reverse(counts[*activity]));
        self.activities.clone_from(&trial.activities);
        Ok(())
    }

    fn act(&mut self, _step: &Step) -> Result<usize, AgentError> {
        Ok(self.commonest_first[self.guess])
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        let before = std::mem::replace(&mut self.performance, feedback.performance).unwrap_or(1.0);
        let missed = feedback.performance.is_some_and(|now| now < before || now == 0.0);
        let labelled = feedback
            .action
            .and_then(|label| self.commonest_first.iter().position(|activity| self.activities[*activity] == label));
        if self.uses_feedback {
            self.guess = labelled.unwrap_or((self.guess + usize::from(missed)) % self.commonest_first.len());
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.performance = None;
        Ok(Verdict::bare(0.0))
    }
}
