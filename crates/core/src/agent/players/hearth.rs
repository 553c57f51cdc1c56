//! Our agent: the recogniser and the watch, joined to whatever feedback a trial gives.

use crate::{
    activity::{Recogniser, Tracker, TrainError, likeliest},
    agent::Model,
    home::{Log, MINUTE, Step},
    novelty::Watch,
    protocol::{Agent, AgentError, EpisodeStart, Family, Feedback, TrialStart, Verdict},
};

/// How much likelier an activity is just after it was confirmed, and how fast that fades with each event.
const CONFIRMED_ODDS: f32 = 60.0;
const FADE_PER_EVENT: f32 = 0.75;
/// Days of accuracy that must be known before a fall in it counts as evidence.
const FEWEST_ACCURACIES: usize = 7;

/// Gives the model for a trial's training days. Trials on the same days can share one this way.
pub type Trainer = Box<dyn Fn(&Log) -> Result<Model, TrainError>>;

pub struct Hearth {
    train: Trainer,
    adapts: bool,
    state: Option<State>,
}

struct State {
    recogniser: Recogniser,
    tracker: Tracker,
    watch: Result<Watch, String>,
    family: Family,
    activities: Vec<String>,
    indicator: Option<bool>,
    /// What recent feedback says about each of the recogniser's activities; 1 says nothing.
    odds: Vec<f32>,
    last_micros: i64,
    last_answer: usize,
    /// The answer that the sensors alone gave.
    unaided_answer: usize,
    answered: u32,
    right_so_far: f64,
    /// Of today's events whose activity became known: how many the sensors alone got right, and all.
    unaided: (u32, u32),
    accuracies: Vec<f64>,
    accuracy_evidence: f64,
    highest_probability: f64,
    distrusted: Vec<String>,
}

impl Hearth {
    pub fn new(train: Trainer, adapts: bool) -> Self {
        Self { train, adapts, state: None }
    }

    fn state(&mut self) -> Result<&mut State, AgentError> {
        self.state.as_mut().ok_or_else(|| AgentError("the trial has not started".into()))
    }
}

impl Agent for Hearth {
    fn start(&mut self, trial: &TrialStart, training: &Log) -> Result<(), AgentError> {
        let Model { recogniser, profile, .. } =
            (self.train)(training).map_err(|fault| AgentError(fault.to_string()))?;
        self.state = Some(State {
            recogniser: recogniser.ok_or_else(|| AgentError("the training days have no labels".into()))?,
            tracker: Tracker::default(),
            watch: profile.map(Watch::new).map_err(|too_few| too_few.to_string()),
            family: trial.family,
            activities: trial.activities.clone(),
            indicator: None,
            odds: Vec::new(),
            last_micros: 0,
            last_answer: 0,
            unaided_answer: 0,
            answered: 0,
            right_so_far: 0.0,
            unaided: (0, 0),
            accuracies: Vec::new(),
            accuracy_evidence: 0.0,
            highest_probability: 0.0,
            distrusted: Vec::new(),
        });
        Ok(())
    }

