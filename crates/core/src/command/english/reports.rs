//! What the assistant says of how things are.

use super::{
    numbers::tenths,
    replies::{agreeing, is_or_are, listed, sentence},
};
use crate::command::request::{Condition, Property, State};

/// What a binary sensor's "off" and "on" mean, by its class.
const BINARY_STATES: [(&str, [&str; 2]); 10] = [
    ("battery", ["fine", "low"]),
    ("battery_charging", ["not charging", "charging"]),
    ("connectivity", ["disconnected", "connected"]),
    ("door", ["closed", "open"]),
    ("garage_door", ["closed", "open"]),
    ("opening", ["closed", "open"]),
    ("window", ["closed", "open"]),
    ("lock", ["locked", "unlocked"]),
    ("moisture", ["dry", "wet"]),
    ("occupancy", ["clear", "occupied"]),
];

/// A device, and how it is.
pub(in crate::command) struct Finding {
    pub name: String,
    pub state: String,
}

pub(in crate::command) fn state_in_words(state: &str, binary_class: Option<&str>) -> String {
    let pair = BINARY_STATES.iter().find(|(class, _)| Some(*class) == binary_class).map(|(_, pair)| pair);
    match (state, pair) {
        ("off", Some([off, _])) => (*off).into(),
        ("on", Some([_, on])) => (*on).into(),
        ("not_home", _) => "away".into(),
        ("heat" | "cool" | "dry" | "auto" | "heat_cool" | "fan_only", _) => format!("on {}", state.replace('_', " ")),
        _ => state.replace('_', " "),
    }
}

fn word_for(State { condition, is_negated }: State) -> &'static str {
    let pair = match condition {
        Condition::On => ["on", "off"],
        Condition::Open => ["open", "closed"],
        Condition::Locked => ["locked", "unlocked"],
        Condition::Playing => ["playing", "not playing"],
        Condition::Paused => ["paused", "not paused"],
        Condition::Muted => ["muted", "not muted"],
        Condition::Docked => ["docked", "not docked"],
        Condition::Home => ["home", "away"],
    };
    pair[usize::from(is_negated)]
}

/// `21.5 °C`, `40%`
pub(in crate::command) fn figure(number: f32, unit: &str) -> String {
    with_unit(&tenths(number), unit)
}

pub(in crate::command) fn with_unit(number: &str, unit: &str) -> String {
    format!("{number}{}{unit}", if ["%", "°", ""].contains(&unit) { "" } else { " " })
}

/// "The Hall is on and the Study is off."
pub(in crate::command) fn findings(findings: &[Finding]) -> String {
    let mut parts = Vec::new();
    for same in findings.chunk_by(|a, b| a.state == b.state) {
        let names: Vec<_> = same.iter().map(|finding| finding.name.clone()).collect();
        let subject = listed(&names, "and");
        parts.push(format!("{subject} {} {}", agreeing(&subject, names.len()), same[0].state));
    }
    sentence(&listed(&parts, "and"))
}

pub(in crate::command) fn yes_or_no(is_so: bool, because: &str) -> String {
    format!("{}. {because}", if is_so { "Yes" } else { "No" })
}

/// Of the devices that were asked about, `count` are in the state.
pub(in crate::command) fn tally(count: usize, names: &[String], state: State) -> String {
    match count {
        0 => sentence(&format!("none is {}", word_for(state))),
        _ => sentence(&format!("{count} {} {}: {}", is_or_are(count), word_for(state), listed(names, "and"))),
    }
}

pub(in crate::command) fn all_are(count: usize, state: State) -> String {
    sentence(&format!("all {count} are {}", word_for(state)))
}

pub(in crate::command) fn count(count: usize) -> String {
    sentence(&format!("there {} {count}", is_or_are(count)))
}

/// What follows "is" for a device that measures something, is set to something, or both.
pub(in crate::command) fn reading(property: Property, measured: Option<String>, set: Option<String>) -> Option<String> {
    let what = if property == Property::Battery { " battery" } else { "" };
    match (measured, set) {
        (Some(measured), Some(set)) => Some(format!("at {measured}, and set to {set}")),
        (Some(measured), None) => Some(format!("at {measured}{what}")),
        (None, Some(set)) => Some(format!("set to {set}")),
        (None, None) => None,
    }
}

pub(in crate::command) fn playing(title: &str, artist: Option<&str>) -> String {
    artist.map_or_else(|| format!("playing {title}"), |artist| format!("playing {title} by {artist}"))
}

/// A list may give only how many items it has.
pub(in crate::command) fn list(name: &str, items: Option<&[String]>, count: &str) -> String {
    sentence(&match items {
        Some([]) => format!("{name} is empty"),
        None if count == "0" => format!("{name} has 0 items on it"),
        Some(items) => format!("{name} has {} on it: {}", items.len(), listed(items, "and")),
        None => format!("{name} has {count} on it"),
    })
}
