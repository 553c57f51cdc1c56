//! Dates and times, from text or from a number.
//!
//! Text is read in two steps, since a log does not declare its spelling: [`leading`] or [`whole`] finds the fields,
//! and [`on_calendar`] turns them into microseconds.

use std::ops::Range;

pub(crate) use super::time_spelling::{WrittenDate, WrittenTime};
use super::{
    scanner::Scanner,
    time_spelling::{Comma, WrittenZone, date_and_time, full_year},
    value,
};
use crate::{
    formats::options::DateOrder,
    home::{MINUTE, SECOND, from_epoch_seconds},
};

// A bare number is told by its size. The ranges were set by hand, to cover any likely log and not to overlap.
/// Seconds since 1970, from 1973 on.
const EPOCH_SECONDS: Range<f64> = 1e8..1e11;
/// The same years in smaller units.
const EPOCH_MILLIS: Range<f64> = 1e11..1e14;
const EPOCH_MICROS: Range<f64> = 1e14..1e17;
const EPOCH_NANOS: Range<f64> = 1e17..1e20;
/// A spreadsheet's count of days, from 1982 to 2064.
const SPREADSHEET_DAYS: Range<f64> = 30_000.0..60_000.0;
const SPREADSHEET_DAYS_TO_1970: f64 = 25_569.0;
const MILLIS_PER_DAY: f64 = 86_400_000.0;

/// Microseconds since 1970, by how they were written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stamp {
    /// No zone: the home's clock as written.
    Wall(i64),
    /// A count since 1970.
    Epoch(i64),
    /// Written with `Z`.
    Utc(i64),
    /// Written with its offset from UTC, which has been taken off.
    Offset { micros: i64, minutes: i16 },
}

/// Reads a date and time from the start of `text`, and returns what follows them.
pub(crate) fn leading(text: &str) -> Option<(WrittenTime, &str)> {
    let mut scanner = Scanner::new(text.trim_start_matches([' ', '\t', '"']).as_bytes());
    let written = date_and_time(&mut scanner, Comma::Unknown)?;
    Some((written, &text[text.len() - scanner.rest.len()..]))
}

/// What follows a leading time, without the closing quote and separator that end that time.
pub(crate) fn after_time(rest: &str) -> &str {
    rest.strip_prefix('"').unwrap_or(rest).trim_start_matches([' ', '\t', ',', ';', '|'])
}

/// Reads a cell that holds a date and time, and nothing else.
pub(crate) fn whole(cell: &str) -> Option<WrittenTime> {
    let mut scanner = Scanner::new(cell.as_bytes());
    let written = date_and_time(&mut scanner, Comma::DecimalMark)?;
    scanner.rest.is_empty().then_some(written)
}

pub(crate) fn is_time(cell: &str) -> bool {
    whole(cell).is_some() || from_number(cell).is_some()
}

/// With or without its date.
pub(crate) fn has_time_of_day(cell: &str) -> bool {
    is_time(cell) || whole(&format!("1970-01-01 {cell}")).is_some()
}

/// `None` if there is no such date. `order` matters only to a date such as `01/02/24`.
pub(crate) fn on_calendar(written: &WrittenTime, order: DateOrder) -> Option<Stamp> {
    let (year, month, day) = match (written.date, order) {
        (WrittenDate::Plain { year, month, day }, _) => (year, month, day),
        (WrittenDate::Unordered([day, month, year]), DateOrder::DayFirst)
        | (WrittenDate::Unordered([month, day, year]), DateOrder::MonthFirst)
        | (WrittenDate::Unordered([year, month, day]), DateOrder::YearFirst) => (full_year(year), month, day),
    };
    let date = jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    let micros = date.duration_since(jiff::civil::date(1970, 1, 1)).as_secs() * SECOND + written.time_micros;
    Some(match written.zone {
        Some(WrittenZone::Offset { minutes }) => {
            Stamp::Offset { micros: micros - i64::from(minutes) * MINUTE, minutes }
        }
        Some(WrittenZone::Utc) => Stamp::Utc(micros),
        None => Stamp::Wall(micros),
    })
}

