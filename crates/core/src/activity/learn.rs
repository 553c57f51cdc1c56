//! Learning after training, in bounded memory: the network learns at once, and the trees are regrown a few at a time.

use rand::Rng;

use super::{
    fit::{LEARNING_RATE, ROWS_PER_TREE, TREES, random_trees, train_net},
    recogniser::Recogniser,
    sample::MAX_SENSORS,
    tracker::Tracker,
};
use crate::{
    home::{ActivityId, Sensor},
    random::{Random, seeded},
};

/// Arbitrary, but unlike each other and training's.
const LESSON_SEED: u64 = 2;
const RETRAINING_SEED: u64 = 3;
/// The network's rate for one lesson. Set by hand; higher follows new labels sooner, and forgets old ones sooner.
const LESSON_RATE: f32 = LEARNING_RATE / 4.0;
/// The network's steps for each remembered row, once a sensor or an activity has come or gone. Set by hand.
const RETRAINING_STEPS_PER_ROW: usize = 2;

impl Recogniser {
    /// One lesson: the true activity of the step that `tracker` last took in. It, and recent sensors, may be new.
    pub(crate) fn learn(&mut self, tracker: &mut Tracker, activity: &str) {
        self.memory.lessons += 1;
        let random = &mut seeded(LESSON_SEED, self.memory.lessons);
        let known_activities = self.activities.len();
        let known_sensors = self.sensors.len();
        let Some(class) = self.find_or_add_activity(activity) else { return };
        if let Some(sensor) = tracker.unknown_sensor.take()
            && self.can_add_sensor(&sensor)
        {
            self.sensors.push(sensor.name);
        }
        if self.activities.len() > known_activities || self.sensors.len() > known_sensors {
            self.net.grow(self.width(), self.activities.len(), random);
            self.memory.is_outdated = true;
        }
        tracker.update_row(self.width());
        self.net.learn(&tracker.row, class, LESSON_RATE, &mut tracker.inputs, random);
        self.rehearse(tracker, random);
        self.memory.offer(&tracker.row, class, random);
    }

    /// The activity's class. `None` if it is new and there is no room for more.
    fn find_or_add_activity(&mut self, activity: &str) -> Option<usize> {
        if let Some(class) = self.activities.iter().position(|known| known == activity) {
            return Some(class);
        }
        if self.activities.len() == ActivityId::LIMIT {
            return None;
        }
        self.activities.push(activity.into());
        self.memory.add_class();
        Some(self.activities.len() - 1)
    }

    fn can_add_sensor(&self, sensor: &Sensor) -> bool {
        !self.is_rough && self.sensors.len() < MAX_SENSORS && self.slot_of(sensor).is_none()
    }

    /// Shows the network an old row of any activity, so that a long activity does not push the others out.
    fn rehearse(&mut self, tracker: &mut Tracker, random: &mut Random) {
        let class = random.random_range(0..self.activities.len());
        if let Some(row) = self.memory.random_row(class, random) {
            self.net.learn(row, class, LESSON_RATE, &mut tracker.inputs, random);
        }
    }

    /// Has the next [`Self::consolidate`] relearn as if this sensor had never fired, so its silence is no evidence.
    pub(crate) fn distrust(&mut self, sensor: &str) {
        if let Some(slot) = self.slot_named(sensor) {
            self.memory.forget_sensor(slot);
        }
    }

    /// Brings the trees up to date with the lessons, by regrowing the oldest from memory. Call it about once a day.
    pub(crate) fn consolidate(&mut self) {
        let is_outdated = std::mem::take(&mut self.memory.is_outdated);
        let remembered_rows = self.memory.row_count();
        if remembered_rows == 0 {
            return;
        }
        // As large a share of the trees as is new of the memory.
        let count = if is_outdated { TREES } else { (TREES * self.memory.fresh_rows / remembered_rows).min(TREES) };
        if count == 0 {
            return;
        }
        let (rows, examples) = self.memory.to_examples(self.width());
        let first_number = TREES + self.memory.trees_regrown;
        self.forest.remove_oldest(count as usize);
        self.forest.add(random_trees(&rows, &examples, ROWS_PER_TREE, first_number..first_number + count));
        if is_outdated {
            let random = &mut seeded(RETRAINING_SEED, first_number.into());
            train_net(&mut self.net, &rows, &examples, examples.len() * RETRAINING_STEPS_PER_ROW, random);
        }
        self.memory.trees_regrown += count;
        self.memory.fresh_rows = 0;
    }
}
