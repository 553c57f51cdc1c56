//! The start of a file, which is all that sniffing looks at.

use super::format::HeadLine;
use crate::formats::input::{Cells, Lines};

// Both were set by hand, to reach well past any title. Raising them slows the opening of each file.
pub(crate) const HEAD_BYTES: u64 = 1 << 16;
const HEAD_LINES: usize = 100;

/// A row of a log has at least a time, a sensor and a value.
const FEWEST_CELLS: usize = 3;

/// The first lines that are not empty.
pub(super) fn first_lines(head: &str) -> Vec<HeadLine> {
    let mut lines = Vec::new();
    let mut reader = Lines::new(head.as_bytes());
    while lines.len() < HEAD_LINES
        && let Ok(Some(line)) = reader.next()
    {
        lines.push(HeadLine { number: line.number, text: line.text.to_owned() });
    }
    lines
}

pub(super) fn cells_of(line: &HeadLine, separator: u8) -> Cells {
    let mut cells = Cells::new(Some(separator));
    cells.split(&line.text);
    cells
}

/// Whether enough cells are filled for a row of a log, or for its header.
pub(super) fn fills_a_row(cells: &Cells) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).count() >= FEWEST_CELLS
}
