//! A sensor's value, from the word or number in a cell.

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Exact(f32),
    /// Misspelt, but with one likely meaning.
    Repaired(f32),
    /// `unavailable` or `unknown`.
    Missing,
    Unreadable,
}

pub(super) fn parse(cell: &str) -> Value {
    let is = |word: &&str| cell.eq_ignore_ascii_case(word);
    if let Some(number) = number(cell) {
        Value::Exact(number as f32)
    } else if ON.iter().any(is) {
        Value::Exact(1.0)
    } else if OFF.iter().any(is) {
        Value::Exact(0.0)
    } else if ["unavailable", "unknown"].iter().any(is) {
        Value::Missing
    } else {
        repair(cell).map_or(Value::Unreadable, Value::Repaired)
    }
}

/// A finite number, whose last point or comma is the decimal mark.
pub(super) fn number(cell: &str) -> Option<f64> {
    let as_people_write = || {
        let mark = cell.rfind(['.', ','])?;
        let grouping = [if cell[mark..].starts_with('.') { ',' } else { '.' }, ' ', '\u{a0}', '\u{202f}'];
        format!("{}.{}", cell[..mark].replace(grouping, ""), &cell[mark + 1..]).parse().ok()
    };
    cell.parse().ok().or_else(as_people_write).filter(|number: &f64| (*number as f32).is_finite())
}

/// `OF` and `OFFF` can only be off, and `0.5F` a number. `O` and `ONF` could be either, and stay unread.
fn repair(cell: &str) -> Option<f32> {
    let without_unit = cell.trim_end_matches(|c: char| c.is_alphabetic() || "%° ".contains(c));
    if let Some(number) = number(without_unit) {
        return Some(number as f32);
    }
    let word = Some(cell).filter(|cell| cell.len() < 8)?.to_ascii_lowercase();
    let mut near = [("on", 1.0), ("open", 1.0), ("off", 0.0), ("close", 0.0)].into_iter().filter(|(known, _)| {
        word.len() > 1 && word.starts_with(&known[..2]) && strsim::osa_distance(known, &word) == 1
    });
    let either = word.starts_with("on") && word.contains('f');
    near.next().filter(|_| !either).map(|(_, value)| value)
}
