//! Tells a file's format from its first lines.

use super::{
    ReadOptions, Remedy,
    casas::{after_time, value_position},
    columns::{self, Columns, IntervalColumns},
    intervals::Content,
    lines::{Cells, Lines},
    names::SideTable,
    timestamp,
    value::{self, Value},
};

pub(super) const HEAD_BYTES: u64 = 1 << 16;
const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Debug, PartialEq)]
pub(super) enum Format {
    Casas { separator: Option<u8> },
    Table { separator: Option<u8>, columns: Columns },
    Intervals { separator: Option<u8>, content: Option<Content>, columns: Option<IntervalColumns> },
    Side(SideTable),
    JsonLines,
    JsonStream { is_array: bool },
    PythonLiterals,
}

impl Format {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Casas { .. } => "CASAS",
            Self::Table { columns, .. } if columns.is_home_assistant => "Home Assistant history",
            Self::Table { .. } => "CSV",
            Self::Intervals { .. } => "intervals",
            Self::Side(_) => "name table",
            Self::JsonLines | Self::JsonStream { .. } => "SmartEnv vectors",
            Self::PythonLiterals => "SmartEnv episode",
        }
    }
}

pub(super) struct Sniffed {
    pub format: Format,
    /// The number and text of the header, or of the last title line. Rows start after it.
    pub header: Option<(u32, String)>,
    /// Lines above the header, or above the first row where there is none.
    pub title_lines: usize,
}

pub(super) struct NotALog {
    pub cause: String,
    pub remedy: Option<Remedy>,
}

fn not_a_log(cause: impl Into<String>) -> NotALog {
    NotALog { cause: cause.into(), remedy: None }
}

pub(super) fn sniff(name: &str, head: &str, options: &ReadOptions) -> Result<Sniffed, NotALog> {
    let is_binary = |c: &char| c.is_control() && !c.is_whitespace() || *c == char::REPLACEMENT_CHARACTER;
    if head.chars().filter(is_binary).count() * 10 > head.chars().count() {
        return Err(not_a_log("this is not text, so it cannot be a sensor log; it may be a picture or a document"));
    }
    let mut lines = Vec::new();
    let mut reader = Lines::new(head.as_bytes());
    while let Some(line) = reader.next().ok().flatten().filter(|_| lines.len() < 100) {
        lines.push((line.number, line.text.to_owned()));
    }
    if lines.is_empty() {
        return Err(not_a_log("the file is empty"));
    }
    let plain = |format| Sniffed { format, header: None, title_lines: 0 };
    let found = SideTable::from_file_name(name).map(|table| plain(Format::Side(table))).or_else(|| vectors(&lines));
    if let Some(sniffed) = found {
        return Ok(sniffed);
    }
    let by_choice = options.columns.as_ref().map(|choice| chosen_table(&lines, choice));
    match by_choice {
        Some(Ok(sniffed)) => Ok(sniffed),
        _ => named_table(name, &lines).or_else(|| timed_rows(name, &lines)).ok_or_else(|| {
            let cause = by_choice.and_then(Result::err);
            match first_table_row(&lines) {
                Some((first, separator)) => NotALog {
                    cause: cause.unwrap_or("cannot tell which columns hold the time, the sensor and the value".into()),
                    remedy: Some(Remedy::ChooseColumns {
                        preview: lines[first..]
                            .iter()
                            .take(6)
                            .map(|(_, text)| cells_of(text, separator).iter().map(String::from).collect())
                            .collect(),
                    }),
                },
                None if head.len() as u64 >= HEAD_BYTES && lines.len() == 1 => {
                    not_a_log("the first line is too long to be a row of a log")
                }
                None => not_a_log("no line holds a time, a sensor and a value, so this is not a sensor log"),
            }
        }),
    }
}

type Head = [(u32, String)];

fn cells_of(text: &str, separator: u8) -> Cells {
    let mut cells = Cells::new(Some(separator));
    cells.split(text);
    cells
}

fn below(lines: &Head, header: usize, format: Format) -> Sniffed {
    Sniffed { format, header: Some(lines[header].clone()), title_lines: header }
}

fn vectors(lines: &Head) -> Option<Sniffed> {
    let plain = |format| Some(Sniffed { format, header: None, title_lines: 0 });
    if let Some(first) = lines.iter().position(|(_, text)| text.trim_start_matches([' ', '"']).starts_with("[{'")) {
        return if first == 0 { plain(Format::PythonLiterals) } else { Some(below(lines, 0, Format::PythonLiterals)) };
    }
    let first = lines[0].1.trim();
    if !lines.iter().any(|(_, text)| text.contains("\"time_stamp\"")) {
        return None;
    } else if !first.starts_with(['[', '{']) {
        return plain(Format::JsonLines);
    }
    let is_whole_vector = |(_, text): &(u32, String)| crate::protocol::Vector::from_json(text).is_ok();
    let is_array = first.starts_with('[') && !is_whole_vector(&lines[0]);
    plain(if !is_array && lines.iter().any(is_whole_vector) {
        Format::JsonLines
    } else {
        Format::JsonStream { is_array }
    })
}

