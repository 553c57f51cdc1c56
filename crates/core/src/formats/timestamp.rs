//! Dates and times in the spellings that logs and spreadsheets use.
//!
//! A log does not declare its spelling, so this finds the fields and leaves the calendar to jiff.

use super::DateOrder;
use crate::home::{HOUR, MINUTE, SECOND, from_epoch_seconds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stamp {
    /// No zone: the home's clock as written.
    Wall(i64),
    /// Seconds or milliseconds since 1970.
    Epoch(i64),
    /// Written with `Z` or an offset.
    Zoned(i64),
}

#[derive(Clone, Copy)]
pub(super) enum WrittenDate {
    /// Year, month and day.
    Plain(i64, i64, i64),
    /// Three numbers whose order only the whole log can settle.
    Unordered([i64; 3]),
}

/// The fields of a date and time, before the calendar has checked them.
pub(super) struct Written {
    pub date: WrittenDate,
    time_micros: i64,
    offset_micros: Option<i64>,
}

impl Written {
    pub fn stamp(&self, order: DateOrder) -> Option<Stamp> {
        let (year, month, day) = match (self.date, order) {
            (WrittenDate::Plain(year, month, day), _) => (year, month, day),
            (WrittenDate::Unordered([day, month, year]), DateOrder::DayFirst)
            | (WrittenDate::Unordered([month, day, year]), DateOrder::MonthFirst)
            | (WrittenDate::Unordered([year, month, day]), DateOrder::YearFirst) => (full_year(year), month, day),
        };
        let date = jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        let micros = date.duration_since(jiff::civil::date(1970, 1, 1)).as_secs() * SECOND + self.time_micros;
        Some(match self.offset_micros {
            Some(offset_micros) => Stamp::Zoned(micros - offset_micros),
            None => Stamp::Wall(micros),
        })
    }
}

/// Reads a date and time from the start of `text`, and returns what follows them.
pub(super) fn leading(text: &str) -> Option<(Written, &str)> {
    // In `08:30:00,5` and `08:00:00,13 Jul 2024 08:30` the comma ends the cell; in `08:30:00,5;M1` it is a decimal mark.
    let is_fraction = |after_comma: &[u8]| match after_comma.iter().find(|byte| !byte.is_ascii_digit()) {
        Some(b' ') => Scanner(after_comma).date_and_time(&|_| false).is_none(),
        next => next.is_some_and(|byte| b"\t;|\"Z+".contains(byte)),
    };
    let mut scanner = Scanner(text.trim_start_matches([' ', '\t', '"']).as_bytes());
    Some((scanner.date_and_time(&is_fraction)?, &text[text.len() - scanner.0.len()..]))
}

/// Reads a cell that holds a date and time, and nothing else.
pub(super) fn whole(cell: &str) -> Option<Written> {
    let mut scanner = Scanner(cell.as_bytes());
    scanner.date_and_time(&|_| true).filter(|_| scanner.0.is_empty())
}

/// A time given as one number: seconds or milliseconds since 1970, or a spreadsheet's count of days.
pub(super) fn from_number(number: f64) -> Option<Stamp> {
    const SPREADSHEET_DAYS_TO_1970: f64 = 25_569.0;
    match number {
        1e8..1e11 => from_epoch_seconds(number).map(Stamp::Epoch),
        1e11..1e14 => from_epoch_seconds(number / 1e3).map(Stamp::Epoch),
        30_000.0..60_000.0 if number.fract() != 0.0 => {
            Some(Stamp::Wall(((number - SPREADSHEET_DAYS_TO_1970) * 86_400_000.0).round() as i64 * 1_000))
        }
        _ => None,
    }
}

struct Scanner<'a>(&'a [u8]);

