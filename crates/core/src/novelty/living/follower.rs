//! Follows the markers from day to day, and finds those that have shifted.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    lie::Lie,
    marker::Marker,
    measure::Measurer,
    sample::{FEWEST_DAYS, Sample},
    trail::Trail,
};
use crate::{
    home::{Date, Sensor},
    novelty::{cause::Cause, summary::DaySummary},
};

/// The latest days are taken in stretches of these lengths: a large shift shows in few days, and a small one in many.
const RECENT_DAYS: [usize; 5] = [FEWEST_DAYS, 7, 10, 14, LONGEST_RECENT_DAYS];
const LONGEST_RECENT_DAYS: usize = 21;
/// Each stretch is compared with this many days before it.
const REFERENCE_DAYS: usize = 35;
const KEPT_DAYS: usize = LONGEST_RECENT_DAYS + REFERENCE_DAYS;
/// A slow slide never differs much from the weeks just before, so the longest stretch is also compared with the normal
/// days. Homes drift further over months, so that needs this many times the score.
const SLIDE_HANDICAP: f32 = 1.5;
/// A shift is over when the latest week's strength falls below this.
const OVER_STRENGTH: f32 = 0.4;
const WEEK_DAYS: usize = 7;

/// A marker that differs between the latest days and earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::novelty) struct Shift {
    pub(super) marker: Marker,
    pub(super) before: Sample,
    pub(super) recent: Sample,
    pub(super) since: Date,
    /// Its score over the marker's bar, so 1 raises the alarm.
    pub strength: f32,
}

impl Shift {
    pub(super) fn is_rise(&self) -> bool {
        self.recent.mean > self.before.mean
    }

    /// What it suggests, the likeliest first.
    pub fn causes(&self) -> &'static [Cause] {
        self.marker.causes(self.is_rise())
    }
}

/// One marker, on its scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Series {
    marker: Marker,
    /// On each of the follower's dates.
    values: Vec<Option<f32>>,
    normal: Option<Sample>,
    /// The shift that raised the alarm, for as long as it lasts.
    standing: Option<Shift>,
}

/// The day before the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LastDay {
    date: Date,
    trail: Trail,
    /// It was kept although it was not full, in case such days are the new way of life.
    is_on_trust: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::novelty) struct Follower {
    pub(super) lie: Lie,
    series: Vec<Series>,
    dates: VecDeque<Date>,
    /// How many of those days came after the normal ones.
    watched_days: usize,
    last_day: Option<LastDay>,
    /// The strength of the strongest shift, even if it raises no alarm.
    strength: f32,
}

impl Follower {
    /// From the normal days, in order. Those with under `fewest_hours` are not full.
    pub fn learn(days: &[&DaySummary], fewest_hours: u32, sensors: &[Sensor], exits: Vec<usize>) -> Self {
        let full_trails: Vec<_> = days.iter().filter(|day| day.is_full(fewest_hours)).map(|day| &day.trail).collect();
        let lie = Lie::learn(&full_trails, sensors, exits);
        let series = |marker| Series { marker, values: Vec::new(), normal: None, standing: None };
        let mut follower = Self {
            series: Marker::all_in(&lie).into_iter().map(series).collect(),
            lie,
            dates: VecDeque::new(),
            watched_days: 0,
            last_day: None,
            strength: 0.0,
        };
        for day in &days[days.len().saturating_sub(KEPT_DAYS)..] {
            let is_full = day.is_full(fewest_hours);
            follower.keep(day, is_full, is_full);
        }
        for series in &mut follower.series {
            series.normal = Sample::of(&series.values);
        }
        follower.watched_days = 0;
        follower
    }

    /// Takes in a day that was lived at home, and tests every marker.
    pub fn take_in(&mut self, day: &DaySummary, is_full: bool) {
        self.keep(day, is_full, false);
        self.strength = 0.0;
        for series in &mut self.series {
            series.standing = series.standing.and_then(|shift| series.if_lasting(shift));
            let shift = series.standing.or_else(|| series.strongest_shift(self.watched_days, &self.dates));
            let Some(shift) = shift else { continue };
            self.strength = self.strength.max(shift.strength);
            series.standing = (shift.strength >= 1.0).then_some(shift);
        }
    }

    /// From 0, through 1 for an alarm.
    pub fn strength(&self) -> f32 {
        self.strength
    }

