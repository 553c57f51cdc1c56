//! Activities last, so feedback on one answer says much about the next few. This keeps what it said, and lets it fade.

use crate::{
    activity::likeliest,
    home::{ActivityId, MINUTE},
};

/// The odds of an activity about which feedback says nothing.
const NEUTRAL_ODDS: f32 = 1.0;
/// How much likelier an activity is just after it was confirmed. Raising it holds on to that activity for longer.
const CONFIRMED_ODDS: f32 = 60.0;
/// The same just after it proved wrong.
const REFUTED_ODDS: f32 = 0.001;
/// The share of a confirmation that is left after each event.
const KEPT_PER_EVENT: f32 = 0.75;
/// After a longer pause the resident may well be doing something else, so only [`KEPT_AFTER_PAUSE`] is left.
const LONG_PAUSE_MICROS: i64 = 10 * MINUTE;
const KEPT_AFTER_PAUSE: f32 = 0.05;
/// Odds this close to neutral have faded away.
const NEGLIGIBLE_ODDS: f32 = 0.01;
/// Added to each of the recogniser's probabilities, so that feedback can lift an activity that it has ruled out.
const PROBABILITY_FLOOR: f32 = 0.01;

#[derive(Default)]
pub(super) struct FeedbackOdds {
    /// The factor on the probability of each of the recogniser's activities.
    odds: Vec<f32>,
    last_micros: i64,
}

impl FeedbackOdds {
    /// Moves on to an event at `micros`, and picks its activity from the recogniser's probabilities and the odds.
    pub fn choose(&mut self, probabilities: &[f32], micros: i64) -> usize {
        let is_after_pause = micros - self.last_micros > LONG_PAUSE_MICROS;
        self.last_micros = micros;
        let kept = if is_after_pause { KEPT_AFTER_PAUSE } else { KEPT_PER_EVENT };
        self.odds.resize(probabilities.len(), NEUTRAL_ODDS);
        let mut scores = [0.0; ActivityId::LIMIT];
        for ((score, odds), probability) in scores.iter_mut().zip(&mut self.odds).zip(probabilities) {
            *odds = faded(*odds, kept);
            *score = (probability + PROBABILITY_FLOOR) * *odds;
        }
        likeliest(&scores[..probabilities.len()])
    }

    /// The last event's activity is known, which replaces all earlier feedback.
    pub fn confirm(&mut self, activity: usize, activity_count: usize) {
        self.odds.clear();
        self.odds
            .extend((0..activity_count).map(|other| if other == activity { CONFIRMED_ODDS } else { NEUTRAL_ODDS }));
    }

    /// The activity that was last chosen is known to be wrong.
    pub fn refute(&mut self, activity: usize) {
        self.odds[activity] = REFUTED_ODDS;
    }
}

/// Moves odds towards neutral. A refutation fades four times as slowly as a confirmation.
fn faded(odds: f32, kept: f32) -> f32 {
    let lean = odds - NEUTRAL_ODDS;
    if lean.abs() < NEGLIGIBLE_ODDS {
        NEUTRAL_ODDS
    } else if lean > 0.0 {
        NEUTRAL_ODDS + lean * kept
    } else {
        NEUTRAL_ODDS + lean * kept.sqrt().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::SECOND;

    const PROBABILITIES: [f32; 2] = [0.9, 0.1];

    fn with_second_confirmed() -> FeedbackOdds {
        let mut odds = FeedbackOdds::default();
        odds.confirm(1, PROBABILITIES.len());
        odds
    }

    #[test]
    fn a_confirmation_outweighs_the_sensors_for_a_few_events() {
        // The odds must stay above 0.91 / 0.11, and 1 + 59 * 0.75^n does so up to n = 7.
        let mut odds = with_second_confirmed();
        let answers: Vec<_> = (1..=8).map(|event| odds.choose(&PROBABILITIES, event * SECOND)).collect();
        assert_eq!(answers, [1, 1, 1, 1, 1, 1, 1, 0]);
    }

    #[test]
    fn a_long_pause_ends_a_confirmation() {
        assert_eq!(with_second_confirmed().choose(&PROBABILITIES, 11 * MINUTE), 0);
    }

    #[test]
    fn a_wrong_answer_is_not_repeated_at_once() {
        let mut odds = FeedbackOdds::default();
        assert_eq!(odds.choose(&PROBABILITIES, 0), 0);
        odds.refute(0);
        assert_eq!(odds.choose(&PROBABILITIES, SECOND), 1);
    }
}
