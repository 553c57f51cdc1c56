//! Takes out the rows that only state again what a sensor was in already.

use super::order::is_newest_first;
use crate::{
    formats::{
        draft::{Draft, Row},
        fields::layouts::Restating,
    },
    home::SECOND,
};

/// Rows this close to the first are at the start of the export. Set by hand; raising it may drop real changes.
const START_MICROS: i64 = SECOND;

/// In each of Home Assistant's exports, skips and reports the states at its start and after a restart.
pub(super) fn skip_in_exports(draft: &mut Draft) {
    let mut rows = std::mem::take(&mut draft.rows);
    for file in rows.chunk_by_mut(|a, b| a.place.file == b.place.file) {
        let restating = draft.files[file[0].place.file as usize].restating;
        if matches!(restating, Restating::Never | Restating::Always) {
            continue;
        }
        if is_newest_first(file) {
            file.reverse();
        }
        Row::sort_by_time(file);
        let mut export = Export::new(file, restating, draft.sensors.list.len());
        for row in file {
            if let Some(reason) = export.why_restated(row) {
                row.value = Row::NO_VALUE;
                draft.note_skipped(row.place, reason);
            }
        }
    }
    draft.rows = rows;
}

/// Of sensors whose every message has their state, keeps only the changes. The rows are in time order.
pub(super) fn keep_changes(draft: &mut Draft) {
    let mut states = vec![0.0; draft.facts.len()];
    for row in draft.rows.iter_mut().filter(|row| row.has_value()) {
        let sensor = usize::from(row.sensor);
        if draft.facts[sensor].is_restated && std::mem::replace(&mut states[sensor], row.value) == row.value {
            row.value = Row::NO_VALUE;
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Entity {
    /// Somewhere in the export it has a value other than on and off.
    is_meter: bool,
    state: Option<f32>,
    /// Since its last state.
    was_unavailable: bool,
}

/// Follows each entity through the rows of one export.
struct Export {
    restating: Restating,
    start_micros: i64,
    /// Several entities have a row at the very start.
    opens_with_snapshot: bool,
    /// By sensor.
    entities: Vec<Entity>,
}

impl Export {
    /// `rows` are in time order, and there is at least one.
    fn new(rows: &[Row], restating: Restating, sensor_count: usize) -> Self {
        let first = rows[0];
        let mut opening_rows = rows.iter().take_while(|row| row.micros - first.micros < START_MICROS);
        let opens_with_snapshot = opening_rows.any(|row| row.sensor != first.sensor);
        let mut entities = vec![Entity::default(); sensor_count];
        for row in rows.iter().filter(|row| row.has_value()) {
            entities[usize::from(row.sensor)].is_meter |= row.value != 0.0 && row.value != 1.0;
        }
        Self { restating, start_micros: first.micros, opens_with_snapshot, entities }
    }

    /// Takes in the next row, and says why if it is no event.
    fn why_restated(&mut self, row: &Row) -> Option<&'static str> {
        let entity = &mut self.entities[usize::from(row.sensor)];
        if !row.has_value() {
            entity.was_unavailable = true;
            return None;
        }
        let before = *entity;
        entity.state = Some(row.value);
        entity.was_unavailable = false;

        // A meter's equal samples are still samples; a switch cannot change to the state that it is in.
        let is_switch = !before.is_meter;
        let is_at_start = self.restating == Restating::AtStart && row.micros - self.start_micros < START_MICROS;
        match before.state {
            None if is_at_start && (is_switch || self.opens_with_snapshot) => {
                Some("the state at the start of the export, not a change")
            }
            None if self.restating == Restating::FirstOfEach => Some("the first state that was recorded, not a change"),
            Some(state) if state == row.value && (is_switch || before.was_unavailable) => {
                Some("leaves the entity on or off as it was, as a restart does")
            }
            _ => None,
        }
    }
}
