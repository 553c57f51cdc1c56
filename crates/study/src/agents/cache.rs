//! Saves training twice on the same days.

use std::{
    collections::VecDeque,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hearth_core::home::Log;

/// Models kept. Set by hand; more would save some training and cost memory, and change no result.
const CAPACITY: usize = 8;

struct Entry<T> {
    training_hash: u64,
    model: T,
}

/// The models used most lately, the latest first.
pub(super) struct ModelCache<T>(Mutex<VecDeque<Entry<T>>>);

impl<T> Default for ModelCache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> ModelCache<T> {
    /// The lock is not held during `train`, so other threads go on, and two may train the same model.
    pub fn get_or_train(&self, training: &Log, train: impl FnOnce() -> T) -> T {
        let training_hash = hash(training);
        let model = self.find(training_hash).unwrap_or_else(train);
        let mut entries = self.entries();
        entries.retain(|entry| entry.training_hash != training_hash);
        entries.push_front(Entry { training_hash, model: model.clone() });
        entries.truncate(CAPACITY);
        model
    }

    fn find(&self, training_hash: u64) -> Option<T> {
        self.entries().iter().find(|entry| entry.training_hash == training_hash).map(|entry| entry.model.clone())
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Entry<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn hash(training: &Log) -> u64 {
    let mut hasher = DefaultHasher::new();
    for sensor in &training.sensors {
        sensor.name.hash(&mut hasher);
    }
    for event in &training.events {
        (event.micros, event.reading.sensor, event.activity).hash(&mut hasher);
    }
    hasher.finish()
}
