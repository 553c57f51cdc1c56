//! Tables with a column for each sensor.

use super::{
    format::{Format, HeadLine, Sniffed, WideColumns},
    head::{cells_of, holds_for_most, rows_of},
    tables::{TableStart, find_start},
};
use crate::formats::{
    fields::{
        columns::TimeColumns,
        header::{ACTIVITY, Header, SENSOR, TIME, VALUE},
        value::{self, Value},
    },
    input::{Cells, stem},
};

/// With fewer columns that are on or off, it could be a row for each reading, with numbers for sensors.
const FEWEST_SWITCHES: usize = 2;
/// Columns that only number the rows, or remark on them.
const ASIDES: [&str; 10] = ["", "id", "index", "row", "unnamed0", "note", "notes", "comment", "comments", "remarks"];
/// A column with one of these names says which sensor a row is about, so the table has a row for each reading.
const NODES: [&str; 4] = ["node", "nodeid", "address", "channel"];

/// Every column must be accounted for: as the time, the label, an aside or a sensor.
pub(super) fn under_header(lines: &[HeadLine]) -> Option<Sniffed> {
    let TableStart { line, separator } = find_start(lines)?;
    let names = cells_of(&lines[line], separator);
    let header = Header::new(&names);
    let rows = rows_of(&lines[line + 1..], separator);
    let candidates = header.find(TIME).into_iter().chain(0..names.len());
    let time = candidates.map(|time| TimeColumns::at(time, &header)).find_map(|time| time.completed(rows.first()?))?;
    let activity = header.find(ACTIVITY).or_else(|| header.find(&["activityid", "labelid"]));
    let is_sensor = |column: &usize| {
        !time.include(*column) && activity != Some(*column) && !ASIDES.contains(&header.keys[*column].as_str())
    };
    let sensors: Vec<_> = (0..names.len()).filter(is_sensor).collect();

    let holds_values = |column: &usize| {
        let key = header.keys[*column].as_str();
        let is_name = !SENSOR.contains(&key) && !NODES.contains(&key) && !VALUE.contains(&key) && !time.fit(&names);
        is_name
            && holds_for_most(&rows, |row| row.get(*column).is_empty() || value_in(row, *column) != Value::Unreadable)
    };
    let is_switch = |column: &&usize| {
        let values = || rows.iter().map(|row| value_in(row, **column)).filter(|value| matches!(value, Value::Exact(_)));
        values().next().is_some() && values().all(|value| matches!(value, Value::Exact(0.0 | 1.0)))
    };
    if !sensors.iter().all(holds_values) || sensors.iter().filter(is_switch).count() < FEWEST_SWITCHES {
        return None;
    }
    let sensors = sensors.into_iter().map(|column| (column, own_name(&names, column))).collect();
    let format = Format::Wide { separator, columns: WideColumns { time, activity, sensors } };
    Some(Sniffed::below_header(format, lines, line))
}

/// The second column that is called `motion` is `motion 2`.
fn own_name(names: &Cells, column: usize) -> String {
    let name = names.get(column);
    match names.iter().take(column).filter(|earlier| earlier.eq_ignore_ascii_case(name)).count() {
        0 => name.into(),
        namesakes => format!("{name} {}", namesakes + 1),
    }
}

fn value_in(row: &Cells, column: usize) -> Value {
    value::parse(row.get(column))
}

pub(crate) const ARAS_SENSORS: usize = 20;
pub(crate) const ARAS_RESIDENTS: usize = 2;
/// Far more days than the data set has. A larger number in a file's name is something else.
const LAST_ARAS_DAY: u32 = 9_999;

pub(crate) fn aras_cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty())
}

/// `None` if these are not the lines of ARAS, and an error if the file's name does not say which day they are.
pub(super) fn aras(file_name: &str, lines: &[HeadLine]) -> Option<Result<Format, &'static str>> {
    let is_second = |line: &HeadLine| {
        aras_cells(&line.text).count() == ARAS_SENSORS + ARAS_RESIDENTS
            && aras_cells(&line.text).take(ARAS_SENSORS).all(|cell| matches!(cell, "0" | "1"))
    };
    let numbers = stem(file_name).rsplit(|c: char| !c.is_ascii_digit());
    let day = numbers.filter_map(|digits| digits.parse().ok()).find(|day| *day <= LAST_ARAS_DAY);
    let no_day = "these lines of ARAS have no times, so the file's name must give its day, as in DAY_1.txt";
    holds_for_most(lines, is_second).then(|| day.map(|day| Format::Aras { day }).ok_or(no_day))
}
