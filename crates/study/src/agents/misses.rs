//! Works out from the running accuracy whether the last answer was wrong.

/// Follows one episode's running accuracy, which the protocol calls the performance.
#[derive(Default)]
pub(super) struct Misses {
    last_performance: Option<f64>,
}

impl Misses {
    /// Whether the last answer was wrong: the accuracy fell, or is still zero. `None` if it is withheld.
    pub fn update(&mut self, performance: Option<f64>) -> Option<bool> {
        let before = self.last_performance.unwrap_or(1.0);
        self.last_performance = performance;
        performance.map(|now| now < before || now == 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_lowers_the_accuracy_or_leaves_it_at_zero() {
        let mut misses = Misses::default();
        let found = [0.0, 0.0, 1.0 / 3.0, 0.25].map(|accuracy| misses.update(Some(accuracy)));
        assert_eq!(found, [true, true, false, true].map(Some));
        assert_eq!(misses.update(None), None);
    }
}
