//! Settles what dates such as `01/02/24` mean, from all the dates of a log.

use super::row::Place;
use crate::formats::{options::DateOrder, report::quoted};

/// Dates in the other order are typing errors, and are skipped, if this many agree for each one that does not.
/// Set by hand; raising it asks the user more often.
const DATES_PER_TYPING_ERROR: usize = 20;

/// Where and why the dates do not settle their order.
pub(crate) struct DateDoubt {
    pub place: Place,
    pub cause: String,
}

struct Example {
    place: Place,
    quoted: String,
}

/// How many dates said one thing, and the first that did.
#[derive(Default)]
struct Tally {
    count: usize,
    first: Option<Example>,
}

#[derive(Default)]
pub(crate) struct DateClues {
    day_first: Tally,
    month_first: Tally,
    ambiguous: Tally,
    /// The habit of the file's layout, for when no date settles the order.
    pub usual_order: Option<DateOrder>,
    previous: Option<[i64; 3]>,
    /// How often each of the three numbers changed from one date to the next.
    changes: [usize; 3],
}

impl DateClues {
    /// Takes in one date: its numbers as they were written, and its text for a message.
    pub fn note(&mut self, numbers: [i64; 3], place: Place, text: &str) {
        if let Some(previous) = self.previous.replace(numbers) {
            for (at, changes) in self.changes.iter_mut().enumerate() {
                *changes += usize::from(numbers[at] != previous[at]);
            }
        }
        let tally = match numbers {
            // The same date either way, or a date neither way.
            [first, second, _] if first == second || first.min(second) > 12 => return,
            [(13..), ..] => &mut self.day_first,
            [_, (13..), _] => &mut self.month_first,
            _ => &mut self.ambiguous,
        };
        tally.count += 1;
        tally.first.get_or_insert_with(|| Example { place, quoted: quoted(text) });
    }

    /// The order that the dates agree on. If none of them depends on the order, that is day-first.
    pub fn settle(&self) -> Result<DateOrder, DateDoubt> {
        if self.last_number_is_the_day() {
            return Ok(DateOrder::YearFirst);
        }
        match (&self.day_first.first, &self.month_first.first, &self.ambiguous.first) {
            (None, None, Some(date)) => self.assumed().map(|(order, _)| order).ok_or_else(|| DateDoubt {
                place: date.place,
                cause: format!("{} could be day-first or month-first, and no other date settles it", date.quoted),
            }),
            (Some(day_first), Some(month_first), _) if self.both_orders_are_common() => Err(DateDoubt {
                place: month_first.place,
                cause: format!("{} is month-first, but {} is day-first", month_first.quoted, day_first.quoted),
            }),
            _ if self.month_first.count > self.day_first.count => Ok(DateOrder::MonthFirst),
            _ => Ok(DateOrder::DayFirst),
        }
    }

    /// The order that is taken by habit, where no date settles it, and a date that it applies to.
    pub fn assumed(&self) -> Option<(DateOrder, &str)> {
        let is_unsettled = self.day_first.count + self.month_first.count == 0 && !self.last_number_is_the_day();
        let date = self.ambiguous.first.as_ref().filter(|_| is_unsettled)?;
        // Wherever dates are written with dots, the day comes first.
        let has_dots = date.quoted.chars().find(|c| "./-".contains(*c)) == Some('.');
        Some((has_dots.then_some(DateOrder::DayFirst).or(self.usual_order)?, &date.quoted))
    }

    /// Days change more often than years do.
    fn last_number_is_the_day(&self) -> bool {
        let [first, second, last] = self.changes;
        last > first + second && self.previous.is_some_and(|[.., day]| day <= 31)
    }

    fn both_orders_are_common(&self) -> bool {
        let rarer = self.day_first.count.min(self.month_first.count);
        let commoner = self.day_first.count.max(self.month_first.count);
        rarer * DATES_PER_TYPING_ERROR > commoner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order of dates on lines 1, 2 and so on, or the line in doubt.
    fn settle(dates: &[[i64; 3]]) -> Result<DateOrder, u32> {
        let mut clues = DateClues::default();
        for (line, numbers) in (1..).zip(dates) {
            clues.note(*numbers, Place { file: 0, line }, "");
        }
        clues.settle().map_err(|doubt| doubt.place.line)
    }

    #[test]
    fn one_number_over_twelve_settles_the_order() {
        assert_eq!(settle(&[[1, 2, 2024], [13, 2, 2024]]), Ok(DateOrder::DayFirst));
        assert_eq!(settle(&[[1, 2, 2024], [1, 13, 2024]]), Ok(DateOrder::MonthFirst));
    }

    #[test]
    fn a_date_is_in_doubt_only_if_the_order_would_change_it() {
        assert_eq!(settle(&[[2, 2, 2024]]), Ok(DateOrder::DayFirst));
        assert_eq!(settle(&[[2, 2, 2024], [3, 2, 2024]]), Err(2));
    }

    #[test]
    fn the_number_that_changes_most_is_the_day() {
        assert_eq!(settle(&[[24, 1, 13], [24, 1, 14]]), Ok(DateOrder::YearFirst));
        assert_eq!(settle(&[[24, 1, 2013], [24, 1, 2014]]), Ok(DateOrder::DayFirst));
    }

    #[test]
    fn a_rare_date_in_the_other_order_is_a_typing_error() {
        let mut dates = vec![[13, 1, 2024]];
        dates.extend([[1, 13, 2024]; 19]);
        assert_eq!(settle(&dates), Err(2));
        dates.push([1, 13, 2024]);
        assert_eq!(settle(&dates), Ok(DateOrder::MonthFirst));
    }
}
