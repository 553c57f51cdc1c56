//! A sensor that fires every day has not: a missed habit on the first day, and a silent sensor after some more.

use super::{Finding, Present};
use crate::daily::{
    alert::AlertKind,
    history::{History, Sign, Slot},
    report::HALF_HOURS,
    routine::{Meanings, PastDay},
    time::{DAY, HOUR, MINUTE, on_the_clock, time_of_day},
};

/// The last time of day at which a habit is looked for, so that its alert comes on that day.
const LAST_CALL: i64 = 23 * HOUR + 45 * MINUTE;
/// For speed: habits are looked at this often.
const CHECK_SECONDS: i64 = 15 * MINUTE;
/// After this many lively days without it, the sensor is more likely at fault than the habit.
const SILENT_DAYS: usize = 3;
/// A habit's usual time is counted from here, since one use after midnight says nothing of it.
const MORNING: i64 = 5 * HOUR;
const HALF_HOUR: i64 = HOUR / 2;
/// Medicine matters most, so it is a habit even if it was missed on this share of days.
const MEDICINE_MISS_SHARE: f32 = 0.15;
const MOST_NAMED: usize = 4;
/// A day is lively if it has signs of life in this share of the median day's half hours.
const LIVELY_SHARE: f32 = 0.7;
/// With this share of the habits missing, it is the whole day that is quiet, and she may be out.
const QUIET_DAY_SHARE: f32 = 0.4;
/// A habit is waited for until its latest time, then this long, and then this many times the spread of its times.
const GRACE: i64 = 4 * HOUR;
const GRACE_SPREADS: i64 = 2;
/// Medicine is waited for only this long after its latest time, so that there is time to remind her.
const MEDICINE_GRACE: i64 = 3 * HOUR;
const FEWEST_DAYS_USED: usize = 5;
/// The false alerts a day that all the habits together are expected to give, at most.
const MOST_MISSES_A_DAY: f32 = 0.06;
/// A miss that someone said was fine counts as this many more.
const MISSES_PER_EXCUSE: f32 = 3.0;
/// The misses that are imagined beside those seen. They fall to 1/e at this steadiness, a squared mean over a variance.
const IMAGINED_MISSES: f32 = 0.6;
const TRUSTED_STEADINESS: f32 = 4.0;
/// Keeps a habit of exactly once a day from seeming certain.
const LEAST_VARIANCE: f32 = 0.3;

#[derive(Debug)]
struct Habit {
    slot: Slot,
    is_medicine: bool,
    /// That it does not fire on a lively day with nothing wrong.
    miss_chance: f32,
    /// The times of day by which it has fired since the morning: on half of the days, and on all.
    usual: i64,
    latest: i64,
    /// The time of day at which it counts as missed.
    deadline: i64,
    /// Lively days in a row without it, up to yesterday.
    days_silent: usize,
    last_fired: i64,
}

#[derive(Debug)]
pub(super) struct Habits {
    habits: Vec<Habit>,
    /// By each half hour of the day: with fewer lively half hours so far, there was too little chance for a habit.
    fewest_lively: Vec<usize>,
}

/// The half hours of the day that have a sign of life, as bits.
fn lively_set<'a>(signs: impl Iterator<Item = &'a Sign>) -> u64 {
    signs.fold(0, |set, sign| set | 1 << (time_of_day(sign.at) / HALF_HOUR))
}

fn lively<'a>(signs: impl Iterator<Item = &'a Sign>) -> usize {
    lively_set(signs).count_ones() as usize
}

