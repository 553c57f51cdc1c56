//! Training: calibrate on stretches that small models have not seen, then fit on all the sampled rows.

use std::ops::Range;

use super::{
    calibration::{Calibration, Outcome},
    fit::{ROWS_PER_TREE, TREES, random_trees, train_net},
    forest::Forest,
    memory::Memory,
    net::Inputs,
    recogniser::{ACTIVITY_CLASS, FIRST_TREES, OTHER_CLASS, Recogniser},
    rows::Example,
    sample::{OTHER_ROWS, Sample, busiest_sensors},
};
use crate::{
    home::Log,
    random::{Random, seeded},
};

/// Arbitrary.
const SEED: u64 = 1;
/// The network takes this many steps for each sampled row, up to a limit. Set by hand; more take longer.
const NET_STEPS_PER_ROW: usize = 20;
const MAX_NET_STEPS: usize = 50_000;
/// The stretches of the training days that are held out in turn. A single one gave a noisy calibration.
const FOLDS: usize = 4;
/// The trees that tell the activities from everything else. Set by hand; more give a finer probability.
const OTHER_TREES: u32 = 8;

/// Roughly the share of training that is done after each stage.
const DONE_AFTER_SAMPLING: f32 = 0.15;
const DONE_AFTER_CALIBRATION: f32 = 0.5;
const DONE_AFTER_TREES: f32 = 0.7;
const DONE_AFTER_NET: f32 = 0.9;

/// Why a log cannot be trained on, or scored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The training days have no labels.
    #[error("no event in the training days is labelled with a known activity")]
    NoLabels,
    /// The training days have only numeric sensors.
    #[error("the training days have no on/off sensor, only measurements")]
    NoSensors,
    /// No day comes before the test days.
    #[error("the log has one day; a score needs earlier days to train on and later days to test on")]
    OneDay,
    /// The test days have no labels.
    #[error("no event in the test days is labelled, so there is nothing to score")]
    NoTestLabels,
}

impl Recogniser {
    /// Trains on some days of a log. `progress` is told the share that is done.
    pub fn train(log: &Log, days: Range<usize>, progress: &mut dyn FnMut(f32)) -> Result<Self, TrainError> {
        let untrained = Self { sensors: busiest_sensors(log, days.clone()), ..Self::default() };
        untrained.trained_on(log, days, progress)
    }

    /// Trains a recogniser that has its sensors and nothing else.
    pub(super) fn trained_on(
        mut self,
        log: &Log,
        days: Range<usize>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, TrainError> {
        let random = &mut seeded(SEED, 0);
        let sample = Sample::draw(&self, log, days, random);
        if sample.labelled.is_empty() {
            return Err(TrainError::NoLabels);
        }
        if self.sensors.is_empty() {
            return Err(TrainError::NoSensors);
        }
        self.activities = sample.activities.clone();
        self.net.grow(self.width(), self.activities.len(), random);
        progress(DONE_AFTER_SAMPLING);

        // The small models take as many steps between them as the whole one.
        let net_steps = MAX_NET_STEPS.min(sample.labelled.len() * NET_STEPS_PER_ROW);
        let mut outcomes = Vec::new();
        for fold in 0..FOLDS {
            outcomes.extend(self.held_out_outcomes(fold, &sample, net_steps / FOLDS, random));
        }
        self.calibration = Calibration::fit(&outcomes);
        progress(DONE_AFTER_CALIBRATION);

        self.forest = Forest::of(random_trees(&sample.rows, &sample.labelled, ROWS_PER_TREE, 0..TREES));
        progress(DONE_AFTER_TREES);
        train_net(&mut self.net, &sample.rows, &sample.labelled, net_steps, random);
        progress(DONE_AFTER_NET);
        self.other_forest = other_forest(&sample);
        self.memory = Memory::of(&sample.rows, &sample.labelled, self.activities.len(), random);
        Ok(self)
    }

    /// How a small copy of this untrained model does on one stretch of the sample, when trained on the others.
    fn held_out_outcomes(&self, fold: usize, sample: &Sample, net_steps: usize, random: &mut Random) -> Vec<Outcome> {
        let examples = &sample.labelled;
        let start = examples.len() * fold / FOLDS;
        let end = examples.len() * (fold + 1) / FOLDS;
        let seen = [&examples[..start], &examples[end..]].concat();
        if seen.is_empty() {
            return Vec::new();
        }
        let mut small = self.clone();
        small.forest = Forest::of(random_trees(&sample.rows, &seen, ROWS_PER_TREE, 0..FIRST_TREES as u32));
        train_net(&mut small.net, &sample.rows, &seen, net_steps, random);

        let mut inputs = Inputs::default();
        let mut chances = vec![0.0; self.activities.len()];
        let outcome = |example: &Example| {
            let top = small.classify(sample.rows.get(example.row), &mut inputs, &mut chances);
            Outcome {
                top_probability: chances[top],
                was_right: top == usize::from(example.class),
                events: sample.stands_for[example.row as usize],
            }
        };
        examples[start..end].iter().map(outcome).collect()
    }
}

/// Trees that tell labelled events from the others. Rows weigh what they stand for, so a vote is a true share.
fn other_forest(sample: &Sample) -> Forest {
    if sample.other.is_empty() {
        return Forest::default();
    }
    let example = |row: u32, class| Example { row, class, weight: sample.stands_for[row as usize] };
    let activities = sample.labelled.iter().map(|labelled| example(labelled.row, ACTIVITY_CLASS));
    let others = sample.other.iter().map(|row| example(*row, OTHER_CLASS));
    let examples: Vec<_> = activities.chain(others).collect();
    Forest::of(random_trees(&sample.rows, &examples, OTHER_ROWS, 0..OTHER_TREES))
}
