//! Moments and lengths of time, in seconds on the home's clock, and how they are written.

use std::{fmt, str::FromStr};

use jiff::{Timestamp, tz::Offset};
use serde::{Deserialize, Serialize};

use crate::home::{Clock, Date, NotATime, SECOND};

pub(super) const MINUTE: i64 = 60;
pub(super) const HOUR: i64 = 60 * MINUTE;
pub(super) const DAY: i64 = 24 * HOUR;
pub(super) const DAY_MINUTES: usize = (DAY / MINUTE) as usize;

/// A moment on the home's clock, to the second. It is written as `2011-07-02T14:41:07`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct WallTime(pub(super) i64);

impl WallTime {
    pub fn from_local_micros(local_micros: i64) -> Self {
        Self(local_micros.div_euclid(SECOND))
    }

    pub fn local_micros(self) -> i64 {
        self.0 * SECOND
    }

    pub fn date(self) -> Date {
        date_of(self.0)
    }
}

impl fmt::Display for WallTime {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Offset::UTC.to_datetime(Timestamp::from_second(self.0).unwrap_or_default()).fmt(formatter)
    }
}

impl FromStr for WallTime {
    type Err = NotATime;

    fn from_str(text: &str) -> Result<Self, NotATime> {
        Clock::default().read(text).map(Self::from_local_micros)
    }
}

impl From<WallTime> for String {
    fn from(time: WallTime) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for WallTime {
    type Error = NotATime;

    fn try_from(text: String) -> Result<Self, NotATime> {
        text.parse()
    }
}

pub(super) fn date_of(at: i64) -> Date {
    Date(at.div_euclid(DAY) as i32)
}

pub(super) fn midnight(date: Date) -> i64 {
    i64::from(date.0) * DAY
}

pub(super) fn time_of_day(at: i64) -> i64 {
    at.rem_euclid(DAY)
}

/// How much later in the day one moment is than another, the short way round the clock.
pub(super) fn later_in_day(at: i64, other: i64) -> i64 {
    time_of_day(at - other + DAY / 2) - DAY / 2
}

/// `07:15`
pub(super) fn on_the_clock(at: i64) -> String {
    format!("{:02}:{:02}", time_of_day(at) / HOUR, at.rem_euclid(HOUR) / MINUTE)
}

/// `35 min`, `1 h 40 min` or `3 days`.
pub(super) fn length_in_words(seconds: i64) -> String {
    match (seconds / HOUR, seconds % HOUR / MINUTE) {
        (48.., _) => format!("{} days", seconds / DAY),
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_round() {
        assert_eq!([later_in_day(HOUR, 23 * HOUR), later_in_day(23 * HOUR, 5 * DAY + HOUR)], [2 * HOUR, -2 * HOUR]);
    }

    #[test]
    fn a_time_reads_back_as_it_is_written() {
        assert_eq!("2011-07-02 14:41".parse::<WallTime>().unwrap().to_string(), "2011-07-02T14:41:00");
    }
}
