//! The one test behind every marker: a two-sample t-test on winsorised values, with an allowance for drift.

use serde::{Deserialize, Serialize};

/// One in this many values at each end is pulled in to the next, so that a few odd days decide nothing.
const ODD_ONE_IN: usize = 10;
/// With fewer days, a sample is not compared.
pub(super) const FEWEST_DAYS: usize = 5;
/// Few earlier days know their own spread poorly: the variance from this many is doubled.
const DOUBT_DAYS: f32 = 8.0;
/// Each sample counts as this many days shorter, since a few days in a row are often alike by chance.
const DISCOUNTED_DAYS: f32 = 2.0;
/// How far a real home's weeks differ from each other, as a share of the variance of its days. It keeps a small shift
/// from ever becoming an alarm just by lasting.
const DRIFT_VARIANCE: f32 = 0.15;

/// A marker over some days.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    pub mean: f32,
    /// The summed squared distances from the mean.
    squares: f32,
    days: f32,
}

impl Sample {
    /// Days with no value are left out. `None` if too few remain.
    pub fn of(values: &[Option<f32>]) -> Option<Self> {
        let mut values: Vec<f32> = values.iter().flatten().copied().collect();
        if values.len() < FEWEST_DAYS {
            return None;
        }
        values.sort_unstable_by(f32::total_cmp);
        let odd = values.len() / ODD_ONE_IN;
        let (low, high) = (values[odd], values[values.len() - 1 - odd]);
        let held = || values.iter().map(|value| value.max(low).min(high));
        let days = values.len() as f32;
        let mean = held().sum::<f32>() / days;
        Some(Self { mean, squares: held().map(|value| (value - mean) * (value - mean)).sum(), days })
    }

    /// How far it lies above an earlier sample, in standard errors.
    pub fn score_against(self, before: Self, least_spread: f32) -> f32 {
        let pooled = (self.squares + before.squares) / (self.days + before.days - 2.0);
        let variance = pooled * (1.0 + DOUBT_DAYS / before.days) + least_spread * least_spread;
        let of_means = 1.0 / (self.days - DISCOUNTED_DAYS) + 1.0 / (before.days - DISCOUNTED_DAYS) + DRIFT_VARIANCE;
        (self.mean - before.mean) / (variance * of_means).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(recent: &[f32]) -> f32 {
        let sample = |values: &[f32]| Sample::of(&values.iter().copied().map(Some).collect::<Vec<_>>()).unwrap();
        sample(recent).score_against(sample(&[-1.0, 0.0, 1.0].repeat(7)), 0.1)
    }

    #[test]
    fn one_wild_day_counts_for_little_and_a_shifted_week_for_much() {
        assert!(score(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1e3]) < 1.5);
        assert!(score(&[3.0; 7]) > 4.0 && score(&[-3.0; 7]) < -4.0);
    }

    #[test]
    fn a_small_shift_stays_small_however_long_it_lasts() {
        assert!(score(&[-0.5, 0.5, 1.5].repeat(100)) < 1.5);
    }
}
