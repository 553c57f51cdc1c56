//! From a home file to a snapshot: each device gets an entity id and a state.

use rustc_hash::FxHashSet;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    Area, Entity, EntityKind, HomeDevice, HomeFile, LayoutError, Room, Snapshot, file::without_byte_order_mark,
};

impl Snapshot {
    /// Reads a snapshot, or a home file of any version.
    pub fn from_json(text: &str) -> Result<Self, LayoutError> {
        #[derive(Deserialize)]
        struct Marks {
            hearth_home: Option<IgnoredAny>,
            entities: Option<IgnoredAny>,
        }
        let text = without_byte_order_mark(text);
        if !text.trim_start().starts_with('{') {
            return Err(LayoutError::Unrecognised);
        }
        match serde_json::from_str(text)? {
            Marks { hearth_home: Some(_), .. } => Ok(HomeFile::from_json(text)?.snapshot()),
            Marks { entities: Some(_), .. } => serde_json::from_str(text).map_err(LayoutError::MalformedSnapshot),
            _ => Err(LayoutError::Unrecognised),
        }
    }
}

impl HomeFile {
    /// The home as it starts out, with one entity for each device, in the same order.
    pub fn snapshot(&self) -> Snapshot {
        let area = |Room { name, aliases, floor, .. }| Area { aliases, floor, ..Area::new(name) };
        let mut ids = FxHashSet::default();
        Snapshot {
            temperature_unit: Some(self.temperature_unit.clone().unwrap_or_else(|| "°C".into())),
            areas: self.plan.rooms.iter().cloned().map(area).collect(),
            entities: self.devices.iter().map(|device| self.entity(device, claim_id(device, &mut ids))).collect(),
        }
    }

    fn entity(&self, device: &HomeDevice, entity_id: String) -> Entity {
        let mut attributes = device.kind.starting_attributes();
        if self.temperature_unit.as_deref() == Some("°F")
            && let Some(celsius) = attributes.get("temperature").and_then(Value::as_f64)
        {
            attributes.insert("temperature".into(), (celsius * 1.8 + 32.0).round().into());
        }
        attributes.extend(device.attributes.clone());
        let room = device.room.as_ref().and_then(|name| self.plan.room_named(name));
        Entity {
            entity_id,
            name: device.name.clone(),
            aliases: device.aliases.clone(),
            area: room.map(|room| room.name.clone()),
            state: starting_state(device),
            attributes,
        }
    }
}

fn starting_state(device: &HomeDevice) -> String {
    match (&device.state, device.attributes.get("items")) {
        (Some(state), _) => state.clone(),
        // A list's state is its length.
        (None, Some(Value::Array(items))) if device.kind == EntityKind::Todo => items.len().to_string(),
        _ => device.kind.starting_state().into(),
    }
}

/// `light.hall_lamp`, or else `light.hall_lamp_2`, and so on.
fn claim_id(device: &HomeDevice, taken: &mut FxHashSet<String>) -> String {
    let words = |name: &str| -> Vec<String> {
        let parts = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '\'');
        parts.map(|part| part.replace('\'', "").to_ascii_lowercase()).filter(|word| !word.is_empty()).collect()
    };
    let (room, name) = (words(device.room.as_deref().unwrap_or_default()), words(&device.name));
    let slug = if name.starts_with(&room) { name } else { [room, name].concat() }.join("_");
    let stem = format!("{}.{}", device.kind.domain(), if slug.is_empty() { "unnamed" } else { &slug });
    let mut ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    ids.find(|id| taken.insert(id.clone())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_come_from_the_room_and_the_name_and_never_repeat() {
        let mut taken = FxHashSet::default();
        let ids = [("Hall", "Lamp"), ("Hall", "Hall lamp"), ("Hall", "Lamp 2"), ("Jo's Den", "Lamp"), ("厨房", "灯")]
            .map(|(room, name)| HomeDevice { room: Some(room.into()), ..HomeDevice::new(name, EntityKind::Light) })
            .map(|device| claim_id(&device, &mut taken));
        let expected = ["hall_lamp", "hall_lamp_2", "hall_lamp_2_2", "jos_den_lamp", "unnamed"];
        assert_eq!(ids, expected.map(|slug| format!("light.{slug}")));
    }

    #[test]
    fn errors_say_where_and_why() {
        let error = |text| Snapshot::from_json(text).unwrap_err().to_string();
        let toaster = error("{\"hearth_home\": 2,\n\"devices\": [{\"name\": \"T\", \"kind\": \"toaster\"}]\n}");
        assert!(toaster.contains("`toaster`") && toaster.contains("line 2"), "{toaster}");
        let nameless = error("{\"entities\": [\n\n{\"entity_id\": \"fan.a\", \"state\": \"on\"}\n]}");
        assert!(nameless.contains("snapshot") && nameless.contains("`name` at line 3"), "{nameless}");
        for text in ["{\"rooms\": []}", "[1, 2]", "time,sensor", ""] {
            assert!(error(text).starts_with("neither"), "{text}");
        }
    }

    #[test]
    fn starting_temperatures_are_in_the_unit_of_the_home() {
        let text = r#"{"hearth_home": 2, "temperature_unit": "°F", "devices": [{"name": "Heat", "kind": "climate"}]}"#;
        assert_eq!(Snapshot::from_json(text).unwrap().entities[0].number("temperature"), Some(68.0));
    }
}
