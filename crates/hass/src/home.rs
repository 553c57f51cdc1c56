//! A copy of what Home Assistant knows of a home: its states, joined to its registries.

use std::collections::BTreeMap;

use hearth_core::home::{Area, Clock, Entity, Snapshot};
use serde_json::{Map, Value};

use crate::{
    feed::Change,
    sensors::is_on_or_off,
    wire::{Event, Record, State},
};

#[derive(Default)]
pub struct Home {
    pub name: String,
    pub clock: Clock,
    /// Only an administrator's token may publish, or list the exposed entities.
    pub is_admin: bool,
    pub(crate) temperature_unit: Option<String>,
    /// When Home Assistant last started.
    pub(crate) started_micros: i64,
    pub(crate) states: BTreeMap<String, State>,
    /// From the lowest up.
    pub(crate) floors: Vec<Record>,
    pub(crate) areas: Vec<Record>,
    pub(crate) devices: Vec<Record>,
    /// By entity. Many have none.
    pub(crate) records: BTreeMap<String, Option<Record>>,
    /// The registries have changed since they were read.
    pub(crate) is_stale: bool,
    pub(crate) has_registry_news: bool,
    changes: Vec<Change>,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self { is_stale: true, ..Self::default() }
    }

    pub(crate) fn set_states(&mut self, states: Vec<State>) {
        // Every state is written afresh at a start.
        self.started_micros = states.iter().filter_map(|state| self.read(&state.last_changed)).min().unwrap_or(0);
        for state in states {
            self.note_change(&state.entity_id, &state.last_changed, Some(&state.state));
            self.states.insert(state.entity_id.clone(), state);
        }
    }

    pub(crate) fn take_in(&mut self, Event { event_type, time_fired, data }: Event) {
        if event_type != "state_changed" {
            self.is_stale |= event_type.ends_with("_registry_updated");
        } else if let Some(state) = data.new_state {
            self.note_change(&state.entity_id, &state.last_changed, Some(&state.state));
            let is_new = self.states.insert(data.entity_id.clone(), state).is_none();
            // Our own sensors are in no registry.
            self.is_stale |= is_new && !data.entity_id.starts_with(crate::publishing::PREFIX);
        } else {
            self.note_change(&data.entity_id, &time_fired, None);
            self.states.remove(&data.entity_id);
        }
    }

    /// A change of attributes alone has the time of the last real one, by which the feed knows it.
    fn note_change(&mut self, entity_id: &str, time: &str, state: Option<&str>) {
        if is_on_or_off(entity_id)
            && let Some(micros) = self.read(time)
        {
            self.changes.push(Change::new(entity_id, micros, state));
        }
    }

    fn read(&self, time: &str) -> Option<i64> {
        self.clock.read(time).ok()
    }

    /// Those since the last call, in time order.
    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        Change::sort(&mut self.changes);
        std::mem::take(&mut self.changes)
    }

    /// Whether the registries have been read again since the last call.
    pub fn take_registry_news(&mut self) -> bool {
        std::mem::take(&mut self.has_registry_news)
    }

    /// For a program that keeps no log.
    pub fn forget_changes(&mut self) {
        self.changes.clear();
    }

    pub(crate) fn is_available(&self, entity_id: &str) -> bool {
        self.states.get(entity_id).is_some_and(|state| state.state != "unavailable")
    }

    pub(crate) fn record(&self, entity_id: &str) -> Option<&Record> {
        self.records.get(entity_id)?.as_ref()
    }

    /// An entity's id in the registry, which outlasts a rename.
    pub fn record_id(&self, entity_id: &str) -> Option<String> {
        self.record(entity_id)?.id.clone()
    }

    pub fn entity_with_record_id(&self, record_id: &str) -> Option<&str> {
        let has_it =
            |record: &Option<Record>| record.as_ref().is_some_and(|record| record.id.as_deref() == Some(record_id));
        self.records.iter().find(|(_, record)| has_it(record)).map(|(entity_id, _)| entity_id.as_str())
    }

    pub(crate) fn attribute(&self, entity_id: &str, name: &str) -> Option<&str> {
        self.states.get(entity_id)?.attributes.get(name)?.as_str()
    }

    pub(crate) fn shows(&self, entity_id: &str, state: &str, attributes: &Map<String, Value>) -> bool {
        self.states.get(entity_id).is_some_and(|own| own.state == state && own.attributes == *attributes)
    }

    /// As Home Assistant shows it.
    pub fn name_of(&self, entity_id: &str) -> String {
        let from_id = || entity_id.rsplit('.').next().unwrap_or_default().replace('_', " ");
        self.attribute(entity_id, "friendly_name").map_or_else(from_id, String::from)
    }

    /// Its own area, or else its device's.
    pub fn room_of_entity(&self, entity_id: &str) -> Option<&str> {
        let record = self.record(entity_id)?;
        self.area_name(record).or_else(|| self.room_of_device(record.device_id.as_deref()?))
    }

    /// Its own area, or else its parent's.
    pub fn room_of_device(&self, device_id: &str) -> Option<&str> {
        let find = |id: &str| self.devices.iter().find(|device| device.id.as_deref() == Some(id));
        let device = find(device_id)?;
        self.area_name(device).or_else(|| self.area_name(find(device.parent_device_id.as_deref()?)?))
    }

    fn area_name(&self, of: &Record) -> Option<&str> {
        let id = of.area_id.as_ref()?;
        self.areas.iter().find(|area| area.area_id.as_ref() == Some(id))?.name.as_deref()
    }

    /// With every area, and the entities that are wanted.
    pub fn snapshot(&self, is_wanted: impl Fn(&str) -> bool) -> Snapshot {
        let mut snapshot = Snapshot::default();
        snapshot.temperature_unit.clone_from(&self.temperature_unit);
        snapshot.areas = self.areas.iter().map(|area| self.area(area)).collect();
        let states = self.states.values().filter(|state| is_wanted(&state.entity_id));
        snapshot.entities = states.map(|state| self.entity(state)).collect();
        snapshot
    }

    fn area(&self, record: &Record) -> Area {
        let mut area = Area::new(record.name.clone().unwrap_or_default());
        (area.area_id, area.aliases) = (record.area_id.clone(), record.aliases());
        if let Some(floor) = self.floors.iter().find(|floor| floor.floor_id == record.floor_id) {
            (area.floor, area.floor_aliases) = (floor.name.clone(), floor.aliases());
        }
        area
    }

    fn entity(&self, State { entity_id, state, attributes, .. }: &State) -> Entity {
        let mut entity = Entity::new(entity_id, self.name_of(entity_id), state);
        entity.aliases = self.record(entity_id).map(Record::aliases).unwrap_or_default();
        entity.area = self.room_of_entity(entity_id).map(String::from);
        entity.attributes = attributes.clone();
        entity
    }
}

#[cfg(test)]
impl Home {
    /// Entities that are off, each with its id and its device class.
    pub(crate) fn with(entities: &[(&str, &str)]) -> Self {
        let mut home = Self::new();
        let state = |(entity_id, class): &(&str, &str)| State {
            entity_id: (*entity_id).into(),
            state: "off".into(),
            attributes: [("device_class".into(), (*class).into())].into_iter().filter(|_| !class.is_empty()).collect(),
            last_changed: "1970-01-01T00:00:00+00:00".into(),
        };
        home.set_states(entities.iter().map(state).collect());
        home
    }
}
