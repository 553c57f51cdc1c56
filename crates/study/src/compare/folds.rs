//! Which days train and which test, under each protocol.

use std::{borrow::Cow, ops::Range};

use hearth_core::{activity::TrainError, home::Log};
use serde::{Deserialize, Serialize};

use super::places::by_place;
use crate::analysis::{LabelledDays, only_days};

/// Rolling origin starts from one in this many of the labelled days, and tests the rest in this many blocks.
const FIRST_TRAINING_ONE_IN: usize = 3;
const ROLLING_BLOCKS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    Split,
    Rolling,
    LeaveOneDayOut,
    LeaveOneHomeOut,
}

#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    #[error("a score needs two labelled days or more: one to train on, and one to test on")]
    TooFewDays,
    #[error("leaving one home out needs two homes or more")]
    OneHome,
    #[error("too few sensors have a known room, which is all that two homes have in common")]
    TooFewPlaces,
    #[error("the test days hold only one activity, {0}, so a score says nothing: always answering it would be perfect")]
    OneActivity(String),
    #[error(transparent)]
    Train(#[from] TrainError),
}

/// One training, and the days that it answers.
pub(super) struct Fold {
    /// Its sensors and activities begin with those of the log that is tested.
    pub training: Log,
    pub test_days: Range<usize>,
}

/// The log as the methods see it, which has the steps of the original, and its folds.
pub(super) struct Division<'a> {
    pub seen: Cow<'a, Log>,
    pub fold_count: usize,
    /// Made one at a time, since each has a copy of nearly the whole log.
    pub folds: Box<dyn Iterator<Item = Fold> + 'a>,
}

impl Protocol {
    pub fn description(self) -> &'static str {
        match self {
            Self::Split => "the first two thirds of the labelled days train, and the rest test",
            Self::Rolling => "rolling origin; each block of days is tested after training on all before it",
            Self::LeaveOneDayOut => "leave one day out; it also trains on later days, so it flatters every method",
            Self::LeaveOneHomeOut => "leave one home out; sensors are known only by their kind of place",
        }
    }

    /// The first and the last date that each fold tests.
    pub fn test_dates(self, log: &Log) -> Result<Vec<[String; 2]>, CompareError> {
        let dates = |days: Range<usize>| [days.start, days.end - 1].map(|day| log.days[day].date.to_string());
        Ok(self.test_blocks(log)?.into_iter().map(dates).collect())
    }

    fn test_blocks(self, log: &Log) -> Result<Vec<Range<usize>>, CompareError> {
        let labelled = LabelledDays::of(log);
        Ok(match self {
            Self::LeaveOneHomeOut => Vec::from([log.all_days()]),
            _ if labelled.all().len() < 2 => return Err(CompareError::TooFewDays),
            Self::Split => vec![span(labelled.test())],
            Self::Rolling => rolling_blocks(labelled.all()),
            Self::LeaveOneDayOut => labelled.all().chunks(1).map(span).collect(),
        })
    }

    pub(super) fn divide<'a>(self, log: &'a Log, other_homes: &[&Log]) -> Result<Division<'a>, CompareError> {
        if self == Self::LeaveOneHomeOut {
            return between_homes(log, other_homes);
        }
        let blocks = self.test_blocks(log)?;
        let fold = move |test_days: Range<usize>| {
            let later_days = if self == Self::LeaveOneDayOut { test_days.end..log.days.len() } else { 0..0 };
            Fold { training: only_days(log, (0..test_days.start).chain(later_days)), test_days }
        };
        let fold_count = blocks.len();
        Ok(Division { seen: Cow::Borrowed(log), fold_count, folds: Box::new(blocks.into_iter().map(fold)) })
    }
}

/// From the first of some days to the last.
fn span(days: &[usize]) -> Range<usize> {
    days[0]..days[days.len() - 1] + 1
}

fn rolling_blocks(labelled: &[usize]) -> Vec<Range<usize>> {
    let tested = &labelled[labelled.len().div_ceil(FIRST_TRAINING_ONE_IN)..];
    tested.chunks(tested.len().div_ceil(ROLLING_BLOCKS)).map(span).collect()
}

fn between_homes(log: &Log, other_homes: &[&Log]) -> Result<Division<'static>, CompareError> {
    if other_homes.is_empty() {
        return Err(CompareError::OneHome);
    }
    let seen = by_place(log, None).ok_or(CompareError::TooFewPlaces)?;
    let mut training = seen.without_days();
    // A home with too few places says so in its own turn.
    for other in other_homes {
        if let Some(other) = by_place(other, training.days.last().map(|day| day.date)) {
            training.append(&other);
        }
    }
    let fold = Fold { training, test_days: seen.all_days() };
    Ok(Division { seen: Cow::Owned(seen), fold_count: 1, folds: Box::new([fold].into_iter()) })
}

#[cfg(test)]
mod tests {
    use hearth_core::simulate::{Home, Simulator};

    use super::*;

    /// For each fold, the days that train and those that test.
    fn days_of(protocol: Protocol, days: usize) -> Vec<(Vec<i32>, Vec<usize>)> {
        let log = Simulator::new(Home::Studio, 1).log(days);
        let trained = |fold: &Fold| fold.training.days.iter().map(|day| day.date.0 - log.days[0].date.0).collect();
        protocol.divide(&log, &[]).unwrap().folds.map(|fold| (trained(&fold), fold.test_days.collect())).collect()
    }

    #[test]
    fn no_fold_trains_on_a_day_that_it_tests() {
        assert_eq!(days_of(Protocol::Split, 3), [(vec![0, 1], vec![2])]);
        assert_eq!(days_of(Protocol::Rolling, 3), [(vec![0], vec![1]), (vec![0, 1], vec![2])]);
        let each_left_out = [(vec![1, 2], vec![0]), (vec![0, 2], vec![1]), (vec![0, 1], vec![2])];
        assert_eq!(days_of(Protocol::LeaveOneDayOut, 3), each_left_out);
    }

    #[test]
    fn rolling_blocks_cover_the_last_two_thirds() {
        let labelled: Vec<_> = (0..15).collect();
        assert_eq!(rolling_blocks(&labelled), [5..7, 7..9, 9..11, 11..13, 13..15]);
    }
}
