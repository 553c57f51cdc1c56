//! The usual rule for falls (Cuddihy et al. 2007): a silence is too long when it outlasts, by some factor, every
//! earlier one that began at about the same time of day. It knows nothing of places.

use hearth_core::home::{DAY, HOUR, Log, MINUTE};

use super::labels;

const NEAR_MICROS: i64 = 2 * HOUR;
const MARGIN_MICROS: i64 = 30 * MINUTE;
const SHORTEST_SILENCE_MICROS: i64 = 10 * MINUTE;
/// The factors that are tried.
const FACTOR_STEP: f32 = 0.05;
const MOST_STEPS: u32 = 200;

/// The rule in one home, ready to be tried with any factor.
pub(super) struct HourRule {
    /// Each silence after the training days, and the longest like it before it.
    silences: Vec<[i64; 2]>,
    /// For each fall, the longest such silence before it.
    before_falls: Vec<i64>,
}

impl HourRule {
    pub fn new(log: &Log, training_days: usize) -> Self {
        let times: Vec<_> = log.events.iter().map(|event| log.clock.local_micros(event.micros)).collect();
        let all = times.windows(2).map(|pair| (pair[0], pair[1] - pair[0]));
        // Gaps in the recording are neither learnt from nor counted against it.
        let all: Vec<_> = all
            .filter(|(_, micros)| (SHORTEST_SILENCE_MICROS..=labels::LONGEST_SILENCE_MICROS).contains(micros))
            .collect();
        let longest_before = |at: i64| {
            let is_near = |start: i64| ((start - at + DAY / 2).rem_euclid(DAY) - DAY / 2).abs() <= NEAR_MICROS;
            let alike = all.iter().filter(|(start, _)| *start < at && is_near(*start));
            alike.map(|(_, micros)| *micros).max().unwrap_or_default()
        };
        let tested = all.iter().filter(|(start, _)| *start >= log.days[training_days].date.midnight());
        Self {
            silences: tested.map(|(start, micros)| [*micros, longest_before(*start)]).collect(),
            before_falls: labels::waking_moments(log, training_days)
                .into_iter()
                .map(|at| longest_before(times[at]))
                .collect(),
        }
    }

    /// The delay for each fall, with the least factor that raises no more than this many false alarms.
    pub fn fall_hours(&self, most_false_alarms: usize) -> Vec<f32> {
        let mut factors = (0..=MOST_STEPS).map(|step| step as f32 * FACTOR_STEP);
        let factor = factors.find(|factor| self.false_alarms(*factor) <= most_false_alarms);
        let factor = factor.unwrap_or(MOST_STEPS as f32 * FACTOR_STEP);
        self.before_falls.iter().map(|longest| limit(*longest, factor).min(DAY) as f32 / HOUR as f32).collect()
    }

    fn false_alarms(&self, factor: f32) -> usize {
        self.silences.iter().filter(|[micros, longest]| *micros > limit(*longest, factor)).count()
    }
}

fn limit(longest_micros: i64, factor: f32) -> i64 {
    (longest_micros as f32 * factor) as i64 + MARGIN_MICROS
}
