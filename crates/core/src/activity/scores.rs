use serde::{Deserialize, Serialize};

/// How often each true activity got each answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Confusion {
    /// By true activity, then by answer.
    pub counts: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActivityScore {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    /// Events that truly were this activity.
    pub events: u32,
}

pub(crate) fn share(part: impl Into<f64>, whole: impl Into<f64>) -> f64 {
    let whole = whole.into();
    if whole > 0.0 { part.into() / whole } else { 0.0 }
}

impl Confusion {
    pub fn new(activities: usize) -> Self {
        Self { counts: vec![vec![0; activities]; activities] }
    }

    pub fn add(&mut self, truth: usize, answer: usize) {
        self.counts[truth][answer] += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().flatten().zip(other.counts.iter().flatten()).for_each(|(sum, count)| *sum += count);
    }

    pub fn total(&self) -> u32 {
        self.counts.iter().flatten().sum()
    }

    pub fn accuracy(&self) -> f64 {
        share(self.counts.iter().enumerate().map(|(truth, row)| row[truth]).sum::<u32>(), self.total())
    }

    pub fn score(&self, activity: usize) -> ActivityScore {
        let (right, events) = (self.counts[activity][activity], self.counts[activity].iter().sum());
        let answered: u32 = self.counts.iter().map(|row| row[activity]).sum();
        ActivityScore {
            precision: share(right, answered),
            recall: share(right, events),
            f1: share(2 * right, events + answered),
            events,
        }
    }

    /// Over the activities that occur.
    pub fn macro_f1(&self) -> f64 {
        let scores: Vec<_> =
            (0..self.counts.len()).map(|activity| self.score(activity)).filter(|score| score.events > 0).collect();
        share(scores.iter().map(|score| score.f1).sum::<f64>(), scores.len() as f64)
    }
}