    fn start_episode(&mut self, episode: &EpisodeStart) -> Result<(), AgentError> {
        let state = self.state()?;
        (state.indicator, state.answered, state.right_so_far, state.unaided) =
            (episode.novelty_indicator, 0, 0.0, (0, 0));
        state
            .watch
            .iter_mut()
            .for_each(|watch| watch.expect(state.family, episode.hints.first().and_then(|hint| hint.level)));
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        let state = self.state()?;
        state.watch.iter_mut().for_each(|watch| watch.take_in(step));
        state.unaided_answer = state.recogniser.answer(&mut state.tracker, step).activity;
        let chances = state.tracker.probabilities();
        let pause = step.micros - std::mem::replace(&mut state.last_micros, step.micros);
        let fade = if pause > 10 * MINUTE { 0.05 } else { FADE_PER_EVENT };
        state.odds.resize(chances.len(), 1.0);
        let mut aided = [0.0; crate::home::ActivityId::LIMIT];
        for ((aided, odds), chance) in aided.iter_mut().zip(&mut state.odds).zip(chances) {
            *odds = if (*odds - 1.0).abs() < 0.01 {
                1.0
            } else {
                1.0 + (*odds - 1.0) * if *odds > 1.0 { fade } else { fade.sqrt().sqrt() }
            };
            *aided = (chance + 0.01) * *odds;
        }
        state.last_answer = likeliest(&aided[..chances.len()]);
        let name = &state.recogniser.activities()[state.last_answer];
        Ok(state.activities.iter().position(|known| known == name).unwrap_or_default())
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        let adapts = self.adapts;
        let state = self.state()?;
        state.answered += 1;
        // The running performance gives away whether the last answer was right.
        let right_now = feedback.performance.map(|performance| (performance * f64::from(state.answered)).round());
        let was_right = right_now.map(|right| right > std::mem::replace(&mut state.right_so_far, right));
        if let Some(label) = feedback.action.filter(|_| adapts) {
            state.recogniser.learn(&mut state.tracker, label);
        }
        let labelled =
            feedback.action.and_then(|label| state.recogniser.activities().iter().position(|known| known == label));
        let truth = labelled.or((was_right == Some(true)).then_some(state.last_answer));
        if truth.is_some() || was_right.is_some() {
            state.unaided = (state.unaided.0 + u32::from(truth == Some(state.unaided_answer)), state.unaided.1 + 1);
        }
        match truth {
            _ if !adapts => {}
            Some(truth) => {
                state.odds = (0..state.recogniser.activities().len())
                    .map(|class| if class == truth { CONFIRMED_ODDS } else { 1.0 })
                    .collect()
            }
            None if was_right.is_some() => state.odds[state.last_answer] = 0.001,
            None => {}
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        let adapts = self.adapts;
        let state = self.state()?;
        let fall = state.weigh_accuracy();
        let watch = match &mut state.watch {
            Ok(watch) => watch,
            Err(reason) => {
                return Ok(Verdict {
                    evidence: vec![reason.clone()],
                    ..Verdict::bare(f64::from(state.indicator == Some(true)))
                });
            }
        };
        let from_sensors = watch.end_day().novelty_probability;
        // A novelty stays, so an alarm does too.
        let earlier_alarm = if state.highest_probability >= 0.5 { state.highest_probability } else { 0.0 };
        let probability =
            state.indicator.map_or(from_sensors.max(fall.as_ref().map_or(0.0, |_| 0.6)).max(earlier_alarm), f64::from);
        state.highest_probability = probability;
        if state.indicator == Some(false) {
            watch.clear_evidence();
        }
        let mut verdict = watch.verdict(probability);
        verdict.evidence.extend(fall.filter(|_| verdict.is_alarm()));
        if adapts {
            for dead in watch.dead_sensors() {
                if !state.distrusted.contains(&dead) {
                    state.recogniser.distrust(&dead);
                    state.distrusted.push(dead);
                }
            }
            state.recogniser.consolidate();
        }
        Ok(verdict)
    }
}

impl State {
    /// A CUSUM on the recogniser's own accuracy against the trial's first days. Describes a fall that has lasted.
    fn weigh_accuracy(&mut self) -> Option<String> {
        let today = Some(f64::from(self.unaided.0) / f64::from(self.unaided.1)).filter(|_| self.unaided.1 >= 100)?;
        if self.accuracies.len() < FEWEST_ACCURACIES {
            self.accuracies.push(today);
            return None;
        }
        let usual = self.accuracies.iter().sum::<f64>() / FEWEST_ACCURACIES as f64;
        let spread = (self.accuracies.iter().map(|day| (day - usual).abs()).sum::<f64>() / FEWEST_ACCURACIES as f64
            * 1.5)
            .max(0.06);
        self.accuracy_evidence = (self.accuracy_evidence + ((usual - today) / spread - 1.5).min(3.0)).clamp(0.0, 12.0);
        (self.accuracy_evidence >= 8.0).then(|| {
            format!("Accuracy has fallen to {:.0}%, from {:.0}% in the first week.", 100.0 * today, 100.0 * usual)
        })
    }
}
