//! The daily statistics. Which of them moved, and which way, is both the alarm and its explanation.
//!
//! A new one is a function and a line in [`STATISTICS`].

use std::collections::VecDeque;

use super::{
    Cause::{self, *},
    normal::{Normal, log_share},
    summary::{BINS, DaySummary, Pair},
};
use crate::home::{Sensor, SensorKind};

pub(super) struct View<'a> {
    pub day: &'a DaySummary,
    pub normal: &'a Normal,
    pub sensors: &'a [Sensor],
    /// Up to a week of the days before, the latest first.
    pub earlier: &'a VecDeque<DaySummary>,
    pub fewest_hours: u32,
}

/// A day's value, and the sensors behind it.
#[derive(Clone, Debug, Default)]
pub(super) struct Measure {
    pub value: f32,
    pub sensors: Vec<usize>,
}

/// What a move in one direction points to, and how surely. A sure sign outranks the side effects that come with it.
pub(super) type Sign = &'static [(Cause, f32)];

pub(super) struct Statistic {
    /// Model files find a statistic's normal range by this.
    pub name: &'static str,
    pub measure: fn(&View) -> Option<Measure>,
    /// A few training days can be more alike than days really are.
    pub least_spread: f32,
    /// Whether it means anything on a day that was only partly recorded, or spent away.
    pub takes_partial_days: bool,
    pub rise: Sign,
    pub fall: Sign,
    /// What it measures and, from a value, the figure to show.
    pub wording: (&'static str, fn(f32) -> String),
}

impl Statistic {
    pub fn follows_habits(&self) -> bool {
        ["places", "busier_spot", "active_minutes", "daytime_quiet"].contains(&self.name)
    }
}

fn count(log_value: f32) -> String {
    format!("{:.0}", libm::expf(log_value))
}

fn percent(log_share: f32) -> String {
    format!("{:.1}%", 100.0 * libm::expf(log_share))
}

fn of_usual(log_ratio: f32) -> String {
    format!("{:.0}%", 100.0 * libm::expf(log_ratio))
}

fn tenths(value: f32) -> String {
    format!("{value:.1}")
}

fn hours(root_minutes: f32) -> String {
    format!("{:.1} hours", root_minutes * root_minutes / 60.0)
}

const LEAST_SURPRISE: f32 = 2.0;
pub(super) const SILENT: &str = "silent_sensors";
pub(super) const NEW: &str = "new_sensors";

#[rustfmt::skip]
pub(super) const STATISTICS: [Statistic; 16] = [
    Statistic { name: NEW, measure: new_sensors, least_spread: 0.16, takes_partial_days: true, rise: &[(MoreSensors, 4.0), (NewActivity, 2.0)], fall: &[], wording: ("New sensors", tenths) },
    Statistic { name: SILENT, measure: silent_sensors, least_spread: 0.6, takes_partial_days: false, rise: &[(SensorsOff, 2.0)], fall: &[], wording: ("Silent sensors", tenths) },
    Statistic { name: "twins", measure: twins, least_spread: 0.15, takes_partial_days: true, rise: &[(LinkedSensors, 3.0)], fall: &[], wording: ("Sensors that always fire together", |root| format!("{:.0}", root * root)) },
    Statistic { name: "likeness", measure: likeness, least_spread: 0.035, takes_partial_days: true, rise: &[(SameEachDay, 4.0)], fall: &[], wording: ("Overlap with the most similar day of the week before", |share| format!("{:.0}%", 100.0 * share)) },
    Statistic { name: "repeats", measure: repeats, least_spread: 0.35, takes_partial_days: true, rise: &[(RandomTimes, 2.6)], fall: &[], wording: ("Readings that repeat a sensor's state", percent) },
    Statistic { name: "pulse", measure: pulse, least_spread: 0.035, takes_partial_days: false, rise: &[], fall: &[(FastForward, 2.4), (OverFiring, 0.5)], wording: ("Time for which sensors stay on, against the usual for each", of_usual) },
    Statistic { name: "odd_moves", measure: odd_moves, least_spread: 0.3, takes_partial_days: false, rise: &[(MorePeople, 1.3)], fall: &[], wording: ("Steps between sensors too far apart for one person", count) },
    Statistic { name: "crowding", measure: crowding, least_spread: 0.03, takes_partial_days: false, rise: &[(MorePeople, 1.1)], fall: &[], wording: ("Sensors that fire in a busy minute", |log| format!("{:.2}", libm::expf(log))) },
    Statistic { name: "refiring", measure: refiring, least_spread: 0.025, takes_partial_days: false, rise: &[(OverFiring, 2.2)], fall: &[], wording: ("Motion firings in a busy minute, against the usual for each sensor", of_usual) },
    Statistic { name: "active_minutes", measure: active_minutes, least_spread: 0.08, takes_partial_days: false, rise: &[(MorePeople, 0.8), (NewActivity, 0.5), (RandomTimes, 0.7)], fall: &[(AwayMore, 0.7)], wording: ("Minutes with any activity", count) },
    Statistic { name: "daytime_quiet", measure: daytime_quiet, least_spread: 1.5, takes_partial_days: false, rise: &[(AwayMore, 1.0)], fall: &[], wording: ("Long silences between 09:00 and 22:00", hours) },
    Statistic { name: "trips", measure: trips, least_spread: 0.2, takes_partial_days: false, rise: &[(AwayMore, 1.2)], fall: &[], wording: ("Trips out", |root| format!("{:.1}", root * root)) },
    Statistic { name: "idle_door", measure: idle_door, least_spread: 0.3, takes_partial_days: false, rise: &[(FakedTrips, 1.25)], fall: &[], wording: ("Uses of the front door with no absence", |root| format!("{:.1}", root * root - 1.0)) },
    Statistic { name: "timing", measure: timing, least_spread: 10.0, takes_partial_days: false, rise: &[(OtherResident, 1.8)], fall: &[(OtherResident, 1.8)], wording: ("Shift of the daily routine", |minutes| format!("{minutes:+.0} minutes")) },
    Statistic { name: "places", measure: places, least_spread: 0.19, takes_partial_days: false, rise: &[(OtherResident, 1.4), (NewActivity, 0.9)], fall: &[], wording: ("Change in the use of places, in usual day-to-day swings", tenths) },
    Statistic { name: "busier_spot", measure: busier_spot, least_spread: 0.15, takes_partial_days: false, rise: &[(NewActivity, 1.1), (OtherResident, 1.1)], fall: &[], wording: ("Use of the spots that gained most, against the usual", |log| format!("{:.1} times", libm::expf(log))) },
];

fn plain(value: f32) -> Option<Measure> {
    Some(Measure { value, sensors: Vec::new() })
}

impl View<'_> {
    fn slots(&self) -> std::ops::Range<usize> {
        0..self.sensors.len()
    }

