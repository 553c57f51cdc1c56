//! Speaks the protocol to one agent, and keeps its score.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{EpisodeRecord, TrialId, TrialRecord};
use hearth_core::{
    activity::Confusion,
    home::Log,
    protocol::{Agent, AgentError, EpisodeStart, Feedback, TrialStart},
    random::{Random, seeded},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LabelRegime {
    None,
    /// From the episode after the agent's first alarm.
    #[default]
    AfterAlarm,
    Always,
}

/// What an agent is told beyond the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub hint_level: i8,
    pub labels: LabelRegime,
    pub budget: f64,
    pub gives_performance: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { hint_level: -1, labels: LabelRegime::AfterAlarm, budget: 0.5, gives_performance: false }
    }
}

pub struct Player {
    agent: Box<dyn Agent>,
    rules: Rules,
    random: Random,
    activities: usize,
    pub record: TrialRecord,
    /// The answer to each step of the last episode.
    pub answers: Vec<u8>,
}

impl Player {
    pub fn start(name: &str, mut agent: Box<dyn Agent>, trial: TrialId, rules: Rules, training: &Log) -> Self {
        let activities = training.activities.clone();
        let start = TrialStart {
            home: trial.home.clone(),
            family: trial.novelty.family(),
            budget: rules.budget,
            hint_level: rules.hint_level,
            activities,
        };
        let failure = agent.start(&start, training).err().map(|fault| format!("in training: {fault}"));
        let random = seeded(trial.seed, 1_000);
        Self {
            agent,
            rules,
            random,
            activities: training.activities.len(),
            record: TrialRecord { failure, ..TrialRecord::new(trial, name) },
            answers: Vec::new(),
        }
    }

    /// Plays a log as one episode. Its tables must be those of the training log, or grown from them.
    pub fn play(&mut self, episode: &Log, is_novel: bool) {
        if self.record.failure.is_none() {
            match self.exchange(episode, is_novel) {
                Ok(record) => self.record.episodes.push(record),
                Err(fault) => self.record.failure = Some(format!("in episode {}: {fault}", self.record.episodes.len())),
            }
        }
    }

    fn exchange(&mut self, episode: &Log, is_novel: bool) -> Result<EpisodeRecord, AgentError> {
        let TrialId { novelty, is_known, .. } = self.record.trial;
        let labels_flow = match self.rules.labels {
            LabelRegime::None => false,
            LabelRegime::AfterAlarm => self.record.first_alarm().is_some(),
            LabelRegime::Always => true,
        };
        self.agent.start_episode(&EpisodeStart {
            hints: novelty.hints(self.rules.hint_level),
            novelty_indicator: is_known.then_some(is_novel),
        })?;
        let (mut confusion, mut right, mut answered) = (Confusion::new(episode.activities.len()), 0, 0);
        self.answers.clear();
        for (step, truth) in episode.steps(episode.all_days()) {
            let answer = self.agent.act(&step)?;
            if answer >= self.activities {
                return Err(AgentError(format!(
                    "the answer {answer} is not one of the {} activities",
                    self.activities
                )));
            }
            self.answers.push(answer as u8);
            // A step outside the activities is answered, but has no score and no feedback.
            let Some(truth) = truth.map(|truth| truth.index()) else { continue };
            confusion.add(truth, answer);
            (right, answered) = (right + u32::from(answer == truth), answered + 1);
            let is_paid_for = self.random.random::<f64>() < self.rules.budget && labels_flow;
            let performance = self.rules.gives_performance.then(|| f64::from(right) / f64::from(answered));
            self.agent.feedback(Feedback { performance, action: is_paid_for.then_some(&episode.activities[truth]) })?;
        }
        Ok(EpisodeRecord {
            date: episode.days.first().map_or(String::new(), |day| day.date.to_string()),
            is_novel,
            performance: (answered > 0).then(|| confusion.accuracy()),
            macro_f1: (answered > 0).then(|| confusion.macro_f1()),
            verdict: self.agent.end_episode()?,
        })
    }
}
