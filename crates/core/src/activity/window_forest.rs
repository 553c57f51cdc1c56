//! The field's standard recogniser, as a baseline: a 100-tree forest on 30-event windows (Krishnan and Cook, 2014).

use std::collections::VecDeque;

use rand::Rng;

use super::{
    features::log_byte,
    forest::Forest,
    grow::{Splitter, grow_trees},
    likeliest,
    rows::{Example, Rows},
    sample::busiest_sensors,
};
use crate::{
    home::{ActivityId, Change, DAY, Date, HOUR, Log, SECOND, Step},
    random::{Random, seeded},
};

const WINDOW_EVENTS: usize = 30;
const WINDOW_FEATURES: usize = 13;
/// A uniform sample of the labelled events, which bounds time and memory.
const MAX_ROWS: usize = 30_000;

/// The last 30 events of one stream, and their row of features.
#[derive(Clone, Debug, Default)]
pub struct Window {
    slots: Vec<Option<usize>>,
    events: VecDeque<(i64, usize)>,
    last_micros: Vec<i64>,
    pub row: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct WindowForest {
    sensors: Vec<String>,
    forest: Forest,
    rows: Rows,
    examples: Vec<Example>,
    labels_seen: usize,
    random: Random,
}

impl WindowForest {
    /// Its classes are the log's activity ids.
    pub fn train(log: &Log, days: std::ops::Range<usize>) -> Self {
        let sensors = busiest_sensors(log, days.clone());
        let rows = Rows::new(WINDOW_FEATURES + 2 * sensors.len());
        let mut model = Self {
            sensors,
            forest: Forest::default(),
            rows,
            examples: Vec::new(),
            labels_seen: 0,
            random: seeded(4, 0),
        };
        let mut window = Window::default();
        for (step, activity) in log.steps(days) {
            model.follow(&mut window, &step);
            activity.into_iter().for_each(|activity| model.remember(&window, activity.index()));
        }
        model.refit();
        model
    }

    pub fn remember(&mut self, window: &Window, class: usize) {
        self.labels_seen += 1;
        if self.examples.len() < MAX_ROWS {
            let (row, bytes) = self.rows.push();
            bytes.copy_from_slice(&window.row);
            self.examples.push(Example { row, class: class as u8, weight: 1.0 });
        } else if let Some(replaced) = self.examples.get_mut(self.random.random_range(0..self.labels_seen)) {
            self.rows.get_mut(replaced.row).copy_from_slice(&window.row);
            replaced.class = class as u8;
        }
    }

    pub fn refit(&mut self) {
        let mut counts = [0.0_f32; ActivityId::LIMIT];
        self.examples.iter().for_each(|example| counts[usize::from(example.class)] += 1.0);
        let size = self.examples.len();
        let bootstrap = |random: &mut Random| {
            let mut draws = vec![0.0; size];
            (0..size).for_each(|_| draws[random.random_range(0..size)] += 1.0);
            let drawn = self.examples.iter().zip(draws).filter(|(_, draws)| *draws > 0.0);
            drawn
                .map(|(example, draws)| Example {
                    weight: draws * size as f32 / counts[usize::from(example.class)],
                    ..*example
                })
                .collect()
        };
        self.forest = Forest::of(grow_trees(0..100, &self.rows, Splitter::Best, bootstrap));
    }

    pub fn classify(&self, window: &Window) -> usize {
        let mut shares = [0.0; ActivityId::LIMIT];
        self.forest.vote(&window.row, &mut shares);
        likeliest(&shares)
    }

    pub fn follow(&self, window: &mut Window, step: &Step) {
        let Window { slots, events, last_micros, row } = window;
        slots.extend(
            step.sensors
                .iter()
                .skip(slots.len())
                .map(|sensor| self.sensors.iter().position(|known| *known == sensor.name)),
        );
        last_micros.resize(self.sensors.len(), step.micros - DAY);
        for slot in step
            .readings()
            .filter(|reading| reading.change == Change::Value)
            .filter_map(|reading| slots[reading.sensor.index()])
        {
            events.push_back((step.micros, slot));
            events.drain(..events.len().saturating_sub(WINDOW_EVENTS));
            last_micros[slot] = step.micros;
        }
        let earlier_dominant = row.get(8).copied().unwrap_or_default();
        row.clear();
        row.resize(self.rows.width, 0);
        let (Some(&(start, first)), Some(&(now, last))) = (events.front(), events.back()) else { return };
        let (summary, per_sensor) = row.split_at_mut(WINDOW_FEATURES);
        let (counts, ages) = per_sensor.split_at_mut(self.sensors.len());
        let seconds_since = |micros: i64| (now - micros) as f32 / SECOND as f32;
        events.iter().for_each(|(_, slot)| counts[*slot] += 1);
        ages.iter_mut().zip(last_micros).for_each(|(age, micros)| *age = log_byte(seconds_since(*micros)));
        let shares = counts.iter().filter(|count| **count > 0).map(|count| f32::from(*count) / events.len() as f32);
        let time_of_day = step.local_micros.rem_euclid(DAY);
        summary.copy_from_slice(&[
            (time_of_day / HOUR) as u8,
            (time_of_day * 256 / DAY) as u8,
            Date::of(step.local_micros).weekday(),
            log_byte(seconds_since(start)),
            log_byte(seconds_since(events[events.len().saturating_sub(2)].0)),
            (255.0 * seconds_since(events[events.len() / 2].0) / seconds_since(start).max(1e-3)) as u8,
            last as u8,
            first as u8,
            (0..counts.len()).rev().max_by_key(|slot| counts[*slot]).unwrap_or_default() as u8,
            earlier_dominant,
            (-50.0 * shares.clone().map(|share| share * libm::log2f(share)).sum::<f32>()) as u8,
            events.iter().zip(events.iter().skip(1)).filter(|(a, b)| a.1 != b.1).count() as u8,
            shares.count() as u8,
        ]);
    }
}
