//! Statistics of the equipment and its data: sensors that appear, fall silent, copy each other or fire differently.

use super::{
    statistic::Measure,
    view::{LEAST_SURPRISE, View},
};
use crate::novelty::summary::{DaySummary, Pair};

/// The root of the number of sensors that fired today and never on the normal days.
pub(super) fn new_sensors(view: &View) -> Option<Measure> {
    /// A new sensor with fewer active minutes counts in part, since it may be a stray firing.
    const MINUTES_TO_COUNT_FULLY: f32 = 4.0;

    let is_new = |slot: &usize| view.usual_firings(*slot) == 0.0 && view.minutes(*slot) > 0.0;
    let sensors: Vec<_> = view.slots().filter(is_new).collect();
    let count: f32 = sensors.iter().map(|slot| (view.minutes(*slot) / MINUTES_TO_COUNT_FULLY).min(1.0)).sum();
    Some(Measure { value: count.sqrt(), sensors })
}

/// The root of the summed surprise at the sensors that are silent today.
pub(super) fn silent_sensors(view: &View) -> Option<Measure> {
    /// In a home with no more daily sensors than this, the loss of even one is a change.
    const FEW_SENSORS: usize = 12;

    let sensors: Vec<_> = view.silent_slots().collect();
    let surprises = sensors.iter().map(|slot| surprise_at_silence(view, *slot));
    // Batteries go flat one at a time in any home, so the most surprising silence is forgiven.
    let daily_sensors = view.normal.habits.iter().filter(|habit| habit.firings_per_day >= 1.0).count();
    let forgiven = if daily_sensors > FEW_SENSORS { surprises.clone().fold(0.0, f32::max) } else { 0.0 };
    let value = (surprises.sum::<f32>() - forgiven).max(0.0).sqrt();
    Some(Measure { value, sensors })
}

/// In nats beyond the ordinary.
fn surprise_at_silence(view: &View, slot: usize) -> f32 {
    /// Each of this many silent days straight before today says as much again.
    const EARLIER_SILENT_DAYS: usize = 2;

    let full_days = view.earlier.latest_first().filter(|day| day.is_full(view.fewest_hours));
    let days_silent = 1 + full_days.take(EARLIER_SILENT_DAYS).take_while(|day| day.sensor(slot).firings == 0).count();
    (view.normal.habit(slot).silence_surprise - LEAST_SURPRISE) * days_silent as f32
}

/// The root of the number of sensors that have begun to fire at the same moments as another.
pub(super) fn twins(view: &View) -> Option<Measure> {
    let mut sensors = Vec::new();
    for (&pair, &times) in &view.day.twins {
        if are_twins_today(view, pair, times) && are_usually_apart(view, pair) {
            sensors.extend([usize::from(pair.0), usize::from(pair.1)]);
        }
    }
    sensors.sort();
    sensors.dedup();
    Some(Measure { value: (sensors.len() as f32).sqrt(), sensors })
}

fn are_twins_today(view: &View, (a, b): Pair, times_together: u32) -> bool {
    /// Fewer firings together could be chance.
    const FEWEST_TIMES: u32 = 5;
    /// Of the busier sensor's firings.
    const LEAST_SHARE_TOGETHER: f32 = 0.9;

    let most_firings = view.day.sensor(a.into()).firings.max(view.day.sensor(b.into()).firings);
    times_together >= FEWEST_TIMES && times_together as f32 >= LEAST_SHARE_TOGETHER * most_firings as f32
}

fn are_usually_apart(view: &View, (a, b): Pair) -> bool {
    /// Of the busier sensor's firings. Sensors that were together more often than this just overlap.
    const MOST_SHARE_TOGETHER: f32 = 0.6;

    let times_together = view.normal.twins.get(&(a, b)).copied().unwrap_or_default();
    times_together <= MOST_SHARE_TOGETHER * view.usual_firings(a.into()).max(view.usual_firings(b.into()))
}

/// How far today is a copy of one of the days just before, from 0 to 1.
pub(super) fn likeness(view: &View) -> Option<Measure> {
    /// Days in an empty home are all alike, so a quieter day is not judged.
    const FEWEST_ACTIVE_MINUTES: u32 = 60;

    if view.day.active_minutes < FEWEST_ACTIVE_MINUTES {
        return None;
    }
    view.earlier.latest_first().map(|other| overlap(view, other)).reduce(f32::max).map(Measure::plain)
}

