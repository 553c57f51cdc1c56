//! Sums up the recent past as a row of bytes. Taking in a reading costs the same however long the log is.
//!
//! Most features are counts of events that fade. So that a reading need not touch every sensor's counts, old events
//! are not made lighter: each new one is made heavier, and a count is read against that weight or against a total.

use serde::{Deserialize, Serialize};

use super::row_layout::{
    CLOCK_FEATURES, GLOBAL_FEATURES, HOME_FEATURES, RANK_IN_BLOCK, RANKS, SENSOR_FEATURES, log_byte, write_clock,
};
use crate::home::{Change, Reading, SECOND};

/// Each count is kept at this many time scales.
const SCALES: usize = 4;
/// The time in which a count fades to 1/e, at each scale. Set by hand, about a factor of ten apart.
const FADE_SECONDS: [f32; SCALES] = [20.0, 180.0, 1_800.0, 14_400.0];
/// The scale that an explanation calls "recent".
const MINUTES_SCALE: usize = 1;
/// In place of the slowest scale, a sensor has a count that fades by event, like a window over the latest events.
const WINDOW_SCALE: usize = 3;
/// How much heavier each event is than the last in that window. Set by hand: it fades to 1/e in 17 events.
const WINDOW_GROWTH: f32 = 1.06;
/// Gaps between events that make a short, a middling and a long quiet spell. Set by hand.
const QUIET_SECONDS: [f32; 3] = [60.0, 300.0, 1_800.0];
/// The gap before a stream's first event: a day, which is longer than every quiet spell.
const FIRST_GAP_SECONDS: f32 = 86_400.0;
/// The [`log_byte`] of about a quarter of an hour. Telling older firings apart lets the trees memorise single days.
const OLDEST_AGE: u8 = 160;
/// What each sensor that is on adds to a byte, so that eight fill it.
const STEP_PER_SENSOR_ON: usize = 32;

/// Past this weight, the weight and its counts are scaled back to 1, long before they could overflow.
const RESCALE_ABOVE: f32 = 1e8;
/// A gap multiplies a weight by at most e to this power, which also keeps it finite.
const MAX_FADE_EXPONENT: f32 = 30.0;
/// A count that stands for nothing, and the least that is divided by.
const NEGLIGIBLE: f32 = 1e-9;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct SensorState {
    counts: [f32; SCALES],
    changed_at_seconds: f64,
    is_on: bool,
}

impl Default for SensorState {
    fn default() -> Self {
        Self { counts: [0.0; SCALES], changed_at_seconds: f64::NEG_INFINITY, is_on: false }
    }
}

/// One sensor's features, in the units that an explanation uses.
pub(super) struct SensorSummary {
    pub is_on: bool,
    pub seconds_since_change: f64,
    /// Of the last few minutes' events.
    pub recent_share: f32,
}

/// The recent past of one stream. A *run* is a series of events from one sensor, and a *move* starts a new one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Features {
    /// By slot.
    sensors: Vec<SensorState>,
    /// What an event adds to a count now, at each scale.
    weights: [f32; SCALES],
    /// The count of all events.
    totals: [f32; SCALES],
    /// The count of moves.
    moves: [f32; SCALES],
    window_weight: f32,
    window_total: f32,
    /// The slots of distinct sensors, the latest first.
    ranking: Vec<usize>,
    quiet_ended_seconds: [f64; QUIET_SECONDS.len()],
    /// The time of the latest event.
    now_seconds: Option<f64>,
    gap_seconds: f32,
    went_on: bool,
    run_start_seconds: f64,
    run_events: f32,
    previous_run_seconds: f32,
}

impl Default for Features {
    fn default() -> Self {
        Self {
            sensors: Vec::new(),
            weights: [1.0; SCALES],
            totals: [0.0; SCALES],
            moves: [0.0; SCALES],
            window_weight: 1.0,
            window_total: 0.0,
            ranking: Vec::with_capacity(RANKS.len() + 1),
            quiet_ended_seconds: [0.0; QUIET_SECONDS.len()],
            now_seconds: None,
            gap_seconds: 0.0,
            went_on: false,
            run_start_seconds: 0.0,
            run_events: 0.0,
            previous_run_seconds: 0.0,
        }
    }
}

