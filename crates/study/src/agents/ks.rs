//! Kolmogorov-Smirnov (KS) tests: notice that features are spread differently than they were in training.

use std::collections::VecDeque;

/// The latest rows that are compared with training, as in WSU's reference agent.
const WINDOW_ROWS: usize = 100;
/// The distance from a long column that has a chance of 0.0001, the level of WSU's reference agent.
const CRITICAL_DISTANCE: f64 = 0.22;
/// The alarm comes once more than this share of the features has drifted, as in WSU's reference agent.
const SHARE_FOR_ALARM: f64 = 0.6;

/// How many rows have each value of one feature.
type Histogram = [u32; 256];

struct Feature {
    in_training: Histogram,
    in_window: Histogram,
    /// Once set, it stays set.
    has_drifted: bool,
    /// A row moves the distance by a hundredth at most, so the test cannot succeed for this many more.
    rows_to_wait: usize,
}

#[derive(Default)]
pub(super) struct Ks {
    features: Vec<Feature>,
    training_rows: usize,
    window: VecDeque<Vec<u8>>,
}

impl Ks {
    pub fn add_training_row(&mut self, row: &[u8]) {
        let unseen = || Feature { in_training: [0; 256], in_window: [0; 256], has_drifted: false, rows_to_wait: 0 };
        self.features.resize_with(row.len(), unseen);
        self.training_rows += 1;
        for (feature, value) in self.features.iter_mut().zip(row) {
            feature.in_training[usize::from(*value)] += 1;
        }
    }

    /// Takes one row of features, and says whether enough of them have drifted for an alarm.
    pub fn update(&mut self, row: &[u8]) -> bool {
        self.slide_window(row);
        if self.window.len() < WINDOW_ROWS || self.training_rows == 0 {
            return false;
        }
        let training_rows = self.training_rows as f64;
        // A short training column is itself uncertain.
        let critical = CRITICAL_DISTANCE * (1.0 + WINDOW_ROWS as f64 / training_rows).sqrt();
        for feature in self.features.iter_mut().filter(|feature| !feature.has_drifted) {
            feature.test(training_rows, critical);
        }
        let drifted = self.features.iter().filter(|feature| feature.has_drifted).count();
        drifted as f64 > SHARE_FOR_ALARM * self.features.len() as f64
    }

    fn slide_window(&mut self, row: &[u8]) {
        let oldest = if self.window.len() == WINDOW_ROWS { self.window.pop_front() } else { None };
        for (feature, value) in self.features.iter_mut().zip(oldest.unwrap_or_default()) {
            feature.in_window[usize::from(value)] -= 1;
        }
        for (feature, value) in self.features.iter_mut().zip(row) {
            feature.in_window[usize::from(*value)] += 1;
        }
        self.window.push_back(row.to_vec());
    }
}

impl Feature {
    fn test(&mut self, training_rows: f64, critical: f64) {
        self.rows_to_wait = self.rows_to_wait.saturating_sub(1);
        if self.rows_to_wait == 0 {
            let margin = critical - self.distance(training_rows);
            self.has_drifted = margin <= 0.0;
            self.rows_to_wait = (margin * WINDOW_ROWS as f64) as usize;
        }
    }

    /// The widest gap between the shares of the window and of training that lie at or below one value.
    fn distance(&self, training_rows: f64) -> f64 {
        let mut gap = 0.0;
        let mut widest = 0.0_f64;
        for (in_window, in_training) in self.in_window.iter().zip(&self.in_training) {
            gap += f64::from(*in_window) / WINDOW_ROWS as f64 - f64::from(*in_training) / training_rows;
            widest = widest.max(gap.abs());
        }
        widest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trained_on_zeros(rows: usize) -> Ks {
        let mut ks = Ks::default();
        (0..rows).for_each(|_| ks.add_training_row(&[0, 0]));
        ks
    }

    /// How many copies of the row it takes to raise the alarm, up to 500.
    fn rows_to_alarm(ks: &mut Ks, row: [u8; 2]) -> Option<usize> {
        (1..=500).find(|_| ks.update(&row))
    }

    #[test]
    fn drift_needs_the_critical_distance_which_is_wider_after_little_training() {
        for (training_rows, needed) in [(10_000, 23), (100, 32)] {
            let mut ks = trained_on_zeros(training_rows);
            assert_eq!(rows_to_alarm(&mut ks, [0, 0]), None);
            assert_eq!(rows_to_alarm(&mut ks, [9, 9]), Some(needed));
        }
    }

    #[test]
    fn a_stream_that_is_steady_but_unlike_training_has_drifted() {
        assert_eq!(rows_to_alarm(&mut trained_on_zeros(10_000), [9, 9]), Some(WINDOW_ROWS));
    }

    #[test]
    fn drifted_features_add_up_to_an_alarm() {
        let mut ks = trained_on_zeros(10_000);
        assert_eq!(rows_to_alarm(&mut ks, [9, 0]), None);
        assert_eq!(rows_to_alarm(&mut ks, [0, 0]), None);
        assert_eq!(rows_to_alarm(&mut ks, [0, 9]), Some(23));
    }
}
