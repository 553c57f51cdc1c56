//! Counts of right and wrong answers, and the scores that follow from them.

use serde::{Deserialize, Serialize};

/// How often each true activity got each answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Confusion {
    /// By true activity, then by answer.
    pub counts: Vec<Vec<u32>>,
}

/// How well one activity was recognised. A share of no events is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActivityScore {
    /// Of the events that got this answer, the share that truly were this activity.
    pub precision: f64,
    /// Of the events that truly were this activity, the share that got this answer.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
    /// Events that truly were this activity.
    pub events: u32,
}

/// `part / whole`, or 0 if there is no whole.
pub(super) fn share(part: impl Into<f64>, whole: impl Into<f64>) -> f64 {
    let whole = whole.into();
    if whole > 0.0 { part.into() / whole } else { 0.0 }
}

impl Confusion {
    /// All zeros, for this many activities.
    pub fn new(activities: usize) -> Self {
        Self { counts: vec![vec![0; activities]; activities] }
    }

    /// The sum of several, each for this many activities.
    pub(super) fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>, activities: usize) -> Self {
        let mut total = Self::new(activities);
        for part in parts {
            total.merge(part);
        }
        total
    }

    /// Counts one event.
    pub fn add(&mut self, truth: usize, answer: usize) {
        self.counts[truth][answer] += 1;
    }

    /// Adds the counts of another over the same activities.
    pub fn merge(&mut self, other: &Self) {
        for (sum, count) in self.counts.iter_mut().flatten().zip(other.counts.iter().flatten()) {
            *sum += count;
        }
    }

    /// The number of events.
    pub fn total(&self) -> u32 {
        self.counts.iter().flatten().sum()
    }

    /// The share of events that got the right answer.
    pub fn accuracy(&self) -> f64 {
        let right: u32 = self.counts.iter().enumerate().map(|(truth, answers)| answers[truth]).sum();
        share(right, self.total())
    }

    /// The scores of one activity against all the others.
    pub fn score(&self, activity: usize) -> ActivityScore {
        let right = self.counts[activity][activity];
        let events = self.counts[activity].iter().sum();
        let answered: u32 = self.counts.iter().map(|answers| answers[activity]).sum();
        ActivityScore {
            precision: share(right, answered),
            recall: share(right, events),
            f1: share(2 * right, events + answered),
            events,
        }
    }

    /// The mean F1 of the activities that occur, so that a rare one counts as much as a common one.
    pub fn macro_f1(&self) -> f64 {
        let scores = (0..self.counts.len()).map(|activity| self.score(activity));
        let occurring: Vec<_> = scores.filter(|score| score.events > 0).map(|score| score.f1).collect();
        share(occurring.iter().sum::<f64>(), occurring.len() as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The third activity is given as an answer, and never occurs.
    fn example() -> Confusion {
        Confusion { counts: vec![vec![3, 0, 1], vec![2, 1, 0], vec![0, 0, 0]] }
    }

    #[test]
    fn precision_is_of_the_answers_and_recall_of_the_truth() {
        assert_eq!(example().score(0), ActivityScore { precision: 0.6, recall: 0.75, f1: 6.0 / 9.0, events: 4 });
    }

    #[test]
    fn macro_f1_is_over_the_activities_that_occur() {
        assert_eq!(example().macro_f1(), (6.0 / 9.0 + 2.0 / 4.0) / 2.0);
    }

    #[test]
    fn summing_copies_changes_the_counts_and_not_the_accuracy() {
        let twice = Confusion::sum(&[example(), example()], 3);
        assert_eq!((twice.total(), twice.accuracy()), (14, 4.0 / 7.0));
    }

    #[test]
    fn no_events_score_zero() {
        let empty = Confusion::new(2);
        assert_eq!([empty.accuracy(), empty.macro_f1(), empty.score(0).f1], [0.0; 3]);
    }
}
