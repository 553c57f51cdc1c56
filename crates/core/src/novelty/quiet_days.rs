//! Says why a day had little or no movement: she was away, the sensors were down, or she was still.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{profile::Profile, sentences, summary::DaySummary};
use crate::home::{Date, HOUR, MINUTE, time_of_day};

/// Sensors may fire for this long after an exit was used, as she leaves.
const LEAVING_MICROS: i64 = 2 * MINUTE;
/// This many different sensors firing later show that someone is in. One or two may be a draught, or the sun.
const SENSORS_OF_SOMEONE_IN: usize = 3;
/// Someone who is home and well moves after this time of day.
pub(super) const EVENING_MICROS: i64 = 18 * HOUR;
/// The strength of stillness that may be a break in recording, or is one day old: a probability of 0.4, with no alarm.
const DOUBTFUL_STRENGTH: f32 = 0.9;
/// Still days in a row, with the sensors heard from on each, that raise the alarm; and its strength then.
const STILL_DAYS_FOR_ALARM: u32 = 2;
const ALARM_STRENGTH: f32 = 1.6;

/// How much life a day showed, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DayKind {
    /// There was movement in about as many hours as usual.
    #[default]
    Ordinary,
    /// There was movement in far fewer hours, and no sign of leaving.
    Partial,
    /// The home was empty for most of the day, after its front door was used.
    Away,
    /// The feed was down, or nothing was heard even from sensors that report whoever is in, such as thermometers.
    Outage,
    /// There was little or no movement, and no sign of leaving. So is a silent log, unless it shows an outage.
    Stillness,
}

/// Follows whether the last thing that anyone did was to leave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Departure {
    at_micros: i64,
    /// The slots of the sensors that have fired since she was gone.
    stirred: BTreeSet<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct QuietDays {
    /// Of the day that closed last.
    pub kind: DayKind,
    /// What that day was like, unless it was ordinary.
    pub note: Option<String>,
    departure: Option<Departure>,
    last_firing_micros: Option<i64>,
    /// The first of the days in a row that were of this kind.
    since: Date,
    /// The latest days in a row that were still, although the sensors were heard from.
    surely_still_days: u32,
    /// The day that closed last ended with her gone.
    was_out_at_midnight: bool,
}

impl QuietDays {
    pub fn take_in_firing(&mut self, local_micros: i64, slot: usize, is_exit: bool) {
        self.last_firing_micros = Some(local_micros);
        if is_exit {
            self.departure = Some(Departure { at_micros: local_micros, stirred: BTreeSet::new() });
        } else if let Some(departure) = &mut self.departure
            && local_micros.saturating_sub(departure.at_micros) > LEAVING_MICROS
        {
            departure.stirred.insert(slot);
            if departure.stirred.len() >= SENSORS_OF_SOMEONE_IN {
                self.departure = None;
            }
        }
    }

    /// `day` is `None` if nothing at all was heard.
    pub fn close(&mut self, date: Date, day: Option<&DaySummary>, profile: &Profile) {
        let kind = self.kind_of(day, profile);
        if kind != self.kind {
            self.since = date;
        }
        self.kind = kind;
        let is_surely_still = kind == DayKind::Stillness && day.is_some();
        self.surely_still_days = if is_surely_still { self.surely_still_days.saturating_add(1) } else { 0 };
        self.note = self.describe(date, day, profile);
        self.was_out_at_midnight = self.departure.is_some();
    }

    pub fn close_in_outage(&mut self, date: Date) {
        *self = Self {
            kind: DayKind::Outage,
            note: Some("Outage: the feed was down for hours, so this day says nothing of the home.".into()),
            since: date,
            last_firing_micros: self.last_firing_micros,
            ..Self::default()
        };
    }

    /// Whether the day that closed last, on this date, was partial, and so was the one before.
    pub fn is_partial_again(&self, date: Date) -> bool {
        self.kind == DayKind::Partial && self.since < date
    }

    /// As evidence of a change: 1 raises the alarm.
    pub fn strength(&self) -> f32 {
        match self.kind {
            DayKind::Stillness if self.surely_still_days >= STILL_DAYS_FOR_ALARM => ALARM_STRENGTH,
            DayKind::Stillness => DOUBTFUL_STRENGTH,
            _ => 0.0,
        }
    }

    fn kind_of(&self, day: Option<&DaySummary>, profile: &Profile) -> DayKind {
        let is_out = self.departure.is_some();
        let moved_that_evening =
            |day: &DaySummary| self.last_firing_micros.is_some_and(|at| at >= day.date.midnight() + EVENING_MICROS);
        // An earlier outing does not explain a silence that began at home.
        let is_back = self.was_out_at_midnight && day.is_some_and(moved_that_evening);
        match day {
            None if profile.has_heartbeat => DayKind::Outage,
            Some(day) if !profile.is_quiet(day) && day.is_full(profile.fewest_hours) => DayKind::Ordinary,
            Some(day) if !profile.is_quiet(day) && !is_out && !is_back => DayKind::Partial,
            _ if is_out || is_back => DayKind::Away,
            _ => DayKind::Stillness,
        }
    }

    fn describe(&self, date: Date, day: Option<&DaySummary>, profile: &Profile) -> Option<String> {
        let since =
            if self.since < date { format!(" since {}", sentences::day_and_date(self.since)) } else { " today".into() };
        let last_movement =
            self.last_firing_micros.map_or(String::new(), |at| format!(" The last was {}.", moment(at)));
        let minutes = day.map_or(0, |day| day.active_minutes);
        Some(match self.kind {
            DayKind::Ordinary => return None,
            DayKind::Partial => {
                let hours = day.map_or(0, DaySummary::active_hours);
                let usual = profile.fewest_hours;
                format!("Movement in only {hours} of the day's hours, usually {usual} or more.{last_movement}")
            }
            DayKind::Away => match &self.departure {
                Some(departure) => format!("Away: the front door was last used {}.", moment(departure.at_micros)),
                None => "Away for part of the day, and now back.".into(),
            },
            DayKind::Outage => format!("Outage: nothing heard{since}, even from the sensors that report every day."),
            DayKind::Stillness if minutes > 0 => format!(
                "Stillness: hardly any movement{since}, and no sign of leaving. {minutes} min of it today, usually {:.0}.",
                profile.usual_active_minutes()
            ),
            DayKind::Stillness => {
                let sensors = match day {
                    Some(_) => "The sensors are still being heard from.",
                    None => "The log is silent, so the sensors may be down instead.",
                };
                format!("Stillness: no movement{since}, and no sign of leaving.{last_movement} {sensors}")
            }
        })
    }
}

/// "at 11:20 on Tuesday 4 March"
fn moment(local_micros: i64) -> String {
    format!("at {} on {}", &time_of_day(local_micros)[.."11:20".len()], sentences::day_and_date(Date::of(local_micros)))
}
