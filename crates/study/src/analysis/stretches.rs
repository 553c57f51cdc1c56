//! Cuts a log into stretches that each seem to be one activity, and says how alike two of them are.

use std::collections::BTreeMap;

use hearth_core::{
    activity::{Prediction, Recogniser, Replay},
    home::{ActivityId, DAY, HOUR, Log, MINUTE, SensorId},
};

// These were chosen on the real homes of the manual, with one setting for all.
/// Longer than a night with no event.
const LONGEST_PAUSE: i64 = 10 * HOUR;
/// With no guess to say where an activity ends, a stretch ends at such a pause, or with its slot of the day.
const LONGEST_UNGUESSED_PAUSE: i64 = 5 * MINUTE;
const UNGUESSED_SLOT: i64 = 10 * MINUTE;
/// The most that each difference takes from the likeness of two stretches.
const COST_OF_ANOTHER_GUESS: f32 = 0.3;
const COST_OF_ANOTHER_HOUR: f32 = 0.2;
const COST_OF_ANOTHER_SIZE: f32 = 0.2;

/// `None` is "other".
pub(super) type Label = Option<ActivityId>;

/// What is known of one step.
struct Moment {
    local_micros: i64,
    sensor: Option<SensorId>,
    label: Option<Label>,
    guess: Option<Label>,
}

pub(super) struct Stretch {
    pub step_count: usize,
    pub from_local_micros: i64,
    pub to_local_micros: i64,
    /// What someone said of it, if anyone did.
    pub label: Option<Label>,
    /// `None` in a home that has no guess.
    pub guess: Option<Label>,
    /// By sensor, in their order: the square root of its share of the steps.
    sensors: Vec<(SensorId, f32)>,
}

pub(crate) fn reviewed_label(answer: Prediction) -> Label {
    (!answer.reviewed_is_other).then(|| ActivityId::new(answer.reviewed.into()))
}

/// In order, with every step in one. The guess's activities must be among the log's.
pub(super) fn cut(log: &Log, guess: Option<&Recogniser>) -> Vec<Stretch> {
    let mut guesses = guess.into_iter().flat_map(|guess| Replay::new(guess, log, 0)).flatten().map(reviewed_label);
    let steps = log.steps(log.all_days()).zip(log.labels_known(log.all_days()));
    let moments = steps.map(|((step, label), is_known)| Moment {
        local_micros: step.local_micros,
        sensor: step.lead().map(|reading| reading.sensor),
        label: is_known.then_some(label),
        guess: guesses.next(),
    });
    let moments: Vec<_> = moments.collect();
    moments.chunk_by(Moment::goes_on_into).map(Stretch::of).collect()
}

pub(super) fn labelled(stretches: &[Stretch]) -> Vec<&Stretch> {
    stretches.iter().filter(|stretch| stretch.label.is_some()).collect()
}

impl Moment {
    fn goes_on_into(&self, next: &Self) -> bool {
        let pause = next.local_micros - self.local_micros;
        let slot = |moment: &Self| moment.local_micros / UNGUESSED_SLOT;
        match (self.label, self.guess) {
            _ if self.label != next.label || !(0..LONGEST_PAUSE).contains(&pause) => false,
            (Some(_), _) => true,
            (None, Some(_)) => self.guess == next.guess,
            (None, None) => pause < LONGEST_UNGUESSED_PAUSE && slot(self) == slot(next),
        }
    }
}

impl Stretch {
    fn of(moments: &[Moment]) -> Self {
        let root_share = |(sensor, count): (SensorId, usize)| (sensor, (count as f32 / moments.len() as f32).sqrt());
        Self {
            step_count: moments.len(),
            from_local_micros: moments[0].local_micros,
            to_local_micros: moments[moments.len() - 1].local_micros,
            label: moments[0].label,
            guess: commonest(moments.iter().filter_map(|moment| moment.guess)),
            sensors: tally(moments.iter().filter_map(|moment| moment.sensor)).into_iter().map(root_share).collect(),
        }
    }

    /// From 0 to 1: how likely it seems that the two are the same activity.
    pub fn likeness(&self, other: &Self) -> f32 {
        let by_guess = if self.guess == other.guess { 1.0 } else { 1.0 - COST_OF_ANOTHER_GUESS };
        let apart = (self.from_local_micros - other.from_local_micros).rem_euclid(DAY);
        let by_hour = 1.0 - COST_OF_ANOTHER_HOUR * apart.min(DAY - apart) as f32 / (DAY / 2) as f32;
        let [own, others] = [self, other].map(|stretch| stretch.step_count as f32);
        let by_size = 1.0 - COST_OF_ANOTHER_SIZE * (own - others).abs() / (own + others);
        self.shared_sensors(other) * by_guess * by_hour * by_size
    }

    /// Bhattacharyya's coefficient: 1 for the same shares of the same sensors, and 0 for none in common.
    fn shared_sensors(&self, other: &Self) -> f32 {
        let in_other = |sensor| other.sensors.binary_search_by_key(sensor, |(sensor, _)| *sensor).ok();
        self.sensors.iter().filter_map(|(sensor, root)| Some(root * other.sensors[in_other(sensor)?].1)).sum()
    }
}

pub(super) fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

pub(crate) fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    tally(items).into_iter().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}
