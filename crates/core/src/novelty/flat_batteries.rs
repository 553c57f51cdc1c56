//! A sensor that falls silent alone has probably run flat. That is worth a note, but it is no change in the home.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::summary::DaySummary;
use crate::home::Date;

/// How many days after it fell silent a sensor is taken for flat. Raising it delays the note.
const FLAT_AFTER_DAYS: i32 = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Silence {
    pub slot: usize,
    pub since: Date,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct FlatBatteries {
    /// By slot, the sensors that are silent but still expected to fire.
    silent_since: BTreeMap<usize, Date>,
    /// The sensors that are taken for flat, in the order found.
    pub noted: Vec<Silence>,
}

impl FlatBatteries {
    /// Whether it speaks only of the first `slot_count` slots.
    pub fn is_sound(&self, slot_count: usize) -> bool {
        self.silent_since.keys().chain(self.noted.iter().map(|flat| &flat.slot)).all(|slot| *slot < slot_count)
    }

    pub fn forget_those_that_fired(&mut self, day: &DaySummary) {
        self.noted.retain(|flat| day.sensor(flat.slot).firings == 0);
    }

    /// Takes in the slots of the sensors that were unexpectedly silent on a full day.
    pub fn follow(&mut self, silent: &[usize], today: Date) {
        self.silent_since.retain(|slot, _| silent.contains(slot));
        for slot in silent {
            self.silent_since.entry(*slot).or_insert(today);
        }
    }

    /// The silences that have lasted, whether or not they were taken for flat batteries.
    pub fn all_lasting(&self, today: Date) -> Vec<Silence> {
        self.lasting(today).chain(self.noted.iter().copied()).collect()
    }

    fn lasting(&self, today: Date) -> impl Iterator<Item = Silence> {
        let silences = self.silent_since.iter().map(|(&slot, &since)| Silence { slot, since });
        silences.filter(move |silence| today.0.saturating_sub(silence.since.0) >= FLAT_AFTER_DAYS)
    }

    /// The silence that has lasted, if there is exactly one.
    pub fn lone_lasting_silence(&self, today: Date) -> Option<Silence> {
        let mut lasting = self.lasting(today);
        lasting.next().filter(|_| lasting.next().is_none())
    }
}