impl Habits {
    pub fn learn(history: &History, days: &[PastDay], meanings: &Meanings) -> Self {
        let days: Vec<_> =
            days.iter().map(|day| (&day.record.signs[..], lively_set(day.record.signs.iter()))).collect();
        let fewest_by = |half_hour: usize| {
            let mut counts: Vec<_> = days.iter().map(|(_, set)| (set << (63 - half_hour)).count_ones()).collect();
            counts.sort_unstable();
            (LIVELY_SHARE * counts[counts.len() / 2] as f32) as usize
        };
        let fewest_lively: Vec<_> = (0..HALF_HOURS).map(fewest_by).collect();
        let is_lively = |set: u64| set.count_ones() as usize >= fewest_lively[HALF_HOURS - 1];
        let lively_days: Vec<_> = days.iter().filter(|(_, set)| is_lively(*set)).map(|(signs, _)| *signs).collect();
        // Staying in for a day is no cause for alarm.
        let indoors = history.slots().filter(|slot| !meanings.exits.slots.contains(slot));
        let habits = indoors.filter_map(|slot| Habit::learn(slot, &lively_days, history)).collect();
        Self { habits: surest(habits), fewest_lively }
    }

    pub fn check(&self, present: &Present) -> Vec<Finding> {
        let time = time_of_day(present.now);
        let today = &present.recorder.today.signs;
        if time % CHECK_SECONDS != 0 || today.is_empty() {
            return Vec::new();
        }
        let unfired: Vec<_> =
            self.habits.iter().filter(|habit| today.iter().all(|sign| sign.slot != habit.slot)).collect();
        let is_lively = lively(today.iter()) >= self.fewest_lively[(time / HALF_HOUR) as usize];
        let are_most_missing = unfired.len() > MOST_NAMED.max((QUIET_DAY_SHARE * self.habits.len() as f32) as usize);
        // On such a day she may yet come back to it.
        let is_odd_day = !is_lively || are_most_missing || present.is_out() || present.was_still_today();
        if is_odd_day && time < LAST_CALL {
            return Vec::new();
        }
        // Medicine has an alert of its own, and is due however quiet the day.
        let (medicine, others): (Vec<_>, Vec<_>) = unfired.iter().copied().partition(|habit| habit.is_medicine);
        let mut findings = Vec::from_iter(missed_habits(present, &medicine));
        if is_lively {
            findings.extend(missed_habits(present, &others));
            findings.extend(silent_sensors(present, &unfired));
        }
        findings
    }
}

fn silent_sensors(present: &Present, unfired: &[&Habit]) -> Option<Finding> {
    let is_silent = |habit: &&Habit| {
        habit.days_silent + 1 >= SILENT_DAYS && !present.is_reported(AlertKind::SensorSilent, habit.slot)
    };
    let silent: Vec<_> = unfired.iter().copied().filter(is_silent).collect();
    let first = silent.iter().find(|habit| time_of_day(present.now) >= habit.deadline)?;
    let advice = if silent.iter().any(|habit| habit.is_medicine) {
        "Medicine may have been missed. If it was taken, check the sensor's battery."
    } else {
        "If it is in use, check its battery."
    };
    let message = format!(
        "Nothing from {} for {} days, while other sensors fire. {advice}",
        names(present, &silent),
        (present.now - first.last_fired) / DAY
    );
    Some(finding(AlertKind::SensorSilent, first.last_fired, &silent, message))
}

/// One cause, such as not going into the kitchen, gives one alert, which names all that is late by then.
fn missed_habits(present: &Present, unfired: &[&Habit]) -> Option<Finding> {
    let time = time_of_day(present.now);
    let is_late = |habit: &&Habit| {
        habit.days_silent == 0 && habit.usual <= time && !present.is_reported(AlertKind::MissedHabit, habit.slot)
    };
    let midnight = present.now - time;
    let had_its_chance = |habit: &&Habit| {
        present.started <= midnight + habit.latest && !present.was_out_of_sight(midnight + habit.usual)
    };
    let late: Vec<_> = unfired.iter().copied().filter(is_late).filter(had_its_chance).collect();
    let first = late.iter().find(|habit| time >= habit.deadline)?;
    let message =
        format!("Nothing from {} today. It is usually used by {}.", names(present, &late), on_the_clock(first.latest));
    Some(finding(AlertKind::MissedHabit, midnight + first.latest, &late, message))
}

