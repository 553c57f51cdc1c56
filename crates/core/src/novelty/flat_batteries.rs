//! A sensor that falls silent alone has probably run flat. That is worth a note, but it is no change in the home.

use std::collections::BTreeMap;

use super::summary::DaySummary;
use crate::home::Date;

/// How many days after it fell silent a sensor is taken for flat. Raising it delays the note.
const FLAT_AFTER_DAYS: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Silence {
    pub slot: usize,
    pub since: Date,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FlatBatteries {
    /// By slot, the sensors that are silent but still expected to fire.
    silent_since: BTreeMap<usize, Date>,
    /// The sensors that are taken for flat, in the order found.
    pub noted: Vec<Silence>,
}

impl FlatBatteries {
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

    /// The silence that has lasted, if there is exactly one.
    pub fn lone_lasting_silence(&self, today: Date) -> Option<Silence> {
        let mut lasting = self.silent_since.iter().filter(|(_, since)| today.0 - since.0 >= FLAT_AFTER_DAYS);
        let (&slot, &since) = lasting.next()?;
        lasting.next().is_none().then_some(Silence { slot, since })
    }
}