/// Of the bins in which a sensor fired on either day, the share in which it fired on both.
fn overlap(view: &View, other: &DaySummary) -> f32 {
    let mut in_both = 0;
    let mut in_either = 0;
    for slot in view.slots() {
        let today = view.day.sensor(slot).bins;
        in_both += today.count_in_both(other.sensor(slot).bins);
        in_either += today.count_in_either(other.sensor(slot).bins);
    }
    in_both as f32 / in_either.max(1) as f32
}

/// The log of the share of readings that repeat their sensor's state, as readings out of order do.
pub(super) fn repeats(view: &View) -> Option<Measure> {
    /// A share of fewer is too noisy to judge.
    const FEWEST_READINGS: u32 = 50;
    /// Added to the share, so that a few repeats in a home that had none make no large ratio.
    const SHARE_FLOOR: f32 = 0.005;

    if view.day.readings < FEWEST_READINGS {
        return None;
    }
    Some(Measure::plain(libm::logf(view.day.repeats as f32 / view.day.readings as f32 + SHARE_FLOOR)))
}

/// The log of how long sensors stay on, each against its own habit.
pub(super) fn pulse(view: &View) -> Option<Measure> {
    let mut ratios = PooledRatio::default();
    for slot in view.slots() {
        let today = view.day.sensor(slot);
        let habit = view.normal.habit(slot);
        if today.pulses > 0 && habit.minutes_per_day >= FEWEST_USUAL_MINUTES {
            let pulses = today.pulses as f32;
            ratios.add(today.pulse_log_seconds / pulses - habit.pulse_log_seconds, pulses);
        }
    }
    ratios.mean()
}

/// The log of how often motion sensors fire in an active minute, each against its own habit.
pub(super) fn refiring(view: &View) -> Option<Measure> {
    let mut ratios = PooledRatio::default();
    for slot in view.slots().filter(|slot| view.sensors[*slot].kind.is_motion()) {
        let today = view.day.sensor(slot);
        let habit = view.normal.habit(slot);
        if today.minutes > 0 && habit.minutes_per_day >= FEWEST_USUAL_MINUTES {
            let minutes = today.minutes as f32;
            let usual_rate = habit.firings_per_day / habit.minutes_per_day;
            ratios.add(libm::logf(today.firings as f32 / minutes / usual_rate), minutes);
        }
    }
    ratios.mean()
}

/// A sensor that is active for fewer minutes of a normal day has no habit to be measured against.
const FEWEST_USUAL_MINUTES: f32 = 1.0;

/// A weighted mean of sensors' log ratios that one chattering sensor cannot move far.
#[derive(Default)]
struct PooledRatio {
    weighted_sum: f32,
    weight: f32,
}

impl PooledRatio {
    /// A sensor counts as at most about twice its usual, or half.
    const MOST_LOG_RATIO: f32 = 0.7;
    /// In observations. A busier sensor gets no more say.
    const MOST_WEIGHT_EACH: f32 = 15.0;
    /// In observations. It takes at least two sensors to reach this.
    const LEAST_WEIGHT: f32 = 30.0;

    fn add(&mut self, log_ratio: f32, observations: f32) {
        let weight = observations.min(Self::MOST_WEIGHT_EACH);
        self.weighted_sum += log_ratio.clamp(-Self::MOST_LOG_RATIO, Self::MOST_LOG_RATIO) * weight;
        self.weight += weight;
    }

    fn mean(&self) -> Option<Measure> {
        (self.weight >= Self::LEAST_WEIGHT).then(|| Measure::plain(self.weighted_sum / self.weight))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_chattering_sensor_cannot_carry_a_pooled_ratio() {
        let mut ratios = PooledRatio::default();
        ratios.add(5.0, 10_000.0);
        assert!(ratios.mean().is_none());
        ratios.add(0.0, 15.0);
        assert!((ratios.mean().unwrap().value - 0.35).abs() < 1e-6);
    }
}
