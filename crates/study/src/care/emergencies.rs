//! Falls, night exits and missed habits, each tried on a copy of the monitor.

use hearth_core::{
    daily::{Alert, AlertKind, DailyMonitor, News},
    home::{DAY, Event, HOUR, Log, MINUTE, SensorId, SensorKind},
};

use super::{CareScores, labels};

/// A departure is the events of this long before an outing.
const DEPARTURE_MICROS: i64 = MINUTE;
const NIGHT_EXIT_WAIT_MICROS: i64 = 30 * MINUTE;
/// Night exits are tried at these times in turn, one on each night on which she is asleep then.
const NIGHT_EXIT_MINUTES: [i64; 7] = [130, 205, 75, 240, 165, 100, 185];
/// A habit is a sensor that fires on all the training days, and on this share of all whole days.
const HABIT_SHARE: f32 = 0.9;
/// To save time, each habit is missed on one day in this many.
const HABIT_TRIAL_DAYS: usize = 3;
/// A whole day has this share of the median day's events.
const WHOLE_DAY_SHARE: f32 = 0.5;

pub(super) fn try_all(mut monitor: DailyMonitor, log: &Log, training_days: usize, scores: &mut CareScores) {
    let mut falls = labels::waking_moments(log, training_days).into_iter().peekable();
    let departures: Vec<_> = (0..log.events.len()).filter(|index| labels::starts_outing(log, *index)).collect();
    let whole_days = whole_days(log);
    let habits = habits(log, &whole_days, training_days);
    for day in training_days..log.days.len() {
        let midnight = log.days[day].date.midnight();
        monitor.tick(midnight + MINUTE);
        for habit in habits.iter().filter(|habit| {
            (day + habit.index()) % HABIT_TRIAL_DAYS == 0 && whole_days.contains(&day) && fires_on(log, day, **habit)
        }) {
            scores.missed_habits.push(misses_habit(monitor.clone(), log, day, *habit));
        }
        let exit_time = midnight + NIGHT_EXIT_MINUTES[day % NIGHT_EXIT_MINUTES.len()] * MINUTE;
        for index in log.days[day].events.clone() {
            let event = &log.events[index];
            let silence = log.clock.local_micros(log.events[index - 1].micros)..log.clock.local_micros(event.micros);
            if silence.contains(&exit_time) && labels::is_asleep(log, &log.events[index - 1]) && !departures.is_empty()
            {
                let departure = departures[day % departures.len()];
                scores.night_exits.push(leaves_at_night(monitor.clone(), log, departure, exit_time));
            }
            follow(&mut monitor, log, &[*event]);
            if falls.next_if_eq(&index).is_some() {
                scores.fall_hours.push(hours_to_find_fall(monitor.clone(), silence.end));
            }
        }
    }
}

fn follow(monitor: &mut DailyMonitor, log: &Log, events: &[Event]) -> Vec<News> {
    log.steps_in(events).flat_map(|(step, _)| monitor.take_in(&step)).collect()
}

fn raised(news: &[News], kind: AlertKind) -> impl Iterator<Item = &Alert> {
    news.iter().filter_map(move |news| match news {
        News::Raised(alert) if alert.kind == kind => Some(alert),
        _ => None,
    })
}

fn hours_to_find_fall(mut monitor: DailyMonitor, fell_at: i64) -> f32 {
    let found_within =
        |hours| raised(&monitor.tick(fell_at + hours * HOUR), AlertKind::NoMovement).next().map(|alert| alert.at);
    let delay = (1..=24).find_map(found_within).map_or(DAY, |at| at.local_micros() - fell_at);
    delay as f32 / HOUR as f32
}

/// `departure` is the last event before a real outing.
fn leaves_at_night(mut monitor: DailyMonitor, log: &Log, departure: usize, at: i64) -> bool {
    let last = log.events[departure].micros;
    let first = log.events.partition_point(|event| event.micros < last - DEPARTURE_MICROS);
    let moved =
        |event: &Event| Event { micros: log.clock.instant(at) + DEPARTURE_MICROS + event.micros - last, ..*event };
    follow(&mut monitor, log, &log.events[first..=departure].iter().map(moved).collect::<Vec<_>>());
    raised(&monitor.tick(at + NIGHT_EXIT_WAIT_MICROS), AlertKind::NightExit).next().is_some()
}

fn misses_habit(mut monitor: DailyMonitor, log: &Log, day: usize, habit: SensorId) -> bool {
    let without: Vec<_> =
        log.events_of(day..day + 1).iter().filter(|event| event.reading.sensor != habit).copied().collect();
    let mut news = follow(&mut monitor, log, &without);
    news.extend(monitor.tick(log.days[day].date.midnight() + DAY - 1));
    raised(&news, AlertKind::MissedHabit).any(|alert| alert.sensors.contains(&log.sensors[habit.index()].name))
}

fn fires_on(log: &Log, day: usize, sensor: SensorId) -> bool {
    log.events_of(day..day + 1).iter().any(|event| event.reading.sensor == sensor && event.reading.is_firing())
}

fn whole_days(log: &Log) -> Vec<usize> {
    let mut counts: Vec<_> = log.days.iter().map(|day| day.events.len()).collect();
    counts.sort_unstable();
    let fewest = WHOLE_DAY_SHARE * counts[counts.len() / 2] as f32;
    log.all_days().filter(|day| log.days[*day].events.len() as f32 >= fewest).collect()
}

fn habits(log: &Log, whole_days: &[usize], training_days: usize) -> Vec<SensorId> {
    let is_habit = |sensor: &SensorId| {
        let misses: Vec<_> = whole_days.iter().filter(|day| !fires_on(log, **day, *sensor)).collect();
        !matches!(log.sensors[sensor.index()].kind, SensorKind::Numeric | SensorKind::LightSwitch)
            && misses.iter().all(|day| **day >= training_days)
            && misses.len() as f32 <= (1.0 - HABIT_SHARE) * whole_days.len() as f32
    };
    (0..log.sensors.len() as u16).map(SensorId).filter(is_habit).collect()
}