    /// Those that raise the alarm.
    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        self.series.iter().filter_map(|series| series.standing.as_ref())
    }

    /// How many more days it must watch before it can find a shift.
    pub fn days_wanted(&self) -> usize {
        FEWEST_DAYS.saturating_sub(self.watched_days)
    }

    /// The home is known to be unchanged so far.
    pub fn clear(&mut self) {
        self.strength = 0.0;
        self.watched_days = 0;
        for series in &mut self.series {
            series.standing = None;
        }
    }

    /// A sensor stopped or started again on that day. The markers that lean on it start afresh, since its time now
    /// goes to its neighbours.
    pub fn restart_around(&mut self, slot: usize, since: Date) {
        let earlier_days = self.dates.iter().rev().skip_while(|date| **date > since).count();
        for series in &mut self.series {
            if series.marker.leans_on(slot, &self.lie) && series.standing.is_none() {
                series.values[..earlier_days].fill(None);
                series.normal = None;
            }
        }
    }

    /// Whether one that was read from a file is safe to use, in a home with that many slots.
    pub fn is_sound(&self, slot_count: usize) -> bool {
        let is_sound = |series: &Series| {
            series.values.len() == self.dates.len()
                && series.marker.is_sound(&self.lie)
                && series.standing.is_none_or(|shift| shift.marker == series.marker)
        };
        self.lie.slot_count == slot_count
            && self.lie.is_sound()
            && self.watched_days <= self.dates.len()
            && self.series.iter().all(is_sound)
            && self
                .last_day
                .as_ref()
                .is_none_or(|day| day.trail.is_sound(slot_count) && (!day.is_on_trust || !self.dates.is_empty()))
    }

    /// A day that is not full is left out if it lies beside a break in the log, which cut it short.
    fn keep(&mut self, day: &DaySummary, is_full: bool, is_learnt_from: bool) {
        let mut yesterday = self.last_day.take();
        if let Some(before_break) = yesterday.take_if(|last| last.date.0 != day.date.0 - 1)
            && before_break.is_on_trust
        {
            self.forget_latest_day();
        }
        let trail = day.trail.of_known(self.lie.slot_count);
        let is_kept = is_full || yesterday.is_some();
        if is_kept {
            let measurer = Measurer::new(&self.lie, yesterday.as_ref().map(|day| &day.trail), &trail, is_learnt_from);
            let surplus = (self.dates.len() + 1).saturating_sub(KEPT_DAYS);
            for series in &mut self.series {
                series.values.drain(..surplus);
                series.values.push(measurer.value(series.marker).map(|value| series.marker.scale().apply(value)));
            }
            self.dates.drain(..surplus);
            self.dates.push_back(day.date);
            self.watched_days = self.dates.len().min(self.watched_days + 1);
        }
        self.last_day = Some(LastDay { date: day.date, trail, is_on_trust: is_kept && !is_full });
    }

    fn forget_latest_day(&mut self) {
        self.dates.pop_back();
        self.watched_days = self.watched_days.saturating_sub(1);
        for series in &mut self.series {
            series.values.pop();
        }
    }
}

impl Series {
    fn strength(&self, recent: Sample, before: Sample) -> f32 {
        if (recent.mean - before.mean).abs() < self.marker.least_change() {
            return 0.0;
        }
        let score = recent.score_against(before, self.marker.least_spread());
        self.marker.bar(score > 0.0).map_or(0.0, |bar| score.abs() / bar)
    }

    fn strongest_shift(&self, watched_days: usize, dates: &VecDeque<Date>) -> Option<Shift> {
        let mut candidates = Vec::new();
        for days in RECENT_DAYS.into_iter().filter(|days| *days <= watched_days) {
            let (earlier, latest) = self.values.split_at(self.values.len() - days);
            let Some(recent) = Sample::of(latest) else { continue };
            if let Some(before) = Sample::of(&earlier[earlier.len().saturating_sub(REFERENCE_DAYS)..]) {
                candidates.push((self.strength(recent, before), recent, before));
            }
            if let Some(normal) = self.normal.filter(|_| days == LONGEST_RECENT_DAYS) {
                candidates.push((self.strength(recent, normal) / SLIDE_HANDICAP, recent, normal));
            }
        }
        let (strength, recent, before) = candidates.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let since = dates[dates.len() - self.days_shifted(recent, before, watched_days)];
        (strength > 0.0).then_some(Shift { marker: self.marker, before, recent, since, strength })
    }

    /// The number of latest days among which those nearer the recent mean most outnumber those nearer the earlier.
    fn days_shifted(&self, recent: Sample, before: Sample, watched_days: usize) -> usize {
        let vote = |value: f32| if (value - recent.mean).abs() < (value - before.mean).abs() { 1 } else { -1 };
        let (mut best_days, mut best_lead, mut lead) = (1, 0, 0);
        for (days, value) in (1..=watched_days).zip(self.values.iter().rev()) {
            lead += value.map_or(0, vote);
            if lead > best_lead {
                (best_days, best_lead) = (days, lead);
            }
        }
        best_days
    }

    /// The shift with the latest week's figures, unless that week is back to what came before it.
    fn if_lasting(&self, shift: Shift) -> Option<Shift> {
        let Some(recent) = Sample::of(&self.values[self.values.len().saturating_sub(WEEK_DAYS)..]) else {
            return Some(shift);
        };
        let strength = self.strength(recent, shift.before);
        let now = Shift { recent, strength: strength.max(1.0), ..shift };
        (strength >= OVER_STRENGTH && now.is_rise() == shift.is_rise()).then_some(now)
    }
}