    /// Lights follow the season more than the resident.
    fn steady_slots(&self) -> impl Iterator<Item = usize> + Clone {
        self.slots().filter(|slot| self.sensors[*slot].kind != SensorKind::LightSwitch)
    }

    /// Silent today, and hardly ever before.
    pub fn silent_slots(&self) -> impl Iterator<Item = usize> {
        self.steady_slots()
            .filter(|slot| self.minutes(*slot) == 0.0 && self.normal.habit(*slot).silence_surprise > LEAST_SURPRISE)
    }

    fn minutes(&self, slot: usize) -> f32 {
        self.day.sensor(slot).minutes as f32
    }

    fn is_known(&self, (a, b): Pair) -> bool {
        [a, b].iter().all(|slot| self.normal.habit(usize::from(*slot)).firings_per_day > 0.0)
    }
}

fn new_sensors(view: &View) -> Option<Measure> {
    let sensors: Vec<_> = view
        .slots()
        .filter(|slot| view.normal.habit(*slot).firings_per_day == 0.0 && view.minutes(*slot) > 0.0)
        .collect();
    Some(Measure {
        value: sensors.iter().map(|slot| (view.minutes(*slot) / 4.0).min(1.0)).sum::<f32>().sqrt(),
        sensors,
    })
}

fn silent_sensors(view: &View) -> Option<Measure> {
    // A second and a third silent day in a row say as much again.
    let earlier = || view.earlier.iter().filter(|day| day.is_full(view.fewest_hours)).take(2);
    let days_silent = |slot| 1 + earlier().take_while(|day| day.sensor(slot).firings == 0).count();
    let surprises = || {
        view.silent_slots()
            .map(|slot| (view.normal.habit(slot).silence_surprise - LEAST_SURPRISE) * days_silent(slot) as f32)
    };
    // Batteries go flat one at a time in any home, so one is forgiven unless the home has few sensors.
    let forgiven = if view.normal.habits.iter().filter(|habit| habit.firings_per_day >= 1.0).count() > 12 {
        surprises().fold(0.0, f32::max)
    } else {
        0.0
    };
    Some(Measure {
        value: (surprises().sum::<f32>() - forgiven).max(0.0).sqrt(),
        sensors: view.silent_slots().collect(),
    })
}

