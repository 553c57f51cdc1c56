//! The start of a file, which is all that sniffing looks at.

use super::format::HeadLine;
use crate::formats::{
    fields::framing::is_framing,
    input::{Cells, Lines},
};

// Both were set by hand, to reach well past any title. Raising them slows the opening of each file.
pub(crate) const HEAD_BYTES: u64 = 1 << 16;
const HEAD_LINES: usize = 100;

/// How many rows a guess at the columns is tried on.
const SAMPLED_ROWS: usize = 30;
pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";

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

pub(super) fn rows_of(lines: &[HeadLine], separator: u8) -> Vec<Cells> {
    let lines = lines.iter().filter(|line| !is_framing(&line.text));
    lines.take(SAMPLED_ROWS).map(|line| cells_of(line, separator)).collect()
}

/// Each question is put to all the rows and the majority decides, so a few damaged ones do no harm.
pub(super) fn holds_for_most<T>(rows: &[T], mut test: impl FnMut(&T) -> bool) -> bool {
    rows.iter().filter(|row| test(row)).count() * 2 > rows.len()
}

pub(super) fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn is_whole_number(cell: &str) -> bool {
    cell.parse::<u64>().is_ok()
}
