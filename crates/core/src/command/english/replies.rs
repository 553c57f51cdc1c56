//! What the assistant says of what it does, and of why it does not.

use crate::command::request::{Kind, Operation, Property};

/// More names than this are counted, not listed.
const MOST_LISTED: usize = 4;

/// What a call does, as a reply tells it.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::command) enum Happening {
    Operated(Operation),
    /// To a figure or a name, as it is shown.
    Set(Property, String),
    Turned {
        property: Property,
        up: bool,
        to: Option<String>,
    },
    Added(String),
    TickedOff(String),
    Cleaning {
        area: String,
    },
}

/// Why a device cannot do as it is asked.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::command) enum Obstacle {
    Unable,
    Unavailable,
    IsOff,
    OutOfRange {
        low: String,
        high: String,
    },
    OnlyChoices(Vec<String>),
    NoSuchItem(String),
    /// Its present value is needed, to turn it from there or to go back to it.
    NotKnown,
}

/// `a`, `a and b`, `a, b and c`.
pub(in crate::command) fn listed(parts: &[String], last_joint: &str) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} {last_joint} {last}", first.join(", ")),
    }
}

pub(in crate::command) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A device whose name does not say where it is, where another has that name too.
pub(in crate::command) fn named(name: &str, area: Option<&str>) -> String {
    area.map_or_else(|| format!("the {name}"), |area| format!("the {name} in the {area}"))
}

pub(in crate::command) fn group(names: &[String], kind: Option<Kind>) -> String {
    if names.len() <= MOST_LISTED { listed(names, "and") } else { format!("{} {}", names.len(), plural(kind)) }
}

pub(in crate::command) fn plural(kind: Option<Kind>) -> &'static str {
    match kind {
        Some(Kind::Light) => "lights",
        Some(Kind::Plug) => "plugs",
        Some(Kind::Fan) => "fans",
        Some(Kind::Covering) => "blinds and curtains",
        Some(Kind::Window) => "windows",
        Some(Kind::Door) => "doors",
        Some(Kind::Lock) => "locks",
        Some(Kind::Person) => "people",
        _ => "devices",
    }
}

/// The verb as an order and in the past, what follows the device, and the state that it leads to.
fn words_for(operation: Operation) -> [&'static str; 4] {
    match operation {
        Operation::On => ["turn on", "turned on", "", "on"],
        Operation::Off => ["turn off", "turned off", "", "off"],
        Operation::Toggle => ["toggle", "toggled", "", "toggled"],
        Operation::Start => ["start", "started", "", "running"],
        Operation::Stop => ["stop", "stopped", "", "stopped"],
        Operation::Open => ["open", "opened", "", "open"],
        Operation::Close => ["close", "closed", "", "closed"],
        Operation::Lock => ["lock", "locked", "", "locked"],
        Operation::Unlock => ["unlock", "unlocked", "", "unlocked"],
        Operation::Play => ["resume", "resumed", "", "playing"],
        Operation::Pause => ["pause", "paused", "", "paused"],
        Operation::Next => ["skip ahead on", "skipped ahead on", "", "skipping"],
        Operation::Previous => ["go back on", "went back on", "", "going back"],
        Operation::Mute => ["mute", "muted", "", "muted"],
        Operation::Unmute => ["unmute", "unmuted", "", "unmuted"],
        Operation::Dock => ["send", "sent", " back to its base", "on its way back"],
    }
}

fn words_for_turning(property: Property, up: bool) -> [&'static str; 2] {
    match (property, up) {
        (Property::Brightness, true) => ["brighten", "brightened"],
        (Property::Brightness, false) => ["dim", "dimmed"],
        (Property::ColourTemperature, true) => ["cool", "cooled"],
        (Property::ColourTemperature, false) => ["warm", "warmed"],
        (Property::Position, true) => ["open", "opened"],
        (Property::Position, false) => ["close", "closed"],
        (_, true) => ["turn up", "turned up"],
        (_, false) => ["turn down", "turned down"],
    }
}

