//! Review mode: with the whole day in hand, the likeliest sequence of activities. It looks ahead, and is scored apart.

use serde::{Deserialize, Serialize};

use super::recogniser::likeliest;
use crate::home::{MINUTE, SECOND};

/// The causal answer trails a change of activity by about this many events, so each is averaged with that later one.
const LAG_EVENTS: usize = 1;
/// An event this much later says nothing about the one before. Set by hand.
const MAX_LAG_MICROS: i64 = MINUTE;
/// What a change of activity costs, in log-probability, between events that follow closely.
/// Set by hand; higher gives fewer, longer intervals.
const SWITCH_COST: f32 = 5.0;
/// A change is likelier after a pause: one of this length halves its cost. Set by hand.
const HALF_COST_GAP_SECONDS: f32 = 120.0;
/// Added to every probability, so that no single event can rule an activity out. Set by hand.
const PROBABILITY_FLOOR: f32 = 0.01;

/// The likeliest class at each of the times (Viterbi's path). `chances` holds `classes` probabilities for each time.
pub(super) fn smooth(micros: &[i64], chances: &[f32], classes: usize) -> Vec<u8> {
    // The log-probability of the best path that ends in each class, less that of the best path a step earlier.
    let mut scores = vec![0.0_f32; classes];
    // By time, then by class: the class before it on that path.
    let mut came_from = vec![0; chances.len()];
    for (at, came_from) in came_from.chunks_mut(classes).enumerate() {
        let best = likeliest(&scores);
        let best_score = scores[best];
        let switched_score = best_score - switch_cost(micros, at);
        let ahead = lagging_event(micros, at);
        for (class, score) in scores.iter_mut().enumerate() {
            let previous_class = if *score >= switched_score { class } else { best };
            came_from[class] = previous_class as u8;
            let chance = (chances[at * classes + class] + chances[ahead * classes + class]) / 2.0;
            *score = score.max(switched_score) - best_score + libm::logf(chance + PROBABILITY_FLOOR);
        }
    }
    trace_back(&came_from, classes, likeliest(&scores) as u8)
}

/// The cost of a change of activity just before this event.
fn switch_cost(micros: &[i64], at: usize) -> f32 {
    let gap_seconds = (micros[at] - micros[at.saturating_sub(1)]).max(0) as f32 / SECOND as f32;
    SWITCH_COST / (1.0 + gap_seconds / HALF_COST_GAP_SECONDS)
}

/// The event whose answer has caught up with this one; itself, if none follows soon.
fn lagging_event(micros: &[i64], at: usize) -> usize {
    match micros.get(at + LAG_EVENTS) {
        Some(later) if later - micros[at] < MAX_LAG_MICROS => at + LAG_EVENTS,
        _ => at,
    }
}

fn trace_back(came_from: &[u8], classes: usize, last_class: u8) -> Vec<u8> {
    let mut path = Vec::with_capacity(came_from.len() / classes);
    let mut class = last_class;
    for came_from in came_from.chunks(classes).rev() {
        path.push(class);
        class = came_from[usize::from(class)];
    }
    path.reverse();
    path
}

/// A run of steps with one label.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval<T> {
    /// The time of its first step.
    pub start_micros: i64,
    /// The time of its last step.
    pub end_micros: i64,
    /// What its steps have in common.
    pub label: T,
    /// How many steps it has.
    pub events: u32,
}

/// Joins neighbouring steps that have the same label. Each step is its time in microseconds, and its label.
pub fn intervals<T: PartialEq>(steps: impl IntoIterator<Item = (i64, T)>) -> Vec<Interval<T>> {
    let mut runs: Vec<Interval<T>> = Vec::new();
    for (micros, label) in steps {
        match runs.last_mut() {
            Some(run) if run.label == label => {
                run.end_micros = micros;
                run.events += 1;
            }
            _ => runs.push(Interval { start_micros: micros, end_micros: micros, label, events: 1 }),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::HOUR;

    /// Smooths evenly spaced events of two classes, from the probability of class 1 at each.
    fn smoothed(gap_micros: i64, chances_of_one: &[f32]) -> Vec<u8> {
        let micros: Vec<_> = (0..chances_of_one.len() as i64).map(|index| index * gap_micros).collect();
        let chances: Vec<_> = chances_of_one.iter().flat_map(|chance| [1.0 - chance, *chance]).collect();
        smooth(&micros, &chances, 2)
    }

    #[test]
    fn a_flicker_is_smoothed_away_unless_long_pauses_surround_it() {
        let flicker = [0.1, 0.1, 0.8, 0.8, 0.1, 0.1];
        assert_eq!(smoothed(SECOND, &flicker), [0; 6]);
        assert_eq!(smoothed(HOUR, &flicker), [0, 0, 1, 1, 0, 0]);
    }

    #[test]
    fn a_lasting_change_is_dated_an_event_earlier_when_events_are_close() {
        let change = [0.1, 0.1, 0.1, 0.1, 1.0, 1.0, 1.0, 1.0];
        assert_eq!(smoothed(SECOND, &change), [0, 0, 0, 1, 1, 1, 1, 1]);
        assert_eq!(smoothed(2 * MINUTE, &change), [0, 0, 0, 0, 1, 1, 1, 1]);
    }

    #[test]
    fn a_label_that_returns_starts_a_new_interval() {
        let found = intervals([(1, 'a'), (2, 'a'), (5, 'b'), (7, 'a')]);
        let spans: Vec<_> = found.iter().map(|run| (run.start_micros, run.end_micros, run.events)).collect();
        assert_eq!(spans, [(1, 2, 2), (5, 5, 1), (7, 7, 1)]);
    }
}
