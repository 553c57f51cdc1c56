//! Anyone's own agent, as a program that speaks JSON lines. `docs/agents.md` lists the messages.

use std::time::Duration;

use hearth_core::{
    home::{Log, Step},
    protocol::{Agent, AgentError, EpisodeStart, Feedback, Snapshots, TrialStart, Verdict},
};
use hearth_study::trial::Protocol;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{
    process::Process,
    reply::{Answer, Judgement},
};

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
    protocol: Protocol,
    /// `None` until the trial starts.
    process: Option<Process>,
    /// Messages that need no answer wait here for the next that does.
    unsent: Vec<u8>,
    trial: TrialStart,
    snapshots: Snapshots,
    episode: EpisodeStart,
    is_first_vector: bool,
    /// The latest of this episode.
    performance: f64,
    /// The last answer has had no feedback.
    awaits_feedback: bool,
}

impl External {
    pub fn new(command: &str, timeout: Duration, protocol: Protocol) -> Self {
        Self {
            command: command.into(),
            timeout,
            protocol,
            process: None,
            unsent: Vec::new(),
            trial: TrialStart::default(),
            snapshots: Snapshots::default(),
            episode: EpisodeStart::default(),
            is_first_vector: true,
            performance: 0.0,
            awaits_feedback: false,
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
        // WSU's agents print as they work.
        let is_reply = |line: &[u8]| {
            self.protocol == Protocol::Hearth || serde_json::from_slice::<Map<String, Value>>(line).is_ok()
        };
        let line = process.exchange(std::mem::take(&mut self.unsent), timeout, is_reply)?;
        serde_json::from_slice(&line).map_err(|_| {
            let quoted: String = String::from_utf8_lossy(&line).trim().chars().take(QUOTED_CHARACTERS).collect();
            AgentError(format!("the agent wrote {quoted:?} where {expected} was due"))
        })
    }

    fn ask_for_verdict(&mut self, phase: Phase) -> Result<Verdict, AgentError> {
        let message = json!({"type": "episode_end", "training": phase == Phase::Training});
        let expected = "{\"novelty_probability\": ..., \"novelty_threshold\": ...}";
        self.ask::<Judgement>(&message, self.timeout * TIMEOUTS_AT_EPISODE_END, expected)?.into_verdict()
    }

    /// Hearth's protocol sends a lone hint bare.
    fn hint(&self) -> Value {
        match (&self.episode.hints[..], self.protocol) {
            ([only], Protocol::Hearth) => json!(only),
            (hints, _) => json!(hints),
        }
    }

    fn vector_after(&mut self, step: &Step) -> Value {
        let mut vector = json!(self.snapshots.vector_after(step));
        if self.protocol == Protocol::Wsu {
            vector["testbed_id"] = json!(self.trial.home);
            vector["image"] = Value::Null;
        }
        vector
    }

    fn announce_trial(&mut self, training: &Log) {
        let mut message = json!({"type": "trial_start", "trial": self.trial});
        if self.protocol == Protocol::Wsu {
            // A vector lists every sensor, so one is enough.
            let first = training.steps(training.all_days()).take(1);
            message["sample_vectors"] = first.map(|(step, _)| self.vector_after(&step)).collect();
        }
        self.tell(&message);
    }

    fn send_training_day(&mut self, training: &Log, day: usize) {
        self.tell(&json!({"type": "episode_start", "training": true}));
        for (step, label) in training.steps(day..day + 1) {
            let vector = self.vector_after(&step);
            let action = label.map(|label| &training.activities[label.index()]);
            // WSU's training vectors all have a label.
            if action.is_some() || self.protocol == Protocol::Hearth {
                self.tell(&json!({"type": "training_vector", "vector": vector, "action": action}));
            }
        }
    }

    /// WSU's agents expect the performance after every answer, even one that is not scored.
    fn repeat_performance_if_due(&mut self) -> Result<(), AgentError> {
        if self.awaits_feedback && self.protocol == Protocol::Wsu {
            self.feedback(Feedback { performance: Some(self.performance), action: None })?;
        }
        Ok(())
    }
}

impl Agent for External {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        self.process = Some(Process::spawn(&self.command)?);
        self.trial = trial.clone();
        self.snapshots = Snapshots::all_off(training);
        self.announce_trial(training);
        for day in training.all_days() {
            self.send_training_day(training, day);
            self.ask_for_verdict(Phase::Training)?;
        }
        Ok(())
    }

    fn start_episode(&mut self, episode: &EpisodeStart) -> Result<(), AgentError> {
        self.episode = episode.clone();
        self.is_first_vector = true;
        self.performance = 0.0;
        self.tell(&json!({"type": "episode_start", "training": false}));
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        self.repeat_performance_if_due()?;
        let mut vector = self.vector_after(step);
        if self.is_first_vector {
            vector["hint"] = self.hint();
        }
        self.is_first_vector = false;
        self.awaits_feedback = true;
        let message = json!({"type": "vector", "vector": vector, "novelty_indicator": self.episode.novelty_indicator});
        let Answer { action } = self.ask(&message, self.timeout, "{\"action\": ...}")?;
        self.trial.activities.iter().position(|known| *known == action).ok_or_else(|| {
            let quoted = hearth_study::text::shortened(&action, QUOTED_CHARACTERS);
            AgentError(format!("the agent answered {quoted:?}, which is not an activity"))
        })
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        self.awaits_feedback = false;
        self.performance = feedback.performance.unwrap_or(self.performance);
        let label = feedback.action.map(|action| json!({"action": action}));
        self.tell(&json!({"type": "feedback", "performance": feedback.performance, "label": label}));
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.repeat_performance_if_due()?;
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
