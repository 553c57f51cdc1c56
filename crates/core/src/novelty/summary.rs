//! One day boiled down to what the statistics need. It uses no labels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::living::Trail;
use crate::home::{DAY, Date, MINUTE};

/// The time of day is counted in bins of this length.
pub(super) const BIN_MINUTES: i64 = 10;
pub(super) const BINS: usize = (DAY / (BIN_MINUTES * MINUTE)) as usize;

/// The slots of two sensors, the lower first. A slot is a sensor's place in the profile's table of sensors.
pub(super) type Pair = (u16, u16);
pub(super) type PairCounts = BTreeMap<Pair, u32>;

pub(super) fn pair_of(a: usize, b: usize) -> Pair {
    (a.min(b) as u16, a.max(b) as u16)
}

/// A set of the day's bins, as bits.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct BinSet([u64; 3]);

impl BinSet {
    pub fn insert(&mut self, bin: usize) {
        self.0[bin / 64] |= 1 << (bin % 64);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..BINS).filter(|bin| self.0[bin / 64] >> (bin % 64) & 1 == 1)
    }

    pub fn count_in_both(self, other: Self) -> u32 {
        self.0.into_iter().zip(other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    pub fn count_in_either(self, other: Self) -> u32 {
        self.0.into_iter().zip(other.0).map(|(a, b)| (a | b).count_ones()).sum()
    }
}

/// What one sensor did in a day.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SensorDay {
    pub firings: u32,
    /// Minutes in which it fired. Chatter inflates firings, but not these.
    pub minutes: u32,
    /// The bins in which it fired.
    pub bins: BinSet,
    /// For a door, how often the home fell silent just after it was used.
    pub departures: u32,
    /// How often it went on and then off again.
    pub pulses: u32,
    /// The summed logs of how long those pulses lasted.
    pub pulse_log_seconds: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct DaySummary {
    pub date: Date,
    /// By slot. It ends at the last sensor that reported, so read it through [`DaySummary::sensor`].
    pub sensors: Vec<SensorDay>,
    pub readings: u32,
    /// Readings that repeat the state that the sensor was already in.
    pub repeats: u32,
    /// Minutes in which any sensor fired.
    pub active_minutes: u32,
    /// The hours with any firing, as bits.
    pub hours: u32,
    /// The summed length of the long silences in the daytime.
    pub daytime_quiet_minutes: f32,
    /// How often two sensors fired one straight after the other.
    pub moves: PairCounts,
    /// How often two sensors fired at the same moment.
    pub twins: PairCounts,
    /// Whether a thermometer or the like reported.
    pub has_measurements: bool,
    /// The firings of all but the lights, which follow the season more than the resident.
    pub trail: Trail,
}

impl DaySummary {
    pub fn active_hours(&self) -> u32 {
        self.hours.count_ones()
    }

    /// A day that is not full was only partly recorded, or spent away.
    pub fn is_full(&self, fewest_hours: u32) -> bool {
        self.active_hours() >= fewest_hours
    }

    /// Whether it speaks only of the first `slot_count` slots.
    pub fn is_sound(&self, slot_count: usize) -> bool {
        let mut pairs = self.moves.keys().chain(self.twins.keys());
        self.sensors.len() <= slot_count
            && self.trail.is_sound(slot_count)
            && pairs.all(|(a, b)| usize::from(*a.max(b)) < slot_count)
    }

    /// Credits each of two slots with what the other did.
    pub fn swap_slots(&mut self, a: usize, b: usize) {
        let swapped = |slot: usize| {
            if slot == a {
                b
            } else if slot == b {
                a
            } else {
                slot
            }
        };
        self.sensors.resize(self.sensors.len().max(a.max(b) + 1), SensorDay::default());
        self.sensors.swap(a, b);
        for counts in [&mut self.moves, &mut self.twins] {
            let renumbered =
                |(pair, times): (&Pair, &u32)| (pair_of(swapped(pair.0.into()), swapped(pair.1.into())), *times);
            *counts = counts.iter().map(renumbered).collect();
        }
        self.trail.renumber(swapped);
    }

    pub fn sensor(&self, slot: usize) -> &SensorDay {
        static IDLE: SensorDay = SensorDay {
            firings: 0,
            minutes: 0,
            bins: BinSet([0; 3]),
            departures: 0,
            pulses: 0,
            pulse_log_seconds: 0.0,
        };
        self.sensors.get(slot).unwrap_or(&IDLE)
    }
}
