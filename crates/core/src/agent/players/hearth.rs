//! Our agent: the recogniser and the watch, joined to whatever feedback a trial gives.

use super::{accuracy_cusum::AccuracyCusum, feedback_odds::FeedbackOdds};
use crate::{
    activity::{Recogniser, Tracker, TrainError},
    agent::Model,
    home::{Log, Step},
    novelty::{TooFewDays, Watch},
    protocol::{Agent, AgentError, EpisodeStart, Family, Feedback, TrialStart, Verdict},
};

/// The probability of novelty that a lasting fall in accuracy gives by itself: an alarm, but not a sure one.
const PROBABILITY_FROM_ACCURACY: f64 = 0.6;

/// Gives the model for a trial's training days. Trials on the same days can share one this way.
pub type Trainer = Box<dyn Fn(&Log) -> Result<Model, TrainError>>;

/// What the agent does with what a trial shows it.
#[derive(Clone, Copy, PartialEq)]
pub enum Learning {
    /// It learns from feedback, and stops trusting dead sensors.
    Adapts,
    /// It stays as trained.
    Frozen,
}

/// Names each step's activity, and says after each day whether the home has changed.
pub struct Hearth {
    train: Trainer,
    learning: Learning,
    /// `None` until the trial starts.
    state: Option<State>,
}

/// What the agent knows in one trial.
struct State {
    recogniser: Recogniser,
    tracker: Tracker,
    watch: Result<Watch, TooFewDays>,
    family: Family,
    /// The trial's own list, which answers point into.
    trial_activities: Vec<String>,
    /// Whether the novelty has begun, in a trial that tells.
    indicator: Option<bool>,
    /// The answer given, as a place in the recogniser's activities.
    last_answer: usize,
    /// The answer that the sensors alone gave, with no help from feedback.
    unaided_answer: usize,
    score: RunningScore,
    odds: FeedbackOdds,
    accuracy: AccuracyCusum,
    /// Yesterday's probability if it was an alarm, or else 0.
    standing_alarm: f64,
    /// The sensors that the recogniser has been told are dead.
    distrusted: Vec<String>,
}

impl Hearth {
    pub fn new(train: Trainer, learning: Learning) -> Self {
        Self { train, learning, state: None }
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
            watch: profile.map(Watch::new),
            family: trial.family,
            trial_activities: trial.activities.clone(),
            indicator: None,
            last_answer: 0,
            unaided_answer: 0,
            score: RunningScore::default(),
            odds: FeedbackOdds::default(),
            accuracy: AccuracyCusum::default(),
            standing_alarm: 0.0,
            distrusted: Vec::new(),
        });
        Ok(())
    }

    fn start_episode(&mut self, episode: &EpisodeStart) -> Result<(), AgentError> {
        let state = self.state()?;
        state.indicator = episode.novelty_indicator;
        state.score = RunningScore::default();
        state.accuracy.start_day();
        if let Ok(watch) = &mut state.watch {
            let hinted_level = episode.hints.first().and_then(|hint| hint.level);
            watch.expect(state.family, hinted_level);
        }
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<usize, AgentError> {
        let state = self.state()?;
        if let Ok(watch) = &mut state.watch {
            watch.take_in(step);
        }
        state.unaided_answer = state.recogniser.answer(&mut state.tracker, step).activity;
        state.last_answer = state.odds.choose(state.tracker.probabilities(), step.micros);
        let name = &state.recogniser.activities()[state.last_answer];
        Ok(state.trial_activities.iter().position(|known| known == name).unwrap_or_default())
    }

    fn feedback(&mut self, feedback: Feedback) -> Result<(), AgentError> {
        let adapts = self.learning == Learning::Adapts;
        let state = self.state()?;
        if adapts && let Some(label) = feedback.action {
            state.recogniser.learn(&mut state.tracker, label);
        }
        match state.read_feedback(feedback) {
            Revealed::Activity(truth) => {
                state.accuracy.count_answer(truth == state.unaided_answer);
                if adapts {
                    state.odds.confirm(truth, state.recogniser.activities().len());
                }
            }
            Revealed::AnswerWasWrong => {
                state.accuracy.count_answer(false);
                if adapts {
                    state.odds.refute(state.last_answer);
                }
            }
            Revealed::Nothing => {}
        }
        Ok(())
    }

    fn end_episode(&mut self) -> Result<Verdict, AgentError> {
        let adapts = self.learning == Learning::Adapts;
        let state = self.state()?;
        let verdict = state.judge_day();
        if adapts {
            state.adapt_overnight();
        }
        Ok(verdict)
    }
}

