//! A lasting fall in the recogniser's accuracy suggests that the home has changed. This adds up such falls day by day.

/// A day with fewer checked answers says too little about accuracy, and is skipped.
const FEWEST_ANSWERS: u32 = 100;
/// The first days of a trial, which set the usual accuracy.
const USUAL_DAYS: usize = 7;
/// A spread is this many of those days' mean absolute deviations: a little over a standard deviation.
const DEVIATIONS_PER_SPREAD: f64 = 1.5;
/// In accuracy, from 0 to 1. A week of days can be more alike than days really are.
const LEAST_SPREAD: f64 = 0.06;
/// In spreads, taken off each day's fall so that noise adds up to nothing. Raising it hides small falls.
const SLACK: f64 = 1.5;
/// In spreads. With [`MOST_FROM_ONE_DAY`], it takes at least three bad days to get here.
const EVIDENCE_FOR_ALARM: f64 = 8.0;
const MOST_FROM_ONE_DAY: f64 = 3.0;
/// In spreads. Raising it makes the evidence outlast a recovery for longer.
const MOST_EVIDENCE: f64 = 12.0;

#[derive(Default)]
pub(super) struct AccuracyCusum {
    right_today: u32,
    checked_today: u32,
    first_accuracies: Vec<f64>,
    /// In spreads.
    evidence: f64,
}

/// A fall in accuracy that has lasted.
pub(super) struct AccuracyFall {
    today: f64,
    usual: f64,
}

impl AccuracyFall {
    pub fn in_words(&self) -> String {
        let today = 100.0 * self.today;
        let usual = 100.0 * self.usual;
        format!("Accuracy has fallen to {today:.0}%, from {usual:.0}% in the first week.")
    }
}

impl AccuracyCusum {
    pub fn start_day(&mut self) {
        self.right_today = 0;
        self.checked_today = 0;
    }

    pub fn count_answer(&mut self, is_right: bool) {
        self.right_today += u32::from(is_right);
        self.checked_today += 1;
    }

    pub fn end_day(&mut self) -> Option<AccuracyFall> {
        if self.checked_today < FEWEST_ANSWERS {
            return None;
        }
        let today = f64::from(self.right_today) / f64::from(self.checked_today);
        if self.first_accuracies.len() < USUAL_DAYS {
            self.first_accuracies.push(today);
            return None;
        }
        let usual = self.first_accuracies.iter().sum::<f64>() / USUAL_DAYS as f64;
        let deviation = self.first_accuracies.iter().map(|day| (day - usual).abs()).sum::<f64>() / USUAL_DAYS as f64;
        let spread = (deviation * DEVIATIONS_PER_SPREAD).max(LEAST_SPREAD);
        let from_today = ((usual - today) / spread - SLACK).min(MOST_FROM_ONE_DAY);
        self.evidence = (self.evidence + from_today).clamp(0.0, MOST_EVIDENCE);
        (self.evidence >= EVIDENCE_FOR_ALARM).then_some(AccuracyFall { today, usual })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play_day(cusum: &mut AccuracyCusum, right: u32, checked: u32) -> Option<String> {
        cusum.start_day();
        for answer in 0..checked {
            cusum.count_answer(answer < right);
        }
        cusum.end_day().map(|fall| fall.in_words())
    }

    fn after_a_week_at_90_percent() -> AccuracyCusum {
        let mut cusum = AccuracyCusum::default();
        for _ in 0..USUAL_DAYS {
            play_day(&mut cusum, 90, 100);
        }
        cusum
    }

    #[test]
    fn a_deep_fall_is_reported_on_its_third_day() {
        let mut cusum = after_a_week_at_90_percent();
        assert_eq!(play_day(&mut cusum, 50, 100), None);
        assert_eq!(play_day(&mut cusum, 50, 100), None);
        assert_eq!(play_day(&mut cusum, 50, 100).unwrap(), "Accuracy has fallen to 50%, from 90% in the first week.");
    }

    #[test]
    fn slight_falls_and_thinly_checked_days_never_add_up() {
        let mut cusum = after_a_week_at_90_percent();
        for _ in 0..30 {
            assert_eq!(play_day(&mut cusum, 82, 100), None);
            assert_eq!(play_day(&mut cusum, 0, 99), None);
        }
    }
}
