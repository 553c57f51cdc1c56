//! Kolmogorov-Smirnov (KS) tests: notice that features are spread differently in the two halves of a window.

use std::collections::VecDeque;

/// The window's length, as in WSU's reference agent.
const WINDOW_ROWS: usize = 100;
const HALF_WINDOW_ROWS: usize = WINDOW_ROWS / 2;
/// The distance between two samples of 50 that has a chance of 0.0001, the level of WSU's reference agent.
const CRITICAL_ROWS: i32 = 23;
/// The alarm comes once more than this share of the features has drifted, as in WSU's reference agent.
const SHARE_FOR_ALARM: f64 = 0.6;
/// Short of an alarm, the novelty probability rises to this: just under the alarm's threshold of 0.5.
const HIGHEST_QUIET_PROBABILITY: f64 = 0.49;

#[derive(Default)]
pub(super) struct Ks {
    window: VecDeque<Vec<u8>>,
    /// For each feature. Once set, it stays set.
    has_drifted: Vec<bool>,
}

impl Ks {
    /// Takes one row of features, and gives the novelty probability. It is 0 unless this row fills the window.
    pub fn update(&mut self, row: &[u8]) -> f64 {
        self.has_drifted.resize(row.len(), false);
        self.window.push_back(row.to_vec());
        if self.window.len() < WINDOW_ROWS {
            return 0.0;
        }
        for feature in 0..row.len() {
            if !self.has_drifted[feature] {
                self.has_drifted[feature] = self.halves_differ(feature);
            }
        }
        self.window.drain(..HALF_WINDOW_ROWS);
        let drifted = self.has_drifted.iter().filter(|has_drifted| **has_drifted).count();
        let share = drifted as f64 / row.len() as f64;
        if share > SHARE_FOR_ALARM { 1.0 } else { HIGHEST_QUIET_PROBABILITY * share / SHARE_FOR_ALARM }
    }

    /// Whether, up to some value of the feature, one half has [`CRITICAL_ROWS`] more rows than the other.
    fn halves_differ(&self, feature: usize) -> bool {
        let mut older_less_newer = [0_i32; 256];
        for (position, row) in self.window.iter().enumerate() {
            older_less_newer[usize::from(row[feature])] += if position < HALF_WINDOW_ROWS { 1 } else { -1 };
        }
        let mut distance = 0;
        for rows in older_less_newer {
            distance += rows;
            if distance.abs() >= CRITICAL_ROWS {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The probability after a window of zeros that ends in `count` copies of `changed`.
    fn after_window(ks: &mut Ks, count: usize, changed: [u8; 2]) -> f64 {
        for _ in count..WINDOW_ROWS {
            assert_eq!(ks.update(&[0, 0]), 0.0);
        }
        (0..count).map(|_| ks.update(&changed)).fold(0.0, f64::max)
    }

    #[test]
    fn drift_needs_the_critical_distance() {
        assert_eq!(after_window(&mut Ks::default(), 22, [9, 9]), 0.0);
        assert_eq!(after_window(&mut Ks::default(), 23, [9, 9]), 1.0);
    }

    #[test]
    fn drifted_features_add_up_to_an_alarm() {
        let mut ks = Ks::default();
        assert_eq!(after_window(&mut ks, HALF_WINDOW_ROWS, [9, 0]), 0.49 * 0.5 / 0.6);
        // The first feature is steady now, but still counts.
        let next_half = (0..HALF_WINDOW_ROWS).map(|_| ks.update(&[9, 9]));
        assert_eq!(next_half.fold(0.0, f64::max), 1.0);
    }
}
