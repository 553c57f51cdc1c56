//! What a set of normal days had in common.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::summary::{BINS, DaySummary, Pair};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Habit {
    pub firings_per_day: f32,
    pub minutes_per_day: f32,
    /// How surprising a whole day without it would be, in nats.
    pub silence_surprise: f32,
    pub departures_per_day: f32,
    pub pulse_log_seconds: f32,
    /// How far the [`log_share`] of the day's active minutes that is this sensor's strays from day to day.
    pub share_spread: f32,
    /// For each ten minutes of the day, the log of its chance of firing then. Empty if it never fired.
    pub log_chances: Vec<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Normal {
    pub habits: Vec<Habit>,
    /// Per day.
    pub moves: BTreeMap<Pair, f32>,
    pub twins: BTreeMap<Pair, f32>,
}

impl Normal {
    pub fn of(days: &[&DaySummary], sensors: usize) -> Self {
        let count = days.len() as f32;
        let per_day = |pairs: fn(&DaySummary) -> &[(Pair, u32)]| {
            let mut rates = BTreeMap::new();
            days.iter()
                .flat_map(|day| pairs(day))
                .for_each(|(pair, times)| *rates.entry(*pair).or_default() += *times as f32 / count);
            rates
        };
        Self {
            habits: (0..sensors).map(|slot| habit(days, slot)).collect(),
            moves: per_day(|day| &day.moves),
            twins: per_day(|day| &day.twins),
        }
    }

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

    /// The door that people leave by.
    pub fn front_door(&self) -> Option<usize> {
        let departures =
            |slot: &usize| self.habits[*slot].departures_per_day / (self.habits[*slot].firings_per_day + 1.0);
        (0..self.habits.len())
            .max_by(|a, b| departures(a).total_cmp(&departures(b)))
            .filter(|door| departures(door) > 0.1)
    }

    pub fn is_sound(&self) -> bool {
        self.habits.iter().all(|habit| [0, BINS].contains(&habit.log_chances.len()))
    }
}

/// With a floor, so that a rarely used sensor's few minutes make no large ratio.
pub(super) fn log_share(share: f32) -> f32 {
    libm::logf(share + 0.004)
}

fn habit(days: &[&DaySummary], slot: usize) -> Habit {
    let count = days.len() as f32;
    let own = || days.iter().map(|day| day.sensor(slot));
    let mean = |value: &dyn Fn(&super::summary::SensorDay) -> f32| own().map(value).sum::<f32>() / count;
    if own().all(|day| day.firings == 0) {
        return Habit::default();
    }
    // A sensor that is always busy earns more trust than its few days alone could give it.
    let log_minutes = mean(&|day| libm::log1pf(day.minutes as f32));
    let spread = mean(&|day| (libm::log1pf(day.minutes as f32) - log_minutes).abs()) + 0.3;
    let unseen_silences = 2.0 / (1.0 + libm::powf(log_minutes / spread / 2.0, 3.0));
    let silences = own().filter(|day| day.firings == 0).count() as f32;
    let mut chances = vec![0.01; BINS];
    for bin in own().flat_map(|day| day.active_bins()) {
        for (offset, weight) in [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0].into_iter().enumerate() {
            chances[(bin + BINS + offset - 3) % BINS] += weight / 16.0 / count;
        }
    }
    let share = |day: &&DaySummary| {
        log_share(
            day.sensor(slot).minutes as f32
                / day.sensors.iter().map(|sensor| sensor.minutes).sum::<u32>().max(1) as f32,
        )
    };
    let usual_share = days.iter().map(share).sum::<f32>() / count;
    Habit {
        firings_per_day: mean(&|day| day.firings as f32),
        minutes_per_day: mean(&|day| day.minutes as f32),
        silence_surprise: -libm::logf((silences + unseen_silences) / (count + 2.0)),
        departures_per_day: mean(&|day| day.departures as f32),
        pulse_log_seconds: mean(&|day| day.pulse_log_seconds) / mean(&|day| day.pulses as f32).max(1e-6),
        share_spread: (days.iter().map(share).map(|own| (own - usual_share) * (own - usual_share)).sum::<f32>()
            / count)
            .sqrt(),
        log_chances: chances.into_iter().map(libm::logf).collect(),
    }
}
