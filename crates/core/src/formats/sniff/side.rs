//! Files that go with a log: tables that name its ids or give its rooms, and those that are not needed.

use super::{
    format::{Format, HeadLine, SideFact, SideTable},
    head::{SEPARATORS, is_whole_number, rows_of},
};
use crate::formats::{
    fields::header::{Header, Names, ROOM},
    input::{Cells, base_name},
};

const BY_ENDING: [(&str, SideFact); 3] = [
    (".translate", SideFact::Room),
    ("sensor_names", SideFact::SensorName),
    ("activity_names", SideFact::ActivityName),
];
const DEVICE: Names = &["device", "sensor", "entityid"];
/// Tables of two columns: that of the id, and that of what is said of it.
const BY_HEADER: [(Names, Names, SideFact); 3] = [
    (&["id"], DEVICE, SideFact::SensorName),
    (&["id"], &["activity"], SideFact::ActivityName),
    (DEVICE, ROOM, SideFact::Room),
];

/// Those that have no header.
pub(super) fn by_name_or_lines(file_name: &str, lines: &[HeadLine]) -> Option<SideTable> {
    let name = base_name(file_name).to_ascii_lowercase();
    let name = name.trim_end_matches(".gz").trim_end_matches(".txt").trim_end_matches(".csv");
    if let Some((_, fact)) = BY_ENDING.iter().find(|(ending, _)| name.ends_with(ending)) {
        return Some(SideTable::Words(*fact));
    }
    if lines.iter().any(|line| line.text.to_ascii_lowercase().contains("sensor explanations")) {
        return Some(SideTable::ArasReadme);
    }
    let is_word = |cell: &str| cell.starts_with(char::is_alphabetic);
    let has_room_and_name = |row: &Cells| {
        is_whole_number(row.get(0)) && row.get(0).len() <= 4 && is_word(row.get(1)) && is_word(row.get(2))
    };
    let lists_sensors = |separator: &u8| {
        let rows = rows_of(lines, *separator);
        !rows.is_empty() && rows.iter().all(|row| has_room_and_name(row) && row.get(3).is_empty())
    };
    let separator = name.contains("sensor").then(|| SEPARATORS.into_iter().find(lists_sensors))??;
    Some(SideTable::RoomsAndNames { separator })
}

pub(super) fn under_header(header: &Header, separator: u8) -> Option<Format> {
    if ["heading", "category", "subcategory", "code"].iter().all(|name| header.has(name)) {
        return Some(Format::Unneeded("a list of the activities that could be chosen"));
    }
    if header.keys.iter().filter(|key| !key.is_empty()).count() != 2 {
        return None;
    }
    if header.has("activity") && header.find(ROOM).is_some() {
        return Some(Format::Unneeded("a list of the rooms of activities"));
    }
    BY_HEADER.iter().find_map(|&(id, text, fact)| {
        Some(Format::Side(SideTable::Columns { fact, separator, id: header.find(id)?, text: header.find(text)? }))
    })
}
