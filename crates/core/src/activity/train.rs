//! Training: sample the rows, fit on the earlier ones, calibrate on the later ones, then fit on all.

use std::ops::Range;

use rand::Rng;

use super::{
    Recogniser, Tracker,
    calibration::{Calibration, Outcome},
    grow::{Splitter, grow_trees},
    learn::Memory,
    net::Inputs,
    rows::{Example, Rows, keep_factor, thin},
};
use crate::{
    home::{ActivityId, Change, Log, SensorKind},
    random::{Random, seeded},
};

/// The busiest sensors that a recogniser uses. It bounds the size of a row.
pub(super) const MAX_SENSORS: usize = 160;
pub(super) const TREES: u32 = 48;
pub(super) const LEARNING_RATE: f32 = 0.012;
const WEIGHT_DECAY: f32 = 0.003;
const NET_STEPS: usize = 50_000;
/// More rows than these scored no better: neighbouring events say much the same.
const SAMPLED_ROWS: usize = 25_000;
const ROWS_PER_TREE: usize = 6_000;
const OTHER_ROWS: usize = 8_000;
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

/// The sampled rows, in time order.
struct Sample {
    rows: Rows,
    labelled: Vec<Example>,
    /// By row: how many of the log's events it stands for.
    stands_for: Vec<f32>,
    unlabelled: Vec<u32>,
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
        let (earlier, later) = sample.labelled.split_at((sample.labelled.len() * 4).div_ceil(5));
        recogniser.add_trees(&sample.rows, earlier, 0..8);
        recogniser.descend(&sample.rows, earlier, steps / 3, &mut random);
        recogniser.calibration = Calibration::fit(&recogniser.outcomes(&sample, later));
        progress(0.4);
        recogniser.add_trees(&sample.rows, &sample.labelled, 8..TREES);
        progress(0.7);
        recogniser.descend(&sample.rows, &sample.labelled, steps, &mut random);
        progress(0.9);
        recogniser.learn_other(&sample);
        recogniser.memory = Memory::of(&sample.rows, &sample.labelled, recogniser.activities.len(), &mut random);
        Ok(recogniser)
    }

    /// Also fills in the activities: those that occur, in the log's order.
    fn sample(&mut self, log: &Log, days: Range<usize>, random: &mut Random) -> Sample {
        let runs = || {
            log.events_of(days.clone())
                .chunk_by(|a, b| a.activity == b.activity)
                .map(|run| (run[0].activity, run.len() as f32))
        };
        // A long or chattering stretch says less per event than a short one, and a rare activity counts for more.
        let run_weight = |length: f32| libm::powf(length, -0.9);
        let (mut class_weights, mut unlabelled_events) = (vec![0.0; log.activities.len()], 0.0);
        for (activity, length) in runs() {
            match activity {
                Some(activity) => class_weights[activity.index()] += length * run_weight(length),
                None => unlabelled_events += length,
            }
        }
        let mut classes = vec![0; log.activities.len()];
        for (index, name) in log.activities.iter().enumerate().filter(|(index, _)| class_weights[*index] > 0.0) {
            classes[index] = self.activities.len() as u8;
            self.activities.push(name.clone());
        }
        let weight =
            |activity: ActivityId, length| run_weight(length) * libm::powf(class_weights[activity.index()], -0.6);
        let run_weights: Vec<_> =
            runs().filter_map(|(activity, length)| Some((weight(activity?, length), length))).collect();
        let factor = keep_factor(run_weights.iter().copied(), SAMPLED_ROWS);
        let unlabelled_chance = OTHER_ROWS as f32 / unlabelled_events;

        let mut sample = Sample {
            rows: Rows::new(self.width()),
            labelled: Vec::new(),
            stands_for: Vec::new(),
            unlabelled: Vec::new(),
        };
        let (mut tracker, mut run_weights) = (Tracker::default(), run_weights.iter());
        let (mut current, mut scaled_weight) = (None, unlabelled_chance);
        // On a day that nobody labelled, having no label does not mean "other".
        let steps = days.flat_map(|day| {
            let is_labelled = log.has_labels(day..day + 1);
            log.steps(day..day + 1).map(move |(step, activity)| (step, activity, is_labelled))
        });
        for (step, activity, day_is_labelled) in steps {
            self.follow(&mut tracker, &step);
            if std::mem::replace(&mut current, activity) != activity {
                scaled_weight =
                    activity.and_then(|_| run_weights.next()).map_or(unlabelled_chance, |(weight, _)| weight * factor);
            }
            let is_used = || step.readings().any(|reading| tracker.slots[reading.sensor.index()].is_some());
            if random.random::<f32>() >= scaled_weight || !day_is_labelled || !is_used() && !self.sensors.is_empty() {
                continue;
            }
            let (row, bytes) = sample.rows.push();
            tracker.write_row(bytes);
            sample.stands_for.push(1.0 / scaled_weight.min(1.0));
            match activity {
                Some(activity) => sample.labelled.push(Example {
                    row,
                    class: classes[activity.index()],
                    weight: scaled_weight.max(1.0),
                }),
                None => sample.unlabelled.push(row),
            }
        }
        sample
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

    fn outcomes(&self, sample: &Sample, unseen: &[Example]) -> Vec<Outcome> {
        let (mut inputs, mut chances) = (Inputs::default(), vec![0.0; self.activities.len()]);
        let outcome = |example: &Example| {
            let top = self.classify(sample.rows.get(example.row), &mut inputs, &mut chances);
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

/// In order of first reading, so that neither names nor later days affect the model.
pub(super) fn busiest_sensors(log: &Log, days: Range<usize>) -> Vec<String> {
    let (mut counts, mut order) = (vec![0_u32; log.sensors.len()], Vec::new());
    for event in log.events_of(days).iter().filter(|event| event.reading.change == Change::Value) {
        let sensor = event.reading.sensor.index();
        order.extend((counts[sensor] == 0 && log.sensors[sensor].kind != SensorKind::Numeric).then_some(sensor));
        counts[sensor] += 1;
    }
    let mut busiest = order.clone();
    busiest.sort_by_key(|sensor| std::cmp::Reverse(counts[*sensor]));
    busiest.truncate(MAX_SENSORS);
    order.into_iter().filter(|sensor| busiest.contains(sensor)).map(|sensor| log.sensors[sensor].name.clone()).collect()
}
