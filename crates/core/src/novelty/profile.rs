//! A home's normal days: what they had in common, and how far each statistic strays on them.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use super::{
    normal::Normal,
    statistics::{STATISTICS, View},
    summary::{DaySummary, Summariser},
};
use crate::home::{Log, Sensor};

/// The latest days are the ones that count, and this many bound the cost.
const MOST_DAYS: usize = 400;
const FOLDS: usize = 5;
pub(super) const EARLIER_DAYS: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{days} day(s) with on/off events are too few to learn what is normal; {} are needed", Profile::FEWEST_DAYS)]
pub struct TooFewDays {
    pub days: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Spread {
    pub centre: f32,
    pub below: f32,
    pub above: f32,
    /// How far a week's mean strays, in spreads. A home that drifts gets more slack.
    pub drift: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub(super) sensors: Vec<Sensor>,
    pub(super) normal: Normal,
    pub(super) spreads: BTreeMap<String, Spread>,
    /// A day with fewer active hours was only partly recorded, or spent away.
    pub(super) fewest_hours: u32,
    pub(super) days: usize,
}

impl Profile {
    pub const FEWEST_DAYS: usize = 14;

    /// Needs no labels.
    pub fn learn(log: &Log, days: Range<usize>) -> Result<Self, TooFewDays> {
        let mut summariser = Summariser::default();
        let summarise = |day| {
            log.steps(day..day + 1).for_each(|(step, _)| summariser.take_in(&step));
            summariser.end_day().filter(|day| day.active_minutes > 0)
        };
        let summaries: Vec<_> =
            (days.start.max(days.end.saturating_sub(MOST_DAYS))..days.end).filter_map(summarise).collect();
        if summaries.len() < Self::FEWEST_DAYS {
            return Err(TooFewDays { days: summaries.len() });
        }
        let sensors = summariser.sensors;
        let fewest_hours = (0.7
            * quantile(&mut summaries.iter().map(|day| day.hours.count_ones() as f32).collect::<Vec<_>>(), 0.6))
        .ceil() as u32;
        let is_full = |day: &DaySummary| day.is_full(fewest_hours);

        // Each stretch of days is measured against the others, as new days will be; drift then shows as spread.
        let fold = |index: usize| index * FOLDS / summaries.len();
        let normal_without = |left_out: usize| {
            let others = summaries.iter().enumerate().filter(|(index, _)| fold(*index) != left_out).map(|(_, day)| day);
            let mut normal = Normal::of(&others.clone().filter(|day| is_full(day)).collect::<Vec<_>>(), sensors.len());
            for (slot, habit) in normal.habits.iter_mut().enumerate().filter(|(_, habit)| habit.firings_per_day == 0.0)
            {
                habit.firings_per_day =
                    others.clone().map(|day| day.sensor(slot).firings).sum::<u32>() as f32 / summaries.len() as f32;
            }
            normal
        };
        let normals: Vec<_> = (0..FOLDS).map(normal_without).collect();
        let (mut values, mut earlier) = (vec![Vec::new(); STATISTICS.len()], VecDeque::new());
        for (index, day) in summaries.iter().enumerate().filter(|(_, day)| is_full(day)) {
            let view = View { day, normal: &normals[fold(index)], sensors: &sensors, earlier: &earlier, fewest_hours };
            values
                .iter_mut()
                .zip(&STATISTICS)
                .for_each(|(values, statistic)| values.extend((statistic.measure)(&view).map(|measure| measure.value)));
            earlier.push_front(day.clone());
            earlier.truncate(EARLIER_DAYS);
        }
        let usable = STATISTICS.iter().zip(&values).filter(|(_, values)| values.len() >= Self::FEWEST_DAYS / 2);
        let spreads =
            usable.map(|(statistic, values)| (statistic.name.into(), spread(values, statistic.least_spread))).collect();
        Ok(Self { normal: normal_without(FOLDS), sensors, spreads, fewest_hours, days: summaries.len() })
    }

    pub fn days(&self) -> usize {
        self.days
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.normal.is_sound() && self.normal.habits.len() == self.sensors.len()
    }
}

fn quantile(values: &mut [f32], share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    let position = share * (values.len() - 1) as f32;
    let [low, high] = [position.floor(), position.ceil()].map(|index| values[index as usize]);
    low + (high - low) * position.fract()
}

fn spread(in_order: &[f32], least: f32) -> Spread {
    let (values, count) = (&mut in_order.to_vec(), in_order.len() as f32);
    let [low, centre, high] = [0.1, 0.5, 0.9].map(|share| quantile(values, share));
    // Few days know their own spread poorly, and say little about its skew.
    let doubt = 1.0 + 4.0 / count;
    let [below, above] =
        [centre - low, high - centre].map(|side| (side.max((high - low) / 2.0) / 1.28).max(least) * doubt);
    let z = |value: &f32| ((value - centre) / if *value > centre { above } else { below }).clamp(-3.0, 3.0);
    let weeks: Vec<f32> = in_order.windows(7).map(|week| week.iter().map(z).sum::<f32>() / 7.0).collect();
    let drift = (weeks.iter().map(|mean| mean * mean).sum::<f32>() / weeks.len() as f32).sqrt();
    Spread { centre, below, above, drift: drift + 1.5 / count.sqrt() }
}
