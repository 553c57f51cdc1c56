//! Which days train and which test, and what a reader of the score must be told about them.

use hearth_core::{
    activity::{Evaluation, training_days},
    home::Log,
};

/// A log's labelled days, divided by time: the first two thirds train, and the rest test.
///
/// A diary may start late, stop early or have gaps, so a share of all the days could leave either side with no labels.
pub struct LabelledDays {
    /// By their places in the log.
    days: Vec<usize>,
}

impl LabelledDays {
    pub fn of(log: &Log) -> Self {
        Self { days: log.all_days().filter(|day| log.has_labels(*day..day + 1)).collect() }
    }

    pub fn all(&self) -> &[usize] {
        &self.days
    }

    pub fn training(&self) -> &[usize] {
        &self.days[..self.days.len() * 2 / 3]
    }

    pub fn test(&self) -> &[usize] {
        &self.days[self.training().len()..]
    }
}

/// Where testing begins, unless the files say. With too few labelled days to divide, all the days are divided.
pub fn first_test_day(log: &Log) -> usize {
    let labelled = LabelledDays::of(log);
    if labelled.training().is_empty() { training_days(log) } else { labelled.test()[0] }
}

/// A copy of a log with just these of its days.
pub fn only_days(log: &Log, days: impl Iterator<Item = usize>) -> Log {
    let mut part = log.without_days();
    for day in days {
        part.push_day(log.days[day].date, log.events_of(day..day + 1).iter().copied());
    }
    part
}

/// Why the scores say nothing, if they do not.
pub fn score_warning(evaluation: &Evaluation) -> Option<String> {
    let mut activities = evaluation.ours.activities.keys();
    let (Some(only), None) = (activities.next(), activities.next()) else { return None };
    Some(format!(
        "the test days hold only one activity, {only}, so a score says nothing: always answering {only} would be \
         perfect. Label two activities or more on the latest labelled days"
    ))
}

#[cfg(test)]
mod tests {
    use hearth_core::formats::{self, Input, ReadOptions};

    use super::*;

    /// A day for each character, labelled where it is `x`.
    fn split(diary: &str) -> usize {
        let row = |(day, mark)| format!("2011-06-{day} 10:00:00,M1,ON,{}\n", if mark == 'x' { "cook" } else { "" });
        let rows: String = (10..).zip(diary.chars()).map(row).collect();
        let file = Input::from_bytes("log.csv", format!("datetime,sensor,value,activity\n{rows}"));
        first_test_day(&formats::read(&[file], &ReadOptions::default()).unwrap().log)
    }

    #[test]
    fn the_labelled_days_are_divided_wherever_they_lie() {
        assert_eq!(split("xxxxxxxxx"), 6);
        assert_eq!(split("xxx......"), 2);
        assert_eq!(split("......xxx"), 8);
        assert_eq!(split("x.x....x."), 7);
        assert_eq!(split("xx......."), 1);
    }

    #[test]
    fn with_under_two_labelled_days_all_days_are_divided() {
        assert_eq!(split("........."), 6);
        assert_eq!(split(".x......."), 6);
    }
}
