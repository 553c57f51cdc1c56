//! The simulated log that the lab opens on: three weeks, with three incidents in the last for Today to find.
//!
//! Only events are changed here. The alerts come from the monitor, as they do for any log.

use std::ops::Range;

use hearth_core::{
    home::{Date, Event, HOUR, Log, MINUTE, SensorId},
    simulate::Simulator,
};

use crate::messages::DEMO_HOME;

const DAYS: i32 = 21;
/// Days are counted from 0.
const NO_PILLS_DAY: i32 = 15;
const NIGHT_WALK_DAY: i32 = 18;
const STILL_DAY: i32 = 20;

/// After midnight: when she leaves, and when she is back.
const NIGHT_WALK: Range<i64> = 2 * HOUR + 40 * MINUTE..3 * HOUR + 35 * MINUTE;
/// How much of an outing's start and end is copied to the night: the way to the door, and the way back in.
const WAY_TO_DOOR: i64 = MINUTE;
/// She stops moving while she cooks, at the first chance after this time, and for this long.
const STILL_AFTER: i64 = 11 * HOUR;
const STILL_FOR: i64 = 4 * HOUR;

pub fn home() -> Simulator {
    Simulator::new(DEMO_HOME, 1)
}

pub fn log(home: &Simulator) -> Log {
    let mut log = home.log(0);
    let cabinet = log.sensors.iter().position(|sensor| sensor.place.as_deref() == Some("MedCabinet"));
    let cabinet = SensorId(cabinet.expect("the flat has a medicine cabinet") as u16);
    for day in 0..DAYS {
        let date = Date(Simulator::FIRST_DAY.0 + day);
        let mut events = home.day(date);
        remember_pills(&mut events, cabinet, &log);
        match day {
            NO_PILLS_DAY => events.retain(|event| event.reading.sensor != cabinet),
            NIGHT_WALK_DAY => walk_out_at_night(&mut events, date, &log),
            STILL_DAY => lie_still(&mut events, date, &log),
            _ => {}
        }
        log.push_day(date, events);
    }
    log
}

/// The simulator's resident often forgets her pills, which would make them no habit. This one is reminded at her first
/// meal.
fn remember_pills(events: &mut Vec<Event>, cabinet: SensorId, log: &Log) {
    if events.iter().all(|event| event.reading.sensor != cabinet) {
        let meal = first_during("cook", events, log).expect("she cooks");
        let at = events.partition_point(|event| event.micros < meal);
        let event = |value| Event::new(meal, cabinet, value, events[at].activity);
        let opened_and_shut = [event(1.0), event(0.0)];
        events.splice(at..at, opened_and_shut);
    }
}

/// Copies the two ends of her first outing.
fn walk_out_at_night(events: &mut Vec<Event>, date: Date, earlier: &Log) {
    let [leaves, returns] = [NIGHT_WALK.start, NIGHT_WALK.end].map(|time| date.midnight() + time);
    silence(events, leaves - WAY_TO_DOOR..returns + WAY_TO_DOOR);
    for (activity, to) in [("leave_home", leaves), ("enter_home", returns)] {
        let from = first_during(activity, &earlier.events, earlier).expect("she has been out");
        let near = earlier.events.iter().filter(|event| (event.micros - from).abs() < WAY_TO_DOOR);
        let mut copied: Vec<_> = near.map(|event| Event { micros: event.micros - from + to, ..*event }).collect();
        // Whatever went on last would otherwise stay on.
        while let Some(unended) = (0..copied.len()).find(|at| is_left_on(&copied[*at..])) {
            copied.remove(unended);
        }
        events.extend(copied);
    }
    events.sort_by_key(|event| event.micros);
    keep_only_changes(events);
}

fn lie_still(events: &mut Vec<Event>, date: Date, log: &Log) {
    let late_enough = events.partition_point(|event| event.micros < date.midnight() + STILL_AFTER);
    let start = first_during("cook", &events[late_enough..], log).expect("she cooks") + 2 * MINUTE;
    silence(events, start..start + STILL_FOR);
}

fn first_during(activity: &str, events: &[Event], log: &Log) -> Option<i64> {
    let is_during = |event: &&Event| event.activity.is_some_and(|id| log.activities[id.index()] == activity);
    events.iter().find(is_during).map(|event| event.micros)
}

/// Whether the first event turns on a sensor that the rest never mention.
fn is_left_on(events: &[Event]) -> bool {
    let first = events[0].reading;
    first.is_firing() && events[1..].iter().all(|later| later.reading.sensor != first.sensor)
}

/// Nothing goes on in this time. What is on already still goes off.
fn silence(events: &mut Vec<Event>, time: Range<i64>) {
    events.retain(|event| !(time.contains(&event.micros) && event.reading.is_firing()));
    keep_only_changes(events);
}

fn keep_only_changes(events: &mut Vec<Event>) {
    let mut values = vec![0.0; events.iter().map(|event| event.reading.sensor.index() + 1).max().unwrap_or_default()];
    events.retain(|Event { reading, .. }| {
        std::mem::replace(&mut values[reading.sensor.index()], reading.value) != reading.value
    });
}

#[cfg(test)]
mod tests {
    use hearth_core::daily::AlertKind::{MissedHabit, NightExit, NoMovement};

    use super::*;

    #[test]
    fn the_monitor_finds_each_incident_on_its_day() {
        let home = home();
        let diary = crate::worker::daily::diary(&log(&home), home.layout(), None, &[], None);
        let found: Vec<_> =
            diary.alerts.iter().map(|alert| (alert.kind, alert.at.date().0 - Simulator::FIRST_DAY.0)).collect();
        let expected = [(MissedHabit, NO_PILLS_DAY), (NightExit, NIGHT_WALK_DAY), (NoMovement, STILL_DAY)];
        assert!(expected.iter().all(|alert| found.contains(alert)), "{:#?}", diary.alerts);
    }
}
