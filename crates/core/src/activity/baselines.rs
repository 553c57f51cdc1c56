//! Simpler methods, trained and tested on the same days, to show what the recogniser's scores are worth.

use super::{
    confusion::Confusion,
    window_forest::{Window, WindowForest},
};
use crate::home::{Log, Step};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Baseline {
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

/// What the baselines learned from the days before `first_test_day`. Activities are the log's ids.
pub(super) struct TrainedBaselines<'a> {
    log: &'a Log,
    first_test_day: usize,
    activities: usize,
    majority: usize,
    /// By sensor id; `None` for a sensor with no labelled event.
    majority_by_sensor: Vec<Option<usize>>,
    forest: WindowForest,
}

impl<'a> TrainedBaselines<'a> {
    pub fn new(log: &'a Log, first_test_day: usize, activities: usize) -> Self {
        let mut counts = vec![0; activities];
        let mut counts_by_sensor = vec![vec![0; activities]; log.sensors.len()];
        for (step, activity) in log.steps(0..first_test_day) {
            let Some(activity) = activity else { continue };
            counts[activity.index()] += 1;
            if let Some(reading) = step.lead() {
                counts_by_sensor[reading.sensor.index()][activity.index()] += 1;
            }
        }
        Self {
            log,
            first_test_day,
            activities,
            majority: commonest(&counts).unwrap_or_default(),
            majority_by_sensor: counts_by_sensor.iter().map(|counts| commonest(counts)).collect(),
            forest: WindowForest::train(log, 0..first_test_day),
        }
    }

    /// A baseline's confusion on each test day.
    pub fn test(&self, baseline: Baseline) -> Vec<Confusion> {
        let mut window = Window::default();
        let follow = |window: &mut Window, step: &Step| {
            if baseline == Baseline::WindowForest {
                self.forest.follow(window, step);
            }
        };
        // The last training day fills the window.
        for (step, _) in self.log.steps(self.first_test_day.saturating_sub(1)..self.first_test_day) {
            follow(&mut window, &step);
        }
        let mut days = Vec::new();
        for day in self.first_test_day..self.log.days.len() {
            let mut confusion = Confusion::new(self.activities);
            for (step, truth) in self.log.steps(day..day + 1) {
                follow(&mut window, &step);
                if let Some(truth) = truth {
                    confusion.add(truth.index(), self.answer(baseline, &step, &window));
                }
            }
            days.push(confusion);
        }
        days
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