fn twins(view: &View) -> Option<Measure> {
    let are_twins = |((a, b), together): &&(Pair, u32)| {
        let slots = [*a, *b].map(usize::from);
        let [today, usual] = [
            slots.map(|slot| view.day.sensor(slot).firings as f32),
            slots.map(|slot| view.normal.habit(slot).firings_per_day),
        ];
        let usually_together = view.normal.twins.get(&(*a, *b)).copied().unwrap_or_default();
        *together >= 5
            && *together as f32 >= 0.9 * today[0].max(today[1])
            && usually_together <= 0.6 * usual[0].max(usual[1])
    };
    let mut sensors: Vec<_> =
        view.day.twins.iter().filter(are_twins).flat_map(|((a, b), _)| [*a, *b].map(usize::from)).collect();
    sensors.sort();
    sensors.dedup();
    Some(Measure { value: (sensors.len() as f32).sqrt(), sensors })
}

fn likeness(view: &View) -> Option<Measure> {
    let overlap = |other: &DaySummary| {
        let words =
            || view.slots().flat_map(|slot| view.day.sensor(slot).bins.into_iter().zip(other.sensor(slot).bins));
        words().map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f32
            / words().map(|(a, b)| (a | b).count_ones()).sum::<u32>().max(1) as f32
    };
    // Days in an empty home are all alike.
    plain(view.earlier.iter().map(overlap).reduce(f32::max)?).filter(|_| view.day.active_minutes >= 60)
}

fn repeats(view: &View) -> Option<Measure> {
    plain(libm::logf(view.day.repeats as f32 / view.day.readings as f32 + 0.005)).filter(|_| view.day.readings >= 50)
}

/// The mean of `(log ratio, evidence)` over sensors, none for more than its share, so that one chatterer cannot move it.
fn pooled(ratios: impl Iterator<Item = (f32, f32)>) -> Option<Measure> {
    let weighted = ratios.map(|(log_ratio, evidence)| (log_ratio.clamp(-0.7, 0.7), evidence.min(15.0)));
    let (total, weights) =
        weighted.fold((0.0, 0.0), |sums, (ratio, weight)| (sums.0 + ratio * weight, sums.1 + weight));
    plain(total / weights).filter(|_| weights >= 30.0)
}

fn pulse(view: &View) -> Option<Measure> {
    let sensors = view.slots().map(|slot| (view.day.sensor(slot), view.normal.habit(slot)));
    pooled(sensors.filter(|(today, habit)| today.pulses > 0 && habit.minutes_per_day >= 1.0).map(|(today, habit)| {
        (today.pulse_log_seconds / today.pulses as f32 - habit.pulse_log_seconds, today.pulses as f32)
    }))
}

fn odd_moves(view: &View) -> Option<Measure> {
    let is_odd = |(pair, _): &&(Pair, u32)| {
        let [a, b] = [pair.0, pair.1].map(|slot| view.normal.habit(slot.into()).firings_per_day);
        view.is_known(*pair) && view.normal.moves.get(pair).copied().unwrap_or_default() < 0.01 * a.min(b)
    };
    plain(libm::logf(3.0 + view.day.moves.iter().filter(is_odd).map(|(_, times)| *times).sum::<u32>() as f32))
}

