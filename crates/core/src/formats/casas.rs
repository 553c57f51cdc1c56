//! CASAS lines: `date time sensor [place] value [label]`, with no header.

use super::{
    draft::{Draft, Fault},
    lines::{Cells, Line},
    value::{self, Value},
};

pub(super) struct Casas {
    cells: Cells,
    label: String,
}

impl Casas {
    pub fn new(separator: Option<u8>) -> Self {
        Self { cells: Cells::new(separator), label: String::new() }
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let (time, rest) = draft.leading_time(line.text)?;
        self.cells.split(after_time(rest));
        let value_at = value_position(&self.cells).unwrap_or(1);
        self.cells.join_from(value_at + 1, ' ', &mut self.label);
        let label = draft.label(&self.label, line.unfinished)?;
        draft.push(time, self.cells.get(0), self.cells.get(value_at), label)
    }
}

/// The rest of a line without the closing quote and separator that end its time.
pub(super) fn after_time(rest: &str) -> &str {
    rest.strip_prefix('"').unwrap_or(rest).trim_start_matches([' ', '\t', ',', ';', '|'])
}

/// The value follows the sensor, or its area and place.
pub(super) fn value_position(cells: &Cells) -> Option<usize> {
    // In `Bedroom 2 ON` the number is a place.
    if ["on", "off"].iter().any(|word| cells.get(2).eq_ignore_ascii_case(word)) {
        return Some(2);
    }
    let values = || (1..4).map(|at| (at, value::parse(cells.get(at))));
    let exact = values().find(|(_, value)| matches!(value, Value::Exact(_) | Value::Missing));
    exact.or_else(|| values().find(|(_, value)| matches!(value, Value::Repaired(_)))).map(|(at, _)| at)
}
