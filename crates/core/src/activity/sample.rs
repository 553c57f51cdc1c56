//! Picks the sensors and the rows to train on: about as many at any size of log.

use std::ops::Range;

use rand::Rng;

use super::{
    Recogniser, Tracker,
    rows::{Example, Rows, keep_factor},
};
use crate::{
    home::{ActivityId, Change, Log, SensorKind},
    random::Random,
};

/// The busiest sensors that a recogniser uses. It bounds the size of a row.
pub(super) const MAX_SENSORS: usize = 160;
/// More rows than these scored no better: neighbouring events say much the same.
const SAMPLED_ROWS: usize = 25_000;
pub(super) const OTHER_ROWS: usize = 8_000;

/// The sampled rows, in time order.
pub(super) struct Sample {
    pub rows: Rows,
    pub labelled: Vec<Example>,
    /// By row: how many of the log's events it stands for.
    pub stands_for: Vec<f32>,
    pub unlabelled: Vec<u32>,
}

impl Recogniser {
    /// Also fills in the activities: those that occur, in the log's order.
    pub(super) fn sample(&mut self, log: &Log, days: Range<usize>, random: &mut Random) -> Sample {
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
        for ((step, activity), is_known) in log.steps(days.clone()).zip(log.labels_known(days)) {
            self.follow(&mut tracker, &step);
            if std::mem::replace(&mut current, activity) != activity {
                scaled_weight =
                    activity.and_then(|_| run_weights.next()).map_or(unlabelled_chance, |(weight, _)| weight * factor);
            }
            let is_used = || step.readings().any(|reading| tracker.slots[reading.sensor.index()].is_some());
            if random.random::<f32>() >= scaled_weight || !is_known || !is_used() && !self.sensors.is_empty() {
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
