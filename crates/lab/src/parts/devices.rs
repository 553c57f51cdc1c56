//! A device on a plan, and its state in words.

use hearth_core::home::{Entity, EntityKind, Point, Snapshot};
use hearth_project::plan::Plan;
use serde_json::Value;

use crate::wording::spaced;

const RESTING_STATES: [&str; 9] =
    ["off", "closed", "locked", "idle", "paused", "standby", "docked", "unknown", "unavailable"];
/// Attributes that are told as a percentage, with the value that stands for 100%.
const LEVELS: [(&str, f64); 5] =
    [("brightness", 255.0), ("current_position", 100.0), ("percentage", 100.0), ("humidity", 100.0), VOLUME];
const VOLUME: (&str, f64) = ("volume_level", 1.0);

#[derive(Clone, PartialEq)]
pub struct Device {
    pub kind: EntityKind,
    pub at: Point,
    pub entity: Entity,
}

impl Device {
    /// The snapshot has an entity for each of the plan's devices, in the same order.
    pub fn all(plan: &Plan, home: Snapshot) -> Vec<Self> {
        let pairs = plan.devices.iter().zip(home.entities);
        pairs.map(|(device, entity)| Self { kind: device.kind, at: device.at, entity }).collect()
    }

    pub fn all_at_start(plan: &Plan) -> Vec<Self> {
        Self::all(plan, plan.to_home_file().snapshot())
    }

    /// On, open, unlocked or running.
    pub fn is_active(&self) -> bool {
        let can_be = !matches!(self.kind, EntityKind::Sensor | EntityKind::Todo | EntityKind::Scene);
        can_be && !RESTING_STATES.contains(&self.entity.state.as_str())
    }

    /// How bright or how open, from 0 to 1.
    pub fn level(&self) -> f64 {
        if self.is_active() { LEVELS.into_iter().find_map(|level| self.share(level)).unwrap_or(1.0) } else { 0.0 }
    }

    pub fn number(&self, attribute: &str) -> Option<f64> {
        self.entity.attributes.get(attribute)?.as_f64()
    }

    pub fn text(&self, attribute: &str) -> Option<&str> {
        self.entity.attributes.get(attribute)?.as_str()
    }

    pub fn in_words(&self) -> String {
        format!("{}: {}", name_of(&self.entity), self.status())
    }

    /// What is written beside the symbol, which cannot show a number.
    pub fn reading(&self) -> Option<String> {
        match self.kind {
            EntityKind::Sensor => Some(self.state()),
            _ => self.number("temperature").filter(|_| self.is_active()).map(|degrees| format!("{}°", tenths(degrees))),
        }
    }

    /// Its state, and then how it is set: `on, 40%, red`.
    pub fn status(&self) -> String {
        let mut parts = vec![self.state()];
        if self.is_active() {
            parts.extend(self.reading());
            let percent = |level| Some(format!("{:.0}%", 100.0 * self.share(level)?));
            let labelled =
                |level| percent(level).map(|text| if level == VOLUME { format!("volume {text}") } else { text });
            parts.extend(LEVELS.into_iter().filter_map(labelled));
            parts.extend(self.text("color_name").map(String::from));
            parts.extend(self.number("color_temp_kelvin").map(|kelvin| format!("{kelvin:.0} K")));
            parts.extend(self.text("fan_mode").map(|mode| format!("fan {mode}")));
        }
        if self.entity.attributes.get("is_volume_muted") == Some(&Value::Bool(true)) {
            parts.push("muted".into());
        }
        parts.join(", ")
    }

    fn state(&self) -> String {
        let state = self.entity.state.as_str();
        let is_contact = matches!(self.text("device_class"), Some("window" | "door" | "garage_door" | "opening"));
        match (self.kind, state) {
            (EntityKind::BinarySensor, "on") if is_contact => "open".into(),
            (EntityKind::BinarySensor, "off") if is_contact => "closed".into(),
            (EntityKind::Scene, _) => "ready".into(),
            (EntityKind::Todo, _) => self.items(),
            _ => match self.text("unit_of_measurement") {
                Some(unit) => format!("{state} {unit}"),
                None => state.replace('_', " "),
            },
        }
    }

    fn items(&self) -> String {
        let items = self.entity.attributes.get("items").and_then(Value::as_array);
        let items: Vec<_> = items.into_iter().flatten().filter_map(Value::as_str).collect();
        if items.is_empty() { "empty".into() } else { items.join(", ") }
    }

    fn share(&self, (attribute, whole): (&str, f64)) -> Option<f64> {
        Some((self.number(attribute)? / whole).clamp(0.0, 1.0))
    }
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

pub fn name_of(entity: &Entity) -> String {
    full_name(entity.area.as_deref(), &entity.name)
}

/// With its room's name in front, unless it has that already.
pub fn full_name(room: Option<&str>, name: &str) -> String {
    match room.filter(|room| !name.starts_with(room)) {
        Some(room) => format!("{} {name}", spaced(room)),
        None => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use hearth_core::home::HomeFile;

    use super::*;

    #[test]
    fn states_are_told_as_a_person_would() {
        let home = HomeFile::from_json(include_str!("../../../core/tests/fixtures/home-v2.json")).unwrap();
        let told: Vec<_> = Device::all_at_start(&Plan::from_home_file(home)).iter().map(Device::in_words).collect();
        for words in [
            "Kitchen Lamp: on, 50%",
            "Kitchen AC: off",
            "Kitchen Heating: heat, 19.5°",
            "Kitchen Radio: playing, volume 30%",
            "Kitchen Window: open",
            "Garden Temperature: 7.5 °C",
            "Shopping: eggs, tea",
        ] {
            assert!(told.iter().any(|line| line == words), "{words} is not in {told:?}");
        }
    }
}