/// Each habit that is watched adds false alerts, so a home with many sensors can afford only the surest.
fn surest(mut habits: Vec<Habit>) -> Vec<Habit> {
    habits.sort_by(|a, b| a.miss_chance.total_cmp(&b.miss_chance));
    let mut misses_a_day = 0.0;
    habits.retain(|habit| {
        misses_a_day += habit.miss_chance;
        misses_a_day <= MOST_MISSES_A_DAY
    });
    habits
}

fn finding(kind: AlertKind, since: i64, habits: &[&Habit], message: String) -> Finding {
    Finding { kind, since, slots: habits.iter().map(|habit| habit.slot).collect(), message }
}

fn names(present: &Present, habits: &[&Habit]) -> String {
    let mut names: Vec<_> = habits.iter().take(MOST_NAMED).map(|habit| present.name(habit.slot).to_owned()).collect();
    names.extend((habits.len() > MOST_NAMED).then(|| format!("{} more", habits.len() - MOST_NAMED)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}

impl Habit {
    /// `None` if the sensor has fired on too few of these days, which are the lively ones.
    fn learn(slot: Slot, days: &[&[Sign]], history: &History) -> Option<Self> {
        let fires_in = |signs: &[Sign]| signs.iter().any(|sign| sign.slot == slot);
        let days_silent = days.iter().rev().take_while(|signs| !fires_in(signs)).count();
        let days = &days[..days.len() - days_silent];
        let used: Vec<_> = days.iter().filter(|signs| fires_in(signs)).collect();
        let uses: Vec<_> =
            used.iter().map(|signs| lively(signs.iter().filter(|sign| sign.slot == slot)) as f32).collect();
        let name = &history.sensor(slot).name;
        let excused = history
            .alerts
            .iter()
            .filter(|alert| alert.kind == AlertKind::MissedHabit && alert.is_fine && alert.sensors.contains(name));
        let misses = (days.len() - used.len()) as f32 + MISSES_PER_EXCUSE * excused.count() as f32;
        let is_medicine = history.is_medicine(slot);
        let miss_chance = if is_medicine && misses <= MEDICINE_MISS_SHARE * days.len() as f32 {
            0.0
        } else {
            chance_of_a_miss(&uses, misses)
        };
        if used.len() < FEWEST_DAYS_USED {
            return None;
        }
        let first_time = |signs: &[Sign]| {
            let times = signs.iter().filter(|sign| sign.slot == slot).map(|sign| time_of_day(sign.at));
            times.into_iter().find(|time| *time >= MORNING).unwrap_or(LAST_CALL)
        };
        let mut first_times: Vec<_> = used.iter().map(|signs| first_time(signs)).collect();
        first_times.sort_unstable();
        let (earliest, latest) = (first_times[0], first_times[first_times.len() - 1]);
        let grace = if is_medicine { MEDICINE_GRACE } else { GRACE + GRACE_SPREADS * (latest - earliest) };
        Some(Self {
            slot,
            is_medicine,
            miss_chance,
            usual: first_times[first_times.len() / 2].min(LAST_CALL),
            latest,
            deadline: LAST_CALL.min(latest + grace),
            days_silent,
            last_fired: days.last()?.iter().rfind(|sign| sign.slot == slot)?.at,
        })
    }
}

/// `uses` has the half hours in which the sensor fired, for each day on which it did. A few days never prove a habit,
/// but one that is used often and steadily earns trust sooner.
fn chance_of_a_miss(uses: &[f32], misses: f32) -> f32 {
    let days = uses.len() as f32;
    let mean = uses.iter().sum::<f32>() / days;
    let variance = uses.iter().map(|count| (count - mean) * (count - mean)).sum::<f32>() / days;
    let steadiness = mean * mean / (variance + LEAST_VARIANCE);
    let imagined_misses = IMAGINED_MISSES * libm::expf(-steadiness / TRUSTED_STEADINESS);
    (misses + imagined_misses) / (days + misses)
}
