//! The answer of Home Assistant's `/api/history/period`: a list of states for each entity.

use serde::Deserialize;

use super::{json_stream::ItemReader, table::entity_state};
use crate::formats::{
    draft::{Draft, Fault},
    fields::layouts::Restating,
    report::shortened,
};

#[derive(Deserialize)]
struct State {
    /// With `minimal_response`, only the first of a list has it.
    entity_id: Option<String>,
    state: String,
    last_changed: String,
    last_updated: Option<String>,
    attributes: Option<Attributes>,
}

#[derive(Deserialize)]
struct Attributes {
    device_class: Option<String>,
}

pub(super) struct HistoryReader {
    /// Of the list that is being read.
    entity: String,
}

impl HistoryReader {
    pub fn new(draft: &mut Draft) -> Self {
        draft.current_file().restating = Restating::AtStart;
        Self { entity: String::new() }
    }
}

impl ItemReader for HistoryReader {
    fn start_list(&mut self) {
        self.entity.clear();
    }

    fn read_item(&mut self, json: &str, draft: &mut Draft) -> Result<(), Fault> {
        let item: State = serde_json::from_str(json).map_err(|fault| Fault::Skip(shortened(&fault.to_string())))?;
        let is_first = self.entity.is_empty();
        if let Some(entity) = item.entity_id {
            self.entity = entity;
        }
        let has_later_update = item.last_updated.as_ref().is_some_and(|updated| *updated != item.last_changed);
        if has_later_update && !is_first {
            return Err(Fault::Pass("changes of attributes"));
        }
        // The state at the start may have last changed long before it.
        let time = draft.times.whole(&item.last_updated.unwrap_or(item.last_changed), draft.place)?;
        let sensor = draft.sensor_id(&self.entity)?;
        let class = item.attributes.and_then(|attributes| attributes.device_class);
        draft.facts_of(sensor).learn(&class.unwrap_or_default(), "", "");
        draft.push_reading(time, sensor, entity_state(&self.entity, &item.state), None)
    }
}
