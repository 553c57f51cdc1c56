//! Puts evidence into sentences that a person can check against their home.

use super::{
    cusum::Cusum, evidence::TimeJump, flat_batteries::Silence, living::Follower, profile::Profile, renames::Rename,
    statistics::Finding,
};
use crate::home::{Date, Sensor};

/// A longer list of sensors is cut short, and the rest are counted.
const MOST_NAMES: usize = 6;

pub(super) fn flat_battery(silence: Silence, sensors: &[Sensor]) -> String {
    format!(
        "{} has been silent since {}. One sensor alone is taken for a flat battery, not a change.",
        sensors[silence.slot].name,
        silence.since.in_words()
    )
}

pub(super) fn rename(rename: Rename, sensors: &[Sensor]) -> String {
    let [old, new] = [rename.spare, rename.slot].map(|slot| &sensors[slot].name);
    format!("{old} seems to be called {new} since {}. Its history carries over.", rename.since.in_words())
}

pub(super) fn provisional(profile: &Profile) -> String {
    format!("Provisional: learnt from only {} days. Train again when there are 14.", profile.days)
}

/// What was looked at, on a day with no alarm.
pub(super) fn checked(profile: &Profile, living: Option<&Follower>) -> String {
    let sensor_count = profile.normal.habits.iter().filter(|habit| habit.firings_per_day > 0.0).count();
    let sensors = format!("Checked {sensor_count} sensors and the clock against {} normal days", profile.days);
    let Some(living) = living else {
        return format!("{sensors}. Train the model again to have nights, outings and the use of rooms checked too.");
    };
    let subjects = listed(&living.subjects());
    match living.days_wanted() {
        0 => format!("{sensors}, and {subjects} against the weeks before."),
        1 => format!("{sensors}. It takes 1 more day to judge {subjects}."),
        days => format!("{sensors}. It takes {days} more days to judge {subjects}."),
    }
}

/// "Tuesday 4 March"
pub(super) fn day_and_date(date: Date) -> String {
    format!("{} {}", date.weekday_name(), date.in_words())
}

/// "a, b and c"
pub(super) fn listed(items: &[&str]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn time_jump(jump: TimeJump) -> String {
    format!("No events for {} days, between {} and {}.", jump.missing_days(), jump.before, jump.after)
}

/// How a statistic has moved, since when, and what was normal.
pub(super) fn moved_statistic(cusum: &Cusum, sensors: &[Sensor], profile: &Profile) -> String {
    let statistic = cusum.statistic;
    let since = cusum.since.in_words();
    // A list that is cut short keeps the sensors that matter most.
    let mut slots = cusum.sensors.clone();
    if slots.len() > MOST_NAMES {
        let firings = |slot: &usize| profile.normal.habit(*slot).firings_per_day;
        slots.sort_by(|a, b| firings(b).total_cmp(&firings(a)));
    }
    let involved: Vec<_> = slots.iter().map(|slot| &sensors[*slot]).collect();
    let names = names_in_brackets(&involved);
    let subject = counted(&involved);
    let they = if involved.len() == 1 { "it" } else { "they" };
    match statistic.finding {
        Finding::SilentSensors if !involved.is_empty() => {
            let firings: f32 = cusum.sensors.iter().map(|slot| profile.normal.habit(*slot).firings_per_day).sum();
            format!("{subject} silent since {since}{names}; {they} fired about {firings:.0} times a day before.")
        }
        Finding::NewSensors if !involved.is_empty() => {
            format!("{subject} firing since {since}{names}; {they} never fired on the {} normal days.", profile.days)
        }
        _ => {
            let recent = (statistic.figure)(cusum.recent_value);
            let usual = (statistic.figure)(profile.spreads[statistic.name].centre);
            format!("{}{names}: {recent} since {since}, against {usual} on a normal day.", statistic.label)
        }
    }
}

/// " (M001, M002)", or nothing for no sensors.
fn names_in_brackets(sensors: &[&Sensor]) -> String {
    let names: Vec<_> = sensors.iter().map(|sensor| sensor.name.as_str()).collect();
    match names.len() {
        0 => String::new(),
        1..=MOST_NAMES => format!(" ({})", names.join(", ")),
        count => {
            let shown = MOST_NAMES - 1;
            format!(" ({} and {} more)", names[..shown].join(", "), count - shown)
        }
    }
}

/// "3 sensors", or "3 bedroom sensors" if they share a room.
fn counted(sensors: &[&Sensor]) -> String {
    let count = sensors.len();
    let noun = if count == 1 { "sensor" } else { "sensors" };
    match shared_room(sensors) {
        Some(room) => format!("{count} {} {noun}", room.to_lowercase()),
        None => format!("{count} {noun}"),
    }
}

fn shared_room<'a>(sensors: &[&'a Sensor]) -> Option<&'a str> {
    let room = sensors.first()?.likely_room()?;
    sensors.iter().all(|sensor| sensor.likely_room() == Some(room)).then_some(room)
}
