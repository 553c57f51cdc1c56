//! The CUSUM behind each statistic.

use super::{
    profile::Spread,
    statistics::{Measure, STATISTICS, Sign, Statistic},
};
use crate::home::Date;

/// In spreads. No single day can raise the alarm, and two very odd ones can. Chosen so that under 5% of simulated
/// 60-day runs give a false alarm across all the statistics.
const EVIDENCE_FOR_ALARM: f32 = 7.0;
const MOST_FROM_ONE_DAY: f32 = 3.6;
const SLACK: f32 = 0.2;
/// Where people spend their time wanders over the months, in homes where nothing has changed.
const SLACK_FOR_HABITS: f32 = 0.5;

/// The evidence that one statistic has moved one way.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub statistic: usize,
    pub rises: bool,
    pub sum: f32,
    pub since: Date,
    /// Fading means, in spreads and in the statistic's own unit.
    pub recent_z: f32,
    pub recent_value: f32,
    /// Those involved on every day since the evidence began to grow.
    pub sensors: Vec<usize>,
}

impl Track {
    pub fn statistic(&self) -> &'static Statistic {
        &STATISTICS[self.statistic]
    }

    pub fn sign(&self) -> Sign {
        if self.rises { self.statistic().rise } else { self.statistic().fall }
    }

    pub fn update(&mut self, measure: &Measure, spread: Spread, date: Date) {
        let distance = measure.value - spread.centre;
        let z = if self.rises { distance / spread.above } else { -distance / spread.below };
        let is_fresh = self.sum == 0.0;
        let slack = spread.drift + if self.statistic().follows_habits() { SLACK_FOR_HABITS } else { SLACK };
        self.sum = (self.sum + (z - slack).min(MOST_FROM_ONE_DAY) / EVIDENCE_FOR_ALARM).clamp(0.0, 1.6);
        self.recent_z += 0.45 * (z.clamp(-2.0, 7.0) - self.recent_z);
        self.recent_value += if is_fresh { 1.0 } else { 0.45 } * (measure.value - self.recent_value);
        self.sensors.retain(|slot| measure.sensors.contains(slot) && !is_fresh);
        if self.sensors.is_empty() {
            self.sensors.clone_from(&measure.sensors);
        }
        if is_fresh {
            self.since = date;
        }
    }
}
