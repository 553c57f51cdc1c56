//! A home's normal days: what they had in common, and how far each statistic strays on them.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    living::Follower,
    normal::Normal,
    spread::{Spread, quantile},
    statistics::{Baseline, EarlierDays, STATISTICS, View},
    summariser::Summariser,
    summary::DaySummary,
};
use crate::home::{Log, Role, Sensor, SensorKind};

/// The latest days are the ones that count, and this many bound the cost.
const MOST_DAYS: usize = 400;
/// The days are cut into this many stretches, and each is measured against the others.
const FOLDS: usize = 5;
/// A profile from fewer days is provisional: it has not seen each day of the week twice.
const SETTLED_DAYS: usize = 14;
/// In spreads. One week cannot show how weeks differ, so a provisional profile allows this much more.
const PROVISIONAL_DRIFT: f32 = 0.7;
/// A statistic gets no spread, and is not watched, unless it has a value on this many normal days, or most of them.
const FEWEST_VALUES: usize = 7;
/// A day is quiet if it has under this share of the usual active minutes.
const QUIET_SHARE: f32 = 0.1;
/// Measurements are a heartbeat if they came on this share of the normal days.
const HEARTBEAT_SHARE: f32 = 0.9;
/// The quantile of active hours that stands for a typical day: above the median, since partial days pull that down.
const TYPICAL_DAY_QUANTILE: f32 = 0.6;
/// A full day has this share of a typical day's active hours. Raising it sets more days aside as partial.
const FULL_DAY_SHARE: f32 = 0.7;

/// Why a [`Profile`] could not be learnt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{days} day(s) with on/off events are too few to learn what is normal; {} are needed", Profile::FEWEST_DAYS)]
pub struct TooFewDays {
    /// How many usable days there were.
    pub days: usize,
}

/// What is normal in one home. A [`Watch`](super::Watch) measures new days against it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub(super) sensors: Vec<Sensor>,
    pub(super) normal: Normal,
    /// By the statistic's name.
    pub(super) spreads: BTreeMap<String, Spread>,
    /// A day with fewer active hours was only partly recorded, or spent away.
    pub(super) fewest_hours: u32,
    pub(super) days: usize,
    /// Some sensor reports daily whoever is in, so a silent day is an outage.
    pub(super) has_heartbeat: bool,
    /// The markers of how people live. `None` in a model of version 1.
    pub(super) living: Option<Follower>,
}

impl Profile {
    /// How many days with on/off events [`Profile::learn`] needs.
    pub const FEWEST_DAYS: usize = 7;

    /// Learns from the given days of a log, or from the latest 400 of them. It needs no labels.
    pub fn learn(log: &Log, days: Range<usize>) -> Result<Self, TooFewDays> {
        let training = TrainingDays::summarise(log, days)?;
        let measured_days = training.days.iter().filter(|day| day.has_measurements).count();
        let mut profile = Self {
            normal: training.normal_without(None),
            has_heartbeat: measured_days as f32 >= HEARTBEAT_SHARE * training.days.len() as f32,
            living: None,
            spreads: training.spreads(),
            fewest_hours: training.fewest_hours,
            days: training.days.len(),
            sensors: training.sensors,
        };
        let lived: Vec<_> = training.days.iter().filter(|day| !profile.is_quiet(day)).collect();
        profile.living = Some(Follower::learn(&lived, profile.fewest_hours, &profile.sensors, profile.exits()));
        Ok(profile)
    }

    /// How many days it was learnt from.
    pub fn days(&self) -> usize {
        self.days
    }

    /// Whether it was learnt from under two weeks. Verdicts then miss more, and raise more false alarms.
    pub fn is_provisional(&self) -> bool {
        self.days < SETTLED_DAYS
    }

    /// The slots of the doors that people leave by, known by their use or their name.
    pub(super) fn exits(&self) -> Vec<usize> {
        let by_use = self.normal.front_door();
        let is_named =
            |sensor: &Sensor| sensor.kind == SensorKind::Door && Role::in_words(&sensor.name) == Some(Role::Entrance);
        (0..self.sensors.len()).filter(|slot| Some(*slot) == by_use || is_named(&self.sensors[*slot])).collect()
    }

    /// Whether a day had hardly any movement.
    pub(super) fn is_quiet(&self, day: &DaySummary) -> bool {
        day.active_minutes == 0 || (day.active_minutes as f32) < QUIET_SHARE * self.usual_active_minutes()
    }

