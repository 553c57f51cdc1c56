//! The recent past as a row of bytes. Taking in a reading costs the same however long the log is.

use std::f32::consts::TAU;

use crate::home::{Change, DAY, Reading, SECOND};

/// Seconds over which the counts fade.
const FADE_SECONDS: [f32; 4] = [20.0, 180.0, 1_800.0, 14_400.0];
/// Seconds without an event that make a quiet spell.
const QUIET_SECONDS: [f32; 3] = [60.0, 300.0, 1_800.0];
const HOUR_BUMPS: usize = 12;
const RANKED: usize = 6;
pub(super) const CLOCK_FEATURES: usize = 4 + HOUR_BUMPS;
pub(super) const GLOBAL_FEATURES: usize = CLOCK_FEATURES + 16;
/// Each sensor has a block of these. A block of zeros is a sensor that never fired, so old rows fit new sensors.
pub(super) const SENSOR_FEATURES: usize = 8;
/// A sensor's last count fades by event, not by time.
const WINDOW: usize = 3;
/// About a quarter of an hour. Older firings let the trees memorise single days.
const RECENT: u8 = 160;
pub(super) const RANK: usize = 6;

pub(super) fn width(sensors: usize) -> usize {
    GLOBAL_FEATURES + sensors * SENSOR_FEATURES
}

#[derive(Clone, Copy, Debug)]
struct SensorState {
    counts: [f32; 4],
    last_seconds: f64,
    is_on: bool,
}

