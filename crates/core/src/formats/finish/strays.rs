//! Sets aside rows whose date is far from all the rest, as when a clock was reset to 1970 or a year was mistyped.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::{formats::draft::Draft, home::Date};

// All were set by hand, so that a second stay in the same home is kept.
/// A longer gap parts two stretches of a log. A stretch this far from the rest is a stray if it has very few rows.
const FAR_DAYS: i32 = 180;
/// A stretch this far from the rest is a stray if it is short, however many rows it has.
const VERY_FAR_DAYS: i32 = 5 * 365;
const SHORT_DAYS: i32 = 7;
/// A clock that was reset starts on 1 January 1970, give or take its time zone.
const RESET_CLOCK_DAYS: RangeInclusive<i32> = -1..=1;
/// A stretch has very few rows if the largest has this many for each of its own.
const ROWS_PER_STRAY: usize = 100;

#[derive(Clone, Copy)]
struct Stretch {
    first: Date,
    last: Date,
    rows: usize,
}

impl Stretch {
    fn days_from(&self, other: &Self) -> i32 {
        (self.first.0 - other.last.0).max(other.first.0 - self.last.0).max(0)
    }
}

pub(super) fn set_aside(draft: &mut Draft) {
    let mut rows_by_day = BTreeMap::new();
    for run in draft.rows.chunk_by(|a, b| Date::of(a.micros) == Date::of(b.micros)) {
        *rows_by_day.entry(Date::of(run[0].micros)).or_default() += run.len();
    }
    let strays = stray_dates(&rows_by_day);
    if strays.is_empty() {
        return;
    }
    let is_stray = |date: Date| strays.iter().any(|dates| dates.contains(&date));
    let set_aside: Vec<_> = draft.rows.extract_if(.., |row| is_stray(Date::of(row.micros))).collect();
    for row in &set_aside {
        let reason = format!("the date {} is far from the rest of the log, and was set aside", Date::of(row.micros));
        draft.note_skipped(row.place, reason);
    }
}

fn stray_dates(rows_by_day: &BTreeMap<Date, usize>) -> Vec<RangeInclusive<Date>> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for (&date, &rows) in rows_by_day {
        match stretches.last_mut() {
            Some(last) if date.0 - last.last.0 < FAR_DAYS => {
                *last = Stretch { last: date, rows: last.rows + rows, ..*last }
            }
            _ => stretches.push(Stretch { first: date, last: date, rows }),
        }
    }
    let is_reset = |stretch: &Stretch| RESET_CLOCK_DAYS.contains(&stretch.first.0) && stretches.len() > 1;
    let most_rows =
        stretches.iter().filter(|stretch| !is_reset(stretch)).map(|stretch| stretch.rows).max().unwrap_or_default();
    let has_few_rows = |stretch: &Stretch| stretch.rows * ROWS_PER_STRAY <= most_rows;
    let is_solid = |stretch: &&Stretch| {
        let is_long = stretch.last.0 - stretch.first.0 >= SHORT_DAYS;
        !is_reset(stretch) && (stretch.rows == most_rows || is_long && !has_few_rows(stretch))
    };
    let is_stray = |stretch: &&Stretch| {
        let is_very_far = stretches.iter().filter(is_solid).all(|solid| stretch.days_from(solid) > VERY_FAR_DAYS);
        has_few_rows(stretch) || is_very_far || is_reset(stretch)
    };
    stretches.iter().filter(is_stray).map(|stretch| stretch.first..=stretch.last).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strays(days: &[(i32, usize)]) -> Vec<i32> {
        let rows_by_day = days.iter().map(|(day, rows)| (Date(*day), *rows)).collect();
        stray_dates(&rows_by_day).iter().map(|dates| dates.start().0).collect()
    }

    #[test]
    fn a_reset_clock_and_a_mistyped_year_are_strays() {
        assert_eq!(strays(&[(0, 400), (20_000, 500), (20_001, 500), (20_365, 1), (47_000, 1)]), [0, 20_365, 47_000]);
        assert_eq!(strays(&[(0, 300), (20_000, 200)]), [0]);
    }

    #[test]
    fn a_second_stay_and_a_sparse_log_are_kept() {
        assert_eq!(strays(&[(10_000, 50), (10_030, 50), (20_000, 900)]), [0; 0]);
        assert_eq!(strays(&[(20_000, 4), (20_200, 2)]), [0; 0]);
    }
}
