//! Training: calibrate on stretches that small models have not seen, then fit on all the sampled rows.

use std::ops::Range;

use rand::Rng;

use super::{
    Recogniser,
    calibration::{Calibration, Outcome},
    grow::{Splitter, grow_trees},
    learn::Memory,
    net::Inputs,
    recogniser::FIRST_TREES,
    rows::{Example, Rows, keep_factor, thin},
    sample::{OTHER_ROWS, Sample, busiest_sensors},
};
use crate::{
    home::Log,
    random::{Random, seeded},
};

pub(super) const TREES: u32 = 48;
pub(super) const LEARNING_RATE: f32 = 0.012;
const WEIGHT_DECAY: f32 = 0.003;
const NET_STEPS: usize = 50_000;
const FOLDS: usize = 4;
const ROWS_PER_TREE: usize = 6_000;
const OTHER_TREES: u32 = 8;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    #[error("no event in the training days is labelled with a known activity")]
    NoLabels,
    #[error("the training days have no on/off sensor, only measurements")]
    NoSensors,
    #[error("the log has one day; a score needs earlier days to train on and later days to test on")]
    OneDay,
    #[error("no event in the test days is labelled, so there is nothing to score")]
    NoTestLabels,
}

impl Recogniser {
    /// Trains on some days of a log. `progress` is told the share that is done.
    pub fn train(log: &Log, days: Range<usize>, progress: &mut dyn FnMut(f32)) -> Result<Self, TrainError> {
        Self { sensors: busiest_sensors(log, days.clone()), ..Self::default() }.fit(log, days, progress)
    }

    /// Trains a recogniser whose sensors have been chosen.
    pub(super) fn fit(self, log: &Log, days: Range<usize>, progress: &mut dyn FnMut(f32)) -> Result<Self, TrainError> {
        let (mut recogniser, mut random) = (self, seeded(1, 0));
        let sample = recogniser.sample(log, days, &mut random);
        if sample.labelled.is_empty() {
            return Err(TrainError::NoLabels);
        } else if recogniser.sensors.is_empty() {
            return Err(TrainError::NoSensors);
        }
        recogniser.net.grow(recogniser.width(), recogniser.activities.len(), &mut random);
        progress(0.15);

        let steps = NET_STEPS.min(sample.labelled.len() * 20);
        let unseen = (0..FOLDS).flat_map(|fold| recogniser.outcomes_without(fold, &sample, steps / 4, &mut random));
        recogniser.calibration = Calibration::fit(&unseen.collect::<Vec<_>>());
        progress(0.5);
        recogniser.add_trees(&sample.rows, &sample.labelled, 0..TREES);
        progress(0.7);
        recogniser.descend(&sample.rows, &sample.labelled, steps, &mut random);
        progress(0.9);
        recogniser.learn_other(&sample);
        recogniser.memory = Memory::of(&sample.rows, &sample.labelled, recogniser.activities.len(), &mut random);
        Ok(recogniser)
    }

    pub(super) fn add_trees(&mut self, rows: &Rows, examples: &[Example], numbers: Range<u32>) {
        let factor = keep_factor(examples.iter().map(|example| (example.weight, 1.0)), ROWS_PER_TREE);
        self.forest.add(grow_trees(numbers, rows, Splitter::Random, |random| thin(examples, factor, random)));
    }

    /// Stochastic gradient descent on examples drawn by weight, with a rate that falls to zero.
    pub(super) fn descend(&mut self, rows: &Rows, examples: &[Example], steps: usize, random: &mut Random) {
        const STEPS_PER_DECAY: usize = 500;
        let weights = examples.iter().map(|example| example.weight).collect();
        let Ok(by_weight) = rand_distr::weighted::WeightedAliasIndex::new(weights) else { return };
        let mut inputs = Inputs::default();
        for step in 0..steps {
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
            if step % STEPS_PER_DECAY == 0 {
                self.net.shrink(1.0 - WEIGHT_DECAY * rate * STEPS_PER_DECAY as f32);
            }
            let Example { row, class, .. } = examples[random.sample(&by_weight)];
            self.net.learn(rows.get(row), class.into(), rate, &mut inputs, random);
        }
    }

    /// How a small model does on one stretch of the sample, when trained on the others.
    fn outcomes_without(&self, fold: usize, sample: &Sample, steps: usize, random: &mut Random) -> Vec<Outcome> {
        let [start, end] = [fold, fold + 1].map(|edge| sample.labelled.len() * edge / FOLDS);
        let (unseen, seen) =
            (&sample.labelled[start..end], [&sample.labelled[..start], &sample.labelled[end..]].concat());
        if seen.is_empty() {
            return Vec::new();
        }
        let mut small = self.clone();
        small.add_trees(&sample.rows, &seen, 0..FIRST_TREES as u32);
        small.descend(&sample.rows, &seen, steps, random);
        let (mut inputs, mut chances) = (Inputs::default(), vec![0.0; self.activities.len()]);
        let outcome = |example: &Example| {
            let top = small.classify(sample.rows.get(example.row), &mut inputs, &mut chances);
            Outcome {
                top_probability: chances[top],
                was_right: top == usize::from(example.class),
                events: sample.stands_for[example.row as usize],
            }
        };
        unseen.iter().map(outcome).collect()
    }

    fn learn_other(&mut self, sample: &Sample) {
        if sample.unlabelled.is_empty() {
            return;
        }
        let rows =
            sample.labelled.iter().map(|example| (example.row, 0)).chain(sample.unlabelled.iter().map(|row| (*row, 1)));
        let examples: Vec<_> =
            rows.map(|(row, class)| Example { row, class, weight: sample.stands_for[row as usize] }).collect();
        let factor = keep_factor(examples.iter().map(|example| (example.weight, 1.0)), OTHER_ROWS);
        self.other_forest
            .add(grow_trees(0..OTHER_TREES, &sample.rows, Splitter::Random, |random| thin(&examples, factor, random)));
    }
}
