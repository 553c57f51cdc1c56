//! Gama's drift detection method (DDM): notices that a classifier errs more often than it did at its best.

/// Answers to wait for before judging, as in WSU's reference agent.
const FEWEST_ANSWERS: f64 = 10_000.0;
/// Standard deviations above the best error rate, as in WSU's reference agent. Its warning, at 4, changes no verdict.
const DRIFT_DEVIATIONS: f64 = 6.0;

#[derive(Clone, Copy)]
struct ErrorRate {
    rate: f64,
    deviation: f64,
}

impl ErrorRate {
    fn upper_bound(self) -> f64 {
        self.rate + self.deviation
    }
}

#[derive(Default)]
pub(super) struct Ddm {
    /// It carries across days, so a day's first answer is judged against the whole day before.
    last_performance: Option<f64>,
    answers: f64,
    errors: f64,
    /// The error rate when its upper bound was lowest.
    best: Option<ErrorRate>,
}

impl Ddm {
    /// Takes the performance after an answer, and says whether there is drift. A fall counts as an error.
    pub fn update(&mut self, performance: Option<f64>) -> bool {
        let Some(now) = performance.filter(|performance| *performance > 0.0) else { return false };
        let before = self.last_performance.replace(now);
        self.count(before.is_some_and(|before| now < before))
    }

    fn count(&mut self, is_error: bool) -> bool {
        self.answers += 1.0;
        self.errors += f64::from(is_error);
        if self.answers < FEWEST_ANSWERS {
            return false;
        }
        let rate = self.errors / self.answers;
        let now = ErrorRate { rate, deviation: (rate * (1.0 - rate) / self.answers).sqrt() };
        let best = match self.best {
            Some(best) if best.upper_bound() <= now.upper_bound() => best,
            _ => now,
        };
        self.best = Some(best);
        now.upper_bound() > best.rate + DRIFT_DEVIATIONS * best.deviation
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drifts_within(ddm: &mut Ddm, errors: usize) -> bool {
        (0..errors).any(|_| ddm.count(true))
    }

    #[test]
    fn a_rising_error_rate_is_drift() {
        let mut ddm = Ddm::default();
        assert!(!(1..=20_000).any(|answer| ddm.count(answer % 10 == 0)));
        // The best rate is 0.1, with a deviation of 0.0021, so drift is past 0.1127.
        // These errors take the upper bound to 0.1111, and then to 0.1155.
        assert!(!drifts_within(&mut ddm, 200));
        assert!(drifts_within(&mut ddm, 100));
    }

    #[test]
    fn early_answers_are_not_judged() {
        let mut ddm = Ddm::default();
        for _ in 0..5_000 {
            ddm.count(false);
        }
        assert!(!drifts_within(&mut ddm, 4_000));
    }

    #[test]
    fn a_fall_is_an_error_and_a_performance_that_is_zero_or_missing_is_passed_over() {
        let mut ddm = Ddm::default();
        for performance in [Some(0.5), Some(0.6), Some(0.0), None, Some(0.5), Some(0.5)] {
            ddm.update(performance);
        }
        assert_eq!((ddm.answers, ddm.errors), (4.0, 1.0));
    }
}
