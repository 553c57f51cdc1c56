//! The days of a log that later ones are compared with.

use hearth_core::{home::Date, novelty::Profile};

use super::settings::{Refusal, within};
use crate::page::route::{Key, Route};

pub const FEWEST_DAYS: usize = Profile::FEWEST_DAYS;

/// By their places in the log. Both ends count, and the last may be a day that the log does not have yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalDays {
    pub first: usize,
    pub last: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Readiness {
    /// There are enough to learn from, and a day after them to judge.
    Ready,
    /// The log has no day after them, and lacks this many of them.
    Learning {
        missing: usize,
    },
    TooFew,
}

impl NormalDays {
    pub fn first_half(log_days: usize) -> Self {
        Self { first: 0, last: (log_days / 2).max(FEWEST_DAYS) - 1 }
    }

    /// As few as will do.
    pub fn beginning_on(first: usize) -> Self {
        Self { first, last: first + FEWEST_DAYS - 1 }
    }

    /// The first half of the log, unless the address says otherwise.
    pub fn read(route: &Route, log_days: usize) -> Result<Self, Refusal> {
        let day = |key, name, default, latest: usize| {
            let Some(text) = route.get::<String>(key) else { return Ok(default) };
            within(&text, &(0..=latest)).ok_or_else(|| Refusal::new(name, &text, "one of the days in the list"))
        };
        let (default, latest) = (Self::first_half(log_days), Self::beginning_on(log_days - 1));
        Ok(Self {
            first: day(Key::FirstNormalDay, "The first normal day", default.first, latest.first)?,
            last: day(Key::LastNormalDay, "The last normal day", default.last, latest.last)?,
        })
    }

    pub fn address(self) -> Route {
        Route::current().with(Key::FirstNormalDay, self.first).with(Key::LastNormalDay, self.last)
    }

    pub fn readiness(self, log_days: usize) -> Readiness {
        if log_days <= FEWEST_DAYS || self.last + 1 < self.first + FEWEST_DAYS {
            Readiness::TooFew
        } else if self.last + 1 < log_days {
            Readiness::Ready
        } else {
            Readiness::Learning { missing: self.last + 1 - log_days }
        }
    }
}

/// Past the log's end, it is taken that no day will be skipped.
pub fn date_of(dates: &[Date], day: usize) -> Date {
    let known = day.min(dates.len() - 1);
    Date(dates[known].0 + (day - known) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recent_new_normal_waits_for_the_days_that_it_lacks() {
        let readiness = |first| NormalDays::beginning_on(first).readiness(30);
        assert_eq!(readiness(22), Readiness::Ready);
        assert_eq!(readiness(23), Readiness::Learning { missing: 0 });
        assert_eq!(readiness(29), Readiness::Learning { missing: 6 });
        assert_eq!(NormalDays { first: 9, last: 3 }.readiness(30), Readiness::TooFew);
        assert_eq!(date_of(&[Date(10), Date(15)], 3), Date(17));
    }
}
