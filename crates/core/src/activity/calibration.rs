//! Makes confidence mean what it says, from answers on days that the model had not seen (Platt scaling).

use serde::{Deserialize, Serialize};

/// How hard the line is drawn towards no change, against outcomes of weight 1. Set by hand; it matters for small logs.
const PRIOR_WEIGHT: f32 = 10.0;
/// Together, the outcomes weigh at most this much. Set by hand; higher lets a large log outweigh the prior further.
const MAX_TOTAL_WEIGHT: f32 = 2_000.0;
/// Set by hand; more cost only time.
const NEWTON_STEPS: usize = 20;
/// Added to each outcome's curvature, so that a step stays short where the line is nearly sure. Set by hand.
const DAMPING: f32 = 0.01;
/// Bounds on the slope, so that a surer raw answer always gets a higher confidence. Set by hand.
const LEAST_SLOPE: f32 = 0.2;
const MOST_SLOPE: f32 = 3.0;
/// Bounds on a raw probability, since unanimous trees would have infinite log-odds. Set by hand.
const LEAST_PROBABILITY: f32 = 0.01;
const MOST_PROBABILITY: f32 = 0.998;
/// The answer's probability stays this far above an even share, so that it remains the likeliest.
const LEAST_LEAD: f32 = 1e-3;

/// The log-odds of being right, as a line in the log-odds of the top raw probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Calibration {
    slope: f32,
    offset: f32,
}

impl Default for Calibration {
    /// No change.
    fn default() -> Self {
        Self { slope: 1.0, offset: 0.0 }
    }
}

/// How one answer turned out.
pub(super) struct Outcome {
    pub top_probability: f32,
    pub was_right: bool,
    /// How many events this one stands for.
    pub events: f32,
}

fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(LEAST_PROBABILITY, MOST_PROBABILITY);
    libm::logf(probability / (1.0 - probability))
}

impl Calibration {
    /// Logistic regression by Newton's method, drawn towards no change when there are few outcomes.
    pub fn fit(outcomes: &[Outcome]) -> Self {
        let events: f32 = outcomes.iter().map(|outcome| outcome.events).sum();
        let weight_per_event = (outcomes.len() as f32).min(MAX_TOTAL_WEIGHT) / events.max(1.0);
        let mut line = Self::default();
        for _ in 0..NEWTON_STEPS {
            line = line.newton_step(outcomes, weight_per_event);
        }
        line
    }

    fn newton_step(self, outcomes: &[Outcome], weight_per_event: f32) -> Self {
        // The first and second derivatives of the loss. They start with the prior's part.
        let mut slope_gradient = PRIOR_WEIGHT * (self.slope - 1.0);
        let mut offset_gradient = PRIOR_WEIGHT * self.offset;
        let mut slope_curvature = PRIOR_WEIGHT;
        let mut offset_curvature = PRIOR_WEIGHT;
        let mut cross_curvature = 0.0;
        for outcome in outcomes {
            let x = log_odds(outcome.top_probability);
            let confidence = self.confidence(outcome.top_probability);
            let weight = outcome.events * weight_per_event;
            let error = weight * (confidence - f32::from(outcome.was_right));
            let curvature = weight * (confidence * (1.0 - confidence) + DAMPING);
            slope_gradient += error * x;
            offset_gradient += error;
            slope_curvature += curvature * x * x;
            cross_curvature += curvature * x;
            offset_curvature += curvature;
        }
        let determinant = slope_curvature * offset_curvature - cross_curvature * cross_curvature;
        let slope_step = (offset_curvature * slope_gradient - cross_curvature * offset_gradient) / determinant;
        let offset_step = (slope_curvature * offset_gradient - cross_curvature * slope_gradient) / determinant;
        Self { slope: (self.slope - slope_step).clamp(LEAST_SLOPE, MOST_SLOPE), offset: self.offset - offset_step }
    }

    fn confidence(&self, top_probability: f32) -> f32 {
        1.0 / (1.0 + libm::expf(-self.slope * log_odds(top_probability) - self.offset))
    }

    /// Moves the top probability to its calibrated value, and keeps the order and the sum.
    pub fn apply(&self, chances: &mut [f32], top: usize) {
        if let [only] = chances {
            *only = 1.0;
            return;
        }
        let raw = chances[top];
        let even = 1.0 / chances.len() as f32;
        let confidence = self.confidence(raw).max(even + LEAST_LEAD).min(1.0);
        if confidence >= raw {
            // The others give way, each in proportion.
            let kept = (1.0 - confidence) / (1.0 - raw).max(1e-6);
            for chance in chances.iter_mut() {
                *chance *= kept;
            }
        } else {
            // All move towards an even share, so that none overtakes the top.
            let kept = (confidence - even) / (raw - even);
            for chance in chances.iter_mut() {
                *chance = kept * *chance + (1.0 - kept) * even;
            }
        }
        chances[top] = confidence;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Answers given at 90%, of which three in five were right.
    fn overconfident(count: usize) -> Vec<Outcome> {
        (0..count).map(|index| Outcome { top_probability: 0.9, was_right: index % 5 < 3, events: 1.0 }).collect()
    }

    #[test]
    fn many_outcomes_bring_confidence_to_the_share_that_was_right() {
        assert!((Calibration::fit(&overconfident(1_000)).confidence(0.9) - 0.6).abs() < 0.02);
    }

    #[test]
    fn few_outcomes_change_little_and_none_change_nothing() {
        assert!((0.75..0.9).contains(&Calibration::fit(&overconfident(5)).confidence(0.9)));
        assert_eq!(Calibration::fit(&[]), Calibration::default());
    }

    #[test]
    fn applying_keeps_the_order_and_the_sum() {
        // The last would fall below an even share.
        for (offset, expected) in [(1.0, 0.864), (-1.0, 0.462), (-9.0, 0.334)] {
            let mut chances = [0.2, 0.7, 0.1];
            Calibration { slope: 1.0, offset }.apply(&mut chances, 1);
            assert!((chances[1] - expected).abs() < 1e-3, "{chances:?}");
            assert!(chances[1] > chances[0] && chances[0] > chances[2], "{chances:?}");
            assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{chances:?}");
        }
    }
}
