//! Speaks the protocol to one agent, and keeps its score.

use hearth_core::{
    activity::Confusion,
    home::{Log, Step},
    protocol::{Agent, AgentError, EpisodeStart, Feedback, TrialStart},
    random::{Random, seeded},
};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::record::{EpisodeRecord, TrialId, TrialRecord};

/// The random stream of a trial's seed that decides which labels the budget pays for.
const LABEL_STREAM: u64 = 1_000;

/// When an agent may be given true labels.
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
    /// How much of the novelty is given away: see [`Novelty::hints`](super::Novelty::hints).
    pub hint_level: i8,
    pub labels: LabelRegime,
    /// The chance of a label after each answer, while labels flow.
    pub budget: f64,
    /// The episode's accuracy so far is given after each answer.
    pub gives_performance: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { hint_level: -1, labels: LabelRegime::AfterAlarm, budget: 0.5, gives_performance: false }
    }
}

/// One agent in one trial.
pub struct Player {
    agent: Box<dyn Agent>,
    rules: Rules,
    random: Random,
    activity_count: usize,
    pub record: TrialRecord,
    /// The answer to each step of the last episode.
    pub answers: Vec<u8>,
}

impl Player {
    /// Trains the agent. If it fails, here or later, the record says how, and it plays no more.
    pub fn start(name: &str, mut agent: Box<dyn Agent>, trial: TrialId, rules: Rules, training: &Log) -> Self {
        let start = TrialStart {
            home: trial.home.clone(),
            family: trial.novelty.family(),
            budget: rules.budget,
            hint_level: rules.hint_level,
            activities: training.activities.clone(),
        };
        let failure = agent.start(&start, training).err().map(|fault| format!("in training: {fault}"));
        let random = seeded(trial.seed, LABEL_STREAM);
        Self {
            agent,
            rules,
            random,
            activity_count: training.activities.len(),
            record: TrialRecord { failure, ..TrialRecord::new(trial, name) },
            answers: Vec::new(),
        }
    }

    /// Plays a log as one episode. Its tables must be those of the training log, or grown from them.
    pub fn play(&mut self, episode: &Log, is_novel: bool) {
        if self.record.failure.is_some() {
            return;
        }
        match self.exchange(episode, is_novel) {
            Ok(record) => self.record.episodes.push(record),
            Err(fault) => self.record.failure = Some(format!("in episode {}: {fault}", self.record.episodes.len())),
        }
    }

    fn labels_flow(&self) -> bool {
        match self.rules.labels {
            LabelRegime::None => false,
            LabelRegime::AfterAlarm => self.record.first_alarm().is_some(),
            LabelRegime::Always => true,
        }
    }

    /// The agent's answer to a step, checked and noted.
    fn ask(&mut self, step: &Step) -> Result<usize, AgentError> {
        let answer = self.agent.act(step)?;
        let count = self.activity_count;
        if answer >= count {
            return Err(AgentError(format!("the answer {answer} is not one of the {count} activities")));
        }
        self.answers.push(answer as u8);
        Ok(answer)
    }

    /// One episode's messages: its start, each step with its feedback, and the verdict.
    fn exchange(&mut self, episode: &Log, is_novel: bool) -> Result<EpisodeRecord, AgentError> {
        let TrialId { novelty, is_known, .. } = self.record.trial;
        let labels_flow = self.labels_flow();
        self.agent.start_episode(&EpisodeStart {
            hints: novelty.hints(self.rules.hint_level),
            novelty_indicator: is_known.then_some(is_novel),
        })?;
        let mut confusion = Confusion::new(episode.activities.len());
        let mut right = 0;
        let mut answered = 0;
        self.answers.clear();
        for (step, truth) in episode.steps(episode.all_days()) {
            let answer = self.ask(&step)?;
            // A step outside the activities is answered, but has no score and no feedback.
            let Some(truth) = truth.map(|truth| truth.index()) else { continue };
            confusion.add(truth, answer);
            right += u32::from(answer == truth);
            answered += 1;
            // Drawn even while no labels flow, so that every agent of a trial gets the same draws.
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
