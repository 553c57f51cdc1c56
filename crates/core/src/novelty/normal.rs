//! What a set of normal days had in common.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::summary::{BINS, DaySummary, Pair, PairCounts, SensorDay};

/// Departures for each firing that make a door the front door. Raising it leaves more homes without one.
const FRONT_DOOR_DEPARTURE_SHARE: f32 = 0.1;
/// Added to a share of the day's minutes, so that a rarely used sensor's few minutes make no large ratio.
const SHARE_FLOOR: f32 = 0.004;
/// The chance of firing in a bin where a sensor never has. Raising it makes a firing at an odd hour count for less.
const CHANCE_FLOOR: f32 = 0.01;
/// How a firing is shared among its own bin, in the middle, and those around it: routines are not exact.
const BLUR_WEIGHTS: [f32; 7] = [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0];

/// Silent days that are imagined beside those seen, so that a few days never prove that a sensor fires daily.
/// Raising it makes every silence less surprising.
const IMAGINED_DAYS: f32 = 2.0;
/// Added to a sensor's day-to-day swing, in log minutes, so that none seems perfectly steady.
const SWING_FLOOR: f32 = 0.3;
/// A sensor whose usual log minutes lie this many swings above silence is spared half of the imagined silences.
const SWINGS_FOR_HALF_TRUST: f32 = 2.0;
/// The power by which trust grows around that point. Raising it divides steady sensors from others more sharply.
const TRUST_STEEPNESS: f32 = 3.0;

/// What one sensor does on a normal day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Habit {
    pub firings_per_day: f32,
    pub minutes_per_day: f32,
    /// How surprising a whole day without it would be, in nats.
    pub silence_surprise: f32,
    pub departures_per_day: f32,
    /// The mean log of how long it stays on.
    pub pulse_log_seconds: f32,
    /// How far the [`log_share`] of the day's active minutes that is this sensor's strays from day to day.
    pub share_spread: f32,
    /// For each bin of the day, the log of its chance of firing then. Empty if it never fired.
    pub log_chances: Vec<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Normal {
    /// By slot.
    pub habits: Vec<Habit>,
    /// The mean of [`DaySummary::moves`], per day.
    pub moves: BTreeMap<Pair, f32>,
    /// The mean of [`DaySummary::twins`], per day.
    pub twins: BTreeMap<Pair, f32>,
}

impl Normal {
    pub fn of(days: &[&DaySummary], sensor_count: usize) -> Self {
        let total_minutes: Vec<u32> =
            days.iter().map(|day| day.sensors.iter().map(|sensor| sensor.minutes).sum()).collect();
        let habit = |slot| {
            let sensor_days: Vec<_> = days.iter().map(|day| day.sensor(slot)).collect();
            Habit::of(&sensor_days, &total_minutes)
        };
        Self {
            habits: (0..sensor_count).map(habit).collect(),
            moves: pairs_per_day(days, |day| &day.moves),
            twins: pairs_per_day(days, |day| &day.twins),
        }
    }

    /// All zeros for a sensor that the normal days never saw.
    pub fn habit(&self, slot: usize) -> &Habit {
        static UNSEEN: Habit = Habit {
            firings_per_day: 0.0,
            minutes_per_day: 0.0,
            silence_surprise: 0.0,
            departures_per_day: 0.0,
            pulse_log_seconds: 0.0,
            share_spread: 0.0,
            log_chances: Vec::new(),
        };
        self.habits.get(slot).unwrap_or(&UNSEEN)
    }

    /// The slot of the door that people leave by.
    pub fn front_door(&self) -> Option<usize> {
        let share = |slot: usize| self.habits[slot].departures_per_day / (self.habits[slot].firings_per_day + 1.0);
        let door = (0..self.habits.len()).max_by(|a, b| share(*a).total_cmp(&share(*b)))?;
        (share(door) > FRONT_DOOR_DEPARTURE_SHARE).then_some(door)
    }

    /// Whether one that was read from a file is safe to use.
    pub fn is_sound(&self) -> bool {
        self.habits.iter().all(|habit| habit.log_chances.is_empty() || habit.log_chances.len() == BINS)
    }
}

