//! A profile as version 1 of the model file laid it out. These structs must never change.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    normal::{Habit, Normal},
    profile::Profile,
    spread::Spread,
};
use crate::home::Sensor;

#[derive(Deserialize)]
pub(crate) struct ProfileV1 {
    sensors: Vec<Sensor>,
    habits: Vec<HabitV1>,
    moves: BTreeMap<(u16, u16), f32>,
    twins: BTreeMap<(u16, u16), f32>,
    /// The centre, below, above and drift of each statistic.
    spreads: BTreeMap<String, [f32; 4]>,
    fewest_hours: u32,
    days: usize,
}

#[derive(Deserialize)]
struct HabitV1 {
    firings_per_day: f32,
    minutes_per_day: f32,
    silence_surprise: f32,
    departures_per_day: f32,
    pulse_log_seconds: f32,
    share_spread: f32,
    log_chances: Vec<f32>,
}

impl From<HabitV1> for Habit {
    fn from(old: HabitV1) -> Self {
        Self {
            firings_per_day: old.firings_per_day,
            minutes_per_day: old.minutes_per_day,
            silence_surprise: old.silence_surprise,
            departures_per_day: old.departures_per_day,
            pulse_log_seconds: old.pulse_log_seconds,
            share_spread: old.share_spread,
            log_chances: old.log_chances,
        }
    }
}

impl From<ProfileV1> for Profile {
    /// It kept no markers, so it is watched by its statistics alone, as it always was.
    fn from(ProfileV1 { sensors, habits, moves, twins, spreads, fewest_hours, days }: ProfileV1) -> Self {
        let spread =
            |(name, [centre, below, above, drift]): (String, [f32; 4])| (name, Spread { centre, below, above, drift });
        Self {
            sensors,
            normal: Normal { habits: habits.into_iter().map(Habit::from).collect(), moves, twins },
            spreads: spreads.into_iter().map(spread).collect(),
            fewest_hours,
            days,
            has_heartbeat: false,
            living: None,
        }
    }
}
