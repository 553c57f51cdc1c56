//! A home as Home Assistant sees it: areas, and entities with their states.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

/// The devices of a home, and how they are at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// `°C` or `°F`.
    #[serde(default)]
    pub temperature_unit: Option<String>,
    #[serde(default, deserialize_with = "default_if_null")]
    pub areas: Vec<Area>,
    pub entities: Vec<Entity>,
}

/// A room, or a place out of doors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    pub name: String,
    /// Home Assistant's id for it, where that does not follow from its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area_id: Option<String>,
    #[serde(default)]
    pub floor: Option<String>,
    /// Other names of its floor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub floor_aliases: Vec<String>,
    #[serde(default, deserialize_with = "default_if_null")]
    pub aliases: Vec<String>,
}

/// One device, sensor, scene or list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// Such as `light.desk`. The part before the dot is its *domain*, which says what it can do.
    pub entity_id: String,
    pub name: String,
    #[serde(default, deserialize_with = "default_if_null")]
    pub aliases: Vec<String>,
    /// The name of its area.
    #[serde(default)]
    pub area: Option<String>,
    #[serde(deserialize_with = "as_text")]
    pub state: String,
    /// A missing attribute rules nothing out, and one that is given is obeyed.
    #[serde(default, deserialize_with = "default_if_null")]
    pub attributes: Map<String, Value>,
}

impl Snapshot {
    /// The names of its areas, with repeats. It need not list the areas that its entities are in.
    pub fn rooms(&self) -> impl Iterator<Item = &str> {
        let listed = self.areas.iter().map(|area| area.name.as_str());
        listed.chain(self.entities.iter().filter_map(|entity| entity.area.as_deref()))
    }

    /// The name of the room that has this name, alias or id, in any letter case. A name wins over another's alias.
    pub fn room_called(&self, words: &str) -> Option<&str> {
        let plain = |name: &str| name.trim().to_lowercase().replace('_', " ");
        let wanted = plain(words);
        let has_alias = |area: &&Area| area.aliases.iter().chain(&area.area_id).any(|alias| plain(alias) == wanted);
        let by_alias = || self.areas.iter().find(has_alias).map(|area| area.name.as_str());
        self.rooms().find(|name| plain(name) == wanted).or_else(by_alias)
    }
}

impl Area {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Entity {
    pub fn new(entity_id: impl Into<String>, name: impl Into<String>, state: impl Into<String>) -> Self {
        Self { entity_id: entity_id.into(), name: name.into(), state: state.into(), ..Self::default() }
    }

    pub fn domain(&self) -> &str {
        self.entity_id.split('.').next().unwrap_or_default()
    }

    pub(crate) fn number(&self, attribute: &str) -> Option<f32> {
        Some(self.attributes.get(attribute)?.as_f64()? as f32)
    }

    pub(crate) fn text(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute)?.as_str()
    }
}

fn default_if_null<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(source: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(source)?.unwrap_or_default())
}

/// A reading may be written as a number.
fn as_text<'de, D: Deserializer<'de>>(source: D) -> Result<String, D::Error> {
    Ok(as_optional_text(source)?.unwrap_or_else(|| "unknown".into()))
}

pub(super) fn as_optional_text<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(source)? {
        Value::String(text) => Some(text),
        Value::Null => None,
        other => Some(other.to_string()),
    })
}
