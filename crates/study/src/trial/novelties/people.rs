//! Novelties that add a person or an activity. Added events are cut from the trial's own days.

use std::{iter, ops::Range};

use hearth_core::home::{DAY, Event, HOUR};
use rand::{Rng, seq::IndexedRandom};

use super::{
    injection::Injection,
    pulses::{overlay, time_of_day, whole_pulses},
    setting::Setting,
};
use crate::trial::{days::DayEvents, impossible::Impossible};

/// The time of day at which a second inhabitant starts.
const SECOND_INHABITANT_START: Range<i64> = 8 * HOUR..11 * HOUR;
/// How far they lag behind the first.
const SECOND_INHABITANT_LAG: Range<i64> = HOUR..2 * HOUR;
/// A visit starts and ends within these times of day.
const VISITING_HOURS: Range<i64> = 8 * HOUR..22 * HOUR;
/// A visitor copies a time more than this far from the visit, so as not to walk in the resident's own steps.
const VISITOR_LEAST_OFFSET: i64 = HOUR / 2;
/// Draws in search of such times, before a day makes do with fewer visitors.
const VISITOR_DRAWS: usize = 50;

/// An activity is hidden until the onset.
pub(in crate::trial) fn new_activity(setting: &mut Setting) -> Result<Injection, Impossible> {
    let name = setting.difficulty.pick(["take_medicine", "wash_dishes", "cook"]);
    Ok(Injection { withheld_activity: Some(setting.activity(name)?), ..Injection::nothing() })
}

/// A copy of the first inhabitant, an hour or two behind.
pub(in crate::trial) fn second_inhabitant(setting: &mut Setting) -> Result<Injection, Impossible> {
    let hours_a_day = setting.difficulty.pick([6, 12, 24]);
    Ok(Injection::each_day(move |day, random| {
        let start = random.random_range(SECOND_INHABITANT_START);
        let lag = random.random_range(SECOND_INHABITANT_LAG);
        let copy = copy_period(day, start - lag, start, hours_a_day * HOUR);
        overlay(day, copy);
    }))
}

#[derive(Clone, Copy)]
struct Visit {
    visitors: usize,
    hours: i64,
}

/// Each visitor moves about as the resident did in a busy part of the day, while the resident is in.
pub(in crate::trial) fn visitors(setting: &mut Setting) -> Result<Injection, Impossible> {
    let visit = setting.difficulty.pick([
        Visit { visitors: 1, hours: 1 },
        Visit { visitors: 1, hours: 3 },
        Visit { visitors: 2, hours: 4 },
    ]);
    let length = visit.hours * HOUR;
    let starts = VISITING_HOURS.start..VISITING_HOURS.end - length;
    Ok(Injection::each_day(move |day, random| {
        // Drawing from the times of events favours the busy parts of the day.
        let busy_times: Vec<_> = day.events.iter().map(time_of_day).filter(|time| starts.contains(time)).collect();
        let Some(&arrival) = busy_times.choose(random) else { return };
        let copied_times = iter::from_fn(|| busy_times.choose(random).copied())
            .take(VISITOR_DRAWS)
            .filter(|time| (time - arrival).abs() > VISITOR_LEAST_OFFSET)
            .take(visit.visitors);
        let visits = copied_times.flat_map(|from| copy_period(day, from, arrival, length)).collect();
        overlay(day, visits);
    }))
}

/// The whole pulses of `length` from `from`, moved to start at `to`. Times are within the day, and wrap round it.
fn copy_period(day: &DayEvents, from: i64, to: i64, length: i64) -> Vec<Event> {
    let mut copy = Vec::new();
    for event in &day.events {
        let offset = (event.micros - from).rem_euclid(DAY);
        if offset < length {
            copy.push(Event { micros: day.date.midnight() + (to + offset) % DAY, ..*event });
        }
    }
    copy.sort_by_key(|event| event.micros);
    whole_pulses(copy)
}
