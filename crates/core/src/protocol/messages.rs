//! What an agent is told in a trial, and what it answers. An episode is one day.

use serde::{Deserialize, Serialize};

/// Level numbers mean different things in each family of novelties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Mock,
    Phase1,
    /// Phases 2 and 3, and the vocabulary outside trials.
    #[default]
    Phase2,
}

/// What an agent is told before its training days.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrialStart {
    pub home: String,
    pub family: Family,
    /// The chance that an answer is followed by the true label, while labels flow.
    pub budget: f64,
    /// From -1 (nothing) to 3 (level, entity, attribute and change).
    pub hint_level: i8,
    /// The answers that an agent may give.
    pub activities: Vec<String>,
}

/// What a trial gives away about its novelty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub level: Option<u8>,
    pub entity: Option<String>,
    pub attribute: Option<String>,
    pub change: Option<String>,
}

/// What comes with an episode's first vector.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EpisodeStart {
    pub hints: Vec<Hint>,
    /// Whether the novelty has begun; `None` in an unknown trial.
    pub novelty_indicator: Option<bool>,
}

/// What follows each answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Feedback<'a> {
    /// Correct over answered, so far in this episode.
    pub performance: Option<f64>,
    /// The true label, when the budget pays for it.
    pub action: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelProbability {
    pub level_number: u8,
    pub probability: f64,
}

/// What changed, in SmartEnv's vocabulary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Characterization {
    pub level: Vec<LevelProbability>,
    pub entity: Option<String>,
    pub attribute: Option<String>,
    pub change: Option<String>,
}

impl Characterization {
    /// Level 0, no novelty, when none is listed.
    pub fn likeliest_level(&self) -> u8 {
        let likeliest = self.level.iter().rev().max_by(|a, b| a.probability.total_cmp(&b.probability));
        likeliest.map_or(0, |level| level.level_number)
    }
}

/// An agent's answer at the end of an episode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    pub novelty_probability: f64,
    pub novelty_threshold: f64,
    #[serde(default)]
    pub novelty_level: u8,
    #[serde(default)]
    pub novelty_characterization: Characterization,
    /// Sentences that a person can check, the cause first.
    #[serde(default)]
    pub evidence: Vec<String>,
    /// The sensors that the evidence is about.
    #[serde(default)]
    pub sensors: Vec<String>,
}

impl Verdict {
    /// A probability with nothing said about its cause.
    pub fn bare(novelty_probability: f64) -> Self {
        Self {
            novelty_probability,
            novelty_threshold: 0.5,
            novelty_level: 0,
            novelty_characterization: Characterization::default(),
            evidence: Vec::new(),
            sensors: Vec::new(),
        }
    }

    pub fn is_alarm(&self) -> bool {
        self.novelty_probability >= self.novelty_threshold
    }
}
