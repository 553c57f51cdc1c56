//! Which of a home's entities could show the resident, and which likely do.

use hearth_core::home::{Role, SensorKind, words_of};

use crate::home::Home;

/// Hearth publishes only in the domain `sensor`, so it can never learn from itself.
const ON_OFF_DOMAINS: [&str; 3] = ["binary_sensor.", "switch.", "input_boolean."];
const MOTION_WORDS: [&str; 3] = ["motion", "movement", "pir"];
const PRESENCE_WORDS: [&str; 2] = ["occupancy", "presence"];
const DOOR_WORDS: [&str; 4] = ["door", "opening", "window", "contact"];
/// Cats and passers-by set these off, which would hide a fall.
const OUTDOOR_WORDS: [&str; 10] =
    ["garden", "yard", "backyard", "outdoor", "outdoors", "outside", "driveway", "street", "patio", "doorbell"];

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub entity_id: String,
    pub name: String,
    pub room: Option<String>,
    pub kind: SensorKind,
    /// It is followed unless the user says otherwise.
    pub is_likely: bool,
}

pub(crate) fn is_on_or_off(entity_id: &str) -> bool {
    ON_OFF_DOMAINS.iter().any(|domain| entity_id.starts_with(domain))
}

/// Every entity that is on or off, in the order of their ids.
pub fn candidates(home: &Home) -> Vec<Candidate> {
    home.states.keys().filter(|id| is_on_or_off(id)).map(|id| candidate(home, id)).collect()
}

fn candidate(home: &Home, entity_id: &str) -> Candidate {
    let (name, room) = (home.name_of(entity_id), home.room_of_entity(entity_id));
    let class = home.attribute(entity_id, "device_class");
    let kind = kind_in(class.unwrap_or(&name));
    let is_named_for_a_habit = matches!(class, None | Some("vibration" | "moving"))
        && matches!(Role::in_words(&name), Some(Role::Medicine | Role::Bed));
    let is_outdoors = kind != SensorKind::Door && mentions(&format!("{name} {}", room.unwrap_or("")), &OUTDOOR_WORDS);
    let is_about_the_device = home.record(entity_id).is_some_and(|record| record.entity_category.is_some());
    // A group repeats what its members say.
    let is_group = home.states[entity_id].attributes.contains_key("entity_id");
    let is_detector = entity_id.starts_with("binary_sensor.") && (kind != SensorKind::Item || is_named_for_a_habit);
    let is_likely = is_detector && !is_outdoors && !is_about_the_device && !is_group;
    Candidate { entity_id: entity_id.into(), name, room: room.map(String::from), kind, is_likely }
}

fn kind_in(text: &str) -> SensorKind {
    if mentions(text, &MOTION_WORDS) {
        SensorKind::Motion
    } else if mentions(text, &PRESENCE_WORDS) {
        SensorKind::MotionArea
    } else if mentions(text, &DOOR_WORDS) {
        SensorKind::Door
    } else {
        SensorKind::Item
    }
}

pub(crate) fn mentions(text: &str, words: &[&str]) -> bool {
    words_of(text).iter().any(|word| words.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_indoor_detectors_are_likely() {
        let home = Home::with(&[
            ("binary_sensor.den", "motion"),
            ("binary_sensor.garden", "motion"),
            ("binary_sensor.garden_door", "door"),
            ("binary_sensor.hall_motion_battery", "battery"),
            ("binary_sensor.pill_box", ""),
            ("sensor.hearth_presence", ""),
            ("switch.hall_motion", ""),
        ]);
        let likely = candidates(&home).into_iter().filter(|candidate| candidate.is_likely);
        assert_eq!(likely.map(|candidate| candidate.name).collect::<Vec<_>>(), ["den", "garden door", "pill box"]);
    }
}
