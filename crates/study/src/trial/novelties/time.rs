//! Novelties in when things happen.

use rand::Rng;

use super::{DayEvents, Injection, Setting};
use crate::trial::Impossible;
use hearth_core::home::{DAY, Date, Event, MINUTE};

/// The day of the onset is lived again and again, each burst of events up to `minutes` early or late.
pub(super) fn same_each_day(minutes: i64) -> Result<Injection, Impossible> {
    let mut template: Option<DayEvents> = None;
    Ok(Injection::each_day(move |day, random| {
        let template = template.get_or_insert_with(|| day.clone());
        let mut earliest = 0;
        day.events.clear();
        for burst in template.events.chunk_by(|a, b| b.micros - a.micros < MINUTE) {
            let wanted = day.date.midnight() - template.date.midnight()
                + random.random_range(-minutes * MINUTE..=minutes * MINUTE);
            let shift = wanted.max(earliest - burst[0].micros);
            day.events.extend(burst.iter().map(|event| Event { micros: event.micros + shift, ..*event }));
            earliest = burst[burst.len() - 1].micros + shift;
        }
    }))
}

pub(super) fn random_times(share: f64) -> Result<Injection, Impossible> {
    Ok(Injection::each_day(move |day, random| {
        for event in &mut day.events {
            if random.random_bool(share) {
                event.micros = day.date.midnight() + random.random_range(0..DAY);
            }
        }
    }))
}

/// Each episode holds `half_days` of life. The episodes' dates stay a day apart.
pub(super) fn fast_forward(setting: &mut Setting, half_days: i64) -> Result<Injection, Impossible> {
    let span = half_days * DAY / 2;
    if setting.at_onset.0.dates().nth(half_days as usize / 2).is_none() {
        return Err(Impossible("too few days follow the onset to squeeze into one".into()));
    }
    let mut date = setting.at_onset.1;
    // Events not yet played, on a clock that starts with the next episode.
    let (mut waiting, mut covered) = (Vec::<Event>::new(), 0);
    Ok(Injection::new(Box::new(move |days, _| {
        while covered < span {
            let day = days.next()?;
            waiting.extend(
                day.events.iter().map(|event| Event { micros: event.micros - day.date.midnight() + covered, ..*event }),
            );
            covered += DAY;
        }
        date = Date(date.0 + 1);
        let played = waiting.drain(..waiting.partition_point(|event| event.micros < span));
        let events =
            played.map(|event| Event { micros: date.midnight() + event.micros * 2 / half_days, ..event }).collect();
        waiting.iter_mut().for_each(|event| event.micros -= span);
        covered -= span;
        Some(DayEvents { date, events })
    })))
}

/// Skips to a day that really is that much later; no date is ever rewritten.
pub(super) fn jump(setting: &mut Setting, (fewest, most): (i32, i32)) -> Result<Injection, Impossible> {
    let (source, before) = &setting.at_onset;
    let ahead = source.dates().map(|date| date.0 - before.0).take_while(|ahead| *ahead <= most);
    let landings: Vec<_> =
        ahead.enumerate().filter(|(_, ahead)| *ahead >= fewest).map(|(skipped, _)| skipped).collect();
    let mut skipped = *rand::seq::IndexedRandom::choose(&landings[..], setting.random)
        .ok_or_else(|| Impossible(format!("the log has no day {fewest} to {most} days after the onset")))?;
    Ok(Injection::new(Box::new(move |days, _| {
        days.pass_over(std::mem::take(&mut skipped));
        days.next()
    })))
}