impl Features {
    /// Whether it names no slot beyond these, as one from a damaged file may.
    pub fn fits(&self, slot_count: usize) -> bool {
        self.sensors.len() <= slot_count && self.ranking.iter().all(|slot| *slot < slot_count)
    }

    pub fn take_in(&mut self, micros: i64, slot: usize, reading: Reading) {
        if slot >= self.sensors.len() {
            self.sensors.resize(slot + 1, SensorState::default());
        }
        self.sensors[slot].is_on = reading.value > 0.0;
        if reading.change != Change::Value {
            return;
        }
        let now_seconds = micros as f64 / SECOND as f64;
        self.went_on = reading.value > 0.0;
        self.sensors[slot].changed_at_seconds = now_seconds;
        self.advance_to(now_seconds);
        self.fade_by_time();
        self.fade_by_event();
        let is_move = self.ranking.first() != Some(&slot);
        if is_move {
            self.start_run(slot, now_seconds);
        }
        self.count_event(slot, is_move);
    }

    fn advance_to(&mut self, now_seconds: f64) {
        self.gap_seconds = match self.now_seconds {
            Some(before) => (now_seconds - before).max(0.0) as f32,
            None => FIRST_GAP_SECONDS,
        };
        self.now_seconds = Some(now_seconds);
        for (ended_seconds, least_gap) in self.quiet_ended_seconds.iter_mut().zip(QUIET_SECONDS) {
            if self.gap_seconds >= least_gap {
                *ended_seconds = now_seconds;
            }
        }
    }

    fn fade_by_time(&mut self) {
        for (scale, fade_seconds) in FADE_SECONDS.into_iter().enumerate() {
            self.weights[scale] *= libm::expf((self.gap_seconds / fade_seconds).min(MAX_FADE_EXPONENT));
            if self.weights[scale] > RESCALE_ABOVE {
                let weight = std::mem::replace(&mut self.weights[scale], 1.0);
                rescale(&mut self.totals[scale], weight);
                rescale(&mut self.moves[scale], weight);
                if scale != WINDOW_SCALE {
                    self.rescale_sensors(scale, weight);
                }
            }
        }
    }

    fn fade_by_event(&mut self) {
        self.window_weight *= WINDOW_GROWTH;
        if self.window_weight > RESCALE_ABOVE {
            let weight = std::mem::replace(&mut self.window_weight, 1.0);
            rescale(&mut self.window_total, weight);
            self.rescale_sensors(WINDOW_SCALE, weight);
        }
    }

    fn rescale_sensors(&mut self, scale: usize, weight: f32) {
        for sensor in &mut self.sensors {
            rescale(&mut sensor.counts[scale], weight);
        }
    }

    fn start_run(&mut self, slot: usize, now_seconds: f64) {
        self.ranking.retain(|other| *other != slot);
        self.ranking.insert(0, slot);
        self.ranking.truncate(RANKS.len());
        self.previous_run_seconds = (now_seconds - self.run_start_seconds) as f32;
        self.run_start_seconds = now_seconds;
        self.run_events = 0.0;
    }

    fn count_event(&mut self, slot: usize, is_move: bool) {
        let sensor = &mut self.sensors[slot];
        for scale in 0..SCALES {
            sensor.counts[scale] += if scale == WINDOW_SCALE { self.window_weight } else { self.weights[scale] };
            self.totals[scale] += self.weights[scale];
            self.moves[scale] += if is_move { self.weights[scale] } else { 0.0 };
        }
        self.window_total += self.window_weight;
        self.run_events += 1.0;
    }

    /// Overwrites a whole row.
    pub fn write(&self, local_micros: i64, row: &mut [u8]) {
        let (global, blocks) = row.split_at_mut(GLOBAL_FEATURES);
        write_clock(local_micros, global);
        global[CLOCK_FEATURES..].copy_from_slice(&self.home_features());
        self.write_sensors(blocks.as_chunks_mut().0);
    }

