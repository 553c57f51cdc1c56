//! The layouts of firings and diaries, and what tells the two apart.

use super::{
    format::{Format, HeadLine, IntervalContent, IntervalLayout, IntervalRow, Sniffed},
    head::{SEPARATORS, cells_of, has_digit, holds_for_most, is_whole_number},
};
use crate::formats::{
    fields::{
        framing::key_entry,
        header::{ACTIVITY, Header, TIME, VALUE},
        timestamp,
    },
    input::{Cells, base_name},
};

/// A header of intervals that cannot be used to find the columns. It may still say what the intervals are.
pub(super) struct LooseHeader {
    /// An index into the file's first lines.
    pub line: usize,
    pub separator: u8,
    pub content: IntervalContent,
}

impl LooseHeader {
    pub fn of(header: &Header, line: usize, separator: u8) -> Option<Self> {
        let content = header.opens_with_start_time().then(|| content_by_header(header))??;
        Some(Self { line, separator, content })
    }
}

/// `None` if the names would suit sensors and activities alike.
fn content_by_header(header: &Header) -> Option<IntervalContent> {
    let is_vague = |name: usize| matches!(header.keys[name].as_str(), "name" | "id") && header.find(VALUE).is_none();
    if header.find(ACTIVITY).is_some() {
        Some(IntervalContent::Activities)
    } else if header.interval_columns().is_some_and(|columns| is_vague(columns.name)) {
        None
    } else {
        Some(IntervalContent::Firings)
    }
}

/// Only where the header's cells line up with the rows', which they do not when tabs pad them for the eye.
pub(super) fn under_header(file_name: &str, header: &Header, separator: u8, first_row: &HeadLine) -> Option<Format> {
    let columns = header.interval_columns()?;
    let cells = cells_of(first_row, separator);
    let is_filled = |column: usize| !cells.get(column).is_empty();
    let lines_up = has_digit(cells.get(columns.start)) && is_filled(columns.end) && is_filled(columns.name);
    let is_padded = separator == b'\t' && header.has_blank_before(columns.name);
    if !lines_up || is_padded {
        return None;
    }
    let content = content_by_header(header).or_else(|| IntervalContent::from_file_name(file_name));
    Some(Format::Intervals(IntervalLayout::new(Some(separator), content, IntervalRow::Columns(columns))))
}

/// Takes the key from the top of a file of intervals. The line above the key says what its ids are.
pub(super) fn take_key(sniffed: &mut Sniffed, lines: &[HeadLine]) {
    let (Format::Intervals(layout), Some(header)) = (&mut sniffed.format, &sniffed.header) else { return };
    let top = &lines[..lines.partition_point(|line| line.number <= header.number)];
    let Some(first_entry) = top.iter().position(|line| key_entry(&line.text).is_some()) else { return };
    layout.key =
        top.iter().filter_map(|line| key_entry(&line.text)).map(|(id, name)| (id.into(), name.into())).collect();
    let by_heading = top[..first_entry].last().and_then(|line| IntervalContent::mentioned_in(&line.text));
    layout.content = by_heading.or(layout.content);
    sniffed.title_lines = 0;
}

/// Three bare numbers could be anything, so only the file's name can say that the second is a length.
pub(super) fn start_and_length(file_name: &str, lines: &[HeadLine]) -> Option<Format> {
    let name = base_name(file_name).to_ascii_lowercase();
    let content = match name.split('.').skip(1).find(|part| matches!(*part, "sensors" | "activities"))? {
        "sensors" => IntervalContent::Firings,
        _ => IntervalContent::Activities,
    };
    let separator = [b',', b';'].into_iter().find(|separator| lines[0].text.contains(char::from(*separator)));
    let mut cells = Cells::new(separator);
    let are_three_numbers = holds_for_most(lines, |line| {
        cells.split(&line.text);
        timestamp::from_number(cells.get(0)).is_some() && is_whole_number(cells.get(1)) && cells.get(3).is_empty()
    });
    are_three_numbers
        .then(|| Format::Intervals(IntervalLayout::new(separator, Some(content), IntervalRow::StartLengthId)))
}

/// `time,activity_user_1`
pub(super) fn label_changes(header: &Header, separator: u8) -> Option<Format> {
    let filled: Vec<_> = (0..header.keys.len()).filter(|column| !header.keys[*column].is_empty()).collect();
    let time = header.find(TIME).filter(|_| filled.len() == 2)?;
    let activity = filled.into_iter().find(|column| *column != time)?;
    let diary = header.keys[activity].clone();
    if !diary.starts_with("activity") && diary != "label" {
        None
    } else if diary.contains("predict") {
        Some(Format::Unneeded("a model's predictions, not labels"))
    } else {
        Some(Format::LabelChanges { separator, time, activity, diary })
    }
}

/// `Preparing lunch,5/15/2017,6:15:19,6:18:25`, the first of PlaceLab's five lines for an activity.
pub(crate) fn opens_activity(cells: &Cells) -> bool {
    let is_time_of_day = |column| timestamp::whole(&format!("{} {}", cells.get(1), cells.get(column))).is_some();
    is_time_of_day(2) && is_time_of_day(3) && cells.get(4).is_empty()
}

pub(super) fn place_lab(lines: &[HeadLine]) -> Option<Sniffed> {
    SEPARATORS.into_iter().find_map(|separator| {
        let mut cells = Cells::new(Some(separator));
        let mut test = |line: &HeadLine, passes: fn(&Cells) -> bool| {
            cells.split(&line.text);
            passes(&cells)
        };
        let lists_ids: fn(&Cells) -> bool = |ids| ids.iter().all(|id| id.is_empty() || is_whole_number(id));
        let first = lines.iter().position(|line| test(line, opens_activity))?;
        let has_ids = lines.windows(2).any(|pair| test(&pair[0], opens_activity) && test(&pair[1], lists_ids));
        has_ids.then(|| Sniffed::from_row(Format::PlaceLab { separator }, lines, first))
    })
}
