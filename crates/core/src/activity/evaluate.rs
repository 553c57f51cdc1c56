//! Scores by time: earlier days train, and each later event is answered before its label is read.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{ActivityScore, Confusion, Prediction, Recogniser, Replay, TrainError, baselines, share};
use crate::{home::Log, random::seeded};

const RESAMPLES: usize = 400;
const RELIABILITY_BINS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scores {
    pub accuracy: f64,
    /// Over the activities that occur in the test days.
    pub macro_f1: f64,
    /// 95%, from resampling the test days.
    pub accuracy_interval: [f64; 2],
    pub macro_f1_interval: [f64; 2],
    pub activities: BTreeMap<String, ActivityScore>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReliabilityBin {
    pub confidence: f64,
    pub accuracy: f64,
    pub events: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DayScore {
    pub date: String,
    /// `None` on a day with no labels.
    pub accuracy: Option<f64>,
}

/// `hearth eval --json` prints `ours` at the top level, and the rest beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    pub ours: Scores,
    pub train_days: usize,
    pub test_days: usize,
    pub scored_events: u32,
    /// The share of test events that are outside the activities. They get an answer, and no score.
    pub unscored_share: f64,
    /// Empty until [`Evaluation::add_baselines`].
    pub baselines: BTreeMap<String, Scores>,
    /// Review mode looks ahead, so this is not comparable with the others.
    pub review: Scores,
    /// How well the "other" answer finds the unscored events.
    pub other: ActivityScore,
    pub expected_calibration_error: f64,
    pub reliability: Vec<ReliabilityBin>,
    pub days: Vec<DayScore>,
    /// The rows and columns of `confusion`.
    pub activity_order: Vec<String>,
    pub confusion: Confusion,
}

/// The first two thirds of the days, rounded down.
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
    let mut evaluation =
        score(log, first_test_day, replay.activities().to_vec(), replay).ok_or(TrainError::NoTestLabels)?;
    evaluation.add_baselines(log);
    Ok(evaluation)
}

/// Scores the days of a [`Replay`]. `None` if they have no labels.
pub fn score(
    log: &Log,
    first_day: usize,
    activities: Vec<String>,
    days: impl Iterator<Item = impl AsRef<[Prediction]>>,
) -> Option<Evaluation> {
    let (mut causal, mut reviewed, mut other) = (Vec::new(), Vec::new(), Confusion::new(2));
    let (mut bins, mut events) = ([ReliabilityBin::default(); RELIABILITY_BINS], 0);
    for (day, predictions) in (first_day..).zip(days) {
        let [mut day_causal, mut day_reviewed] = [(); 2].map(|()| Confusion::new(activities.len()));
        let labels = log.steps(day..day + 1).map(|(_, truth)| truth).zip(log.labels_known(day..day + 1));
        for ((truth, is_known), prediction) in labels.zip(predictions.as_ref()) {
            events += 1;
            if is_known {
                other.add(truth.is_none().into(), prediction.is_other.into());
            }
            let Some(truth) = truth.map(|truth| truth.index()) else { continue };
            day_causal.add(truth, prediction.activity.into());
            day_reviewed.add(truth, prediction.reviewed.into());
            let bin = &mut bins[((prediction.confidence * RELIABILITY_BINS as f32) as usize).min(RELIABILITY_BINS - 1)];
            bin.confidence += f64::from(prediction.confidence);
            bin.accuracy += f64::from(truth == usize::from(prediction.activity));
            bin.events += 1;
        }
        causal.push(day_causal);
        reviewed.push(day_reviewed);
    }
    let confusion = sum(causal.iter(), activities.len());
    let scored_events = Some(confusion.total()).filter(|total| *total > 0)?;
    let mean = |bin: &ReliabilityBin| ReliabilityBin {
        confidence: share(bin.confidence, bin.events),
        accuracy: share(bin.accuracy, bin.events),
        ..*bin
    };
    let day_score = |(confusion, day): (&Confusion, &crate::home::Day)| DayScore {
        date: day.date.to_string(),
        accuracy: (confusion.total() > 0).then(|| confusion.accuracy()),
    };
    Some(Evaluation {
        ours: Scores::new(&causal, &activities),
        review: Scores::new(&reviewed, &activities),
        train_days: first_day,
        test_days: causal.len(),
        scored_events,
        unscored_share: share(events - scored_events, events),
        baselines: BTreeMap::new(),
        other: other.score(1),
        expected_calibration_error: share(
            bins.iter().map(|bin| (bin.confidence - bin.accuracy).abs()).sum::<f64>(),
            scored_events,
        ),
        reliability: bins.iter().filter(|bin| bin.events > 0).map(mean).collect(),
        days: causal.iter().zip(&log.days[first_day..]).map(day_score).collect(),
        activity_order: activities,
        confusion,
    })
}

impl Evaluation {
    /// Trains and scores the majority class, the last-sensor rule and the standard window forest on the same days.
    pub fn add_baselines(&mut self, log: &Log) {
        if log.has_labels(0..self.train_days) {
            let confusions = baselines::confusions(log, self.train_days, self.activity_order.len());
            self.baselines = confusions
                .into_iter()
                .map(|(name, days)| (name.into(), Scores::new(&days, &self.activity_order)))
                .collect();
        }
    }
}

fn sum<'a>(days: impl Iterator<Item = &'a Confusion>, activities: usize) -> Confusion {
    let mut total = Confusion::new(activities);
    days.for_each(|day| total.merge(day));
    total
}

impl Scores {
    fn new(days: &[Confusion], activities: &[String]) -> Self {
        let days: Vec<_> = days.iter().filter(|day| day.total() > 0).collect();
        let mut random = seeded(5, 0);
        let resampled: Vec<_> = (0..RESAMPLES)
            .map(|_| sum(days.iter().filter_map(|_| days.choose(&mut random).copied()), activities.len()))
            .collect();
        let interval = |measure: fn(&Confusion) -> f64| {
            let mut values: Vec<_> = resampled.iter().map(measure).collect();
            values.sort_by(f64::total_cmp);
            [values[RESAMPLES / 40], values[RESAMPLES - 1 - RESAMPLES / 40]]
        };
        let total = sum(days.iter().copied(), activities.len());
        let scores = activities.iter().enumerate().map(|(index, name)| (name.clone(), total.score(index)));
        Self {
            accuracy: total.accuracy(),
            macro_f1: total.macro_f1(),
            accuracy_interval: interval(Confusion::accuracy),
            macro_f1_interval: interval(Confusion::macro_f1),
            activities: scores.filter(|(_, score)| score.events > 0).collect(),
        }
    }
}
