//! Makes confidence mean what it says, from answers on days that the model had not seen.

use serde::{Deserialize, Serialize};

/// The log-odds of being right, as a line in the log-odds of the top raw probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Calibration {
    slope: f32,
    offset: f32,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { slope: 1.0, offset: 0.0 }
    }
}

pub(super) struct Outcome {
    pub top_probability: f32,
    pub was_right: bool,
    /// How many events this one stands for.
    pub events: f32,
}

fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(0.01, 0.998);
    libm::logf(probability / (1.0 - probability))
}

impl Calibration {
    /// Logistic regression by Newton's method, drawn towards no change when there are few outcomes.
    pub fn fit(outcomes: &[Outcome]) -> Self {
        const PULL: f32 = 10.0;
        let events: f32 = outcomes.iter().map(|outcome| outcome.events).sum();
        let scale = (outcomes.len() as f32).min(2_000.0) / events.max(1.0);
        let mut line = Self::default();
        for _ in 0..20 {
            let mut gradient = [PULL * (line.slope - 1.0), PULL * line.offset];
            let [mut xx, mut x1, mut ones] = [PULL, 0.0, PULL];
            for outcome in outcomes {
                let (x, chance) = (log_odds(outcome.top_probability), line.confidence(outcome.top_probability));
                let (error, spread) = (chance - f32::from(outcome.was_right), chance * (1.0 - chance) + 0.01);
                let weight = outcome.events * scale;
                gradient = [gradient[0] + weight * error * x, gradient[1] + weight * error];
                [xx, x1, ones] = [xx + weight * spread * x * x, x1 + weight * spread * x, ones + weight * spread];
            }
            let determinant = xx * ones - x1 * x1;
            line.slope = (line.slope - (ones * gradient[0] - x1 * gradient[1]) / determinant).clamp(0.2, 3.0);
            line.offset -= (xx * gradient[1] - x1 * gradient[0]) / determinant;
        }
        line
    }

    fn confidence(&self, top_probability: f32) -> f32 {
        1.0 / (1.0 + libm::expf(-self.slope * log_odds(top_probability) - self.offset))
    }

    /// Moves the top probability to its calibrated value, and keeps the order and the sum.
    pub fn apply(&self, chances: &mut [f32], top: usize) {
        if let [only] = chances {
            return *only = 1.0;
        }
        let (raw, even) = (chances[top], 1.0 / chances.len() as f32);
        let confidence = self.confidence(raw).max(even + 1e-3).min(1.0);
        if confidence >= raw {
            chances.iter_mut().for_each(|chance| *chance *= (1.0 - confidence) / (1.0 - raw).max(1e-6));
        } else {
            let kept = (confidence - even) / (raw - even);
            chances.iter_mut().for_each(|chance| *chance = kept * *chance + (1.0 - kept) * even);
        }
        chances[top] = confidence;
    }
}
