//! Simpler methods, trained and tested on the same days, to show what the recogniser's scores are worth.

use std::ops::Range;

use super::{
    confusion::Confusion,
    window_forest::{Window, WindowForest},
};
use crate::home::{Log, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Baseline {
    /// Always the commonest activity.
    Majority,
    /// The commonest activity at the events of the sensor that just changed.
    LastSensor,
    /// The field's standard recogniser.
    WindowForest,
}

impl Baseline {
    pub const ALL: [Self; 3] = [Self::Majority, Self::LastSensor, Self::WindowForest];

    /// Its key in `Evaluation::baselines`, and so in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Majority => "majority",
            Self::LastSensor => "last_sensor",
            Self::WindowForest => "window_forest",
        }
    }
}

/// What the baselines learned. Activities are the training log's ids.
pub struct TrainedBaselines {
    activities: usize,
    majority: usize,
    /// By sensor id; `None` for a sensor with no labelled event.
    majority_by_sensor: Vec<Option<usize>>,
    forest: WindowForest,
}

impl TrainedBaselines {
    pub fn new(log: &Log, days: Range<usize>, activities: usize) -> Self {
        let mut counts = vec![0; activities];
        let mut counts_by_sensor = vec![vec![0; activities]; log.sensors.len()];
        for (step, activity) in log.steps(days.clone()) {
            let Some(activity) = activity else { continue };
            counts[activity.index()] += 1;
            if let Some(reading) = step.lead() {
                counts_by_sensor[reading.sensor.index()][activity.index()] += 1;
            }
        }
        Self {
            activities,
            majority: commonest(&counts).unwrap_or_default(),
            majority_by_sensor: counts_by_sensor.iter().map(|counts| commonest(counts)).collect(),
            forest: WindowForest::train(log, days),
        }
    }

    /// A baseline's answer to each labelled step of some days. The log's sensors must be those of the training log.
    pub fn answers(&self, baseline: Baseline, log: &Log, days: Range<usize>) -> Vec<usize> {
        let mut window = Window::default();
        let follow = |window: &mut Window, step: &Step| {
            if baseline == Baseline::WindowForest {
                self.forest.follow(window, step);
            }
        };
        // The day before fills the window.
        for (step, _) in log.steps(days.start.saturating_sub(1)..days.start) {
            follow(&mut window, &step);
        }
        let mut answers = Vec::new();
        for (step, truth) in log.steps(days) {
            follow(&mut window, &step);
            if truth.is_some() {
                answers.push(self.answer(baseline, &step, &window));
            }
        }
        answers
    }

    /// A baseline's confusion on each of some days.
    pub(super) fn test(&self, baseline: Baseline, log: &Log, days: Range<usize>) -> Vec<Confusion> {
        let mut answers = self.answers(baseline, log, days.clone()).into_iter();
        let confusion_on = |day: usize| {
            let mut confusion = Confusion::new(self.activities);
            for (truth, answer) in log.steps(day..day + 1).filter_map(|(_, truth)| truth).zip(&mut answers) {
                confusion.add(truth.index(), answer);
            }
            confusion
        };
        days.map(confusion_on).collect()
    }

    fn answer(&self, baseline: Baseline, step: &Step, window: &Window) -> usize {
        match baseline {
            Baseline::Majority => self.majority,
            Baseline::LastSensor => {
                step.lead().and_then(|reading| self.majority_by_sensor[reading.sensor.index()]).unwrap_or(self.majority)
            }
            Baseline::WindowForest => self.forest.classify(window),
        }
    }
}

/// The place of the highest count; of equals, the first. `None` if all are zero.
fn commonest(counts: &[u32]) -> Option<usize> {
    let highest = counts.iter().max()?;
    counts.iter().position(|count| count == highest && *count > 0)
}
