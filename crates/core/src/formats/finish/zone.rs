//! Chooses the home's clock: the user's zone, else the rows' own offsets, else the model's zone, else the system's.

use std::collections::BTreeMap;

use super::spans::ActivityInterval;
use crate::{
    formats::draft::{Draft, TimeKind},
    home::{Clock, Date, MINUTE},
};

/// Many zones have the same offsets. These are tried first, since a reader of the report will know them.
const FAMILIAR_ZONES: [&str; 12] = [
    "Europe/Berlin",
    "Europe/London",
    "Europe/Athens",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "Asia/Kolkata",
    "Asia/Shanghai",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
];

/// An instant, and how many minutes the home's clock was then ahead of UTC.
type Sighting = (i64, i16);

/// A log needs a zone only if some of its times are instants. Wall-clock times alone are taken as written.
pub(super) fn home_clock(draft: &mut Draft, activities: &mut [ActivityInterval]) -> Clock {
    let has_instants =
        !draft.episodes.events.is_empty() || draft.rows.iter().any(|row| row.time_kind != TimeKind::WallClock);
    if !has_instants {
        return Clock::default();
    }
    if draft.options.time_zone.is_some() {
        return draft.zone.clone();
    }
    let system = draft.options.system_time_zone.as_ref().filter(|_| draft.times.has_zoned_times);
    let usual: Vec<_> =
        draft.options.model_time_zone.iter().chain(system).filter_map(|zone| Clock::in_zone(zone).ok()).collect();
    let mut sightings = sightings(draft);
    // `+00:00` throughout is only a way of writing UTC.
    if sightings.iter().all(|(_, minutes)| *minutes == 0) {
        return usual.into_iter().next().unwrap_or_default();
    }
    let clock = clock_that_fits(&sightings, &usual).or_else(|| {
        sightings.retain(|(_, minutes)| *minutes != 0);
        clock_that_fits(&sightings, &usual)
    });
    let note = match clock.as_ref().and_then(Clock::zone_name) {
        Some(zone) => format!("Days follow the rows' own offsets from UTC, which are those of {zone}"),
        None => {
            take_as_written(draft, activities);
            "The rows' offsets from UTC fit no time zone, so each time was taken as its own clock showed it".into()
        }
    };
    draft.report.notes.push(note);
    clock.unwrap_or_default()
}

/// The first and the last of each day with each offset, which show where it changes.
fn sightings(draft: &Draft) -> Vec<Sighting> {
    let mut ends = BTreeMap::new();
    for row in &draft.rows {
        if let TimeKind::Offset { minutes } = row.time_kind {
            let [first, last] = ends.entry((Date::of(row.micros), minutes)).or_insert([row.micros; 2]);
            (*first, *last) = (row.micros.min(*first), row.micros.max(*last));
        }
    }
    ends.into_iter().flat_map(|((_, minutes), ends)| ends.map(|micros| (micros, minutes))).collect()
}

fn clock_that_fits(sightings: &[Sighting], usual: &[Clock]) -> Option<Clock> {
    let fits = |clock: &Clock| {
        sightings.iter().all(|&(micros, minutes)| clock.local_micros(micros) - micros == i64::from(minutes) * MINUTE)
    };
    let familiar = FAMILIAR_ZONES.iter().filter_map(|zone| Clock::in_zone(zone).ok());
    let all = jiff::tz::db().available().filter_map(|zone| Clock::in_zone(zone.as_str()).ok());
    usual.iter().cloned().chain(familiar).chain(all).find(fits)
}

fn take_as_written(draft: &mut Draft, activities: &mut [ActivityInterval]) {
    for row in &mut draft.rows {
        let time = row.time().as_written();
        (row.micros, row.time_kind) = (time.micros, time.kind);
    }
    for activity in activities {
        (activity.start, activity.end) = (activity.start.as_written(), activity.end.as_written());
    }
}