    fn home_features(&self) -> [u8; HOME_FEATURES] {
        let pace = |scale: usize| log_byte(self.totals[scale] / self.weights[scale]).saturating_mul(2);
        let move_share = |scale: usize| (255.0 * self.moves[scale] / self.totals[scale]) as u8;
        let sensors_on = self.sensors.iter().filter(|sensor| sensor.is_on).count();
        [
            log_byte(self.gap_seconds),
            if self.went_on { 255 } else { 0 },
            self.age(self.run_start_seconds),
            log_byte(self.run_events).saturating_mul(2),
            log_byte(self.previous_run_seconds),
            self.age(self.quiet_ended_seconds[0]),
            self.age(self.quiet_ended_seconds[1]),
            self.age(self.quiet_ended_seconds[2]),
            pace(0),
            pace(1),
            pace(2),
            pace(3),
            move_share(0),
            move_share(1),
            move_share(2),
            (sensors_on * STEP_PER_SENSOR_ON).min(255) as u8,
        ]
    }

    fn write_sensors(&self, blocks: &mut [[u8; SENSOR_FEATURES]]) {
        let mut totals = self.totals;
        totals[WINDOW_SCALE] = self.window_total;
        let per_count = totals.map(|total| 255.0 * 255.0 / total.max(NEGLIGIBLE));
        for (block, sensor) in blocks.iter_mut().zip(&self.sensors) {
            // The four scales are worked out side by side, in one vector.
            let shares: [u8; SCALES] = std::array::from_fn(|scale| root_byte(sensor.counts[scale] * per_count[scale]));
            let age = self.age(sensor.changed_at_seconds);
            let recency = OLDEST_AGE.saturating_sub(age);
            let state = if sensor.is_on { 255 } else { 0 };
            let time_on = if sensor.is_on { age.saturating_mul(2) } else { 0 };
            let unranked = 0;
            *block = [shares[0], shares[1], shares[2], shares[3], recency, state, unranked, time_on];
        }
        for never_seen in blocks.iter_mut().skip(self.sensors.len()) {
            never_seen.fill(0);
        }
        for (slot, rank) in self.ranking.iter().zip(RANKS) {
            blocks[*slot][RANK_IN_BLOCK] = rank;
        }
    }

    /// The time from then to the latest event, as a byte.
    fn age(&self, then_seconds: f64) -> u8 {
        log_byte((self.now_seconds.unwrap_or_default() - then_seconds) as f32)
    }

    pub fn summary_of(&self, slot: usize) -> SensorSummary {
        let sensor = self.sensors.get(slot).copied().unwrap_or_default();
        SensorSummary {
            is_on: sensor.is_on,
            seconds_since_change: self.now_seconds.unwrap_or_default() - sensor.changed_at_seconds,
            recent_share: sensor.counts[MINUTES_SCALE] / self.totals[MINUTES_SCALE].max(NEGLIGIBLE),
        }
    }
}

/// Flushes tiny counts to zero, because arithmetic on denormal floats is slow.
fn rescale(count: &mut f32, weight: f32) {
    *count = if *count < weight * NEGLIGIBLE { 0.0 } else { *count / weight };
}

/// The rounded square root of 0 to 255². A root spreads out small shares.
fn root_byte(square: f32) -> u8 {
    // Adding 2^23 leaves a float's whole part in its low bits. Unlike `as u8`, that vectorises.
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    (square.min(255.0 * 255.0).sqrt() + TWO_TO_THE_23).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::SensorId;

    #[test]
    fn root_byte_rounds_and_saturates() {
        assert_eq!([0.0, 2.0, 3.0, 100.0, 1e9].map(root_byte), [0, 1, 2, 10, 255]);
    }

    #[test]
    fn an_event_fades_to_one_over_e_in_its_time_scale() {
        let firing = Reading::new(SensorId(0), 1.0, Change::Value);
        let mut features = Features::default();
        features.take_in(0, 0, firing);
        features.take_in(180 * SECOND, 1, firing);
        let older = features.summary_of(0);
        assert_eq!(older.seconds_since_change, 180.0);
        assert!((older.recent_share - 1.0 / (1.0 + std::f32::consts::E)).abs() < 1e-4);
    }
}
