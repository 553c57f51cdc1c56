//! Learning after training, in bounded memory: the network learns at once, and the trees are regrown a few at a time.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{
    Recogniser, Tracker,
    features::{GLOBAL_FEATURES, RANK, SENSOR_FEATURES},
    rows::{Example, Rows, keep_factor, thin},
    sample::MAX_SENSORS,
    train::{LEARNING_RATE, TREES},
};
use crate::{
    home::ActivityId,
    random::{Random, seeded},
};

const MEMORY_BYTES: usize = 3_000_000;
const MAX_ROWS_PER_ACTIVITY: usize = 600;
/// Neighbouring events say much the same, so a full memory takes in few of them.
const CHANCE_TO_REMEMBER: f32 = 0.12;

/// Rows of features to rehearse, by activity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    rows: Vec<Vec<Vec<u8>>>,
    /// Rows taken in since trees were last grown.
    fresh_rows: u32,
    /// A sensor or an activity came or went, so no tree is right any more.
    is_outdated: bool,
    lessons: u64,
    trees_regrown: u32,
}

impl Memory {
    pub fn of(rows: &Rows, examples: &[Example], classes: usize, random: &mut Random) -> Self {
        let capacity = capacity(rows.width, classes);
        let of_class = |class: usize| {
            let own: Vec<_> = examples.iter().copied().filter(|example| usize::from(example.class) == class).collect();
            let factor = keep_factor(own.iter().map(|example| (example.weight, 1.0)), capacity);
            thin(&own, factor, random).iter().take(capacity).map(|example| rows.get(example.row).to_vec()).collect()
        };
        Self { rows: (0..classes).map(of_class).collect(), ..Self::default() }
    }

    pub fn is_sound(&self, width: usize, classes: usize) -> bool {
        self.rows.len() == classes && self.rows.iter().flatten().all(|row| row.len() <= width)
    }
}

fn capacity(width: usize, classes: usize) -> usize {
    (MEMORY_BYTES / width / classes).clamp(1, MAX_ROWS_PER_ACTIVITY)
}

impl Recogniser {
    /// Learns the true activity of the step that `tracker` last took in. The activity and recent sensors may be new.
    pub(crate) fn learn(&mut self, tracker: &mut Tracker, activity: &str) {
        self.memory.lessons += 1;
        let random = &mut seeded(2, self.memory.lessons);
        let shape = (self.sensors.len(), self.activities.len());
        let class = self.activities.iter().position(|known| known == activity).unwrap_or(self.activities.len());
        if class == ActivityId::LIMIT {
            return;
        } else if class == self.activities.len() {
            self.activities.push(activity.into());
            self.memory.rows.push(Vec::new());
        }
        let stranger = tracker
            .stranger
            .take()
            .filter(|sensor| !self.by_role && self.sensors.len() < MAX_SENSORS && self.slot_of(sensor).is_none());
        self.sensors.extend(stranger.map(|sensor| sensor.name));
        if shape != (self.sensors.len(), self.activities.len()) {
            self.net.grow(self.width(), self.activities.len(), random);
            self.memory.is_outdated = true;
        }
        tracker.row.resize(self.width(), 0);
        tracker.features.write(tracker.local_micros, &mut tracker.row);

        // An old row beside each new one keeps a long activity from pushing the others out.
        self.net.learn(&tracker.row, class, LEARNING_RATE / 4.0, &mut tracker.inputs, random);
        let rehearsed = random.random_range(0..self.activities.len());
        if let Some(row) = self.memory.rows[rehearsed].choose(random) {
            self.net.learn(row, rehearsed, LEARNING_RATE / 4.0, &mut tracker.inputs, random);
        }

        let capacity = capacity(self.width(), self.activities.len());
        let rows = &mut self.memory.rows[class];
        if rows.len() < capacity || random.random::<f32>() < CHANCE_TO_REMEMBER {
            while rows.len() >= capacity {
                rows.swap_remove(random.random_range(0..rows.len()));
            }
            rows.push(tracker.row.clone());
            self.memory.fresh_rows += 1;
        }
    }

    /// Relearns as if this sensor had never fired, so that its silence stops counting as evidence.
    pub(crate) fn distrust(&mut self, sensor: &str) {
        let Some(slot) = self.sensors.iter().position(|known| known.eq_ignore_ascii_case(sensor)) else { return };
        let block = GLOBAL_FEATURES + slot * SENSOR_FEATURES;
        for rows in &mut self.memory.rows {
            rows.retain(|row| row.get(block + RANK) != Some(&255));
            rows.iter_mut()
                .filter_map(|row| row.get_mut(block..block + SENSOR_FEATURES))
                .for_each(|block| block.fill(0));
        }
        self.memory.is_outdated = true;
    }

    /// Replaces the oldest trees, as many as what was learned since the last call deserves. Call it about once a day.
    pub(crate) fn consolidate(&mut self) {
        let remembered = self.memory.rows.iter().map(Vec::len).sum::<usize>() as u32;
        let is_outdated = std::mem::take(&mut self.memory.is_outdated);
        let count = if is_outdated { TREES } else { (TREES * self.memory.fresh_rows / remembered.max(1)).min(TREES) };
        if count == 0 || remembered == 0 {
            return;
        }
        let (mut rows, mut examples) = (Rows::new(self.width()), Vec::new());
        for (class, remembered) in self.memory.rows.iter().enumerate() {
            for old in remembered {
                let (row, bytes) = rows.push();
                bytes[..old.len()].copy_from_slice(old);
                examples.push(Example { row, class: class as u8, weight: 1.0 });
            }
        }
        let first = TREES + self.memory.trees_regrown;
        self.forest.remove_oldest(count as usize);
        self.add_trees(&rows, &examples, first..first + count);
        if is_outdated {
            self.descend(&rows, &examples, examples.len() * 2, &mut seeded(3, first.into()));
        }
        (self.memory.trees_regrown, self.memory.fresh_rows) = (self.memory.trees_regrown + count, 0);
    }
}
