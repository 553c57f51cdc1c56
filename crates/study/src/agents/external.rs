//! Anyone's own agent, which is spoken to in JSON. `docs/agents.md` lists the messages.

use hearth_core::{
    home::{Log, Step},
    protocol::{Agent, AgentError, EpisodeStart, Feedback, Snapshots, TrialStart, Verdict},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::reply::{Answer, Judgement};
use crate::{text::shortened, trial::Protocol};

/// How much of a reply that cannot be read is quoted in the error.
const QUOTED_CHARACTERS: usize = 80;

/// The way to an agent: a program's pipes, or a Python object.
pub trait Channel {
    fn tell(&mut self, message: &Value) -> Result<(), AgentError>;

    /// Gives the reply as the agent wrote it.
    fn ask(&mut self, message: &Value, question: Question) -> Result<Vec<u8>, AgentError>;
}

#[derive(Clone, Copy)]
pub enum Question {
    Activity,
    Verdict,
}

impl Question {
    fn form_of_reply(self) -> &'static str {
        match self {
            Self::Activity => "{\"action\": ...}",
            Self::Verdict => "{\"novelty_probability\": ..., \"novelty_threshold\": ...}",
        }
    }
}

#[derive(PartialEq)]
enum Phase {
    Training,
    Testing,
}

pub struct External<C> {
    channel: C,
    protocol: Protocol,
    trial: TrialStart,
    snapshots: Snapshots,
    episode: EpisodeStart,
    is_first_vector: bool,
    /// The latest of this episode.
    performance: f64,
    /// The last answer has had no feedback.
    awaits_feedback: bool,
}

impl<C: Channel> External<C> {
    pub fn new(channel: C, protocol: Protocol) -> Self {
        Self {
            channel,
            protocol,
            trial: TrialStart::default(),
            snapshots: Snapshots::default(),
            episode: EpisodeStart::default(),
            is_first_vector: true,
            performance: 0.0,
            awaits_feedback: false,
        }
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &Value, question: Question) -> Result<T, AgentError> {
        let reply = self.channel.ask(message, question)?;
        serde_json::from_slice(&reply).map_err(|_| {
            let quoted: String = String::from_utf8_lossy(&reply).trim().chars().take(QUOTED_CHARACTERS).collect();
            AgentError(format!("the agent wrote {quoted:?} where {} was due", question.form_of_reply()))
        })
    }

    fn ask_for_verdict(&mut self, phase: Phase) -> Result<Verdict, AgentError> {
        let message = json!({"type": "episode_end", "training": phase == Phase::Training});
        self.ask::<Judgement>(&message, Question::Verdict)?.into_verdict()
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

    fn announce_trial(&mut self, training: &Log) -> Result<(), AgentError> {
        let mut message = json!({"type": "trial_start", "trial": self.trial});
        if self.protocol == Protocol::Wsu {
            // A vector lists every sensor, so one is enough.
            let first = training.steps(training.all_days()).take(1);
            message["sample_vectors"] = first.map(|(step, _)| self.vector_after(&step)).collect();
        }
        self.channel.tell(&message)
    }

    fn send_training_day(&mut self, training: &Log, day: usize) -> Result<(), AgentError> {
        self.channel.tell(&json!({"type": "episode_start", "training": true}))?;
        for (step, label) in training.steps(day..day + 1) {
            let vector = self.vector_after(&step);
            let action = label.map(|label| &training.activities[label.index()]);
            // WSU's training vectors all have a label.
            if action.is_some() || self.protocol == Protocol::Hearth {
                self.channel.tell(&json!({"type": "training_vector", "vector": vector, "action": action}))?;
            }
        }
        Ok(())
    }

    /// WSU's agents expect the performance after every answer, even one that is not scored.
    fn repeat_performance_if_due(&mut self) -> Result<(), AgentError> {
        if self.awaits_feedback && self.protocol == Protocol::Wsu {
            self.feedback(Feedback { performance: Some(self.performance), action: None })?;
        }
        Ok(())
    }
}

impl<C: Channel> Agent for External<C> {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        self.trial = trial.clone();
        self.snapshots = Snapshots::all_off(training);
        self.announce_trial(training)?;
        for day in training.all_days() {
            self.send_training_day(training, day)?;
            self.ask_for_verdict(Phase::Training)?;
        }
        Ok(())
    }

    fn start_episode(&mut self, episode: &EpisodeStart) -> Result<(), AgentError> {
        self.episode = episode.clone();
        self.is_first_vector = true;
        self.performance = 0.0;
        self.channel.tell(&json!({"type": "episode_start", "training": false}))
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
        let Answer { action } = self.ask(&message, Question::Activity)?;
        self.trial.activities.iter().position(|known| *known == action).ok_or_else(|| {
            let quoted = shortened(&action, QUOTED_CHARACTERS);
            AgentError(format!("the agent answered {quoted:?}, which is not an activity"))
        })
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        self.awaits_feedback = false;
        self.performance = feedback.performance.unwrap_or(self.performance);
        let label = feedback.action.map(|action| json!({"action": action}));
        self.channel.tell(&json!({"type": "feedback", "performance": feedback.performance, "label": label}))
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        self.repeat_performance_if_due()?;
        self.ask_for_verdict(Phase::Testing)
    }
}