/// Now, or after so many seconds.
pub(in crate::command) fn doing(happening: &Happening, devices: &str, after_seconds: Option<u32>) -> String {
    let ([order, past], rest) = match happening {
        Happening::Operated(operation) => {
            let [order, past, ending, _] = words_for(*operation);
            ([order, past], format!("{devices}{ending}"))
        }
        Happening::Set(Property::Volume, to) => (["set", "set"], format!("the volume of {devices} to {to}")),
        Happening::Set(_, to) => (["set", "set"], format!("{devices} to {to}")),
        Happening::Turned { property, up, to } => {
            (words_for_turning(*property, *up), to.as_ref().map_or(devices.into(), |to| format!("{devices} to {to}")))
        }
        Happening::Added(item) => (["add", "added"], format!("{item} to {devices}")),
        Happening::TickedOff(item) => (["tick", "ticked"], format!("{item} off {devices}")),
        Happening::Cleaning { area } => (["send", "sent"], format!("{devices} to clean the {area}")),
    };
    sentence(&match after_seconds {
        Some(seconds) => format!("in {} I will {order} {rest}", duration(seconds)),
        None => format!("{past} {rest}"),
    })
}

pub(in crate::command) fn already(happening: &Happening, devices: &str, count: usize) -> String {
    let state = match happening {
        Happening::Operated(operation) => words_for(*operation)[3].into(),
        Happening::Set(_, to) | Happening::Turned { to: Some(to), .. } => format!("at {to}"),
        _ => "as you ask".into(),
    };
    sentence(&format!("{devices} {} already {state}", agreeing(devices, count)))
}

/// "The Sprinklers are", though they are one device.
pub(super) fn agreeing(names: &str, count: usize) -> &'static str {
    let name = names.split(" in the ").next().unwrap_or(names);
    if name.ends_with('s') && !name.ends_with("ss") { "are" } else { is_or_are(count) }
}

pub(in crate::command) fn is_or_are(count: usize) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

fn duration(seconds: u32) -> String {
    let parts = [(seconds / 3_600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
    let counted = |(count, unit): (u32, &str)| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    listed(&parts.into_iter().filter(|(count, _)| *count > 0).map(counted).collect::<Vec<_>>(), "and")
}

pub(in crate::command) fn obstacle(obstacle: &Obstacle, device: &str) -> String {
    match obstacle {
        Obstacle::Unable => format!("{device} cannot do that"),
        Obstacle::Unavailable => format!("{device} is unavailable"),
        Obstacle::IsOff => format!("{device} is off"),
        Obstacle::OutOfRange { low, high } => format!("{device} goes from {low} to {high}"),
        Obstacle::OnlyChoices(choices) => format!("{device} has only {}", listed(choices, "and")),
        Obstacle::NoSuchItem(item) => format!("{item} is not on {device}"),
        Obstacle::NotKnown => format!("I do not know how {device} is set now"),
    }
}

pub(in crate::command) fn which_one(choices: &[String], more: usize) -> String {
    let mut choices = choices.to_vec();
    choices.extend((more > 0).then(|| format!("one of {more} more")));
    format!("Which one: {}?", listed(&choices, "or"))
}

pub(in crate::command) fn not_found(thing: Option<&str>, place: Option<&str>) -> String {
    match (thing, place) {
        (Some(thing), Some(place)) => format!("I cannot find \"{thing}\" in \"{place}\""),
        (Some(thing), None) => format!("I cannot find \"{thing}\" in this home"),
        (None, Some(place)) => format!("I cannot find anything in \"{place}\" for that"),
        (None, None) => "I cannot find anything in this home for that".into(),
    }
}

pub(in crate::command) fn declined(message: &str, words: Option<&str>) -> String {
    match words {
        Some(words) => format!("I did nothing, because of \"{words}\": {message}."),
        None => format!("I did nothing: {message}."),
    }
}

pub(in crate::command) fn cancelled(devices: &str) -> String {
    format!("Cancelled what was waiting for {devices}.")
}

pub(in crate::command) fn passed_over(devices: &str, count: usize) -> String {
    sentence(&format!("{devices} {} unavailable", is_or_are(count)))
}

pub(in crate::command) const NOTHING_WAITING: &str = "nothing like that is waiting to be done";
pub(in crate::command) const NO_ROOM_KNOWN: &str = "I do not know which room you are in";
pub(in crate::command) const ALL_EXCEPTED: &str = "the exceptions leave no device";
pub(in crate::command) const NO_ROOM_LEFT_OUT: &str = "a robot cannot be told to leave a place out";
pub(in crate::command) const QUESTION_DROPPED: &str = "you chose none";
pub(in crate::command) const OTHER_TIMES: &str =
    "the times that I know are like \"in ten minutes\" and \"for an hour\"";
pub(in crate::command) const OTHER_QUESTIONS: &str =
    "I can work the devices and tell how they are now, but cannot answer that";
pub(in crate::command) const OTHER_EXCEPTIONS: &str = "name the devices that you mean, or say \"all … except …\"";
