//! The range that a statistic keeps to on normal days.

use serde::{Deserialize, Serialize};

/// The quantiles that a spread is read from. Unlike a standard deviation, they ignore a few odd days.
const LOW_QUANTILE: f32 = 0.1;
const HIGH_QUANTILE: f32 = 0.9;
/// Not tuned: those quantiles of a normal distribution lie this many standard deviations from its median.
const DEVIATIONS_TO_QUANTILE: f32 = 1.28;
/// Few days know their own spread poorly: one learnt from this many is doubled, and one from more is widened less.
const DOUBT_DAYS: f32 = 4.0;
/// Drift is measured over stretches of this length.
const WEEK_DAYS: usize = 7;
/// In spreads. A day further out counts as this far, so that one odd day is not taken for drift.
const MOST_DRIFT_FROM_ONE_DAY: f32 = 3.0;
/// In standard errors of the centre, added to the drift. Raising it makes a short profile slower to alarm.
const CENTRE_DOUBT: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spread {
    /// The median.
    pub centre: f32,
    /// One spread downwards, in the statistic's own unit: about a standard deviation.
    pub below: f32,
    /// One spread upwards.
    pub above: f32,
    /// How far a week's mean strays, in spreads. A home that drifts gets more slack.
    pub drift: f32,
}

impl Spread {
    /// From a few daily values or more, in the order of their days. Neither side is narrower than `least`.
    pub fn of(values: &[f32], least: f32) -> Self {
        let days = values.len() as f32;
        let [low, centre, high] = [LOW_QUANTILE, 0.5, HIGH_QUANTILE].map(|share| quantile(values, share));
        let doubt = 1.0 + DOUBT_DAYS / days;
        // Few days say little about skew, so the narrow side gets the mean of the two.
        let mean_side = (high - low) / 2.0;
        let width = |side: f32| (side.max(mean_side) / DEVIATIONS_TO_QUANTILE).max(least) * doubt;
        let mut spread = Self { centre, below: width(centre - low), above: width(high - centre), drift: 0.0 };
        spread.drift = spread.weekly_drift(values) + CENTRE_DOUBT / days.sqrt();
        spread
    }

    pub fn with_more_drift(self, drift: f32) -> Self {
        Self { drift: self.drift + drift, ..self }
    }

    /// The root mean square, over every run of seven days, of their mean distance from the centre.
    fn weekly_drift(&self, values: &[f32]) -> f32 {
        let in_spreads = |value: &f32| {
            let side = if *value > self.centre { self.above } else { self.below };
            ((value - self.centre) / side).clamp(-MOST_DRIFT_FROM_ONE_DAY, MOST_DRIFT_FROM_ONE_DAY)
        };
        let week_days = WEEK_DAYS.min(values.len());
        let means: Vec<f32> =
            values.windows(week_days).map(|week| week.iter().map(in_spreads).sum::<f32>() / week_days as f32).collect();
        (means.iter().map(|mean| mean * mean).sum::<f32>() / means.len() as f32).sqrt()
    }
}

/// The value that `share` of the values lie below, interpolating between neighbours. There must be at least one.
pub(super) fn quantile(values: &[f32], share: f32) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let position = share * (sorted.len() - 1) as f32;
    let low = sorted[position.floor() as usize];
    let high = sorted[position.ceil() as usize];
    low + (high - low) * position.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate_between_sorted_values() {
        let quantiles = [0.0, 0.5, 0.75, 1.0].map(|share| quantile(&[40.0, 10.0, 20.0], share));
        assert_eq!(quantiles, [10.0, 20.0, 30.0, 40.0]);
    }

    #[test]
    fn identical_days_get_the_least_spread_widened_by_doubt() {
        assert_eq!(Spread::of(&[2.0; 16], 1.0), Spread { centre: 2.0, below: 1.25, above: 1.25, drift: 0.375 });
    }

    #[test]
    fn the_narrow_side_of_a_skewed_statistic_gets_the_mean_of_both() {
        let spread = Spread::of(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 4.0, 6.0, 8.0, 10.0], 0.1);
        assert_eq!((spread.centre, spread.above), (0.0, 2.0 * spread.below));
    }

    #[test]
    fn the_same_values_drift_more_when_they_come_in_runs() {
        let alternating = Spread::of(&[0.0, 1.0].repeat(14), 0.1);
        let in_runs = Spread::of(&[[0.0; 14], [1.0; 14]].concat(), 0.1);
        assert_eq!(alternating.above, in_runs.above);
        assert!(in_runs.drift > 2.0 * alternating.drift, "{in_runs:?} {alternating:?}");
    }
}
