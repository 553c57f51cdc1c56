//! Instants are microseconds since 1970. A clock turns them into the time on the home's wall.

use std::fmt;

use jiff::{
    Timestamp,
    fmt::temporal::Pieces,
    tz::{Offset, TimeZone},
};
use serde::{Deserialize, Serialize};

/// In microseconds, as all instants and lengths of time are.
pub const SECOND: i64 = 1_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// A home's time zone. The default has none: its instants are wall-clock times, taken as written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clock(Option<TimeZone>);

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a time zone; use a name such as Europe/Amsterdam or UTC")]
pub struct UnknownZone(String);

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a date and time; write one such as 2011-07-02T14:41")]
pub struct NotATime(String);

impl Clock {
    /// Takes an IANA name, such as `Europe/Amsterdam`.
    pub fn in_zone(name: &str) -> Result<Self, UnknownZone> {
        TimeZone::get(name).map(|zone| Self(Some(zone))).map_err(|_| UnknownZone(name.to_owned()))
    }

    pub fn zone_name(&self) -> Option<&str> {
        self.0.as_ref().and_then(TimeZone::iana_name)
    }

    /// What the wall clock shows at an instant, counted as if it were UTC.
    pub fn local_micros(&self, micros: i64) -> i64 {
        match &self.0 {
            Some(zone) => micros + i64::from(zone.to_offset(timestamp(micros)).seconds()) * SECOND,
            None => micros,
        }
    }

    /// The instant at which the wall shows `local_micros`; the first, where it shows it twice.
    pub fn instant(&self, local_micros: i64) -> i64 {
        let instant = self.0.as_ref().and_then(|zone| zone.to_timestamp(civil(local_micros)).ok());
        instant.map_or(local_micros, Timestamp::as_microsecond)
    }

    /// Reads a time such as `2011-07-02T14:41`, which is on the wall, or `2011-07-02T12:41Z`.
    /// A clock with no zone takes both as written.
    pub fn read(&self, text: &str) -> Result<i64, NotATime> {
        let not_a_time = |_| NotATime(text.to_owned());
        let pieces = Pieces::parse(text.trim()).map_err(not_a_time)?;
        let written = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        let local_micros = Offset::UTC.to_timestamp(written).map_err(not_a_time)?.as_microsecond();
        let micros = match pieces.to_numeric_offset() {
            Some(offset) if self.0.is_some() => local_micros - i64::from(offset.seconds()) * SECOND,
            _ => self.instant(local_micros),
        };
        if PLAUSIBLE_MICROS.contains(&micros) { Ok(micros) } else { Err(NotATime(text.to_owned())) }
    }

    pub fn date(&self, micros: i64) -> Date {
        Date::of(self.local_micros(micros))
    }

    /// `2011-06-15 01:03:39.140000`, followed by the offset from UTC if the clock has a zone.
    pub fn write(&self, micros: i64) -> String {
        match &self.0 {
            Some(zone) => timestamp(micros).to_zoned(zone.clone()).strftime("%F %T%.6f%:z").to_string(),
            None => civil(micros).strftime("%F %T%.6f").to_string(),
        }
    }
}

/// About 1900 to 2500. A time stamp outside these years is a misread.
pub(crate) const PLAUSIBLE_MICROS: std::ops::Range<i64> = -25_567 * DAY..193_580 * DAY;

pub(crate) fn from_epoch_seconds(seconds: f64) -> Option<i64> {
    let micros = (seconds * SECOND as f64).round() as i64;
    (seconds.is_finite() && PLAUSIBLE_MICROS.contains(&micros)).then_some(micros)
}

fn timestamp(micros: i64) -> Timestamp {
    Timestamp::from_microsecond(micros).unwrap_or(Timestamp::UNIX_EPOCH)
}

fn civil(local_micros: i64) -> jiff::civil::DateTime {
    Offset::UTC.to_datetime(timestamp(local_micros))
}

/// `07:15:16`
pub fn time_of_day(local_micros: i64) -> String {
    let seconds = local_micros.rem_euclid(DAY) / SECOND;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A day on the home's calendar, counted from 1970-01-01.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub i32);

impl Date {
    pub fn of(local_micros: i64) -> Self {
        Self(local_micros.div_euclid(DAY) as i32)
    }

    /// Its start on the wall clock, in local microseconds.
    pub fn midnight(self) -> i64 {
        i64::from(self.0) * DAY
    }

    /// Monday is 0.
    pub fn weekday(self) -> u8 {
        const WEEKDAY_OF_DAY_0: i32 = 3;
        (self.0 + WEEKDAY_OF_DAY_0).rem_euclid(7) as u8
    }

    /// `Monday`
    // Hidden because only Hearth's own wording needs it.
    #[doc(hidden)]
    pub fn weekday_name(self) -> &'static str {
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"][usize::from(self.weekday())]
    }

    /// `12 March`
    pub fn in_words(self) -> String {
        civil(self.midnight()).strftime("%-d %B").to_string()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        civil(self.midnight()).date().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sunday 27 October 2024, when Amsterdam's clocks went back from 03:00 to 02:00.
    const CLOCKS_GO_BACK: Date = Date(20_023);

    #[test]
    fn an_hour_shown_twice_means_the_first() {
        let clock = Clock::in_zone("Europe/Amsterdam").unwrap();
        let half_past_two = CLOCKS_GO_BACK.midnight() + 150 * MINUTE;
        let first = clock.instant(half_past_two);
        assert_eq!(clock.write(first), "2024-10-27 02:30:00.000000+02:00");
        assert_eq!(clock.local_micros(first + HOUR), half_past_two);
    }

    #[test]
    fn an_offset_counts_only_on_a_clock_with_a_zone() {
        let shown = |clock: &Clock, text| clock.write(clock.read(text).unwrap());
        let amsterdam = Clock::in_zone("Europe/Amsterdam").unwrap();
        assert_eq!(shown(&amsterdam, "2024-10-27T01:30Z"), "2024-10-27 02:30:00.000000+01:00");
        assert_eq!(shown(&amsterdam, "2024-07-01 14:41"), "2024-07-01 14:41:00.000000+02:00");
        assert_eq!(shown(&Clock::default(), "2024-07-01T14:41+05:00"), "2024-07-01 14:41:00.000000");
        assert!(["noon", "9999-01-01"].iter().all(|text| amsterdam.read(text).is_err()));
    }

    #[test]
    fn dates_before_1970_count_backwards() {
        assert_eq!(Date::of(-1).to_string(), "1969-12-31");
        assert_eq!([Date(-4), CLOCKS_GO_BACK].map(Date::weekday), [6, 6]);
    }

    #[test]
    fn milliseconds_taken_for_seconds_are_no_date() {
        assert_eq!(from_epoch_seconds(1.5), Some(1_500_000));
        assert_eq!([1.7e12, f64::NAN].map(from_epoch_seconds), [None, None]);
    }
}
