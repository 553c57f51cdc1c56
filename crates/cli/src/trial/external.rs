//! Anyone's own agent, as a program that speaks JSON lines. `docs/agents.md` lists the messages.

use std::time::Duration;

use hearth_core::{
    home::{Log, Step},
    protocol::{Agent, AgentError, EpisodeStart, Feedback, Snapshots, TrialStart, Verdict},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::process::Process;

/// Timeouts to wait for a verdict, since starting up and refitting take longer than one answer. Set by hand.
const TIMEOUTS_AT_EPISODE_END: u32 = 10;
/// How much of a reply that cannot be read is quoted in the error.
const QUOTED_CHARACTERS: usize = 80;

#[derive(PartialEq)]
enum Phase {
    Training,
    Testing,
}

pub struct External {
    command: String,
    /// For each answer.
    timeout: Duration,
    /// `None` until the trial starts.
    process: Option<Process>,
    /// Messages that need no answer wait here for the next that does.
    unsent: Vec<u8>,
    activities: Vec<String>,
    snapshots: Snapshots,
    episode: EpisodeStart,
    is_first_vector: bool,
}

impl External {
    pub fn new(command: &str, timeout: Duration) -> Self {
        Self {
            command: command.into(),
            timeout,
            process: None,
            unsent: Vec::new(),
            activities: Vec::new(),
            snapshots: Snapshots::default(),
            episode: EpisodeStart::default(),
            is_first_vector: true,
        }
    }

    fn tell(&mut self, message: &Value) {
        self.unsent.extend(message.to_string().as_bytes());
        self.unsent.push(b'\n');
    }

    /// `expected` shows the form of the reply, for the error.
    fn ask<T: DeserializeOwned>(
        &mut self,
        message: &Value,
        timeout: Duration,
        expected: &str,
    ) -> Result<T, AgentError> {
        self.tell(message);
        let process = self.process.as_mut().ok_or_else(|| AgentError("the trial has not started".into()))?;
        let line = process.exchange(std::mem::take(&mut self.unsent), timeout)?;
        serde_json::from_slice(&line).map_err(|_| {
            let quoted: String = String::from_utf8_lossy(&line).trim().chars().take(QUOTED_CHARACTERS).collect();
            AgentError(format!("the agent wrote {quoted:?} where {expected} was due"))
        })
    }

    fn ask_for_verdict(&mut self, phase: Phase) -> Result<Verdict, AgentError> {
        let message = json!({"type": "episode_end", "training": phase == Phase::Training});
        let expected = "{\"novelty_probability\": ..., \"novelty_threshold\": ...}";
        let verdict: Verdict = self.ask(&message, self.timeout * TIMEOUTS_AT_EPISODE_END, expected)?;
        let probability = verdict.novelty_probability;
        if !(0.0..=1.0).contains(&probability) {
            return Err(AgentError(format!("the novelty probability {probability} is not between 0 and 1")));
        }
        Ok(verdict)
    }

    /// One hint is sent bare, and several as a list.
    fn hint(&self) -> Value {
        match &self.episode.hints[..] {
            [only] => json!(only),
            several => json!(several),
        }
    }
}

impl Agent for External {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        self.process = Some(Process::spawn(&self.command)?);
        self.activities.clone_from(&trial.activities);
        self.snapshots = Snapshots::all_off(training);
        self.tell(&json!({"type": "trial_start", "trial": trial}));
        for day in training.all_days() {
            self.tell(&json!({"type": "episode_start", "training": true}));
            for (step, label) in training.steps(day..day + 1) {
                let vector = self.snapshots.vector_after(&step);
                let action = label.map(|label| &training.activities[label.index()]);
                self.tell(&json!({"type": "training_vector", "vector": vector, "action": action}));
            }
            self.ask_for_verdict(Phase::Training)?;
        }
        Ok(())
    }

    fn start_episode(&mut self, episode: &EpisodeStart) -> Result<(), AgentError> {
        self.episode = episode.clone();
        self.is_first_vector = true;
        self.tell(&json!({"type": "episode_start", "training": false}));
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        #[derive(Deserialize)]
        struct Answer {
            action: String,
        }
        let mut vector = self.snapshots.vector_after(step);
        vector.hint = self.is_first_vector.then(|| self.hint());
        self.is_first_vector = false;
        let message = json!({"type": "vector", "vector": vector, "novelty_indicator": self.episode.novelty_indicator});
        let Answer { action } = self.ask(&message, self.timeout, "{\"action\": ...}")?;
        self.activities.iter().position(|known| *known == action).ok_or_else(|| {
            let quoted = hearth_study::text::shortened(&action, QUOTED_CHARACTERS);
            AgentError(format!("the agent answered {quoted:?}, which is not an activity"))
        })
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        let label = feedback.action.map(|action| json!({"action": action}));
        self.tell(&json!({"type": "feedback", "performance": feedback.performance, "label": label}));
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.ask_for_verdict(Phase::Testing)
    }
}

impl Drop for External {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.stop();
        }
    }
}
