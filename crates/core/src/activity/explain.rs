//! Why an answer was given: the signals without which it would be less likely.

use serde::{Deserialize, Serialize};

use super::{
    Recogniser, Tracker,
    features::{self, CLOCK_FEATURES, GLOBAL_FEATURES, SENSOR_FEATURES},
    net::Inputs,
};
use crate::home::{HOUR, Step, time_of_day};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    pub text: String,
    /// How far the answer's probability falls without it.
    pub weight: f32,
}

impl Recogniser {
    /// The few strongest signals behind the answer just given to `step`.
    pub fn explain(&self, tracker: &Tracker, step: &Step) -> Vec<Signal> {
        let (mut inputs, mut chances) = (Inputs::default(), vec![0.0; self.activities.len()]);
        let answer = self.classify(&tracker.row, &mut inputs, &mut chances);
        // The whole model, since stopping early would make small differences jump.
        self.classify_until(f32::INFINITY, &tracker.row, &mut inputs, &mut chances);
        let full = chances[answer];
        let mut loss = |change: &dyn Fn(&mut [u8])| {
            let mut row = tracker.row.clone();
            change(&mut row);
            self.classify_until(f32::INFINITY, &row, &mut inputs, &mut chances);
            full - chances[answer]
        };
        let at_other_times = (1..6).map(|shift| {
            loss(&|row| features::write_clock(step.local_micros + shift * 4 * HOUR, &mut row[..CLOCK_FEATURES]))
        });
        let mut signals = vec![Signal {
            weight: at_other_times.sum::<f32>() / 5.0,
            text: format!("It is {}", &time_of_day(step.local_micros)[..5]),
        }];
        for slot in 0..self.sensors.len() {
            let Some(sensor) = tracker.slots.iter().position(|own| *own == Some(slot)).map(|id| &step.sensors[id])
            else {
                continue;
            };
            let name = match sensor.likely_room() {
                Some(room) if self.by_role => format!("A {room} sensor"),
                Some(room) => format!("{} ({room})", sensor.name),
                None => sensor.name.clone(),
            };
            let text = match tracker.features.describe(slot) {
                (_, _, share @ 0.25..) => format!("{name} has {:.0}% of recent events", share * 100.0),
                (true, ..) => format!("{name} is on"),
                (_, ..1.0, _) => format!("{name} has just gone off"),
                (_, seconds @ ..90.0, _) => format!("{name} changed {seconds:.0} s ago"),
                (_, seconds, _) => format!("{name} was active {:.0} min ago", seconds / 60.0),
            };
            signals.push(Signal {
                text,
                weight: loss(&|row| row[GLOBAL_FEATURES + slot * SENSOR_FEATURES..][..SENSOR_FEATURES].fill(0)),
            });
        }
        signals.retain(|signal| signal.weight > 0.005);
        signals.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        signals.truncate(4);
        signals
    }
}