    /// 0 if too few of the normal days were full to tell.
    pub(super) fn usual_active_minutes(&self) -> f32 {
        self.spreads.get("active_minutes").map_or(0.0, |spread| libm::expm1f(spread.centre))
    }

    /// A new day beside this profile, for the statistics to measure. `sensors` may have grown beyond its own.
    pub(super) fn view<'a>(&'a self, day: &'a DaySummary, sensors: &'a [Sensor], earlier: &'a EarlierDays) -> View<'a> {
        View { day, normal: &self.normal, sensors, earlier, fewest_hours: self.fewest_hours }
    }

    /// Whether one that was read from a file is safe to use.
    pub(crate) fn is_sound(&self) -> bool {
        self.normal.is_sound()
            && self.normal.habits.len() == self.sensors.len()
            && self.living.as_ref().is_none_or(|living| living.is_sound(self.sensors.len()))
    }
}

/// The days that a profile is learnt from.
struct TrainingDays {
    days: Vec<DaySummary>,
    sensors: Vec<Sensor>,
    fewest_hours: u32,
}

impl TrainingDays {
    fn summarise(log: &Log, range: Range<usize>) -> Result<Self, TooFewDays> {
        let first = range.start.max(range.end.saturating_sub(MOST_DAYS));
        let mut summariser = Summariser::default();
        let mut days = Vec::new();
        for index in first..range.end {
            for (step, _) in log.steps(index..index + 1) {
                summariser.take_in(&step, |_| {});
            }
            if let Some(day) = summariser.end_day()
                && day.active_minutes > 0
            {
                days.push(day);
            }
        }
        if days.len() < Profile::FEWEST_DAYS {
            return Err(TooFewDays { days: days.len() });
        }
        let active_hours: Vec<f32> = days.iter().map(|day| day.active_hours() as f32).collect();
        let fewest_hours = (FULL_DAY_SHARE * quantile(&active_hours, TYPICAL_DAY_QUANTILE)).ceil() as u32;
        Ok(Self { days, sensors: summariser.sensors, fewest_hours })
    }

    fn fold_of(&self, day_index: usize) -> usize {
        day_index * FOLDS / self.days.len()
    }

    /// What the full days had in common, leaving out those of one fold if it is given.
    fn normal_without(&self, fold: Option<usize>) -> Normal {
        let kept: Vec<_> =
            (0..self.days.len()).filter(|day| Some(self.fold_of(*day)) != fold).map(|day| &self.days[day]).collect();
        let full: Vec<_> = kept.iter().copied().filter(|day| day.is_full(self.fewest_hours)).collect();
        let mut normal = Normal::of(&full, self.sensors.len());
        // A sensor that fired only on partial days must not be taken for a new one later.
        for (slot, habit) in normal.habits.iter_mut().enumerate() {
            if habit.firings_per_day == 0.0 {
                let firings: u32 = kept.iter().map(|day| day.sensor(slot).firings).sum();
                habit.firings_per_day = firings as f32 / self.days.len() as f32;
            }
        }
        normal
    }

    /// Each day is measured against a normal that has not seen it, as new days will be; drift then shows as spread.
    fn spreads(&self) -> BTreeMap<String, Spread> {
        let normals: Vec<_> = (0..FOLDS).map(|fold| self.normal_without(Some(fold))).collect();
        let mut values_by_statistic = vec![Vec::new(); STATISTICS.len()];
        let mut earlier = EarlierDays::default();
        for (index, day) in self.days.iter().enumerate().filter(|(_, day)| day.is_full(self.fewest_hours)) {
            let normal = &normals[self.fold_of(index)];
            let view = View { day, normal, sensors: &self.sensors, earlier: &earlier, fewest_hours: self.fewest_hours };
            for (statistic, values) in STATISTICS.iter().zip(&mut values_by_statistic) {
                if statistic.baseline != Baseline::Retired
                    && let Some(measure) = (statistic.measure)(&view)
                {
                    values.push(measure.value);
                }
            }
            earlier.push(day.clone());
        }
        let unseen_drift = if self.days.len() < SETTLED_DAYS { PROVISIONAL_DRIFT } else { 0.0 };
        STATISTICS
            .iter()
            .zip(&values_by_statistic)
            .filter(|(_, values)| values.len() >= FEWEST_VALUES.min(self.days.len().div_ceil(2)))
            .map(|(statistic, values)| {
                (statistic.name.into(), Spread::of(values, statistic.least_spread).with_more_drift(unseen_drift))
            })
            .collect()
    }
}
