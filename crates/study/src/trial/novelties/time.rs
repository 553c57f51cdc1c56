//! Novelties in when things happen.

use hearth_core::home::{DAY, Date, Event, MINUTE};
use rand::{Rng, seq::IndexedRandom};

use super::{injection::Injection, setting::Setting};
use crate::trial::{
    days::{DayEvents, Days},
    impossible::Impossible,
};

/// Events that are closer together than this are one burst, and move together.
const GAP_BETWEEN_BURSTS: i64 = MINUTE;

/// The day of the onset is lived again and again, each burst of events a little early or late.
pub(in crate::trial) fn same_each_day(setting: &mut Setting) -> Result<Injection, Impossible> {
    let jitter = setting.difficulty.pick([10, 2, 0]) * MINUTE;
    let mut template: Option<DayEvents> = None;
    Ok(Injection::each_day(move |day, random| {
        let template = template.get_or_insert_with(|| day.clone());
        let since_template = day.date.midnight() - template.date.midnight();
        let mut last_burst_end = 0;
        day.events.clear();
        for burst in template.events.chunk_by(|a, b| b.micros - a.micros < GAP_BETWEEN_BURSTS) {
            let wanted = since_template + random.random_range(-jitter..=jitter);
            // A burst never starts before the one before it has ended.
            let shift = wanted.max(last_burst_end - burst[0].micros);
            day.events.extend(burst.iter().map(|event| Event { micros: event.micros + shift, ..*event }));
            last_burst_end = burst[burst.len() - 1].micros + shift;
        }
    }))
}

/// A share of the events moves to any time of the day.
pub(in crate::trial) fn random_times(setting: &mut Setting) -> Result<Injection, Impossible> {
    let share = setting.difficulty.pick([0.1, 0.5, 1.0]);
    Ok(Injection::each_day(move |day, random| {
        for event in &mut day.events {
            if random.random_bool(share) {
                event.micros = day.date.midnight() + random.random_range(0..DAY);
            }
        }
    }))
}

/// Each episode holds more than a day of life. The episodes' dates stay a day apart.
pub(in crate::trial) fn fast_forward(setting: &mut Setting) -> Result<Injection, Impossible> {
    let half_days = setting.difficulty.pick([3, 4, 6]);
    if setting.days_from_onset.dates().nth(half_days as usize / 2).is_none() {
        return Err(Impossible("too few days follow the onset to squeeze into one".into()));
    }
    let mut state = FastForward { half_days, date: setting.day_before_onset, waiting: Vec::new(), waiting_length: 0 };
    Ok(Injection::new(move |days, _| state.next_day(days)))
}

struct FastForward {
    /// Of life in each episode.
    half_days: i64,
    /// Of the last episode.
    date: Date,
    /// Events not yet played, on a clock that starts with the next episode.
    waiting: Vec<Event>,
    /// How much life those events cover.
    waiting_length: i64,
}

impl FastForward {
    fn next_day(&mut self, days: &mut Days) -> Option<DayEvents> {
        let length = self.half_days * DAY / 2;
        while self.waiting_length < length {
            let day = days.next()?;
            let shift = self.waiting_length - day.date.midnight();
            self.waiting.extend(day.events.iter().map(|event| Event { micros: event.micros + shift, ..*event }));
            self.waiting_length += DAY;
        }
        self.date = Date(self.date.0 + 1);
        let due = self.waiting.partition_point(|event| event.micros < length);
        let squeezed =
            |event: Event| Event { micros: self.date.midnight() + event.micros * 2 / self.half_days, ..event };
        let events = self.waiting.drain(..due).map(squeezed).collect();
        for event in &mut self.waiting {
            event.micros -= length;
        }
        self.waiting_length -= length;
        Some(DayEvents { date: self.date, events })
    }
}

#[derive(Clone, Copy)]
struct Jump {
    fewest_days: i32,
    most_days: i32,
}

/// Skips to a day that really is that much later; no date is ever rewritten.
pub(in crate::trial) fn jump_ahead(setting: &mut Setting) -> Result<Injection, Impossible> {
    let Jump { fewest_days, most_days } = setting.difficulty.pick([
        Jump { fewest_days: 30, most_days: 60 },
        Jump { fewest_days: 120, most_days: 150 },
        Jump { fewest_days: 260, most_days: 300 },
    ]);
    // A recorded log can have gaps, so the days to skip are not always the days ahead.
    let mut possible_skips = Vec::new();
    for (skipped, date) in setting.days_from_onset.dates().enumerate() {
        let days_ahead = date.0 - setting.day_before_onset.0;
        if days_ahead > most_days {
            break;
        }
        if days_ahead >= fewest_days {
            possible_skips.push(skipped);
        }
    }
    let mut still_to_skip = *possible_skips
        .choose(setting.random)
        .ok_or_else(|| Impossible(format!("the log has no day {fewest_days} to {most_days} days after the onset")))?;
    Ok(Injection::new(move |days, _| {
        days.pass_over(still_to_skip);
        still_to_skip = 0;
        days.next()
    }))
}
