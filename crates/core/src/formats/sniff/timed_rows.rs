//! Rows that start with a time: CASAS lines, or intervals if a second time follows.

use super::{
    format::{Format, HeadLine, IntervalContent, IntervalLayout, IntervalRow, Sniffed},
    head::{cells_of, fills_a_row, holds_for_most},
    intervals::LooseHeader,
};
use crate::formats::{
    fields::{
        framing::{is_rule, key_entry},
        timestamp::{self, after_time},
        value::{self, Value},
    },
    input::Cells,
};

pub(super) fn timed_rows(file_name: &str, lines: &[HeadLine], loose_headers: &[LooseHeader]) -> Option<Sniffed> {
    let first_row = lines.iter().position(could_be_row)?;
    // What follows the time, on each line that starts with one.
    let rests: Vec<_> = lines.iter().filter_map(|line| timestamp::leading(&line.text)).map(|(_, rest)| rest).collect();
    let separator = separator_after_time(&rests);

    if holds_for_most(&rests, |rest| timestamp::leading(after_time(rest)).is_some()) {
        let content = content_by_header(loose_headers, first_row, separator);
        let content = content.or_else(|| IntervalContent::from_file_name(file_name));
        let format = Format::Intervals(IntervalLayout::new(separator, content, IntervalRow::StartEndName));
        // The lines above are a header and its underlining, so they are not reported as a title.
        return Some(Sniffed { title_lines: 0, ..Sniffed::from_row(format, lines, first_row) });
    }
    if are_readings(&rests, separator) && !ends_in_unknown_header(&lines[..first_row], separator) {
        return Some(Sniffed::from_row(Format::Casas { separator }, lines, first_row));
    }
    None
}

/// A leading digit is enough, since a damaged first row is a row to report and not a title.
fn could_be_row(line: &HeadLine) -> bool {
    let has_leading_digit = line.text.starts_with(|c: char| c.is_ascii_digit());
    timestamp::leading(&line.text).is_some() || has_leading_digit && key_entry(&line.text).is_none()
}

/// `None` for spaces and tabs.
fn separator_after_time(rests: &[&str]) -> Option<u8> {
    let next_byte = |rest: &str| rest.trim_start_matches([' ', '"']).bytes().next();
    [b',', b';', b'|'].into_iter().find(|separator| holds_for_most(rests, |rest| next_byte(rest) == Some(*separator)))
}

/// What the nearest header above the rows says that the intervals are.
fn content_by_header(headers: &[LooseHeader], first_row: usize, separator: Option<u8>) -> Option<IntervalContent> {
    let separator = separator.unwrap_or(b'\t');
    let nearest = headers.iter().rfind(|header| header.line < first_row && header.separator == separator)?;
    Some(nearest.content)
}

/// Whether a sensor and then a value follow the time.
fn are_readings(rests: &[&str], separator: Option<u8>) -> bool {
    let mut cells = Cells::new(separator);
    holds_for_most(rests, |rest| {
        cells.split(after_time(rest));
        // `time,1,0` does not say which number is the sensor, and `time,on,M1` has them the other way round.
        let sensor_could_be_value = matches!(value::parse(cells.get(0)), Value::Exact(0.0 | 1.0));
        value::position(&cells).is_some() && !sensor_could_be_value
    })
}

/// Under a header of unknown names, the second column need not be the sensor.
fn ends_in_unknown_header(lines_above: &[HeadLine], separator: Option<u8>) -> bool {
    match (lines_above.iter().rfind(|line| !is_rule(&line.text)), separator) {
        (Some(line), Some(separator)) => fills_a_row(&cells_of(line, separator)),
        _ => false,
    }
}
