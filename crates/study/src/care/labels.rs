//! What a log's labels say of sleep and outings. A label holds from its event until the next event.

use std::collections::BTreeMap;

use hearth_core::home::{Date, Event, HOUR, Log, MINUTE};

/// A silence this long, which begins this soon after a label of leaving, is an outing.
const SHORTEST_OUTING_MICROS: i64 = 15 * MINUTE;
const LEAVING_MICROS: i64 = 2 * MINUTE;
/// A longer silence is a gap in the recording.
pub(super) const LONGEST_SILENCE_MICROS: i64 = 16 * HOUR;
/// A night is counted from this time on the day before. A nap that ends before it is no part of any night.
const EVENING_MICROS: i64 = 19 * HOUR;
const NOON_MICROS: i64 = 13 * HOUR;
const FALL_SPACING_MICROS: i64 = 30 * MINUTE;

fn label<'a>(log: &'a Log, event: &Event) -> &'a str {
    event.activity.map_or("", |activity| &log.activities[activity.index()])
}

pub(super) fn is_asleep(log: &Log, event: &Event) -> bool {
    matches!(label(log, event), "sleep" | "bed_toilet_transition")
}

/// The events at which a fall is tried: awake and at home, and one in each half hour that has any.
pub(super) fn waking_moments(log: &Log, first_day: usize) -> Vec<usize> {
    let is_awake_at_home = |event: &Event| !is_asleep(log, event) && !matches!(label(log, event), "" | "leave_home");
    let first = log.days[first_day].events.start;
    let awake: Vec<_> = (first..log.events.len()).filter(|index| is_awake_at_home(&log.events[*index])).collect();
    let half_hour = |index: &usize| log.events[*index].micros / FALL_SPACING_MICROS;
    awake.chunk_by(|a, b| half_hour(a) == half_hour(b)).map(|events| events[events.len() / 2]).collect()
}

/// Whether the silence after this event was spent out.
pub(super) fn starts_outing(log: &Log, index: usize) -> bool {
    let Some([last, next]) = log.events.get(index..index + 2) else { return false };
    let mut leaving =
        log.events[..=index].iter().rev().take_while(|event| last.micros - event.micros <= LEAVING_MICROS);
    next.micros - last.micros >= SHORTEST_OUTING_MICROS && leaving.any(|event| label(log, event) == "leave_home")
}

/// By the morning that ends each night.
pub(super) fn hours_in_bed(log: &Log) -> BTreeMap<Date, f32> {
    let mut hours = BTreeMap::new();
    for pair in log.events.windows(2).filter(|pair| is_asleep(log, &pair[0])) {
        let (start, micros) = (log.clock.local_micros(pair[0].micros), pair[1].micros - pair[0].micros);
        let morning = Date::of(start + 24 * HOUR - EVENING_MICROS);
        if micros <= LONGEST_SILENCE_MICROS && start < morning.midnight() + NOON_MICROS {
            *hours.entry(morning).or_default() += micros as f32 / HOUR as f32;
        }
    }
    hours
}

pub(super) fn hours_out(log: &Log) -> BTreeMap<Date, f32> {
    let mut hours = BTreeMap::new();
    for index in (0..log.events.len()).filter(|index| starts_outing(log, *index)) {
        let [start, end] = [index, index + 1].map(|at| log.clock.local_micros(log.events[at].micros));
        for date in (Date::of(start).0..=Date::of(end).0).map(Date) {
            let micros = end.min(date.midnight() + 24 * HOUR) - start.max(date.midnight());
            *hours.entry(date).or_default() += micros as f32 / HOUR as f32;
        }
    }
    hours
}
