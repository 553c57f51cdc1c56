//! A sensor's value, from the word or number in a cell.

use crate::formats::input::Cells;

/// An item sensor says `absent` while its item is in use, so that is on.
const ON: &[&str] = &[
    "on",
    "open",
    "absent",
    "true",
    "yes",
    "home",
    "playing",
    "heat",
    "cool",
    "heat_cool",
    "auto",
    "dry",
    "fan_only",
    "opened",
    "opening",
    "unlocked",
    "detected",
    "active",
    "occupied",
    "motion",
];
const OFF: &[&str] = &[
    "off",
    "close",
    "closed",
    "present",
    "false",
    "no",
    "not_home",
    "away",
    "idle",
    "paused",
    "standby",
    "closing",
    "locked",
    "clear",
    "inactive",
    "unoccupied",
    "vacant",
];
/// German and Dutch, in which many home-made loggers write.
const ON_ABROAD: &[&str] = &["an", "ein", "auf", "offen", "aan"];
const OFF_ABROAD: &[&str] = &["aus", "zu", "geschlossen", "uit", "dicht"];
const MISSING: &[&str] = &["unavailable", "unknown"];
/// The words whose misspellings are repaired, with their values.
const REPAIRABLE: [(&str, f32); 4] = [("on", 1.0), ("open", 1.0), ("off", 0.0), ("close", 0.0)];
/// For speed: a word of this many bytes is too long to be a misspelling of any of them.
const TOO_LONG_TO_REPAIR_BYTES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Exact(f32),
    /// Misspelt, but with one likely meaning.
    Repaired(f32),
    /// `unavailable` or `unknown`.
    Missing,
    Unreadable,
}

pub(crate) fn parse(cell: &str) -> Value {
    if let Some(number) = number(cell) {
        Value::Exact(number as f32)
    } else if is_one_of(ON, cell) {
        Value::Exact(1.0)
    } else if is_one_of(OFF, cell) {
        Value::Exact(0.0)
    } else if is_one_of(MISSING, cell) {
        Value::Missing
    } else if is_one_of(ON_ABROAD, cell) {
        Value::Exact(1.0)
    } else if is_one_of(OFF_ABROAD, cell) {
        Value::Exact(0.0)
    } else {
        repair(cell).map_or(Value::Unreadable, Value::Repaired)
    }
}

fn is_one_of(words: &[&str], cell: &str) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// A finite number, whose last point or comma is the decimal mark.
pub(crate) fn number(cell: &str) -> Option<f64> {
    let number = cell.parse().ok().or_else(|| number_as_people_write(cell))?;
    (number as f32).is_finite().then_some(number)
}

/// `21,5`, `1,234.5` or `1 234,5`.
fn number_as_people_write(cell: &str) -> Option<f64> {
    let mark = cell.rfind(['.', ','])?;
    let other_mark = if cell[mark..].starts_with('.') { ',' } else { '.' };
    let whole_part = cell[..mark].replace([other_mark, ' ', '\u{a0}', '\u{202f}'], "");
    format!("{whole_part}.{}", &cell[mark + 1..]).parse().ok()
}

/// `OF` and `OFFF` can only be off, and `0.5F` a number. `O` and `ONF` could be either, and stay unread.
fn repair(cell: &str) -> Option<f32> {
    let without_unit = cell.trim_end_matches(|c: char| c.is_alphabetic() || "%° ".contains(c));
    if let Some(number) = number(without_unit) {
        return Some(number as f32);
    }
    if cell.len() >= TOO_LONG_TO_REPAIR_BYTES {
        return None;
    }
    let word = cell.to_ascii_lowercase();
    let could_be_on_or_off = word.starts_with("on") && word.contains('f');
    if could_be_on_or_off {
        return None;
    }
    let is_one_slip_from = |known: &str| word.starts_with(&known[..2]) && strsim::osa_distance(known, &word) == 1;
    REPAIRABLE.into_iter().find(|(known, _)| is_one_slip_from(known)).map(|(_, value)| value)
}

/// Which cell of `sensor [area] [place] value [label]` holds the value, in a row that has no header to say so.
pub(crate) fn position(cells: &Cells) -> Option<usize> {
    // In `Bedroom 2 ON` the number is a place, which the search below would take for the value.
    if is_one_of(&["on", "off"], cells.get(2)) {
        return Some(2);
    }
    let is_well_spelt = |at: &usize| matches!(parse(cells.get(*at)), Value::Exact(_) | Value::Missing);
    let is_misspelt = |at: &usize| matches!(parse(cells.get(*at)), Value::Repaired(_));
    (1..4).find(is_well_spelt).or_else(|| (1..4).find(is_misspelt))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_numbers_are_read_as_people_write_them() {
        for (cell, value) in [("ON", 1.0), ("Closed", 0.0), ("21,5", 21.5), ("1,234.5", 1234.5), ("1.234,5", 1234.5)] {
            assert_eq!(parse(cell), Value::Exact(value), "{cell}");
        }
        assert_eq!(parse("Unavailable"), Value::Missing);
    }

    #[test]
    fn a_slip_is_repaired_only_if_it_has_one_meaning() {
        for (cell, value) in [("OF", 0.0), ("OFFF", 0.0), ("ONN", 1.0), ("CLSOE", 0.0), ("0.5F", 0.5), ("40 %", 40.0)] {
            assert_eq!(parse(cell), Value::Repaired(value), "{cell}");
        }
        for cell in ["O", "ONF", "", "NaN", "1e99", "Kitchen"] {
            assert_eq!(parse(cell), Value::Unreadable, "{cell}");
        }
    }

    #[test]
    fn the_value_is_found_after_any_place() {
        let mut cells = Cells::new(None);
        for (row, expected) in [
            ("M1 ON Sleep", Some(1)),
            ("Bedroom 2 ON", Some(2)),
            ("T1 Kitchen Sink 21.5", Some(3)),
            ("M1 2nd OPEN", Some(2)),
            ("M1 OF Sleep", Some(1)),
            ("M1 Kitchen", None),
        ] {
            cells.split(row);
            assert_eq!(position(&cells), expected, "{row}");
        }
    }
}
