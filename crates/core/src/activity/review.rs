//! Review mode: with the whole day in hand, the likeliest sequence of activities. It looks ahead, and is scored apart.

use serde::{Deserialize, Serialize};

use super::likeliest;
use crate::home::{MINUTE, SECOND};

/// The causal answer trails a change of activity by about this many events.
const LAG_EVENTS: usize = 1;
/// What a change of activity costs, in log-probability, between events that follow closely.
const SWITCH_COST: f32 = 5.0;

/// Viterbi's path through `chances`, which holds `classes` probabilities for each of the times.
pub(super) fn smooth(micros: &[i64], chances: &[f32], classes: usize) -> Vec<u8> {
    let mut scores = vec![0.0_f32; classes];
    let mut came_from = vec![0; chances.len()];
    for (at, came_from) in came_from.chunks_mut(classes).enumerate() {
        let gap_seconds = (micros[at] - micros[at.saturating_sub(1)]).max(0) as f32 / SECOND as f32;
        let best = likeliest(&scores);
        let switched = scores[best] - SWITCH_COST / (1.0 + gap_seconds / 120.0);
        let is_close = |later: &usize| micros.get(*later).is_some_and(|later| later - micros[at] < MINUTE);
        let ahead = Some(at + LAG_EVENTS).filter(is_close).unwrap_or(at);
        let top = scores[best];
        for (class, score) in scores.iter_mut().enumerate() {
            came_from[class] = if *score >= switched { class } else { best } as u8;
            *score = score.max(switched) - top
                + libm::logf((chances[at * classes + class] + chances[ahead * classes + class]) / 2.0 + 0.01);
        }
    }
    let mut class = likeliest(&scores) as u8;
    let mut path: Vec<_> = came_from
        .chunks(classes)
        .rev()
        .map(|came_from| {
            let here = class;
            class = came_from[usize::from(here)];
            here
        })
        .collect();
    path.reverse();
    path
}

/// A run of steps with one label.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval<T> {
    pub start_micros: i64,
    /// The time of its last step.
    pub end_micros: i64,
    pub label: T,
    pub events: u32,
}

pub fn intervals<T: PartialEq>(steps: impl IntoIterator<Item = (i64, T)>) -> Vec<Interval<T>> {
    let mut runs: Vec<Interval<T>> = Vec::new();
    for (micros, label) in steps {
        match runs.last_mut().filter(|run| run.label == label) {
            Some(run) => (run.end_micros, run.events) = (micros, run.events + 1),
            None => runs.push(Interval { start_micros: micros, end_micros: micros, label, events: 1 }),
        }
    }
    runs
}
