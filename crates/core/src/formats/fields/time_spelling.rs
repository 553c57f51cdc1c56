//! Finds the fields of a date and time, in the spellings that logs and spreadsheets use.

use super::scanner::{Number, Scanner, decimal};
use crate::home::{HOUR, MINUTE, SECOND};

const MONTHS: [&[u8]; 12] =
    [b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov", b"dec"];
const WEEKDAYS: &[&[u8]] = &[b"mon", b"tue", b"wed", b"thu", b"fri", b"sat", b"sun"];
const ORDINAL_ENDINGS: &[&[u8]] = &[b"st", b"nd", b"rd", b"th"];
/// The hour at which each half of the day starts.
const HALVES_OF_DAY: &[(&[u8], i64)] = &[(b"am", 0), (b"a.m.", 0), (b"pm", 12), (b"p.m.", 12)];
const ZONE_NAMES: &[(&[u8], WrittenZone)] = &[(b"utc", WrittenZone::Utc), (b"gmt", WrittenZone::Utc)];
const WITHIN_DATE: &[u8] = b"-/., ";
const BETWEEN_DATE_AND_TIME: &[u8] = " \u{a0}\t,;|\"T_t".as_bytes();

#[derive(Clone, Copy)]
pub(crate) enum WrittenDate {
    Plain {
        year: i64,
        month: i64,
        day: i64,
    },
    /// Three numbers whose order only the whole log can settle.
    Unordered([i64; 3]),
}

/// The fields of a date and time, before the calendar has checked them.
pub(crate) struct WrittenTime {
    pub date: WrittenDate,
    /// Since midnight.
    pub time_micros: i64,
    pub zone: Option<WrittenZone>,
}

#[derive(Clone, Copy)]
pub(crate) enum WrittenZone {
    /// It says nothing of the home's clock.
    Utc,
    Offset {
        minutes: i16,
    },
}

/// What a comma between the seconds and more digits is.
#[derive(Clone, Copy)]
pub(super) enum Comma {
    DecimalMark,
    Separator,
    /// Either; what follows the digits tells which.
    Unknown,
}

pub(super) fn date_and_time(scanner: &mut Scanner, comma: Comma) -> Option<WrittenTime> {
    let (date, time_micros) = match compact_date_and_time(scanner) {
        Some(both) => both,
        None => {
            let date = date(scanner)?;
            scanner.skip(BETWEEN_DATE_AND_TIME);
            scanner.eat(b"at ");
            (date, time_micros(scanner, comma)?)
        }
    };
    let zone = zone(scanner);
    scanner.is_at_field_end().then_some(WrittenTime { date, time_micros, zone })
}

/// `202401130800` or `20240113080000`. As milliseconds since 1970, those would be in 1976 or 2611.
fn compact_date_and_time(scanner: &mut Scanner) -> Option<(WrittenDate, i64)> {
    let length = scanner.rest.iter().take(15).take_while(|byte| byte.is_ascii_digit()).count();
    let digits = &scanner.rest[..length];
    if !matches!(length, 12 | 14) || !digits.starts_with(b"20") {
        return None;
    }
    scanner.advance(length);
    let pair_at = |at: usize| digits.get(at..at + 2).map_or(0, decimal);
    let date = WrittenDate::Plain { year: decimal(&digits[..4]), month: pair_at(4), day: pair_at(6) };
    Some((date, micros_since_midnight(pair_at(8), pair_at(10), pair_at(12))?))
}

/// `20240113`, or three fields, of which one may be a month's name. A weekday may come first.
fn date(scanner: &mut Scanner) -> Option<WrittenDate> {
    if scanner.is_at_letter() && scanner.eat_any(WEEKDAYS) {
        scanner.take_while(u8::is_ascii_alphabetic);
        scanner.skip(WITHIN_DATE);
    }
    let mut named_month = None;
    let mut numbers = [Number::default(); 3];
    let mut count = 0;
    for position in 0..3 {
        if position > 0 {
            scanner.skip(WITHIN_DATE);
        }
        if let Some(month) = month_name(scanner) {
            named_month = Some(month);
            continue;
        }
        let number = scanner.number()?;
        if position == 0 && number.digits == 8 {
            let (year, month, day) = split_compact(number.value);
            return Some(WrittenDate::Plain { year, month, day });
        }
        numbers[count] = number;
        count += 1;
        if scanner.is_at_letter() {
            scanner.eat_any(ORDINAL_ENDINGS);
        }
    }
    arrange_date(named_month, &numbers[..count])
}

/// Tells which number is which, as far as their lengths and a month's name can.
fn arrange_date(named_month: Option<i64>, numbers: &[Number]) -> Option<WrittenDate> {
    let could_be_year = |number: &Number| matches!(number.digits, 2 | 4);
    match (named_month, numbers) {
        (None, [year, month, day]) if year.digits == 4 => {
            Some(WrittenDate::Plain { year: year.value, month: month.value, day: day.value })
        }
        (None, [first, second, last]) if could_be_year(last) => {
            Some(WrittenDate::Unordered([first.value, second.value, last.value]))
        }
        (Some(month), [year, day]) if year.digits == 4 => {
            Some(WrittenDate::Plain { year: year.value, month, day: day.value })
        }
        (Some(month), [day, year]) if could_be_year(year) => {
            Some(WrittenDate::Plain { year: full_year(year.value), month, day: day.value })
        }
        _ => None,
    }
}

/// A month from 1 to 12, by the first three letters of its English name.
fn month_name(scanner: &mut Scanner) -> Option<i64> {
    if !scanner.is_at_letter() {
        return None;
    }
    let start = scanner.rest.get(..3)?;
    let index = MONTHS.iter().position(|name| start.eq_ignore_ascii_case(name))?;
    scanner.take_while(u8::is_ascii_alphabetic);
    Some(index as i64 + 1)
}

/// `130339`, `13:03` or `13:03:39`, then perhaps a fraction of a second, then perhaps `AM` or `PM`.
fn time_micros(scanner: &mut Scanner, comma: Comma) -> Option<i64> {
    let first = scanner.number()?;
    let (mut hour, minute, second) = if first.digits == 6 {
        split_compact(first.value)
    } else {
        let minute = colon_and_number(scanner)?;
        // `9:5:3` is not padded, but `9:5` was cut short.
        let second = match scanner.rest.first() {
            Some(b':') => colon_and_number(scanner)?.value,
            _ => (minute.digits == 2).then_some(0)?,
        };
        (first.value, minute.value, second)
    };
    let fraction_micros = fraction_micros(scanner, comma);
    if let Some(start_hour) = scanner.word(HALVES_OF_DAY)
        && hour <= 12
    {
        hour = start_hour + hour % 12;
    }
    Some(micros_since_midnight(hour, minute, second)? + fraction_micros)
}

/// Zero if no fraction is written. Digits beyond the sixth are dropped.
fn fraction_micros(scanner: &mut Scanner, comma: Comma) -> i64 {
    let has_fraction = match scanner.rest {
        [b'.', b'0'..=b'9', ..] => true,
        [b',', b'0'..=b'9', ..] => is_decimal_mark(comma, &scanner.rest[1..]),
        _ => false,
    };
    if !has_fraction {
        return 0;
    }
    scanner.advance(1);
    let digits = scanner.take_while(u8::is_ascii_digit);
    let digits = &digits[..digits.len().min(6)];
    decimal(digits) * 10_i64.pow(6 - digits.len() as u32)
}

/// In `08:30:00,5` and `08:00:00,13 Jul 2024 08:30` the comma ends the cell. In `08:30:00,5;M1` it is a decimal mark.
fn is_decimal_mark(comma: Comma, after_comma: &[u8]) -> bool {
    match comma {
        Comma::DecimalMark => true,
        Comma::Separator => false,
        Comma::Unknown => match after_comma.iter().find(|byte| !byte.is_ascii_digit()) {
            Some(b' ') => date_and_time(&mut Scanner::new(after_comma), Comma::Separator).is_none(),
            Some(after_digits) => b"\t;|\"Z+".contains(after_digits),
            None => false,
        },
    }
}

/// `Z`, `UTC`, `GMT`, `+01`, `+0100` or `-01:00`.
fn zone(scanner: &mut Scanner) -> Option<WrittenZone> {
    if scanner.eat(b"z") {
        return Some(WrittenZone::Utc);
    }
    if let Some(zone) = scanner.word(ZONE_NAMES) {
        return Some(zone);
    }
    let mut ahead = *scanner;
    ahead.eat(b" ");
    let sign = match ahead.rest.first()? {
        b'+' => 1,
        b'-' => -1,
        _ => return None,
    };
    ahead.advance(1);
    let Number { value, digits } = ahead.number()?;
    let minutes = match digits {
        4 => value / 100 * 60 + value % 100,
        2 => value * 60 + colon_and_number(&mut ahead).map_or(0, |minutes| minutes.value),
        _ => return None,
    };
    *scanner = ahead;
    Some(WrittenZone::Offset { minutes: (sign * minutes) as i16 })
}

fn colon_and_number(scanner: &mut Scanner) -> Option<Number> {
    if !scanner.eat(b":") {
        return None;
    }
    scanner.number().filter(|number| number.digits <= 2)
}

/// Splits `20240113` into 2024, 1 and 13, and `130339` into 13, 3 and 39.
fn split_compact(number: i64) -> (i64, i64, i64) {
    (number / 10_000, number / 100 % 100, number % 100)
}

/// Second 60 is a leap second.
fn micros_since_midnight(hour: i64, minute: i64, second: i64) -> Option<i64> {
    (hour < 24 && minute < 60 && second <= 60).then_some(hour * HOUR + minute * MINUTE + second * SECOND)
}

/// A year of two digits lies from 1970 to 2069.
pub(super) fn full_year(year: i64) -> i64 {
    match year {
        0..70 => year + 2000,
        70..100 => year + 1900,
        _ => year,
    }
}
