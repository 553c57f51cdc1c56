//! The field's standard recogniser, as a baseline: a 100-tree forest on 30-event windows (Krishnan and Cook, 2014).

use std::{collections::VecDeque, ops::Range};

use rand::Rng;

use super::{
    forest::Forest,
    grow::standard_forest,
    last_changes::LastChanges,
    row_layout::log_byte,
    rows::{Example, Rows},
    sample::busiest_sensors,
};
use crate::{
    home::{DAY, Date, HOUR, Log, SECOND, Step},
    random::{Random, seeded},
};

/// Arbitrary.
const SEED: u64 = 4;
/// The standard design's.
const WINDOW_EVENTS: usize = 30;
/// It trains on a uniform sample of this many labelled events. Set by hand, to bound time and memory.
const MAX_ROWS: usize = 30_000;
/// A row is this many features of the whole window, then each sensor's count in it, then each sensor's age.
const SUMMARY_FEATURES: usize = 13;
/// The place among those of the sensor with the most events.
const DOMINANT_SENSOR: usize = 8;
/// Spreads a window's entropy, which is under 5 bits, over a byte.
const STEPS_PER_BIT: f32 = 50.0;

#[derive(Clone, Copy, Debug)]
struct WindowEvent {
    micros: i64,
    slot: usize,
}

/// The last 30 events of one stream, and their row of features.
#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    events: VecDeque<WindowEvent>,
    last_changes: LastChanges,
    /// The features after the latest step.
    row: Vec<u8>,
}

/// The forest, and the labelled rows from which it is grown.
#[derive(Clone, Debug)]
pub(super) struct WindowForest {
    /// A sensor's place here is its slot.
    sensors: Vec<String>,
    forest: Forest,
    rows: Rows,
    examples: Vec<Example>,
    labels_seen: usize,
    random: Random,
}

impl WindowForest {
    /// Trains on some days of a log. Its classes are the log's activity ids.
    pub fn train(log: &Log, days: Range<usize>) -> Self {
        let sensors = busiest_sensors(log, days.clone());
        let mut model = Self {
            rows: Rows::new(SUMMARY_FEATURES + 2 * sensors.len()),
            sensors,
            forest: Forest::default(),
            examples: Vec::new(),
            labels_seen: 0,
            random: seeded(SEED, 0),
        };
        let mut window = Window::default();
        for (step, activity) in log.steps(days) {
            model.follow(&mut window, &step);
            if let Some(activity) = activity {
                model.remember(&window, activity.index());
            }
        }
        model.forest = standard_forest(&model.rows, &model.examples);
        model
    }

    /// Offers a labelled window to learn from. All have the same chance to be kept (reservoir sampling).
    fn remember(&mut self, window: &Window, class: usize) {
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

    /// The likeliest class after the window's latest step.
    pub fn classify(&self, window: &Window) -> usize {
        self.forest.classify(&window.row)
    }

    /// Moves the window on by a step.
    pub fn follow(&self, window: &mut Window, step: &Step) {
        window.take_in(step, &self.sensors);
        window.update_row(step.local_micros, self.rows.width);
    }
}

impl Window {
    fn take_in(&mut self, step: &Step, known_sensors: &[String]) {
        self.last_changes.take_in(step, known_sensors, |_, slot| {
            if self.events.len() == WINDOW_EVENTS {
                self.events.pop_front();
            }
            self.events.push_back(WindowEvent { micros: step.micros, slot });
        });
    }

    fn update_row(&mut self, local_micros: i64, width: usize) {
        let earlier_dominant = self.row.get(DOMINANT_SENSOR).copied().unwrap_or_default();
        self.row.clear();
        self.row.resize(width, 0);
        let Some(latest) = self.events.back() else { return };
        let (summary, per_sensor) = self.row.split_at_mut(SUMMARY_FEATURES);
        let (counts, ages) = per_sensor.split_at_mut(self.last_changes.micros.len());
        for event in &self.events {
            counts[event.slot] += 1;
        }
        for (age, micros) in ages.iter_mut().zip(&self.last_changes.micros) {
            *age = log_byte(seconds(latest.micros - micros));
        }
        summary.copy_from_slice(&summarise(&self.events, counts, local_micros, earlier_dominant));
    }
}

/// The features of a whole window, which is not empty. `counts` has its events by slot.
fn summarise(
    events: &VecDeque<WindowEvent>,
    counts: &[u8],
    local_micros: i64,
    earlier_dominant: u8,
) -> [u8; SUMMARY_FEATURES] {
    let latest = events[events.len() - 1];
    let seconds_since = |index: usize| seconds(latest.micros - events[index].micros);
    let span_seconds = seconds_since(0);
    let gap_seconds = seconds_since(events.len().saturating_sub(2));
    let later_half_seconds = seconds_since(events.len() / 2);
    let micros_of_day = local_micros.rem_euclid(DAY);
    // Reversed, so that the first of equals wins.
    let dominant = (0..counts.len()).rev().max_by_key(|slot| counts[*slot]).unwrap_or_default();
    let shares = counts.iter().filter(|count| **count > 0).map(|count| f32::from(*count) / events.len() as f32);
    let entropy_bits = -shares.clone().map(|share| share * libm::log2f(share)).sum::<f32>();
    let distinct_sensors = shares.count();
    let moves = events.iter().zip(events.iter().skip(1)).filter(|(from, to)| from.slot != to.slot).count();
    [
        (micros_of_day / HOUR) as u8,
        (micros_of_day * 256 / DAY) as u8,
        Date::of(local_micros).weekday(),
        log_byte(span_seconds),
        log_byte(gap_seconds),
        (255.0 * later_half_seconds / span_seconds.max(1e-3)) as u8,
        latest.slot as u8,
        events[0].slot as u8,
        dominant as u8,
        earlier_dominant,
        (STEPS_PER_BIT * entropy_bits) as u8,
        moves as u8,
        distinct_sensors as u8,
    ]
}

fn seconds(micros: i64) -> f32 {
    micros as f32 / SECOND as f32
}
