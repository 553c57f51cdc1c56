//! Tables of events or of intervals, whose columns are named by a header or by the user.

use super::{
    format::{Format, HeadLine, IntervalContent, Sniffed},
    head::{cells_of, fills_a_row},
};
use crate::formats::{
    fields::{columns::Header, timestamp},
    input::Cells,
    options::ColumnChoice,
};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub(super) enum HeaderSearch {
    Found(Sniffed),
    NotFound(Vec<LooseHeader>),
}

/// A header of intervals that cannot be used to find the columns. It still says what the intervals are.
pub(super) struct LooseHeader {
    /// An index into the file's first lines.
    pub line: usize,
    pub separator: u8,
    pub content: IntervalContent,
}

/// Looks for the first line that names the columns of a table, with any separator.
pub(super) fn search_for_header(file_name: &str, lines: &[HeadLine]) -> HeaderSearch {
    let mut splitters = SEPARATORS.map(|separator| (separator, Cells::new(Some(separator))));
    let mut loose_headers = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        for &mut (separator, ref mut cells) in &mut splitters {
            cells.split(&line.text);
            let header = Header::new(cells);
            let format = match header.event_columns() {
                Some(columns) => Some(Format::Table { separator, columns }),
                None => lines.get(index + 1).and_then(|row| interval_table(file_name, &header, separator, row)),
            };
            if let Some(format) = format {
                return HeaderSearch::Found(Sniffed::below_header(format, lines, index));
            }
            if header.opens_with_start_time() {
                loose_headers.push(LooseHeader { line: index, separator, content: interval_content(&header) });
            }
        }
    }
    HeaderSearch::NotFound(loose_headers)
}

/// Only where the header's cells line up with the rows', which they do not when tabs pad them for the eye.
fn interval_table(file_name: &str, header: &Header, separator: u8, first_row: &HeadLine) -> Option<Format> {
    let columns = header.interval_columns()?;
    let cells = cells_of(first_row, separator);
    let is_filled = |column: usize| !cells.get(column).is_empty();
    let lines_up = has_digit(cells.get(columns.start)) && is_filled(columns.end) && is_filled(columns.name);
    let is_padded = separator == b'\t' && header.has_blank_before(columns.name);
    if !lines_up || is_padded {
        return None;
    }
    let content = if header.is_vague(columns.name) {
        IntervalContent::from_file_name(file_name)
    } else {
        Some(interval_content(header))
    };
    Some(Format::Intervals { separator: Some(separator), content, columns: Some(columns) })
}

fn interval_content(header: &Header) -> IntervalContent {
    if header.names_activity() { IntervalContent::Activities } else { IntervalContent::Firings }
}

/// A table of events with the user's choice of columns, or why that choice does not fit.
pub(super) fn with_chosen_columns(lines: &[HeadLine], choice: &ColumnChoice) -> Result<Sniffed, String> {
    let TableStart { line, separator } = find_start(lines).ok_or("the file is not a table")?;
    let cells = cells_of(&lines[line], separator);
    let columns = Header::new(&cells).chosen_columns(choice)?;
    let has_header = !has_digit(cells.get(columns.time));
    let format = Format::Table { separator, columns };
    Ok(if has_header { Sniffed::below_header(format, lines, line) } else { Sniffed::from_row(format, lines, line) })
}

pub(super) struct TableStart {
    /// The header or first row, as an index into the file's first lines.
    pub line: usize,
    pub separator: u8,
}

/// Finds a table without knowing its columns. The middle line stands for a typical row, so it must hold a time, and
/// the table starts at the first line with as many cells.
pub(super) fn find_start(lines: &[HeadLine]) -> Option<TableStart> {
    SEPARATORS.into_iter().find_map(|separator| {
        let typical = cells_of(&lines[lines.len() / 2], separator);
        if !typical.iter().any(could_be_time) {
            return None;
        }
        let line = lines.iter().position(|line| {
            let cells = cells_of(line, separator);
            cells.len() == typical.len() && fills_a_row(&cells)
        })?;
        Some(TableStart { line, separator })
    })
}

fn could_be_time(cell: &str) -> bool {
    timestamp::leading(cell).is_some() || timestamp::from_number(cell).is_some() || cell.contains(':')
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}
