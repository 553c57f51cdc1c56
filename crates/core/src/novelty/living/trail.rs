//! A day's firings in order, which show where people were and how they moved.

use serde::{Deserialize, Serialize};

use crate::home::{DAY, SECOND};

pub(super) const DAY_MINUTES: usize = 24 * 60;
/// Over one a second, all day. Only broken sensors reach it, and it bounds the memory.
const MOST_FIRINGS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Firing {
    /// From midnight.
    pub seconds: f32,
    pub slot: usize,
}

impl Firing {
    pub fn minute(self) -> usize {
        (self.seconds as usize / 60).min(DAY_MINUTES - 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::novelty) struct Trail {
    pub(super) firings: Vec<Firing>,
}

/// The sensors that fired within one short stretch of the day.
pub(super) struct Cell {
    pub minute: usize,
    /// In rising order, each once.
    pub slots: Vec<usize>,
}

impl Trail {
    pub fn push(&mut self, local_micros: i64, slot: usize) {
        let seconds = (local_micros.rem_euclid(DAY) as f64 / SECOND as f64) as f32;
        // Time runs back when the clocks do, and in an episode that passes midnight.
        let is_in_order = self.firings.last().is_none_or(|last| last.seconds <= seconds);
        if is_in_order && self.firings.len() < MOST_FIRINGS {
            self.firings.push(Firing { seconds, slot });
        }
    }

    pub fn renumber(&mut self, new_slot: impl Fn(usize) -> usize) {
        for firing in &mut self.firings {
            firing.slot = new_slot(firing.slot);
        }
    }

    /// Whether it is in order, and speaks only of the first `slot_count` slots.
    pub fn is_sound(&self, slot_count: usize) -> bool {
        self.firings.is_sorted_by(|a, b| a.seconds <= b.seconds)
            && self.firings.iter().all(|firing| firing.slot < slot_count)
    }

    /// Without the sensors beyond the first `slot_count`.
    pub(super) fn of_known(&self, slot_count: usize) -> Self {
        Self { firings: self.firings.iter().copied().filter(|firing| firing.slot < slot_count).collect() }
    }

    /// The stretches of this length in which anything fired.
    pub(super) fn cells(&self, seconds: f32) -> impl Iterator<Item = Cell> {
        let index = move |firing: &Firing| (firing.seconds / seconds) as usize;
        self.firings.chunk_by(move |a, b| index(a) == index(b)).map(|firings| {
            let mut slots: Vec<_> = firings.iter().map(|firing| firing.slot).collect();
            slots.sort_unstable();
            slots.dedup();
            Cell { minute: firings[0].minute(), slots }
        })
    }

    /// Each firing that follows one of another sensor, after that one.
    pub(super) fn steps(&self) -> impl Iterator<Item = [Firing; 2]> {
        self.firings.array_windows().copied().filter(|[from, to]| from.slot != to.slot)
    }

    pub(super) fn last_slot(&self) -> Option<usize> {
        self.firings.last().map(|firing| firing.slot)
    }

    /// For each minute of the day, the sensor that fired last. `start` is the one from the day before.
    pub(super) fn whereabouts(&self, start: Option<usize>) -> Vec<Option<usize>> {
        let mut minutes = Vec::with_capacity(DAY_MINUTES);
        let mut here = start;
        for firing in &self.firings {
            minutes.resize(firing.minute(), here);
            here = Some(firing.slot);
        }
        minutes.resize(DAY_MINUTES, here);
        minutes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::MINUTE;

    #[test]
    fn she_stays_where_she_was_last_seen() {
        let mut trail = Trail::default();
        for (seconds, slot) in [(70, 1), (80, 2), (190, 3)] {
            trail.push(seconds * SECOND, slot);
        }
        assert_eq!(trail.whereabouts(Some(0))[..5], [0, 2, 2, 3, 3].map(Some));
    }

    #[test]
    fn an_hour_lived_twice_keeps_the_order() {
        let mut trail = Trail::default();
        for minutes in [170, 125, 175] {
            trail.push(minutes * MINUTE, 0);
        }
        assert!(trail.is_sound(1));
    }
}
