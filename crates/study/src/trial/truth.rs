//! The right characterisation of each novelty, copied from SmartEnv's tables.
//!
//! It shares nothing with the terms that Hearth's detector answers in, so a slip in those is scored as one.

use hearth_core::protocol::Hint;

const TRIPS: &[&str] = &["leave_home", "enter_home"];

/// Each true description of the novelty with this code and level. One about trips has two. No novelty has none.
pub(super) fn descriptions(code: u16, level: u8) -> Option<Vec<Hint>> {
    let (entities, attribute, change): (&[&str], _, _) = match code {
        201 | 2 => (&["sensor"], "quantity", "increase"),
        202 | 1 => (&["month"], "variance", "increase"),
        203 => (&["inhabitant"], "variance", "increase"),
        204 => (&["sensor"], "quantity", "decrease"),
        205 => (&["inhabitant"], "quantity", "increase"),
        206 => (&["motion"], "frequency", "increase"),
        207 => (TRIPS, "frequency", "increase"),
        208 => (&["sensor"], "frequency", "increase"),
        101 => (&["sensor"], "quantity", "decrease"),
        102 => (&["sensor"], "variance", "decrease"),
        103 => (&["activity"], "distribution", "shift"),
        104 | 3 => (&["sensor"], "correlation", "increase"),
        105 => (&["inhabitant"], "quantity", "increase"),
        106 => (&["sensor"], "frequency", "shift"),
        107 => (TRIPS, "quantity", "increase"),
        108 => (&["sensor"], "frequency", "decrease"),
        _ => return None,
    };
    let hint = |entity: &&str| Hint {
        level: Some(level),
        entity: Some((*entity).into()),
        attribute: Some(attribute.into()),
        change: Some(change.into()),
    };
    Some(entities.iter().map(hint).collect())
}