impl<'a> Scanner<'a> {
    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(self.0.iter().take_while(|byte| wanted(byte)).count());
        self.0 = rest;
        taken
    }

    fn is_at_letter(&self) -> bool {
        self.0.first().is_some_and(u8::is_ascii_alphabetic)
    }

    fn skip(&mut self, bytes: &[u8]) {
        self.take_while(|byte| !byte.is_ascii_digit() && bytes.contains(byte));
    }

    fn eat(&mut self, word: &[u8]) -> bool {
        let found = self.0.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        self.0 = &self.0[if found { word.len() } else { 0 }..];
        found
    }

    /// The number, and how many digits it had.
    fn number(&mut self) -> Option<(i64, usize)> {
        let digits = self.take_while(u8::is_ascii_digit);
        (1..=8).contains(&digits.len()).then(|| (decimal(digits), digits.len()))
    }

    fn month_name(&mut self) -> Option<i64> {
        const MONTHS: [&[u8]; 12] =
            [b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov", b"dec"];
        let start = self.0.get(..3).filter(|start| start[0].is_ascii_alphabetic())?;
        let month = MONTHS.iter().position(|name| start.eq_ignore_ascii_case(name))?;
        self.take_while(u8::is_ascii_alphabetic);
        Some(month as i64 + 1)
    }

    fn date_and_time(&mut self, comma_is_decimal: &dyn Fn(&[u8]) -> bool) -> Option<Written> {
        let (date, time_micros) = match self.compact() {
            Some(both) => both,
            None => {
                let date = self.date()?;
                self.skip(b" \t,;|\"T_t");
                self.eat(b"at ");
                (date, self.time(comma_is_decimal)?)
            }
        };
        let written = Written { date, time_micros, offset_micros: self.offset() };
        self.0.first().is_none_or(|byte| b" \t,;|\"".contains(byte)).then_some(written)
    }

    /// `202401130800` or `20240113080000`. As milliseconds since 1970, those would be in 1976 or 2611.
    fn compact(&mut self) -> Option<(WrittenDate, i64)> {
        let digits = &self.0[..self.0.iter().take(15).take_while(|byte| byte.is_ascii_digit()).count()];
        if ![12, 14].contains(&digits.len()) || !digits.starts_with(b"20") {
            return None;
        }
        let [month, day, hour, minute, second] = [4, 6, 8, 10, 12].map(|at| digits.get(at..at + 2).map_or(0, decimal));
        self.0 = &self.0[digits.len()..];
        Some((WrittenDate::Plain(decimal(&digits[..4]), month, day), day_micros(hour, minute, second)?))
    }

    fn date(&mut self) -> Option<WrittenDate> {
        const BETWEEN: &[u8] = b"-/., ";
        const WEEKDAYS: [&[u8]; 7] = [b"mon", b"tue", b"wed", b"thu", b"fri", b"sat", b"sun"];
        if self.is_at_letter() && WEEKDAYS.iter().any(|weekday| self.eat(weekday)) {
            self.take_while(u8::is_ascii_alphabetic);
            self.skip(BETWEEN);
        }
        let mut month = None;
        let mut numbers = [(0, 0); 3];
        let mut count = 0;
        for position in 0..3 {
            if position > 0 {
                self.skip(BETWEEN);
            }
            if let Some(named) = self.month_name() {
                month = Some(named);
                continue;
            }
            numbers[count] = self.number()?;
            if let (0, (compact, 8)) = (position, numbers[0]) {
                return Some(WrittenDate::Plain(compact / 10_000, compact / 100 % 100, compact % 100));
            }
            count += 1;
            let _ordinal = self.is_at_letter() && [b"st", b"nd", b"rd", b"th"].iter().any(|suffix| self.eat(*suffix));
        }
        match (month, &numbers[..count]) {
            (None, &[(year, 4), (month, _), (day, _)]) | (Some(month), &[(year, 4), (day, _)]) => {
                Some(WrittenDate::Plain(year, month, day))
            }
            (Some(month), &[(day, _), (year, 2 | 4)]) => Some(WrittenDate::Plain(full_year(year), month, day)),
            (None, &[(first, _), (second, _), (last, 2 | 4)]) => Some(WrittenDate::Unordered([first, second, last])),
            _ => None,
        }
    }

    fn time(&mut self, comma_is_decimal: &dyn Fn(&[u8]) -> bool) -> Option<i64> {
        let (mut hour, minute, second) = match self.number()? {
            (compact, 6) => (compact / 10_000, compact / 100 % 100, compact % 100),
            (hour, _) => {
                let minute = self.sixtieths()?;
                (hour, minute, if self.0.first() == Some(&b':') { self.sixtieths()? } else { 0 })
            }
        };
        let mut fraction = 0;
        if let [mark @ (b'.' | b','), b'0'..=b'9', ..] = self.0
            && (*mark == b'.' || comma_is_decimal(&self.0[1..]))
        {
            self.0 = &self.0[1..];
            let digits = self.take_while(u8::is_ascii_digit);
            let digits = &digits[..digits.len().min(6)];
            fraction = decimal(digits) * 10_i64.pow(6 - digits.len() as u32);
        }
        if let Some(half) = self.word(&[b"am", b"a.m.", b"pm", b"p.m."]).filter(|_| hour <= 12) {
            hour = hour % 12 + if half < 2 { 0 } else { 12 };
        }
        Some(day_micros(hour, minute, second)? + fraction)
    }

    fn sixtieths(&mut self) -> Option<i64> {
        self.eat(b":").then(|| self.number())?.filter(|(_, digits)| *digits == 2).map(|(number, _)| number)
    }

    /// Takes the next word if it is one of these, and says which.
    fn word(&mut self, words: &[&[u8]]) -> Option<usize> {
        let mut ahead = Scanner(Some(self.0).filter(|rest| !rest.is_empty())?);
        ahead.skip(" \u{202f}".as_bytes());
        let next = ahead.take_while(|byte| !b" \t,;|\"".contains(byte));
        let found = words.iter().position(|word| next.eq_ignore_ascii_case(word))?;
        self.0 = ahead.0;
        Some(found)
    }

    fn offset(&mut self) -> Option<i64> {
        if self.eat(b"z") || self.word(&[b"utc", b"gmt"]).is_some() {
            return Some(0);
        }
        let mut ahead = Scanner(self.0.strip_prefix(b" ").unwrap_or(self.0));
        let sign = if ahead.eat(b"+") { 1 } else { ahead.eat(b"-").then_some(-1)? };
        let minutes = match ahead.number()? {
            (compact, 4) => compact / 100 * 60 + compact % 100,
            (hours, 2) => hours * 60 + ahead.sixtieths().unwrap_or(0),
            _ => return None,
        };
        self.0 = ahead.0;
        Some(sign * minutes * MINUTE)
    }
}

fn day_micros(hour: i64, minute: i64, second: i64) -> Option<i64> {
    (hour < 24 && minute < 60 && second <= 60).then_some(hour * HOUR + minute * MINUTE + second * SECOND)
}

fn full_year(year: i64) -> i64 {
    year + match year {
        0..70 => 2000,
        70..100 => 1900,
        _ => 0,
    }
}

fn decimal(digits: &[u8]) -> i64 {
    digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0'))
}
