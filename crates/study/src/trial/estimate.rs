//! Means over trials, with how far they can be trusted.

use serde::{Deserialize, Serialize};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// A mean over trials, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    pub trials: usize,
}

impl Estimate {
    /// The mean of the finite values, with an interval by the normal approximation.
    pub(super) fn of_values(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values: Vec<_> = values.filter(|value| value.is_finite()).collect();
        let mean = mean(values.iter().copied())?;
        let degrees_of_freedom = values.len().max(2) as f64 - 1.0;
        let margin = Z_95 * population_deviation(&values, mean) / degrees_of_freedom.sqrt();
        Some(Self { mean, low: mean - margin, high: mean + margin, trials: values.len() })
    }

    /// The share of outcomes that are true, with Wilson's interval, which keeps a width at shares of 0 and 1.
    pub(super) fn of_outcomes(outcomes: impl Iterator<Item = bool>) -> Option<Self> {
        let Self { mean, trials, .. } = Self::of_values(outcomes.map(f64::from))?;
        // The fewer the trials, the harder the interval's centre is pulled towards a half.
        let pull = Z_95 * Z_95 / trials as f64;
        let centre = mean + pull / 2.0;
        let margin = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
        let as_share = |bound: f64| (bound / (1.0 + pull)).clamp(0.0, 1.0);
        Some(Self { mean, low: as_share(centre - margin), high: as_share(centre + margin), trials })
    }
}

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += value;
        count += 1.0;
    }
    (count > 0.0).then(|| sum / count)
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some((values[last / 2] + values[last.div_ceil(2)]) / 2.0)
}

pub(super) fn population_deviation(values: &[f64], centre: f64) -> f64 {
    mean(values.iter().map(|value| (value - centre) * (value - centre))).unwrap_or_default().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds_in_thousandths(estimate: Estimate) -> [f64; 2] {
        [estimate.low, estimate.high].map(|bound| (bound * 1_000.0).round())
    }

    #[test]
    fn wilson_intervals_for_ten_trials() {
        for (successes, expected) in [(0, [0.0, 278.0]), (8, [490.0, 943.0]), (10, [722.0, 1_000.0])] {
            let estimate = Estimate::of_outcomes((0..10).map(|trial| trial < successes)).unwrap();
            assert_eq!(bounds_in_thousandths(estimate), expected);
        }
    }

    #[test]
    fn a_mean_leaves_out_undefined_values() {
        let estimate = Estimate::of_values([1.0, f64::NAN, 3.0].into_iter()).unwrap();
        assert_eq!((estimate.mean, estimate.trials), (2.0, 2));
        assert_eq!(bounds_in_thousandths(estimate), [40.0, 3_960.0]);
        assert_eq!(Estimate::of_values([f64::NAN].into_iter()), None);
    }

    #[test]
    fn an_even_count_has_its_median_between_two_values() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(median([9.0, 1.0, 2.0, 4.0].into_iter()), Some(3.0));
    }
}
