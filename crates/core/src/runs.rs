//! Finds the best stretch of a series, such as the night among a day's minutes.

use std::ops::Range;

/// The places of the unbroken run with the greatest sum; of equals, the first. It is empty if no weight is above 0.
pub(crate) fn heaviest_run(weights: impl Iterator<Item = f32>) -> Range<usize> {
    let (mut best, mut best_sum) = (0..0, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (at, weight) in weights.enumerate() {
        sum += weight;
        if sum <= 0.0 {
            (start, sum) = (at + 1, 0.0);
        } else if sum > best_sum {
            (best, best_sum) = (start..at + 1, sum);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_bridges_a_dip_that_it_outweighs() {
        assert_eq!(heaviest_run([1.0, -3.0, 2.0, -1.0, 2.0, -1.0].into_iter()), 2..5);
        assert!(heaviest_run([-1.0, 0.0].into_iter()).is_empty());
    }
}
