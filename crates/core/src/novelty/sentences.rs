//! Puts evidence into sentences that a person can check against their home.

use super::{cusum::Cusum, evidence::TimeJump, flat_batteries::Silence, profile::Profile, statistics::Finding};
use crate::home::Sensor;

/// A longer list of sensors is cut short, and the rest are counted.
const MOST_NAMES: usize = 6;

pub(super) fn flat_battery(silence: Silence, sensors: &[Sensor]) -> String {
    format!(
        "{} has been silent since {}. One sensor alone is taken for a flat battery, not a change.",
        sensors[silence.slot].name,
        silence.since.in_words()
    )
}

pub(super) fn time_jump(jump: TimeJump) -> String {
    format!("No events for {} days, between {} and {}.", jump.missing_days(), jump.before, jump.after)
}

/// How a statistic has moved, since when, and what was normal.
pub(super) fn moved_statistic(cusum: &Cusum, sensors: &[Sensor], profile: &Profile) -> String {
    let statistic = cusum.statistic;
    let since = cusum.since.in_words();
    let involved: Vec<_> = cusum.sensors.iter().map(|slot| &sensors[*slot]).collect();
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
