//! What sets a Home Assistant history export apart from other tables.
//!
//! It holds rows that are not events: each entity's state is restated at the start, and after a restart.

use crate::{
    formats::{
        draft::{Draft, Row},
        fields::value::{self, Value},
    },
    home::SECOND,
};

/// Rows this close to the first are at the start of the export. Set by hand; raising it may drop real changes.
const START_MICROS: i64 = SECOND;

/// A person's state is the name of their zone, and every zone but `home` is away.
pub(super) fn state<'a>(entity: &str, state: &'a str) -> &'a str {
    let is_tracked = entity.starts_with("person.") || entity.starts_with("device_tracker.");
    if is_tracked && !state.is_empty() && value::parse(state) == Value::Unreadable { "not_home" } else { state }
}

/// Skips the restated rows among those from `first_row` on, and reports each.
pub(super) fn skip_restated(draft: &mut Draft, first_row: usize) {
    let rows = &mut draft.rows[first_row..];
    Row::sort_by_time(rows);
    let Some(mut export) = Export::new(rows, draft.sensors.list.len()) else { return };
    for index in first_row..draft.rows.len() {
        let row = draft.rows[index];
        if let Some(reason) = export.why_restated(&row) {
            draft.rows[index].value = Row::NO_VALUE;
            draft.note_skipped(row.place, reason);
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
    start_micros: i64,
    /// Several entities have a row at the very start.
    opens_with_snapshot: bool,
    /// By sensor.
    entities: Vec<Entity>,
}

impl Export {
    /// `rows` are in time order. `None` if there are none.
    fn new(rows: &[Row], sensor_count: usize) -> Option<Self> {
        let first = rows.first()?;
        let mut opening_rows = rows.iter().take_while(|row| row.micros - first.micros < START_MICROS);
        let opens_with_snapshot = opening_rows.any(|row| row.sensor != first.sensor);
        let mut entities = vec![Entity::default(); sensor_count];
        for row in rows.iter().filter(|row| row.has_value()) {
            entities[usize::from(row.sensor)].is_meter |= row.value != 0.0 && row.value != 1.0;
        }
        Some(Self { start_micros: first.micros, opens_with_snapshot, entities })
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
        let is_at_start = row.micros - self.start_micros < START_MICROS;
        match before.state {
            None if is_at_start && (is_switch || self.opens_with_snapshot) => {
                Some("the state at the start of the export, not a change")
            }
            Some(state) if state == row.value && (is_switch || before.was_unavailable) => {
                Some("leaves the entity on or off as it was, as a restart does")
            }
            _ => None,
        }
    }
}