fn refiring(view: &View) -> Option<Measure> {
    let motion = view.slots().filter(|slot| view.sensors[*slot].kind.is_motion());
    let sensors = motion.map(|slot| (view.day.sensor(slot), view.normal.habit(slot)));
    pooled(sensors.filter(|(today, habit)| today.minutes > 0 && habit.minutes_per_day >= 1.0).map(|(today, habit)| {
        let minutes = today.minutes as f32;
        (libm::logf(today.firings as f32 / minutes / (habit.firings_per_day / habit.minutes_per_day)), minutes)
    }))
}

fn crowding(view: &View) -> Option<Measure> {
    let known = view.slots().filter(|slot| view.normal.habit(*slot).firings_per_day > 0.0);
    let minutes: f32 = known.map(|slot| view.minutes(slot)).sum();
    plain(libm::logf(minutes / view.day.active_minutes as f32)).filter(|_| minutes >= 30.0)
}

fn active_minutes(view: &View) -> Option<Measure> {
    plain(libm::log1pf(view.day.active_minutes as f32))
}

fn daytime_quiet(view: &View) -> Option<Measure> {
    plain(view.day.daytime_quiet_minutes.sqrt())
}

fn trips(view: &View) -> Option<Measure> {
    let door = view.normal.front_door()?;
    Some(Measure { value: (view.day.sensor(door).departures as f32).sqrt(), sensors: vec![door] })
}

fn idle_door(view: &View) -> Option<Measure> {
    let door = view.normal.front_door()?;
    let uses = view.day.sensor(door).firings.saturating_sub(2 * view.day.sensor(door).departures);
    Some(Measure { value: (1.0 + uses as f32).sqrt(), sensors: vec![door] })
}

/// The delay, in minutes, at which the day best fits each sensor's usual hours.
fn timing(view: &View) -> Option<Measure> {
    const REACH: usize = 18;
    let (mut fits, mut bins) = ([0.0_f32; 2 * REACH + 1], 0.0);
    for slot in view.steady_slots().filter(|slot| !view.normal.habit(*slot).log_chances.is_empty()) {
        for bin in view.day.sensor(slot).active_bins() {
            bins += 1.0;
            fits.iter_mut()
                .enumerate()
                .for_each(|(lag, fit)| *fit += view.normal.habit(slot).log_chances[(bin + BINS + REACH - lag) % BINS]);
        }
    }
    // Sensors fire together, so a day holds about this many independent clues.
    let (best, clues) = (fits.into_iter().fold(f32::MIN, f32::max), 30.0);
    let weights = fits.map(|fit| libm::expf((fit - best) * clues / bins));
    let delay: f32 = weights.iter().enumerate().map(|(lag, weight)| weight * (lag as f32 - REACH as f32) * 10.0).sum();
    plain(delay / weights.iter().sum::<f32>()).filter(|_| bins >= 20.0)
}

/// The share of active minutes, today and usually, of each known sensor that fired.
fn shares(view: &View) -> Vec<(usize, f32, f32)> {
    let known =
        view.steady_slots().filter(|slot| view.normal.habit(*slot).minutes_per_day > 0.0 && view.minutes(*slot) > 0.0);
    let pairs = known.map(|slot| (slot, view.minutes(slot), view.normal.habit(slot).minutes_per_day));
    let (today, usual) = pairs.clone().fold((1e-3, 1e-3), |sums, (_, today, usual)| (sums.0 + today, sums.1 + usual));
    pairs.map(|(slot, minutes, habit)| (slot, minutes / today, habit / usual)).collect()
}

/// The root mean square of each sensor's change, in its own day-to-day spreads.
fn places(view: &View) -> Option<Measure> {
    let shares = shares(view);
    let changes = shares.iter().map(|(slot, today, usual)| {
        (log_share(*today) - log_share(*usual)) / (view.normal.habit(*slot).share_spread + 0.15)
    });
    plain((changes.map(|change| (change * change).min(16.0)).sum::<f32>() / shares.len().max(1) as f32).sqrt())
}

fn busier_spot(view: &View) -> Option<Measure> {
    let gain = |(_, today, usual): &(usize, f32, f32)| log_share(*today) - log_share(*usual);
    let mut shares = shares(view);
    shares.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
    let top = shares.get(..2)?;
    Some(Measure {
        value: top.iter().map(gain).sum::<f32>() / 2.0,
        sensors: top.iter().map(|(slot, ..)| *slot).collect(),
    })
}
