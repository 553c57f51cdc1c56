//! The recogniser of WSU's reference agent: a forest on rows that each describe one event.
//!
//! It follows their recipe, except that a feature is rounded to one of 256 values, as all our forests' are.

use std::collections::VecDeque;

use super::{
    forest::Forest,
    grow::standard_forest,
    last_changes::LastChanges,
    row_layout::log_byte,
    rows::{Example, Rows},
    sample::busiest_sensors,
};
use crate::home::{DAY, Date, HOUR, Log, SECOND, SensorKind, Step};

/// It learns from this many of the latest labelled rows.
const MAX_ROWS: usize = 100_000;
/// A row is these features, then a one-hot of the sensor, then the time since each sensor changed.
const VARYING_FEATURES: usize = 7;
/// They tell the forest nothing, but count among the features of which a share must drift.
const CONSTANT_FEATURES: usize = 7;
const SHARED_FEATURES: usize = VARYING_FEATURES + CONSTANT_FEATURES;

/// What one stream has shown so far.
#[derive(Clone, Debug, Default)]
pub struct Recent {
    /// The slots of the last three events' sensors, the latest first.
    latest_slots: [u8; 3],
    last_changes: LastChanges,
    /// The features after the latest step.
    pub row: Vec<u8>,
}

/// The forest, and the labelled rows from which it can be grown again.
#[derive(Clone, Debug)]
pub struct EventForest {
    /// A sensor's place here is its slot.
    sensors: Vec<String>,
    forest: Forest,
    /// Each with its class, the oldest first.
    labelled: VecDeque<(Vec<u8>, u8)>,
}

impl EventForest {
    /// Trains on a whole log. Its classes are the log's activity ids.
    pub fn train(log: &Log) -> Self {
        let sensors = busiest_sensors(log, log.all_days());
        let mut model = Self { sensors, forest: Forest::default(), labelled: VecDeque::new() };
        let mut recent = Recent::default();
        for (step, activity) in log.steps(log.all_days()) {
            model.follow(&mut recent, &step);
            if let Some(activity) = activity {
                model.remember(&recent, activity.index());
            }
        }
        model.refit();
        model
    }

    /// The features in a row.
    fn width(&self) -> usize {
        SHARED_FEATURES + 2 * self.sensors.len()
    }

    /// Keeps the latest row for the next [`Self::refit`].
    pub fn remember(&mut self, recent: &Recent, class: usize) {
        if self.labelled.len() == MAX_ROWS {
            self.labelled.pop_front();
        }
        self.labelled.push_back((recent.row.clone(), class as u8));
    }

    /// Grows all the trees again, from the rows that it remembers.
    pub fn refit(&mut self) {
        let mut rows = Rows::new(self.width());
        let mut examples = Vec::new();
        for (features, class) in &self.labelled {
            let (row, bytes) = rows.push();
            bytes.copy_from_slice(features);
            examples.push(Example { row, class: *class, weight: 1.0 });
        }
        self.forest = standard_forest(&rows, &examples);
    }

    /// The likeliest class after the latest step.
    pub fn classify(&self, recent: &Recent) -> usize {
        self.forest.classify(&recent.row)
    }

    /// Moves on by a step.
    pub fn follow(&self, recent: &mut Recent, step: &Step) {
        recent.take_in(step, &self.sensors);
        recent.update_row(step.micros);
    }
}

/// Of sensors that change together, the one of the lowest rank stands for the event.
fn rank(kind: SensorKind) -> u8 {
    match kind {
        SensorKind::Door | SensorKind::Item => 0,
        SensorKind::LightSwitch => 1,
        SensorKind::Motion => 2,
        _ => 3,
    }
}

impl Recent {
    fn take_in(&mut self, step: &Step, known_sensors: &[String]) {
        let mut lead = None;
        self.last_changes.take_in(step, known_sensors, |id, slot| {
            let ranked = (rank(step.sensors[id.index()].kind), slot);
            lead = Some(lead.map_or(ranked, |earlier| ranked.min(earlier)));
        });
        if let Some((_, slot)) = lead {
            self.latest_slots.rotate_right(1);
            self.latest_slots[0] = slot as u8;
        }
    }

    /// Times are in UTC, as in the recipe.
    fn update_row(&mut self, micros: i64) {
        let micros_of_day = micros.rem_euclid(DAY);
        let [this, last, before_last] = self.latest_slots;
        let varying: [u8; VARYING_FEATURES] = [
            (micros_of_day / HOUR) as u8,
            (micros_of_day * 256 / DAY) as u8,
            Date::of(micros).weekday(),
            this,
            this,
            last,
            before_last,
        ];
        self.row.clear();
        self.row.extend(varying);
        self.row.extend([0; CONSTANT_FEATURES]);
        self.row.extend((0..self.last_changes.micros.len()).map(|slot| u8::from(slot == usize::from(this))));
        self.row.extend(self.last_changes.micros.iter().map(|last| log_byte((micros - last) as f32 / SECOND as f32)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_time_the_last_three_sensors_a_one_hot_and_the_ages() {
        let noon_on_a_thursday = 12 * HOUR;
        let last_micros = vec![noon_on_a_thursday - 3 * SECOND, noon_on_a_thursday, noon_on_a_thursday - DAY];
        let mut recent = Recent { latest_slots: [1, 0, 2], ..Recent::default() };
        recent.last_changes.micros = last_micros;
        recent.update_row(noon_on_a_thursday);
        assert_eq!(recent.row[..VARYING_FEATURES], [12, 128, 3, 1, 1, 0, 2]);
        assert_eq!(recent.row[SHARED_FEATURES..], [0, 1, 0, 32, 0, 255]);
    }
}
