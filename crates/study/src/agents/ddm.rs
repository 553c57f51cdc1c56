//! Gama's drift detection method (DDM): notices that a classifier errs more often than it did at its best.

/// Answers to wait for before judging, as in WSU's reference agent.
const FEWEST_ANSWERS: f64 = 10_000.0;
/// Standard deviations above the best error rate, as in WSU's reference agent.
const WARNING_DEVIATIONS: f64 = 4.0;
/// Standard deviations above the best error rate, as in WSU's reference agent.
const DRIFT_DEVIATIONS: f64 = 6.0;
/// The novelty probability that stands for a warning. Set by hand, under the alarm's threshold of 0.5.
const WARNING_PROBABILITY: f64 = 0.25;

#[derive(Clone, Copy)]
struct ErrorRate {
    rate: f64,
    deviation: f64,
}

impl ErrorRate {
    fn plus_deviations(self, deviations: f64) -> f64 {
        self.rate + deviations * self.deviation
    }

    fn upper_bound(self) -> f64 {
        self.rate + self.deviation
    }
}

#[derive(Default)]
pub(super) struct Ddm {
    answers: f64,
    errors: f64,
    /// The error rate when its upper bound was lowest.
    best: Option<ErrorRate>,
}

impl Ddm {
    /// Takes one answer's outcome, and gives the novelty probability: 1 for drift.
    pub fn update(&mut self, is_error: bool) -> f64 {
        self.answers += 1.0;
        self.errors += f64::from(is_error);
        if self.answers < FEWEST_ANSWERS {
            return 0.0;
        }
        let rate = self.errors / self.answers;
        let now = ErrorRate { rate, deviation: (rate * (1.0 - rate) / self.answers).sqrt() };
        let best = match self.best {
            Some(best) if best.upper_bound() <= now.upper_bound() => best,
            _ => now,
        };
        self.best = Some(best);
        if now.upper_bound() > best.plus_deviations(DRIFT_DEVIATIONS) {
            1.0
        } else if now.upper_bound() > best.plus_deviations(WARNING_DEVIATIONS) {
            WARNING_PROBABILITY
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_errors(ddm: &mut Ddm, count: usize) -> f64 {
        (0..count).map(|_| ddm.update(true)).fold(0.0, f64::max)
    }

    #[test]
    fn a_rising_error_rate_gives_a_warning_and_then_drift() {
        let mut ddm = Ddm::default();
        assert!((1..=20_000).all(|answer| ddm.update(answer % 10 == 0) == 0.0));
        // The best rate is 0.1, with a deviation of 0.0021: a warning past 0.1084, and drift past 0.1127.
        // Each hundred errors take the upper bound to 0.1066, 0.1111 and 0.1155.
        assert_eq!(after_errors(&mut ddm, 100), 0.0);
        assert_eq!(after_errors(&mut ddm, 100), WARNING_PROBABILITY);
        assert_eq!(after_errors(&mut ddm, 100), 1.0);
    }

    #[test]
    fn early_answers_are_not_judged() {
        let mut ddm = Ddm::default();
        for _ in 0..5_000 {
            ddm.update(false);
        }
        assert_eq!(after_errors(&mut ddm, 4_000), 0.0);
    }
}