/// A time given as one number: seconds or smaller units since 1970, or a spreadsheet's count of days.
pub(crate) fn from_number(cell: &str) -> Option<Stamp> {
    let number = value::number(cell)?;
    if EPOCH_SECONDS.contains(&number) {
        from_epoch_seconds(number).map(Stamp::Epoch)
    } else if EPOCH_MILLIS.contains(&number) {
        from_epoch_seconds(number / 1e3).map(Stamp::Epoch)
    } else if EPOCH_MICROS.contains(&number) {
        from_epoch_seconds(number / 1e6).map(Stamp::Epoch)
    } else if EPOCH_NANOS.contains(&number) {
        from_epoch_seconds(number / 1e9).map(Stamp::Epoch)
    } else if SPREADSHEET_DAYS.contains(&number) && number.fract() != 0.0 {
        let millis = ((number - SPREADSHEET_DAYS_TO_1970) * MILLIS_PER_DAY).round() as i64;
        Some(Stamp::Wall(millis * 1_000))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::{DAY, HOUR};

    /// The start of 13 January 2024.
    const MIDNIGHT: i64 = 19_735 * DAY;

    fn stamp(cell: &str) -> Option<Stamp> {
        on_calendar(&whole(cell)?, DateOrder::DayFirst)
    }

    #[test]
    fn every_spelling_gives_the_same_time() {
        for cell in [
            "2024-01-13 20:30",
            "2024/1/13T20:30:00",
            "13.01.24 20:30",
            "13-Jan-2024 20:30:00",
            "Saturday, January 13th, 2024 at 8:30 PM",
            "20240113T203000",
            "202401132030",
            "13/1/2024 8:30:0 PM",
        ] {
            assert_eq!(stamp(cell), Some(Stamp::Wall(MIDNIGHT + 20 * HOUR + 30 * MINUTE)), "{cell}");
        }
    }

    #[test]
    fn twelve_starts_its_half_of_the_day() {
        assert_eq!(stamp("2024-01-13 12:00 AM"), Some(Stamp::Wall(MIDNIGHT)));
        assert_eq!(stamp("2024-01-13 12:00 p.m."), Some(Stamp::Wall(MIDNIGHT + 12 * HOUR)));
    }

    #[test]
    fn a_fraction_is_kept_to_the_microsecond() {
        assert_eq!(stamp("2024-01-13 00:00:00,5"), Some(Stamp::Wall(MIDNIGHT + 500_000)));
        assert_eq!(stamp("2024-01-13 00:00:00.123456789"), Some(Stamp::Wall(MIDNIGHT + 123_456)));
    }

    #[test]
    fn an_offset_is_taken_off() {
        for time in ["00:00Z", "00:00 UTC"] {
            assert_eq!(stamp(&format!("2024-01-13 {time}")), Some(Stamp::Utc(MIDNIGHT)), "{time}");
        }
        for (time, minutes) in [("13 01:00+01", 60), ("13 05:30 +0530", 330), ("12 16:00-08:00", -480)] {
            assert_eq!(stamp(&format!("2024-01-{time}")), Some(Stamp::Offset { micros: MIDNIGHT, minutes }), "{time}");
        }
    }

    #[test]
    fn what_no_calendar_or_clock_shows_is_no_time() {
        for cell in ["2023-02-29 10:00", "2024-01-13 24:00", "2024-01-13 10:5", "2024-01-13", "2024-01-13 10:00 M1"] {
            assert_eq!(stamp(cell), None, "{cell}");
        }
    }

    #[test]
    fn the_date_order_says_which_number_is_which() {
        for (cell, order) in [("01/13/24 00:00", DateOrder::MonthFirst), ("24-01-13 00:00", DateOrder::YearFirst)] {
            assert_eq!(on_calendar(&whole(cell).unwrap(), order), Some(Stamp::Wall(MIDNIGHT)), "{cell}");
        }
    }

    #[test]
    fn what_follows_a_comma_tells_a_fraction_from_the_next_cell() {
        let rest = |text| leading(text).unwrap().1;
        assert_eq!(rest("2024-01-13 08:30:00,5;M1"), ";M1");
        assert_eq!(rest("2024-01-13 08:30:00,500 M1 ON"), " M1 ON");
        assert_eq!(rest("2024-01-13 08:30:00,5,ON"), ",5,ON");
        assert_eq!(rest("2024-01-13 08:00:00,13 Jul 2024 08:30"), ",13 Jul 2024 08:30");
    }

    #[test]
    fn a_number_is_told_by_its_size() {
        assert_eq!(from_number("1705104000"), Some(Stamp::Epoch(MIDNIGHT)));
        assert_eq!(from_number("1705104000000"), Some(Stamp::Epoch(MIDNIGHT)));
        assert_eq!(from_number("1705104000000007000"), Some(Stamp::Epoch(MIDNIGHT + 7)));
        assert_eq!(from_number("45304.5"), Some(Stamp::Wall(MIDNIGHT + 12 * HOUR)));
        assert_eq!(from_number("45304"), None);
    }
}
