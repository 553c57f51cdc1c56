//! Tables whose columns are named by a header or by the user.

use super::{
    format::{Format, HeadLine, Sniffed},
    head::{SEPARATORS, cells_of, fills_a_row, has_digit, holds_for_most, rows_of},
    intervals::{self, LooseHeader},
    side,
};
use crate::formats::{
    fields::{
        columns::Columns,
        framing::{is_entity_id, is_rule},
        header::{DATE, Header, TIME},
        layouts::SensorFrom,
        timestamp,
        value::{self, Value},
    },
    input::Cells,
    options::ColumnChoice,
    report::quoted,
};

pub(super) enum HeaderSearch {
    Found(Box<Sniffed>),
    NotFound(Vec<LooseHeader>),
}

/// Looks for the first line that names the columns of a table, with any separator.
pub(super) fn search_for_header(file_name: &str, lines: &[HeadLine]) -> HeaderSearch {
    let mut splitters = SEPARATORS.map(|separator| (separator, Cells::new(Some(separator))));
    let mut loose_headers = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let below = &lines[index + 1..];
        let found = |format| HeaderSearch::Found(Box::new(Sniffed::below_header(format, lines, index)));
        for &mut (separator, ref mut cells) in &mut splitters {
            cells.split(&line.text);
            let header = Header::new(cells);
            let format = (table_of_readings(&header, separator, below))
                .or_else(|| intervals::under_header(file_name, &header, separator, below.first()?))
                .or_else(|| intervals::label_changes(&header, separator))
                .or_else(|| side::under_header(&header, separator));
            if let Some(format) = format {
                return found(format);
            }
            loose_headers.extend(LooseHeader::of(&header, index, separator));
        }
        if let Some(format) = aligned_table(line, below) {
            return found(format);
        }
    }
    HeaderSearch::NotFound(loose_headers)
}

fn table_of_readings(header: &Header, separator: u8, below: &[HeadLine]) -> Option<Format> {
    // In `date,start,end,sensor,value`, the only column that passes for the time is the date. Its rows are intervals.
    if header.find(TIME) == header.find(DATE) && header.interval_columns().is_some() {
        return None;
    }
    let opens_with_entity = || below.first().is_some_and(|line| cells_of(line, separator).iter().any(is_entity_id));
    let mut columns =
        Columns::known(header).find(|columns| columns.sensor != SensorFrom::Heading || opens_with_entity())?;
    let rows = rows_of(below, separator);
    if !rows.iter().any(|row| columns.time.fit(row)) {
        columns.time = rows.iter().find_map(|row| columns.time.completed(row)).unwrap_or(columns.time);
    }
    Some(Format::Table { separator: Some(separator), columns })
}

/// Spaces line the cells up under the header, as InfluxDB's shell prints them.
fn aligned_table(line: &HeadLine, below: &[HeadLine]) -> Option<Format> {
    below.first().filter(|next| is_rule(&next.text))?;
    let mut words = Cells::new(None);
    words.split(&line.text);
    let columns = Columns::known(&Header::new(&words)).next().filter(|columns| columns.layout.has_several_tables)?;
    Some(Format::Table { separator: None, columns })
}

/// A table of events with the user's choice of columns, or why that choice does not fit.
pub(super) fn with_chosen_columns(lines: &[HeadLine], choice: &ColumnChoice) -> Result<Sniffed, String> {
    let TableStart { line, separator } = find_start(lines).ok_or("the file is not a table")?;
    let cells = cells_of(&lines[line], separator);
    let mut columns = Columns::chosen(&Header::new(&cells), choice)?;
    let has_header = !has_digit(cells.get(columns.time.time));
    let rows = rows_of(&lines[line + usize::from(has_header)..], separator);
    check_choice(&mut columns, &rows)?;
    let format = Format::Table { separator: Some(separator), columns };
    Ok(if has_header { Sniffed::below_header(format, lines, line) } else { Sniffed::from_row(format, lines, line) })
}

/// Tries the columns on the first rows, and completes the time from them.
fn check_choice(columns: &mut Columns, rows: &[Cells]) -> Result<(), String> {
    let example = |column| quoted(rows.first().map_or("", |row| row.get(column)));
    let time = rows.iter().find_map(|row| columns.time.completed(row));
    columns.time = time.ok_or_else(|| format!("{} is not a date and time", example(columns.time.time)))?;
    if let SensorFrom::Column(sensor) | SensorFrom::Joined(sensor, _) = columns.sensor {
        if sensor == columns.value {
            return Err("the sensor and the value cannot be the same column".into());
        }
        if columns.time.include(sensor) || holds_for_most(rows, |row| timestamp::whole(row.get(sensor)).is_some()) {
            return Err(format!("{} is a time, not a sensor", example(sensor)));
        }
    }
    let is_unreadable = |row: &Cells| value::parse(row.get(columns.value)) == Value::Unreadable;
    if columns.time.include(columns.value) || rows.iter().all(is_unreadable) {
        return Err(format!("{} is not a sensor value, such as on, off or a number", example(columns.value)));
    }
    Ok(())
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
