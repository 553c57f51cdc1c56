//! Runs a recogniser over a log, a day at a time.

use serde::{Deserialize, Serialize};

use super::{
    recogniser::{OTHER_CLASS, Recogniser},
    review,
    tracker::Tracker,
};
use crate::home::Log;

pub(crate) const MORE_LIKELY_THAN_NOT: f32 = 0.5;

/// The answers for one step. Activities are places in [`Replay::activities`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The likeliest activity, from this step and earlier ones only.
    pub activity: u8,
    /// The chance that `activity` is right, from 0 to 1.
    pub confidence: f32,
    /// More likely something outside the activities.
    pub is_other: bool,
    /// The answer of review mode, which looks ahead to the end of the day.
    pub reviewed: u8,
    /// What review mode makes of `is_other`.
    pub reviewed_is_other: bool,
}

/// An iterator over days, each a prediction per step.
#[derive(Clone)]
pub struct Replay<'a> {
    recogniser: &'a Recogniser,
    log: &'a Log,
    tracker: Tracker,
    next_day: usize,
    activities: Vec<String>,
    /// Where each of the recogniser's activities stands in `activities`.
    places: Vec<u8>,
}

impl<'a> Replay<'a> {
    /// Starts at `first_day`, having followed the events before it.
    pub fn new(recogniser: &'a Recogniser, log: &'a Log, first_day: usize) -> Self {
        let mut activities = log.activities.clone();
        activities.extend(recogniser.activities.iter().filter(|name| !log.activities.contains(name)).cloned());
        let place_of = |name| activities.iter().position(|known| known == name);
        let places = recogniser.activities.iter().filter_map(place_of).map(|place| place as u8).collect();
        let mut tracker = Tracker::default();
        for (step, _) in log.steps(0..first_day) {
            recogniser.follow(&mut tracker, &step);
        }
        Self { recogniser, log, tracker, next_day: first_day, activities, places }
    }

    /// The log's activities, then any that only the recogniser has.
    pub fn activities(&self) -> &[String] {
        &self.activities
    }

    /// The state at the start of the next day.
    pub fn tracker(&self) -> &Tracker {
        &self.tracker
    }

    /// Answers each step in turn, and then reviews the day as a whole.
    fn predict_day(&mut self, day: usize) -> Vec<Prediction> {
        let mut predictions = Vec::new();
        let mut micros = Vec::new();
        let mut chances = Vec::new();
        let mut other_chances = Vec::new();
        for (step, _) in self.log.steps(day..day + 1) {
            let answer = self.recogniser.answer(&mut self.tracker, &step);
            let other = self.recogniser.other_probability(&self.tracker);
            let activity = self.places[answer.activity];
            predictions.push(Prediction {
                activity,
                confidence: answer.confidence,
                is_other: other > MORE_LIKELY_THAN_NOT,
                reviewed: activity,
                reviewed_is_other: false,
            });
            micros.push(step.micros);
            chances.extend_from_slice(self.tracker.probabilities());
            other_chances.extend([1.0 - other, other]);
        }

        let classes = review::smooth(&micros, &chances, self.places.len());
        let other_classes = review::smooth(&micros, &other_chances, 2);
        for (at, prediction) in predictions.iter_mut().enumerate() {
            prediction.reviewed = self.places[usize::from(classes[at])];
            prediction.reviewed_is_other = other_classes[at] == OTHER_CLASS;
        }
        predictions
    }
}

impl Iterator for Replay<'_> {
    type Item = Vec<Prediction>;

    fn next(&mut self) -> Option<Vec<Prediction>> {
        if self.next_day >= self.log.days.len() {
            return None;
        }
        let predictions = self.predict_day(self.next_day);
        self.next_day += 1;
        Some(predictions)
    }
}
