//! Why an answer was given: the signals without which it would be less likely.

use serde::{Deserialize, Serialize};

use super::{
    features::SensorSummary,
    net::Inputs,
    recogniser::Recogniser,
    row_layout::{sensor_block, write_clock},
    tracker::Tracker,
};
use crate::home::{HOUR, Sensor, Step, time_of_day};

// These are set by hand, for the reader. None of them changes an answer.
const MAX_SIGNALS: usize = 4;
/// A smaller fall in probability is not worth telling.
const LEAST_WEIGHT: f32 = 0.005;
/// The time of day is weighed by moving the clock on by each of these.
const CLOCK_SHIFT_HOURS: [i64; 5] = [4, 8, 12, 16, 20];
/// A sensor with this share of recent events is described by that, and not by its state.
const BUSY_SHARE: f32 = 0.25;
/// An age is told in the first unit that keeps its count below the limit: its name, its seconds, and that limit.
const AGE_UNITS: [(&str, f64, f64); 4] =
    [("second", 1.0, 60.0), ("minute", 60.0, 60.0), ("hour", 3_600.0, 24.0), ("day", 86_400.0, f64::INFINITY)];

/// One reason for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    /// In words, such as "M012 (Kitchen) is on".
    pub text: String,
    /// How far the answer's probability falls without it.
    pub weight: f32,
}

impl Recogniser {
    /// The few strongest signals behind the answer just given to `step`, the strongest first.
    pub fn explain(&self, tracker: &Tracker, step: &Step) -> Vec<Signal> {
        self.explain_with_names(tracker, step, |sensor| match sensor.likely_room() {
            Some(room) => format!("{} ({room})", sensor.name),
            None => sensor.name.clone(),
        })
    }

    /// As [`explain`](Self::explain), with sensors called what `name_of` calls them.
    pub fn explain_with_names(
        &self,
        tracker: &Tracker,
        step: &Step,
        name_of: impl Fn(&Sensor) -> String,
    ) -> Vec<Signal> {
        let name_for_reader = |sensor: &Sensor| match sensor.likely_room() {
            Some(room) if self.slot_named(&sensor.name).is_none() => format!("A {room} sensor"),
            _ => name_of(sensor),
        };
        let mut ablation = Ablation::new(self, &tracker.row);
        let mut signals = vec![clock_signal(&mut ablation, step.local_micros)];
        for slot in 0..self.sensors.len() {
            let Some(id) = tracker.slots.iter().position(|own| *own == Some(slot)) else { continue };
            signals.push(Signal {
                text: describe(&name_for_reader(&step.sensors[id]), tracker.features.summary_of(slot)),
                weight: ablation.fall_after(|row| row[sensor_block(slot)].fill(0)),
            });
        }
        signals.retain(|signal| signal.weight > LEAST_WEIGHT);
        signals.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        signals.truncate(MAX_SIGNALS);
        signals
    }
}

/// Measures what changes to a row do to its answer. It asks the whole model, since stopping at the first trees would
/// make small differences jump.
struct Ablation<'a> {
    recogniser: &'a Recogniser,
    row: &'a [u8],
    answer: usize,
    /// Of the answer, with the row unchanged.
    probability: f32,
    inputs: Inputs,
    chances: Vec<f32>,
}

impl<'a> Ablation<'a> {
    fn new(recogniser: &'a Recogniser, row: &'a [u8]) -> Self {
        let mut inputs = Inputs::default();
        let mut chances = vec![0.0; recogniser.activities.len()];
        let answer = recogniser.classify(row, &mut inputs, &mut chances);
        recogniser.ask_whole_model(row, &mut inputs, &mut chances);
        Self { recogniser, row, answer, probability: chances[answer], inputs, chances }
    }

    /// How far the answer's probability falls on a changed copy of the row.
    fn fall_after(&mut self, change: impl FnOnce(&mut [u8])) -> f32 {
        let mut row = self.row.to_vec();
        change(&mut row);
        self.recogniser.ask_whole_model(&row, &mut self.inputs, &mut self.chances);
        self.probability - self.chances[self.answer]
    }
}

fn clock_signal(ablation: &mut Ablation, local_micros: i64) -> Signal {
    let falls = CLOCK_SHIFT_HOURS.map(|hours| ablation.fall_after(|row| write_clock(local_micros + hours * HOUR, row)));
    Signal {
        text: format!("It is {}", &time_of_day(local_micros)[.."HH:MM".len()]),
        weight: falls.iter().sum::<f32>() / falls.len() as f32,
    }
}

fn describe(name: &str, sensor: SensorSummary) -> String {
    let seconds = sensor.seconds_since_change;
    if sensor.recent_share >= BUSY_SHARE {
        format!("{name} has {:.0}% of recent events", sensor.recent_share * 100.0)
    } else if sensor.is_on {
        format!("{name} is on")
    } else if seconds < 1.0 {
        format!("{name} has just gone off")
    } else if let Some(age) = age_in_words(seconds) {
        format!("{name} was active {age} ago")
    } else {
        format!("{name} has not been active yet")
    }
}

/// `3 hours`. `None` for the endless age of what has never happened.
fn age_in_words(seconds: f64) -> Option<String> {
    AGE_UNITS.into_iter().find_map(|(unit, unit_seconds, limit)| {
        let count = (seconds / unit_seconds).round();
        (count < limit).then(|| format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ages_are_told_as_people_say_them() {
        for (seconds_since_change, expected) in [
            (12.2, "was active 12 seconds ago"),
            (59.7, "was active 1 minute ago"),
            (11_000.0, "was active 3 hours ago"),
            (18_005.0 * 60.0, "was active 13 days ago"),
            (f64::INFINITY, "has not been active yet"),
        ] {
            let sensor = SensorSummary { is_on: false, seconds_since_change, recent_share: 0.0 };
            assert_eq!(describe("M001", sensor), format!("M001 {expected}"));
        }
    }
}