/// A table of events or of intervals, under the first line that names its columns.
fn named_table(name: &str, lines: &Head) -> Option<Sniffed> {
    // Made once, since making a reader takes far longer than splitting a line.
    let mut splitters = SEPARATORS.map(|separator| (separator, Cells::new(Some(separator))));
    (0..lines.len()).find_map(|header| {
        splitters.iter_mut().find_map(|(separator, cells)| {
            cells.split(&lines[header].1);
            let keys = columns::keys(cells);
            let events =
                Columns::from_header(&keys).map(|columns| Format::Table { separator: Some(*separator), columns });
            let format = events.or_else(|| named_intervals(name, &keys, *separator, &lines.get(header + 1)?.1))?;
            Some(below(lines, header, format))
        })
    })
}

/// Only where the header's cells line up with the rows', as ragged tabs do not.
fn named_intervals(name: &str, keys: &[String], separator: u8, first_row: &str) -> Option<Format> {
    let columns = IntervalColumns::from_header(keys)?;
    let cells = cells_of(first_row, separator);
    let lines_up = [columns.start, columns.end, columns.name].iter().all(|column| !cells.get(*column).is_empty())
        && cells.get(columns.start).contains(|c: char| c.is_ascii_digit());
    let is_ragged = separator == b'\t' && keys[..columns.name].iter().any(String::is_empty);
    let content = match keys[columns.name].as_str() {
        _ if columns::names_activity(keys) => Some(Content::Activities),
        "name" | "id" => Content::from_file_name(name),
        _ => Some(Content::Firings),
    };
    (lines_up && !is_ragged).then_some(Format::Intervals {
        separator: Some(separator),
        content,
        columns: Some(columns),
    })
}

/// The first of the lines that split alike into three or more cells, and their separator.
fn first_table_row(lines: &Head) -> Option<(usize, u8)> {
    let has_time = |cell: &str| {
        timestamp::leading(cell).is_some()
            || value::number(cell).and_then(timestamp::from_number).is_some()
            || cell.contains(':')
    };
    SEPARATORS.into_iter().find_map(|separator| {
        let middle = cells_of(&lines[lines.len() / 2].1, separator);
        let filled = |text: &str| {
            let cells = cells_of(text, separator);
            cells.len() == middle.len() && cells.iter().filter(|cell| !cell.is_empty()).count() >= 3
        };
        let first = lines.iter().position(|(_, text)| filled(text))?;
        middle.iter().any(has_time).then_some((first, separator))
    })
}

fn chosen_table(lines: &Head, choice: &super::ColumnChoice) -> Result<Sniffed, String> {
    let (first, separator) = first_table_row(lines).ok_or("the file is not a table")?;
    let cells = cells_of(&lines[first].1, separator);
    let columns = Columns::chosen(&columns::keys(&cells), choice)?;
    let has_header = !cells.get(columns.time).contains(|c: char| c.is_ascii_digit());
    let format = Format::Table { separator: Some(separator), columns };
    Ok(if has_header { below(lines, first, format) } else { above_rows(lines, first, format) })
}

fn above_rows(lines: &Head, first_row: usize, format: Format) -> Sniffed {
    Sniffed { format, header: first_row.checked_sub(1).map(|last| lines[last].clone()), title_lines: first_row }
}

/// Rows that start with a time: CASAS lines, or intervals if a second time follows.
fn timed_rows(name: &str, lines: &Head) -> Option<Sniffed> {
    let rests: Vec<_> = lines.iter().filter_map(|(_, text)| Some(timestamp::leading(text)?.1)).collect();
    let most = |test: &mut dyn FnMut(&str) -> bool| rests.iter().filter(|rest| test(rest)).count() * 2 > rests.len();
    let follows_time =
        |separator: u8| most(&mut |rest| rest.trim_start_matches([' ', '"']).as_bytes().first() == Some(&separator));
    let separator = [b',', b';', b'|'].into_iter().find(|separator| follows_time(*separator));
    // A damaged first row is a row to report, not a title.
    let first = lines
        .iter()
        .position(|(_, text)| timestamp::leading(text).is_some() || text.starts_with(|c: char| c.is_ascii_digit()))?;
    if most(&mut |rest| timestamp::leading(after_time(rest)).is_some()) {
        let headers = lines[..first].iter().map(|(_, text)| columns::keys(&cells_of(text, separator.unwrap_or(b'\t'))));
        let by_header =
            headers.rev().find(|keys| columns::starts_intervals(keys)).map(|keys| columns::names_activity(&keys));
        let content = by_header.map(|activities| if activities { Content::Activities } else { Content::Firings });
        let format = Format::Intervals { separator, content: content.or(Content::from_file_name(name)), columns: None };
        return Some(Sniffed { title_lines: 0, ..above_rows(lines, first, format) });
    }
    let mut cells = Cells::new(separator);
    let mut is_reading = |rest: &str| {
        cells.split(after_time(rest));
        // `time,1,0` does not say which number is the sensor, and `time,on,M1` has them the other way round.
        value_position(&cells).is_some() && !matches!(value::parse(cells.get(0)), Value::Exact(0.0 | 1.0))
    };
    // Under a header of unknown names, the second column need not be the sensor.
    let unknown_header = separator.zip(first.checked_sub(1)).is_some_and(|(separator, header)| {
        cells_of(&lines[header].1, separator).iter().filter(|cell| !cell.is_empty()).count() >= 3
    });
    (most(&mut is_reading) && !unknown_header).then(|| above_rows(lines, first, Format::Casas { separator }))
}
