//! The parts of Home Assistant's messages that Hearth reads. Any other field is passed over.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

#[derive(Deserialize)]
pub struct Message {
    pub id: Option<u32>,
    #[serde(rename = "type")]
    pub kind: String,
    /// Left as text until its type is known. As a tree of values, a day's history would take many megabytes.
    pub result: Option<Box<RawValue>>,
    pub error: Option<Value>,
    pub event: Option<Event>,
}

/// One of a stream of history has none of these fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    pub event_type: String,
    pub time_fired: String,
    pub data: EventData,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EventData {
    pub entity_id: String,
    /// `None` when the entity is removed.
    pub new_state: Option<State>,
}

#[derive(Deserialize)]
pub struct State {
    pub entity_id: String,
    pub state: String,
    pub attributes: Map<String, Value>,
    pub last_changed: String,
}

/// An entry in the registry of floors, areas, devices or entities. Each has only some of these.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Of a device or an entity. An entity keeps it when it is renamed.
    pub id: Option<String>,
    pub name: Option<String>,
    /// A `None` stands for an entity's own name.
    pub aliases: Vec<Option<String>>,
    pub level: Option<i32>,
    pub floor_id: Option<String>,
    pub area_id: Option<String>,
    pub device_id: Option<String>,
    pub parent_device_id: Option<String>,
    pub hidden_by: Option<String>,
    pub entity_category: Option<String>,
    pub options: Value,
}

impl Record {
    pub fn aliases(&self) -> Vec<String> {
        self.aliases.iter().flatten().cloned().collect()
    }
}

/// By entity.
pub type History = BTreeMap<String, Vec<HistoryRow>>;

#[derive(Deserialize)]
pub struct HistoryRow {
    /// `None` where the entity was removed.
    #[serde(rename = "s")]
    pub state: Option<String>,
    #[serde(rename = "lu")]
    pub seconds: f64,
}
