//! The second step: which of a home's devices an instruction reaches.

use serde::Serialize;

use super::instruction::Target;
use crate::{
    command::english::words,
    home::{Device, Layout, Room},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reach {
    /// Places in the home's list of devices.
    pub devices: Vec<usize>,
    /// Why none were reached, or which room was assumed.
    pub note: Option<String>,
    /// The nearest name that the home has, when the one given is unknown.
    pub suggestion: Option<String>,
}

/// `resident_room` takes a command that names no place. An unknown place reaches nothing, never the whole house.
pub fn resolve(target: &Target, home: &Layout, resident_room: Option<&str>) -> Reach {
    let mut rooms: Vec<&Room> = home.rooms.iter().collect();
    if let Some(floor) = &target.floor {
        rooms.retain(|room| room.floor.as_ref().is_some_and(|own| is_on_floor(own, floor)));
        if rooms.is_empty() {
            return unknown("floor", floor, home.rooms.iter().filter_map(|room| room.floor.as_ref()));
        }
    }
    if let Some(name) = &target.room {
        let candidates = rooms.clone();
        rooms.retain(|room| room.aliases.iter().chain([&room.name]).any(|own| key(own) == key(name)));
        if rooms.is_empty() {
            let what = target.floor.as_ref().map_or("room".into(), |floor| format!("room ({floor})"));
            return unknown(&what, name, candidates.iter().map(|room| &room.name));
        }
    }
    let is_in = |device: &Device, room: &str| device.room.eq_ignore_ascii_case(room);
    let here =
        || home.devices.iter().enumerate().filter(|(_, device)| rooms.iter().any(|room| is_in(device, &room.name)));
    let of_kind = || here().filter(|(_, device)| target.kind.is_none_or(|kind| kind == device.kind));
    let is_generic = target.kind.is_none()
        || ["Light", "AC", "Curtain", "Blind", "Shade", "Drape"].contains(&target.device.as_str());
    let named = |test: &dyn Fn(&[String]) -> bool| -> Vec<_> {
        of_kind()
            .filter(|(_, device)| device.aliases.iter().chain([&device.name]).any(|name| test(&key(name))))
            .collect()
    };
    let wanted = key(&target.device);
    let mut reached = if is_generic { of_kind().collect() } else { named(&|name| name == wanted) };
    if reached.is_empty() {
        // "Lamp" reaches the desk lamp, and "Wall Light" both of the numbered ones.
        reached = named(&|name| wanted.iter().all(|word| name.contains(word)));
    }
    if reached.is_empty() {
        let what = target.room.as_ref().map_or("device".into(), |room| format!("device in the {room}"));
        return unknown(&what, &target.device, of_kind().map(|(_, device)| &device.name));
    }
    let mut note = None;
    if let Some(room) =
        resident_room.filter(|_| target.room.is_none() && target.floor.is_none() && target.kind.is_some())
    {
        // A device with a name of its own can be called from another room, if there is only one.
        if is_generic || reached.len() > 1 || is_in(reached[0].1, room) {
            reached.retain(|(_, device)| is_in(device, room));
            let outcome = if reached.is_empty() { format!(", which has no {}", target.device) } else { String::new() };
            note = Some(format!("No room was named, so this goes to the {room}, where the resident is{outcome}."));
        }
    }
    Reach { devices: reached.into_iter().map(|(index, _)| index).collect(), note, suggestion: None }
}

fn key(name: &str) -> Vec<String> {
    words::split(name).into_iter().map(|word| word.text.trim_end_matches('s').to_owned()).collect()
}

fn is_on_floor(own: &str, wanted: &str) -> bool {
    let is_low = ["ground", "down", "basement"].iter().any(|word| own.to_lowercase().starts_with(word));
    key(own) == key(wanted) || wanted == if is_low { "Downstairs" } else { "Upstairs" }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Reach {
    let likeness = |known: &String| strsim::jaro_winkler(&known.to_lowercase(), &name.to_lowercase());
    let suggestion = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).cloned();
    let hint = suggestion.as_ref().map_or(String::new(), |nearest| format!(" The nearest is \"{nearest}\"."));
    Reach { devices: Vec::new(), note: Some(format!("This home has no {what} called \"{name}\".{hint}")), suggestion }
}
