//! A Home Assistant history export holds rows that are not events: it restates each entity at the start and after a restart.

use super::{
    draft::{Draft, Row},
    value::{self, Value},
};
use crate::home::SECOND;

#[derive(Clone, Copy)]
struct Entity {
    state: f32,
    was_unavailable: bool,
}

/// A person's state is the name of their zone, and every zone but `home` is away.
pub(super) fn state<'a>(entity: &str, state: &'a str) -> &'a str {
    let is_tracked = entity.starts_with("person.") || entity.starts_with("device_tracker.");
    if is_tracked && !state.is_empty() && value::parse(state) == Value::Unreadable { "not_home" } else { state }
}

/// Blanks the restated rows among those from `first_row` on, and reports each.
pub(super) fn drop_restated(draft: &mut Draft, first_row: usize) {
    draft.rows[first_row..].sort_by_key(Row::time);
    let rows = &draft.rows[first_row..];
    let Some(first) = rows.first().copied() else { return };
    let at_start = |micros: i64| micros - first.micros < SECOND;
    let opens_with_snapshot = rows.iter().take_while(|row| at_start(row.micros)).any(|row| row.sensor != first.sensor);
    let mut measures = vec![false; draft.sensors.list.len()];
    for row in rows.iter().filter(|row| row.value.is_finite()) {
        measures[usize::from(row.sensor)] |= row.value != 0.0 && row.value != 1.0;
    }
    let mut entities: Vec<Option<Entity>> = vec![None; measures.len()];
    for index in first_row..draft.rows.len() {
        let row = draft.rows[index];
        let (entity, measures) = (&mut entities[usize::from(row.sensor)], measures[usize::from(row.sensor)]);
        if row.value.is_nan() {
            entity.iter_mut().for_each(|entity| entity.was_unavailable = true);
            continue;
        }
        // A meter's equal samples are still samples; a switch cannot change to the state that it is in.
        let reason = match entity.replace(Entity { state: row.value, was_unavailable: false }) {
            None if at_start(row.micros) && (opens_with_snapshot || !measures) => {
                "the state at the start of the export, not a change"
            }
            Some(before) if before.state == row.value && (before.was_unavailable || !measures) => {
                "leaves the entity on or off as it was, as a restart does"
            }
            _ => continue,
        };
        draft.rows[index].value = f32::NAN;
        draft.skip(row.place, reason);
    }
}
