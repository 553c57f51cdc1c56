//! Scores by time: earlier days train, and each later event is answered before its label is read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    baselines::{Baseline, TrainedBaselines},
    confusion::{ActivityScore, Confusion, share},
    recogniser::{OTHER_CLASS, Recogniser},
    reliability::{Reliability, ReliabilityBin},
    replay::{Prediction, Replay},
    scores::Scores,
    train::TrainError,
};
use crate::home::{Day, Log};

/// How the recogniser did on one test day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DayScore {
    /// Such as `2011-06-15`.
    pub date: String,
    /// `None` on a day with no labels.
    pub accuracy: Option<f64>,
}

/// All that is measured on the test days. `hearth eval --json` prints `ours` at the top level, and the rest beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The recogniser's own scores.
    pub ours: Scores,
    /// How many days come before the test days.
    pub train_days: usize,
    /// How many days were answered.
    pub test_days: usize,
    /// The test events that are labelled with an activity.
    pub scored_events: u32,
    /// The share of test events that are outside the activities. They get an answer, and no score.
    pub unscored_share: f64,
    /// Under `majority`, `last_sensor` and `window_forest`. Empty until [`Evaluation::add_baselines`].
    pub baselines: BTreeMap<String, Scores>,
    /// Review mode looks ahead, so this is not comparable with the others.
    pub review: Scores,
    /// How well the "other" answer finds the unscored events.
    pub other: ActivityScore,
    /// The gap between confidence and accuracy in the bins of `reliability`, averaged over events. 0 is best.
    pub expected_calibration_error: f64,
    /// Accuracy at each level of confidence that occurs, the lowest first.
    pub reliability: Vec<ReliabilityBin>,
    /// Each test day, in order.
    pub days: Vec<DayScore>,
    /// The rows and columns of `confusion`.
    pub activity_order: Vec<String>,
    /// Over all the test days.
    pub confusion: Confusion,
}

/// How many of a log's days train by default: the first two thirds, rounded down.
pub fn training_days(log: &Log) -> usize {
    log.days.len() * 2 / 3
}

/// Trains on the days before `first_test_day`, and scores the rest beside the baselines.
///
/// ```
/// use hearth_core::{activity::{evaluate, training_days}, simulate::{Home, Simulator}};
///
/// let log = Simulator::new(Home::Studio, 1).log(6);
/// let evaluation = evaluate(&log, training_days(&log))?;
/// assert!(evaluation.ours.macro_f1 > evaluation.baselines["majority"].macro_f1);
/// # Ok::<(), hearth_core::activity::TrainError>(())
/// ```
pub fn evaluate(log: &Log, first_test_day: usize) -> Result<Evaluation, TrainError> {
    if first_test_day == 0 {
        return Err(TrainError::OneDay);
    }
    let recogniser = Recogniser::train(log, 0..first_test_day, &mut |_| {})?;
    let replay = Replay::new(&recogniser, log, first_test_day);
    let activities = replay.activities().to_vec();
    let mut evaluation = score(log, first_test_day, activities, replay).ok_or(TrainError::NoTestLabels)?;
    evaluation.add_baselines(log);
    Ok(evaluation)
}

/// Scores the days of a [`Replay`] that started at `first_day`, given its activities. `None` if they have no labels.
pub fn score(
    log: &Log,
    first_day: usize,
    activities: Vec<String>,
    days: impl Iterator<Item = impl AsRef<[Prediction]>>,
) -> Option<Evaluation> {
    let mut tally = Tally::new(activities);
    for (day, predictions) in (first_day..).zip(days) {
        tally.add_day(log, day, predictions.as_ref());
    }
    tally.into_evaluation(log, first_day)
}

impl Evaluation {
    /// Trains and scores the majority class, the last-sensor rule and the standard window forest on the same days.
    pub fn add_baselines(&mut self, log: &Log) {
        if !log.has_labels(0..self.train_days) {
            return;
        }
        let trained = TrainedBaselines::new(log, 0..self.train_days, self.activity_order.len());
        let named_scores = |baseline: Baseline| {
            let days = trained.test(baseline, log, self.train_days..log.days.len());
            (baseline.name().to_owned(), Scores::of_days(&days, &self.activity_order))
        };
        self.baselines = Baseline::ALL.into_iter().map(named_scores).collect();
    }
}

/// Predictions counted against the labels.
struct Tally {
    activities: Vec<String>,
    /// With a label or without.
    events: u32,
    causal_by_day: Vec<Confusion>,
    reviewed_by_day: Vec<Confusion>,
    /// Of two classes: any activity, and "other".
    other: Confusion,
    reliability: Reliability,
}

impl Tally {
    fn new(activities: Vec<String>) -> Self {
        Self {
            activities,
            events: 0,
            causal_by_day: Vec::new(),
            reviewed_by_day: Vec::new(),
            other: Confusion::new(2),
            reliability: Reliability::default(),
        }
    }

    fn add_day(&mut self, log: &Log, day: usize, predictions: &[Prediction]) {
        let mut causal = Confusion::new(self.activities.len());
        let mut reviewed = Confusion::new(self.activities.len());
        let truths = log.steps(day..day + 1).map(|(_, truth)| truth);
        for ((truth, is_label_known), prediction) in truths.zip(log.labels_known(day..day + 1)).zip(predictions) {
            self.events += 1;
            if is_label_known {
                self.other.add(truth.is_none().into(), prediction.is_other.into());
            }
            if let Some(truth) = truth {
                let answer = usize::from(prediction.activity);
                causal.add(truth.index(), answer);
                reviewed.add(truth.index(), prediction.reviewed.into());
                self.reliability.add(prediction.confidence, answer == truth.index());
            }
        }
        self.causal_by_day.push(causal);
        self.reviewed_by_day.push(reviewed);
    }

    fn into_evaluation(self, log: &Log, first_day: usize) -> Option<Evaluation> {
        let confusion = Confusion::sum(&self.causal_by_day, self.activities.len());
        let scored_events = confusion.total();
        if scored_events == 0 {
            return None;
        }
        let days = log.days[first_day..].iter().zip(&self.causal_by_day);
        Some(Evaluation {
            ours: Scores::of_days(&self.causal_by_day, &self.activities),
            train_days: first_day,
            test_days: self.causal_by_day.len(),
            scored_events,
            unscored_share: share(self.events - scored_events, self.events),
            baselines: BTreeMap::new(),
            review: Scores::of_days(&self.reviewed_by_day, &self.activities),
            other: self.other.score(OTHER_CLASS.into()),
            expected_calibration_error: self.reliability.expected_calibration_error(),
            reliability: self.reliability.bins(),
            days: days.map(|(day, confusion)| day_score(day, confusion)).collect(),
            activity_order: self.activities,
            confusion,
        })
    }
}

fn day_score(day: &Day, confusion: &Confusion) -> DayScore {
    let has_labels = confusion.total() > 0;
    DayScore { date: day.date.to_string(), accuracy: has_labels.then(|| confusion.accuracy()) }
}
