//! Imperfect sensors: they miss movements, hold on for a moment, and sometimes fire at nothing.

use rand::Rng;

use super::plan::{Plan, Spot, Trigger};
use crate::random::{Random, around};

const MOTION_RANGE_METRES: f32 = 1.1;
const MISFIRES_PER_DAY: f64 = 9.0;

pub(super) struct Sensing<'a> {
    plan: &'a Plan,
    /// When each motion sensor that is on will go off.
    off_at: Vec<Option<f64>>,
    /// Seconds after midnight, sensor and value.
    readings: Vec<(f64, usize, f32)>,
}

impl<'a> Sensing<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, off_at: vec![None; plan.triggers.len()], readings: Vec::new() }
    }

    pub fn movement(&mut self, seconds: f64, spot: Spot, random: &mut Random) {
        for (sensor, trigger) in self.plan.triggers.iter().enumerate() {
            let chance = match trigger {
                Trigger::Near(own) if own.room == spot.room && own.at.distance(spot.at) < MOTION_RANGE_METRES => 0.8,
                Trigger::InRoom(room) if *room == spot.room => 0.3,
                _ => continue,
            };
            if random.random_bool(chance) {
                self.excite(sensor, seconds + random.random_range(0.0..0.4), random);
            }
        }
    }

    fn excite(&mut self, sensor: usize, seconds: f64, random: &mut Random) {
        let hold = 1.2 + around(random, 1.2, 0.7);
        let before = self.off_at[sensor];
        if before.is_none_or(|off| off < seconds) {
            self.readings.extend(before.map(|off| (off, sensor, 0.0)));
            self.readings.push((seconds, sensor, 1.0));
        }
        self.off_at[sensor] = Some(before.unwrap_or_default().max(seconds + hold));
    }

    /// Sets the door or light that has this trigger, if one is fitted.
    pub fn set(&mut self, trigger: Trigger, seconds: f64, value: f32) {
        let sensor = self.plan.triggers.iter().position(|own| *own == trigger);
        self.readings.extend(sensor.map(|sensor| (seconds, sensor, value)));
    }

    /// The day's readings in time order.
    pub fn finish(mut self, random: &mut Random) -> Vec<(f64, usize, f32)> {
        self.readings.extend(self.off_at.iter().enumerate().filter_map(|(sensor, off)| Some(((*off)?, sensor, 0.0))));
        for _ in 0..around(random, MISFIRES_PER_DAY, 0.5) as usize {
            let (sensor, seconds) = (random.random_range(0..self.off_at.len()), random.random_range(0.0..86_000.0));
            if matches!(self.plan.triggers[sensor], Trigger::Near(_) | Trigger::InRoom(_)) {
                self.readings.extend([(seconds, sensor, 1.0), (seconds + random.random_range(1.2..4.0), sensor, 0.0)]);
            }
        }
        self.readings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut values = vec![0.0; self.off_at.len()];
        self.readings.retain(|(seconds, sensor, value)| {
            *seconds < 86_400.0 && std::mem::replace(&mut values[*sensor], *value) != *value
        });
        self.readings
    }
}