impl Habit {
    /// `total_minutes` holds, for each of the days, the minutes of all the home's sensors together.
    fn of(days: &[&SensorDay], total_minutes: &[u32]) -> Self {
        if days.iter().all(|day| day.firings == 0) {
            return Self::default();
        }
        // A door or a light has no pulses to divide by.
        let pulses_per_day = mean(days, |day| day.pulses as f32).max(1e-6);
        Self {
            firings_per_day: mean(days, |day| day.firings as f32),
            minutes_per_day: mean(days, |day| day.minutes as f32),
            silence_surprise: silence_surprise(days),
            departures_per_day: mean(days, |day| day.departures as f32),
            pulse_log_seconds: mean(days, |day| day.pulse_log_seconds) / pulses_per_day,
            share_spread: share_spread(days, total_minutes),
            log_chances: log_chances(days),
        }
    }
}

pub(super) fn log_share(share: f32) -> f32 {
    libm::logf(share + SHARE_FLOOR)
}

fn mean<T>(items: &[T], value: impl Fn(&T) -> f32) -> f32 {
    items.iter().map(value).sum::<f32>() / items.len() as f32
}

fn pairs_per_day(days: &[&DaySummary], pairs: fn(&DaySummary) -> &PairCounts) -> BTreeMap<Pair, f32> {
    let mut rates = BTreeMap::new();
    for (pair, times) in days.iter().flat_map(|day| pairs(day)) {
        *rates.entry(*pair).or_default() += *times as f32 / days.len() as f32;
    }
    rates
}

/// Minus the log of the chance of a silent day, from the silences seen and a few imagined ones.
fn silence_surprise(days: &[&SensorDay]) -> f32 {
    let usual_log_minutes = mean(days, |day| libm::log1pf(day.minutes as f32));
    let swing = mean(days, |day| (libm::log1pf(day.minutes as f32) - usual_log_minutes).abs()) + SWING_FLOOR;
    // A sensor that is always busy earns more trust than its few days alone could give it.
    let trust = libm::powf(usual_log_minutes / swing / SWINGS_FOR_HALF_TRUST, TRUST_STEEPNESS);
    let imagined_silences = IMAGINED_DAYS / (1.0 + trust);
    let seen_silences = days.iter().filter(|day| day.firings == 0).count() as f32;
    -libm::logf((seen_silences + imagined_silences) / (days.len() as f32 + IMAGINED_DAYS))
}

/// The standard deviation of the sensor's log share of each day.
fn share_spread(days: &[&SensorDay], total_minutes: &[u32]) -> f32 {
    let shares: Vec<f32> = days
        .iter()
        .zip(total_minutes)
        .map(|(day, &total)| log_share(day.minutes as f32 / total.max(1) as f32))
        .collect();
    let usual = mean(&shares, |share| *share);
    mean(&shares, |share| (share - usual) * (share - usual)).sqrt()
}

fn log_chances(days: &[&SensorDay]) -> Vec<f32> {
    let total_weight: f32 = BLUR_WEIGHTS.iter().sum();
    let reach = BLUR_WEIGHTS.len() / 2;
    let mut chances = vec![CHANCE_FLOOR; BINS];
    for bin in days.iter().flat_map(|day| day.bins.iter()) {
        for (offset, weight) in BLUR_WEIGHTS.into_iter().enumerate() {
            chances[(bin + BINS + offset - reach) % BINS] += weight / total_weight / days.len() as f32;
        }
    }
    chances.into_iter().map(libm::logf).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn busy_for(minutes: u32) -> SensorDay {
        SensorDay { firings: minutes, minutes, ..SensorDay::default() }
    }

    #[test]
    fn silence_surprises_most_from_a_sensor_that_is_always_busy() {
        let busy = silence_surprise(&[&busy_for(100); 14]);
        let faint = silence_surprise(&[&busy_for(1); 14]);
        let fitful = silence_surprise(&[&busy_for(100), &busy_for(0)].repeat(7));
        assert!(busy > faint && faint > fitful, "{busy} {faint} {fitful}");
    }

    #[test]
    fn a_firing_is_blurred_across_midnight() {
        let mut day = busy_for(1);
        day.bins.insert(0);
        let chances = log_chances(&[&day]);
        assert_eq!(chances[BINS - 3], chances[3]);
        assert!(chances[0] > chances[3] && chances[3] > chances[4]);
    }
}
