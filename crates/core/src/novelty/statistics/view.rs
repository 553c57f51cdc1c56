//! What a statistic may look at: a day, the days just before it, and what is normal.

use std::{collections::VecDeque, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{
    home::{Sensor, SensorKind},
    novelty::{living::Trail, normal::Normal, summary::DaySummary},
};

/// How many of the days before are kept for comparison.
const EARLIER_DAYS: usize = 7;
/// In nats. A less surprising silence, one that comes on over a day in seven or so, is ordinary.
pub(in crate::novelty) const LEAST_SURPRISE: f32 = 2.0;

/// Up to a week of the latest days.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::novelty) struct EarlierDays(VecDeque<DaySummary>);

impl EarlierDays {
    pub fn push(&mut self, day: DaySummary) {
        // No statistic reads a trail, which is most of a day's size.
        self.0.push_front(DaySummary { trail: Trail::default(), ..day });
        self.0.truncate(EARLIER_DAYS);
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &DaySummary> {
        self.0.iter()
    }
}

pub(in crate::novelty) struct View<'a> {
    pub day: &'a DaySummary,
    pub normal: &'a Normal,
    /// By slot.
    pub sensors: &'a [Sensor],
    pub earlier: &'a EarlierDays,
    /// The active hours that make a day full.
    pub fewest_hours: u32,
}

impl View<'_> {
    pub fn slots(&self) -> Range<usize> {
        0..self.sensors.len()
    }

    /// All but the lights, which follow the season more than the resident.
    pub fn steady_slots(&self) -> impl Iterator<Item = usize> {
        self.slots().filter(|slot| self.sensors[*slot].kind != SensorKind::LightSwitch)
    }

    /// The sensors that are silent today, and hardly ever were before.
    pub fn silent_slots(&self) -> impl Iterator<Item = usize> {
        self.steady_slots()
            .filter(|slot| self.minutes(*slot) == 0.0 && self.normal.habit(*slot).silence_surprise > LEAST_SURPRISE)
    }

    /// The minutes in which a sensor fired today.
    pub fn minutes(&self, slot: usize) -> f32 {
        self.day.sensor(slot).minutes as f32
    }

    /// A sensor's firings on a normal day: 0 for one that is new.
    pub fn usual_firings(&self, slot: usize) -> f32 {
        self.normal.habit(slot).firings_per_day
    }
}
