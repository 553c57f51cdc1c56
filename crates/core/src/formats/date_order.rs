//! Settles what dates such as `01/02/24` mean, from all the dates of a log.

use super::{DateOrder, draft::Place, report::quoted};

/// How many dates said one thing, and the first that did.
#[derive(Default)]
struct Witness {
    count: usize,
    first: Option<(Place, String)>,
}

#[derive(Default)]
pub(super) struct DateClues {
    day_first: Witness,
    month_first: Witness,
    ambiguous: Witness,
    previous: Option<[i64; 3]>,
    /// How often each of the three numbers changed from one date to the next.
    changes: [usize; 3],
}

impl DateClues {
    pub fn note(&mut self, numbers: [i64; 3], place: Place, text: &str) {
        let previous = self.previous.replace(numbers).unwrap_or(numbers);
        (0..3).for_each(|at| self.changes[at] += usize::from(numbers[at] != previous[at]));
        let witness = match numbers {
            [first, second, _] if first == second || first.min(second) > 12 => return,
            [(13..), ..] => &mut self.day_first,
            [_, (13..), _] => &mut self.month_first,
            _ => &mut self.ambiguous,
        };
        witness.count += 1;
        witness.first.get_or_insert_with(|| (place, quoted(text)));
    }

    /// The order that the dates agree on, or where and why they do not say.
    pub fn settle(&self) -> Result<DateOrder, (Place, String)> {
        // Days change more often than years do.
        let [first, second, last] = self.changes;
        if last > first + second && self.previous.is_some_and(|[.., last]| last <= 31) {
            return Ok(DateOrder::YearFirst);
        }
        let (day_first, month_first) = (self.day_first.count, self.month_first.count);
        match (&self.day_first.first, &self.month_first.first, &self.ambiguous.first) {
            (None, None, Some((place, date))) => {
                Err((*place, format!("{date} could be day-first or month-first, and no other date settles it")))
            }
            // A rare dissenter is a typing error, and is skipped as one.
            (Some((_, other)), Some((place, date)), _)
                if day_first.min(month_first) * 20 > day_first.max(month_first) =>
            {
                Err((*place, format!("{date} is month-first, but {other} is day-first")))
            }
            _ => Ok(if month_first > day_first { DateOrder::MonthFirst } else { DateOrder::DayFirst }),
        }
    }
}