/// What one piece of feedback tells about the last step.
enum Revealed {
    /// Its true activity, as a place in the recogniser's activities.
    Activity(usize),
    AnswerWasWrong,
    Nothing,
}

impl State {
    fn read_feedback(&mut self, feedback: Feedback) -> Revealed {
        let from_score = self.score.reveal(feedback.performance, self.last_answer);
        let activities = self.recogniser.activities();
        let labelled = feedback.action.and_then(|label| activities.iter().position(|known| known == label));
        labelled.map_or(from_score, Revealed::Activity)
    }

    /// The trial's indicator settles the matter. Without one, the sensors or the accuracy may raise the alarm.
    fn judge_day(&mut self) -> Verdict {
        let accuracy_fall = self.accuracy.end_day();
        let watch = match &mut self.watch {
            Ok(watch) => watch,
            Err(too_few) => {
                let probability = f64::from(self.indicator == Some(true));
                return Verdict { evidence: vec![too_few.to_string()], ..Verdict::bare(probability) };
            }
        };
        let from_sensors = watch.end_day().novelty_probability;
        let from_accuracy = if accuracy_fall.is_some() { PROBABILITY_FROM_ACCURACY } else { 0.0 };
        let probability = match self.indicator {
            Some(has_begun) => f64::from(has_begun),
            None => from_sensors.max(from_accuracy).max(self.standing_alarm),
        };
        if self.indicator == Some(false) {
            watch.clear_evidence();
        }
        let mut verdict = watch.verdict(probability);
        // A novelty stays, so an alarm does too.
        self.standing_alarm = if verdict.is_alarm() { probability } else { 0.0 };
        if let Some(fall) = accuracy_fall
            && verdict.is_alarm()
        {
            verdict.evidence.push(fall.in_words());
        }
        verdict
    }

    /// Has the recogniser give up on dead sensors and consolidate the day's labels. With no watch, it does neither.
    fn adapt_overnight(&mut self) {
        let Ok(watch) = &self.watch else { return };
        for dead in watch.dead_sensors() {
            if !self.distrusted.contains(&dead) {
                self.recogniser.distrust(&dead);
                self.distrusted.push(dead);
            }
        }
        self.recogniser.consolidate();
    }
}

/// Follows an episode's running performance, which gives away whether each answer was right.
#[derive(Default)]
struct RunningScore {
    answered: u32,
    right: f64,
}

impl RunningScore {
    /// Counts one more answer. `performance` is the share of the episode's answers that were right, this one included.
    fn reveal(&mut self, performance: Option<f64>, answer: usize) -> Revealed {
        self.answered += 1;
        let Some(performance) = performance else { return Revealed::Nothing };
        let right_before = self.right;
        self.right = (performance * f64::from(self.answered)).round();
        if self.right > right_before { Revealed::Activity(answer) } else { Revealed::AnswerWasWrong }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_running_performance_gives_each_answer_away() {
        let mut score = RunningScore::default();
        assert!(matches!(score.reveal(Some(1.0), 4), Revealed::Activity(4)));
        assert!(matches!(score.reveal(Some(0.5), 4), Revealed::AnswerWasWrong));
        assert!(matches!(score.reveal(Some(0.667), 2), Revealed::Activity(2)));
        assert!(matches!(score.reveal(None, 2), Revealed::Nothing));
    }
}
