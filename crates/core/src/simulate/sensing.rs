//! Imperfect sensors: they miss movements, hold on for a moment, and sometimes fire at nothing.

use std::ops::Range;

use rand::Rng;

use super::plan::{Plan, Spot, Trigger};
use crate::random::{Random, around};

pub(super) const ON: f32 = 1.0;
pub(super) const OFF: f32 = 0.0;

const MOTION_RANGE_METRES: f32 = 1.1;
/// The chance that one movement is noticed by a motion sensor in range, and by the room's area sensor.
const NOTICED_NEARBY: f64 = 0.8;
const NOTICED_IN_ROOM: f64 = 0.3;
const REACTION_SECONDS: Range<f64> = 0.0..0.4;
/// After a movement a sensor stays on for this long, and then for a log-normal time with this median and spread.
const LEAST_HOLD_SECONDS: f64 = 1.2;
const EXTRA_HOLD_SECONDS: f64 = 1.2;
const EXTRA_HOLD_SPREAD: f64 = 0.7;
/// The log-normal count of a day's draws for a misfire. One that falls on a door or a light comes to nothing.
const MISFIRES_PER_DAY: f64 = 9.0;
const MISFIRES_SPREAD: f64 = 0.5;
const MISFIRE_SECONDS: Range<f64> = 1.2..4.0;
/// A misfire starts early enough to end before midnight.
const LATEST_MISFIRE_SECONDS: f64 = 86_000.0;
const DAY_SECONDS: f64 = 86_400.0;

pub(super) struct TimedReading {
    /// After midnight.
    pub seconds: f64,
    pub sensor: usize,
    pub value: f32,
}

/// Collects one day's readings.
pub(super) struct Sensing<'a> {
    plan: &'a Plan,
    /// For each motion sensor that has fired, when it goes off. That reading is not yet among the others.
    off_at: Vec<Option<f64>>,
    readings: Vec<TimedReading>,
}

impl<'a> Sensing<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, off_at: vec![None; plan.triggers.len()], readings: Vec::new() }
    }

    /// Someone moved at a spot, which each motion sensor that covers it may notice.
    pub fn movement(&mut self, seconds: f64, spot: Spot, random: &mut Random) {
        for (sensor, trigger) in self.plan.triggers.iter().enumerate() {
            let chance = match trigger {
                Trigger::Near(own) if own.is_within(MOTION_RANGE_METRES, spot) => NOTICED_NEARBY,
                Trigger::InRoom(room) if *room == spot.room => NOTICED_IN_ROOM,
                _ => continue,
            };
            if random.random_bool(chance) {
                self.excite(sensor, seconds + random.random_range(REACTION_SECONDS), random);
            }
        }
    }

    /// Sets the door or light that has this trigger, if one is fitted.
    pub fn set(&mut self, trigger: Trigger, seconds: f64, value: f32) {
        if let Some(sensor) = self.plan.triggers.iter().position(|own| *own == trigger) {
            self.record(seconds, sensor, value);
        }
    }

    /// The day's readings in time order, without those that change nothing or come after midnight.
    pub fn finish(mut self, random: &mut Random) -> Vec<TimedReading> {
        for sensor in 0..self.off_at.len() {
            self.record_going_off(sensor);
        }
        self.add_misfires(random);
        self.readings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let mut values = vec![OFF; self.off_at.len()];
        self.readings.retain(|reading| {
            let is_change = values[reading.sensor] != reading.value;
            values[reading.sensor] = reading.value;
            is_change && reading.seconds < DAY_SECONDS
        });
        self.readings
    }

    /// Turns a motion sensor on, or keeps it on for longer.
    fn excite(&mut self, sensor: usize, seconds: f64, random: &mut Random) {
        let hold_seconds = LEAST_HOLD_SECONDS + around(random, EXTRA_HOLD_SECONDS, EXTRA_HOLD_SPREAD);
        let off_at = self.off_at[sensor];
        let is_off = off_at.is_none_or(|off_at| off_at < seconds);
        if is_off {
            self.record_going_off(sensor);
            self.record(seconds, sensor, ON);
        }
        self.off_at[sensor] = Some(off_at.unwrap_or_default().max(seconds + hold_seconds));
    }

    fn add_misfires(&mut self, random: &mut Random) {
        for _ in 0..around(random, MISFIRES_PER_DAY, MISFIRES_SPREAD) as usize {
            let sensor = random.random_range(0..self.plan.triggers.len());
            let seconds = random.random_range(0.0..LATEST_MISFIRE_SECONDS);
            if matches!(self.plan.triggers[sensor], Trigger::Near(_) | Trigger::InRoom(_)) {
                self.record(seconds, sensor, ON);
                self.record(seconds + random.random_range(MISFIRE_SECONDS), sensor, OFF);
            }
        }
    }

    fn record_going_off(&mut self, sensor: usize) {
        if let Some(seconds) = self.off_at[sensor] {
            self.record(seconds, sensor, OFF);
        }
    }

    fn record(&mut self, seconds: f64, sensor: usize, value: f32) {
        self.readings.push(TimedReading { seconds, sensor, value });
    }
}
