//! CASAS lines: `date time sensor [place] value [label]`, with no header.

use super::label::read_label;
use crate::formats::{
    draft::{Draft, Fault},
    fields::{timestamp::after_time, value},
    input::{Cells, Line},
};

/// Its fields are room to work in, kept so that a line needs no allocation.
pub(super) struct CasasReader {
    cells: Cells,
    label: String,
}

impl CasasReader {
    pub fn new(separator: Option<u8>) -> Self {
        Self { cells: Cells::new(separator), label: String::new() }
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let (time, rest) = draft.times.leading(line.text, draft.place)?;
        self.cells.split(after_time(rest));
        // If no cell reads as a value, the one after the sensor is reported as the bad one.
        let value_at = value::position(&self.cells).unwrap_or(1);
        self.cells.join_from(value_at + 1, ' ', &mut self.label);
        let label = read_label(&self.label, line, draft)?;
        draft.push_reading(time, self.cells.get(0), self.cells.get(value_at), label)
    }
}