impl Default for SensorState {
    fn default() -> Self {
        Self { counts: [0.0; 4], last_seconds: f64::NEG_INFINITY, is_on: false }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Features {
    sensors: Vec<SensorState>,
    /// What an event adds to a count. It grows with time, so that old counts need not be touched to fade.
    weights: [f32; 4],
    totals: [f32; 4],
    moves: [f32; 4],
    window_weight: f32,
    window_total: f32,
    /// Distinct sensors, the latest first.
    ranking: Vec<usize>,
    quiet_ended_seconds: [f64; 3],
    now_seconds: Option<f64>,
    gap_seconds: f32,
    went_on: bool,
    run_start_seconds: f64,
    run_events: f32,
    previous_run_seconds: f32,
}

impl Features {
    pub fn new() -> Self {
        Self {
            sensors: Vec::new(),
            weights: [1.0; 4],
            totals: [0.0; 4],
            moves: [0.0; 4],
            window_weight: 1.0,
            window_total: 0.0,
            ranking: Vec::with_capacity(RANKED + 1),
            quiet_ended_seconds: [0.0; 3],
            now_seconds: None,
            gap_seconds: 0.0,
            went_on: false,
            run_start_seconds: 0.0,
            run_events: 0.0,
            previous_run_seconds: 0.0,
        }
    }

    pub fn take_in(&mut self, micros: i64, slot: usize, reading: Reading) {
        if slot >= self.sensors.len() {
            self.sensors.resize(slot + 1, SensorState::default());
        }
        self.sensors[slot].is_on = reading.value > 0.0;
        if reading.change != Change::Value {
            return;
        }
        let now = micros as f64 / SECOND as f64;
        self.gap_seconds = self.now_seconds.replace(now).map_or(86_400.0, |before| (now - before).max(0.0) as f32);
        self.went_on = reading.value > 0.0;
        self.fade();
        let previous = self.ranking.first().copied();
        for (ended, _) in
            self.quiet_ended_seconds.iter_mut().zip(QUIET_SECONDS).filter(|(_, least)| self.gap_seconds >= *least)
        {
            *ended = now;
        }
        let moved = previous != Some(slot);
        if moved {
            self.ranking.retain(|other| *other != slot);
            self.ranking.insert(0, slot);
            self.ranking.truncate(RANKED);
            self.previous_run_seconds = (now - self.run_start_seconds) as f32;
            (self.run_start_seconds, self.run_events) = (now, 0.0);
        }
        self.run_events += 1.0;
        let sensor = &mut self.sensors[slot];
        sensor.last_seconds = now;
        for scale in 0..FADE_SECONDS.len() {
            sensor.counts[scale] += if scale == WINDOW { self.window_weight } else { self.weights[scale] };
            self.totals[scale] += self.weights[scale];
            self.moves[scale] += if moved { self.weights[scale] } else { 0.0 };
        }
        self.window_total += self.window_weight;
    }

    fn fade(&mut self) {
        const RESCALE_ABOVE: f32 = 1e8;
        // Flushing to zero keeps denormal numbers, which are slow, out of the counts.
        let shrink = |count: &mut f32, weight: f32| *count = if *count < weight * 1e-9 { 0.0 } else { *count / weight };
        for (scale, seconds) in FADE_SECONDS.into_iter().enumerate() {
            self.weights[scale] *= libm::expf((self.gap_seconds / seconds).min(30.0));
            if self.weights[scale] > RESCALE_ABOVE {
                let weight = std::mem::replace(&mut self.weights[scale], 1.0);
                let counts =
                    self.sensors.iter_mut().filter(|_| scale != WINDOW).map(|sensor| &mut sensor.counts[scale]);
                counts.chain([&mut self.totals[scale], &mut self.moves[scale]]).for_each(|count| shrink(count, weight));
            }
        }
        self.window_weight *= 1.06;
        if self.window_weight > RESCALE_ABOVE {
            let weight = std::mem::replace(&mut self.window_weight, 1.0);
            let counts = self.sensors.iter_mut().map(|sensor| &mut sensor.counts[WINDOW]);
            counts.chain([&mut self.window_total]).for_each(|count| shrink(count, weight));
        }
    }

    /// Fills a row of [`width`] bytes.
    pub fn write(&self, local_micros: i64, row: &mut [u8]) {
        let now = self.now_seconds.unwrap_or_default();
        let (global, blocks) = row.split_at_mut(GLOBAL_FEATURES);
        write_clock(local_micros, &mut global[..CLOCK_FEATURES]);
        let since = |seconds: f64| log_byte((now - seconds) as f32);
        let total = |scale: usize| log_byte(self.totals[scale] / self.weights[scale]).saturating_mul(2);
        let move_share = |scale: usize| (255.0 * self.moves[scale] / self.totals[scale]) as u8;
        global[CLOCK_FEATURES..].copy_from_slice(&[
            log_byte(self.gap_seconds),
            if self.went_on { 255 } else { 0 },
            since(self.run_start_seconds),
            log_byte(self.run_events).saturating_mul(2),
            log_byte(self.previous_run_seconds),
            since(self.quiet_ended_seconds[0]),
            since(self.quiet_ended_seconds[1]),
            since(self.quiet_ended_seconds[2]),
            total(0),
            total(1),
            total(2),
            total(3),
            move_share(0),
            move_share(1),
            move_share(2),
            (self.sensors.iter().filter(|sensor| sensor.is_on).count() * 32).min(255) as u8,
        ]);

        let mut totals = self.totals;
        totals[WINDOW] = self.window_total;
        let scales = totals.map(|total| 255.0 * 255.0 / total.max(1e-9));
        let blocks = blocks.as_chunks_mut::<SENSOR_FEATURES>().0;
        for (block, sensor) in blocks.iter_mut().zip(&self.sensors) {
            // The root spreads out small shares. Adding 2^23 leaves a float's whole part in its low bits, four at a time.
            let [a, b, c, d] = std::array::from_fn(|lane| {
                ((sensor.counts[lane] * scales[lane]).min(65_025.0).sqrt() + 8_388_608.0).to_bits() as u8
            });
            let age = since(sensor.last_seconds);
            let (state, time_on) = if sensor.is_on { (255, age.saturating_mul(2)) } else { (0, 0) };
            *block = [a, b, c, d, RECENT.saturating_sub(age), state, 0, time_on];
        }
        blocks.iter_mut().skip(self.sensors.len()).for_each(|block| block.fill(0));
        for (slot, rank) in self.ranking.iter().zip([255, 140, 90, 60, 40, 25]) {
            blocks[*slot][RANK] = rank;
        }
    }

    /// Whether the sensor is on, the seconds since it last changed, and its share of the last few minutes' events.
    pub fn describe(&self, slot: usize) -> (bool, f64, f32) {
        let sensor = self.sensors.get(slot).copied().unwrap_or_default();
        (
            sensor.is_on,
            self.now_seconds.unwrap_or_default() - sensor.last_seconds,
            sensor.counts[1] / self.totals[1].max(1e-9),
        )
    }
}

pub(super) fn write_clock(local_micros: i64, row: &mut [u8]) {
    let day_share = local_micros.rem_euclid(DAY) as f32 / DAY as f32;
    let time_of_day = (day_share * 256.0) as u8;
    row.fill(0);
    row[..2].copy_from_slice(&[time_of_day, time_of_day.wrapping_add(128)]);
    row[2] = (127.5 + 127.0 * libm::sinf(day_share * TAU)) as u8;
    row[3] = (127.5 + 127.0 * libm::cosf(day_share * TAU)) as u8;
    // Overlapping bumps let the network give each part of the day its own weights.
    let position = day_share * HOUR_BUMPS as f32;
    let (bump, towards_next) = (position as usize, (position * 256.0) as u32 as u8);
    row[4 + bump % HOUR_BUMPS] = 255 - towards_next;
    row[4 + (bump + 1) % HOUR_BUMPS] = towards_next;
}

/// About 16 times log2(1 + x), read off the float's own bits. 18 hours fills the byte.
pub(super) fn log_byte(x: f32) -> u8 {
    (((1.0 + x.max(0.0)).to_bits() - 1.0_f32.to_bits()) >> 19).min(255) as u8
}
