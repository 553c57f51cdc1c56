//! Novelties in leaving the home and coming back.

use std::ops::Range;

use hearth_core::{
    home::{ActivityId, Event, HOUR, MINUTE, SECOND},
    random::Random,
};
use rand::{Rng, seq::IndexedRandom};

use super::{
    injection::Injection,
    pulses::{merge, overlay, time_of_day, whole_pulses},
    setting::Setting,
};
use crate::trial::{days::DayEvents, impossible::Impossible};

/// An added trip starts within these times of day.
const DEPARTURE_HOURS: Range<i64> = 9 * HOUR..17 * HOUR;
/// A real leaving or entering is copied only if it is shorter than this.
const LONGEST_PASSAGE: i64 = 2 * MINUTE;
/// The day's own events resume this long after an added return.
const TIME_TO_COME_IN: i64 = MINUTE;
/// From a faked leaving to its entering.
const FAKED_TRIP_LENGTH: Range<i64> = 30 * SECOND..3 * MINUTE;

/// The resident goes out once more each day, and what they did in that time is cut.
pub(in crate::trial) fn away_more(setting: &mut Setting) -> Result<Injection, Impossible> {
    let hours_a_day = setting.difficulty.pick([1, 2, 4]);
    let mut trip = Trip::new(setting)?;
    Ok(Injection::each_day(move |day, random| {
        trip.observe(day);
        let Some(leaves) = time_at_home(day, random) else { return };
        let returns = time_of_return(&day.events, leaves, hours_a_day * HOUR, trip.entering.activity);
        let away = leaves..returns + TIME_TO_COME_IN;
        let kept = day.events.iter().filter(|event| !away.contains(&event.micros));
        let (before, after): (Vec<_>, Vec<_>) = kept.partition(|event| event.micros < leaves);
        day.events = [whole_pulses(before), trip.events(leaves, returns).collect(), whole_pulses(after)].concat();
        merge(&mut day.events);
    }))
}

/// The sensors show short trips, while the resident carries on at home.
pub(in crate::trial) fn faked_trips(setting: &mut Setting) -> Result<Injection, Impossible> {
    let trips_a_day = setting.difficulty.pick([1, 3, 6]);
    let mut trip = Trip::new(setting)?;
    Ok(Injection::each_day(move |day, random| {
        trip.observe(day);
        let mut faked = Vec::new();
        for _ in 0..trips_a_day {
            if let Some(leaves) = time_at_home(day, random) {
                let returns = leaves + random.random_range(FAKED_TRIP_LENGTH);
                faked.extend(trip.events(leaves, returns));
            }
        }
        overlay(day, faked);
    }))
}

/// The time of some event in the daytime, when the resident is surely in.
fn time_at_home(day: &DayEvents, random: &mut Random) -> Option<i64> {
    let in_daytime = day.events.iter().filter(|event| DEPARTURE_HOURS.contains(&time_of_day(event)));
    let times: Vec<_> = in_daytime.map(|event| event.micros).collect();
    times.choose(random).copied()
}

/// When a trip must end to add `absence` to the day. Time that the resident was out anyway does not count.
fn time_of_return(events: &[Event], leaves: i64, absence: i64, enter_home: ActivityId) -> i64 {
    let mut returns = leaves;
    let mut owed = absence;
    for [earlier, later] in events.array_windows().filter(|[earlier, _]| earlier.micros >= leaves) {
        let was_out = later.activity == Some(enter_home);
        if !was_out {
            owed -= later.micros - earlier.micros;
        }
        if owed <= 0 {
            return later.micros + owed;
        }
        returns = later.micros;
    }
    returns
}

/// One way through the door, as last seen in the trial's days.
struct Passage {
    activity: ActivityId,
    /// Timed from the start of the passage.
    pulses: Vec<Event>,
}

impl Passage {
    /// Keeps a run of events with one label, if it is a short passage this way.
    fn observe(&mut self, run: &[Event]) {
        let start = run[0].micros;
        let length = run[run.len() - 1].micros - start;
        if run[0].activity == Some(self.activity) && length < LONGEST_PASSAGE {
            let pulses = whole_pulses(run.iter().map(|event| Event { micros: event.micros - start, ..*event }));
            if !pulses.is_empty() {
                self.pulses = pulses;
            }
        }
    }

    fn starting_at(&self, start: i64) -> impl Iterator<Item = Event> {
        self.pulses.iter().map(move |event| Event { micros: start + event.micros, ..*event })
    }
}

/// How the resident leaves and comes back.
struct Trip {
    leaving: Passage,
    entering: Passage,
}

impl Trip {
    fn new(setting: &Setting) -> Result<Self, Impossible> {
        Ok(Self {
            leaving: Passage { activity: setting.activity("leave_home")?, pulses: Vec::new() },
            entering: Passage { activity: setting.activity("enter_home")?, pulses: Vec::new() },
        })
    }

    fn observe(&mut self, day: &DayEvents) {
        for run in day.events.chunk_by(|a, b| a.activity == b.activity) {
            self.leaving.observe(run);
            self.entering.observe(run);
        }
    }

    fn events(&self, leaves: i64, returns: i64) -> impl Iterator<Item = Event> {
        self.leaving.starting_at(leaves).chain(self.entering.starting_at(returns))
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::home::SensorId;

    use super::*;

    #[test]
    fn time_out_anyway_does_not_count_towards_an_absence() {
        let enter_home = ActivityId::new(0);
        let at = |hour, activity| Event::new(hour * HOUR, SensorId(0), 1.0, activity);
        // Out from 10:00 to 13:00.
        let day = [at(9, None), at(10, None), at(13, Some(enter_home)), at(16, None)];
        assert_eq!(time_of_return(&day, 9 * HOUR, 2 * HOUR, enter_home), 14 * HOUR);
        assert_eq!(time_of_return(&day, 9 * HOUR, 8 * HOUR, enter_home), 16 * HOUR);
    }
}
