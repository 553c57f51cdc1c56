//! One method's scores over the test days, and how far they might move on other days like them.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::confusion::{ActivityScore, Confusion};
use crate::random::{Random, seeded};

/// How often the days are drawn again (the bootstrap). Set by hand; more give steadier intervals.
const RESAMPLES: usize = 400;
/// A 95% interval leaves out 2.5% of them at each end.
const TAIL_RESAMPLES: usize = RESAMPLES / 40;

/// How well one method did on the test days.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scores {
    /// The share of labelled events that got the right answer.
    pub accuracy: f64,
    /// The mean F1 of the activities that occur in the test days.
    pub macro_f1: f64,
    /// 95%, from resampling the test days.
    pub accuracy_interval: [f64; 2],
    /// 95%, from resampling the test days.
    pub macro_f1_interval: [f64; 2],
    /// Each activity that occurs, by name.
    pub activities: BTreeMap<String, ActivityScore>,
}

// Hidden because only the comparisons of `hearth-study` need these.
#[doc(hidden)]
impl Scores {
    /// Of the resampling. Arbitrary.
    pub const SEED: u64 = 5;

    /// The 95% interval of one method's macro-F1 less another's. They must have scored the same events on each day.
    pub fn lead_interval(days: &[Confusion], rival_days: &[Confusion], activities: usize) -> [f64; 2] {
        // One seed draws the same days for both.
        let pairs = resamples(days, activities).into_iter().zip(resamples(rival_days, activities));
        interval(pairs.map(|(own, rival)| own.macro_f1() - rival.macro_f1()))
    }

    pub fn of_days(days: &[Confusion], activities: &[String]) -> Self {
        let resamples = resamples(days, activities.len());
        let total = Confusion::sum(days, activities.len());
        let by_name = activities.iter().enumerate().map(|(activity, name)| (name.clone(), total.score(activity)));
        Self {
            accuracy: total.accuracy(),
            macro_f1: total.macro_f1(),
            accuracy_interval: interval(resamples.iter().map(Confusion::accuracy)),
            macro_f1_interval: interval(resamples.iter().map(Confusion::macro_f1)),
            activities: by_name.filter(|(_, score)| score.events > 0).collect(),
        }
    }
}

fn resamples(days: &[Confusion], activities: usize) -> Vec<Confusion> {
    let labelled_days: Vec<_> = days.iter().filter(|day| day.total() > 0).collect();
    let random = &mut seeded(Scores::SEED, 0);
    (0..RESAMPLES).map(|_| resample(&labelled_days, activities, random)).collect()
}

/// The sum of as many days again, drawn with replacement. Whole days, because a day's events are not independent.
fn resample(days: &[&Confusion], activities: usize, random: &mut Random) -> Confusion {
    let drawn = (0..days.len()).filter_map(|_| days.choose(random).copied());
    Confusion::sum(drawn, activities)
}

fn interval(of_resamples: impl Iterator<Item = f64>) -> [f64; 2] {
    let mut values: Vec<_> = of_resamples.collect();
    values.sort_by(f64::total_cmp);
    [values[TAIL_RESAMPLES], values[RESAMPLES - 1 - TAIL_RESAMPLES]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_days_are_resampled_and_unlabelled_ones_are_left_out() {
        let day = |right, wrong| Confusion { counts: vec![vec![right, wrong], vec![0, 0]] };
        let scores = Scores::of_days(&[day(90, 10), day(0, 0), day(50, 50)], &["eat".into(), "work".into()]);
        assert_eq!((scores.accuracy, scores.accuracy_interval), (0.7, [0.5, 0.9]));
        assert_eq!(scores.activities.keys().collect::<Vec<_>>(), ["eat"]);
    }

    #[test]
    fn a_lead_is_paired_so_that_what_both_find_hard_cancels_out() {
        let day = |right| Confusion { counts: vec![vec![right, 100 - right], vec![100 - right, right]] };
        let interval = Scores::lead_interval(&[day(90), day(30)], &[day(80), day(20)], 2);
        assert!(interval.iter().all(|lead| (lead - 0.1).abs() < 1e-9), "{interval:?}");
    }
}
