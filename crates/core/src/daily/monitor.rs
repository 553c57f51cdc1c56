//! Follows a home: runs the clock, closes the days, and raises and ends the alerts.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use super::{
    alert::{Alert, AlertKind},
    checks::{Finding, Present},
    history::{DayRecord, History, MOST_DAYS, Sign, Slot},
    lifecycle,
    recorder::Recorder,
    report::{self, DayReport},
    routine::{FEWEST_DAYS, Routine},
    spells::{SHORTEST_SPELL, Spell},
    time::{DAY, MINUTE, WallTime, date_of, midnight},
};
use crate::home::{Date, Layout, Log, Sensor, Step};

/// Enough for the edges of the last two silences.
const SIGNS_KEPT_OVERNIGHT: usize = 64;

/// What a step or a tick brought.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum News {
    Raised(Alert),
    Ended(Alert),
    /// A day is over.
    Day(DayReport),
}

/// Raises alerts and measures days, and goes on learning what is usual. Its memory does not grow with time.
///
/// It is one part of an [`agent::Monitor`](crate::agent::Monitor), which can also be saved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DailyMonitor {
    history: History,
    recorder: Recorder,
    /// `None` before the first step or tick.
    now: Option<i64>,
    /// The time of the first step or tick.
    started: i64,
    /// The last signs before today, if the monitor saw them itself.
    earlier_signs: Vec<Sign>,
    #[serde(skip)]
    routine: OnceLock<Arc<Routine>>,
}

impl DailyMonitor {
    /// How many days it must have seen before it raises alerts.
    pub const FEWEST_DAYS: usize = FEWEST_DAYS;

    /// Takes some days of a log as usual. With [`Default`] it learns from the first days that it follows.
    pub fn learn(log: &Log, days: Range<usize>) -> Self {
        Self::knowing(History::learn(log, days))
    }

    pub(crate) fn knowing(history: History) -> Self {
        Self { history, ..Self::default() }
    }

    /// Takes rooms from a plan that someone drew, and which sensor is an exit, a bed or a cooker.
    pub fn use_layout(&mut self, layout: &Layout) {
        self.history.use_layout(layout);
        self.routine.take();
    }

    /// The time of the latest step or tick.
    pub fn now(&self) -> Option<WallTime> {
        self.now.map(WallTime)
    }

    /// A step that is earlier than the last, as when the clocks go back, is taken to be at the same time.
    pub fn take_in(&mut self, step: &Step) -> Vec<News> {
        let mut news = self.tick(step.local_micros);
        let now = self.now.unwrap_or_default();
        for reading in step.readings() {
            let sensor = &step.sensors[reading.sensor.index()];
            let sign = self.recorder.take_in(now, reading, sensor, &mut self.history);
            self.end_alerts(sign, &mut news);
        }
        news
    }

    /// Lets time pass with no step. Alerts are the same however often this is called.
    pub fn tick(&mut self, local_micros: i64) -> Vec<News> {
        let to = WallTime::from_local_micros(local_micros).0;
        let from = self.now.unwrap_or_else(|| {
            self.recorder.start_day(date_of(to));
            self.started = to;
            to
        });
        let mut news = Vec::new();
        for now in (from.div_euclid(MINUTE) + 1..=to.div_euclid(MINUTE)).map(|minute| minute * MINUTE) {
            if date_of(now) != self.recorder.today.date {
                news.push(News::Day(self.end_day(now)));
            }
            self.raise_alerts(now, &mut news);
        }
        self.now = Some(from.max(to));
        news
    }

    /// Says whether the feed is up, from the latest step or tick on. Time in which it is down is never taken for a fall.
    pub fn set_connected(&mut self, is_connected: bool) -> Vec<News> {
        let mut news = Vec::new();
        if let Some(now) = self.now {
            self.recorder.set_connected(now, is_connected);
            self.end_alerts(None, &mut news);
        }
        news
    }

    /// Takes what raised an alert as usual from now on. False if there is no such alert in the last weeks.
    pub fn mark_fine(&mut self, kind: AlertKind, at: WallTime) -> bool {
        let mut is_known = false;
        for alert in self.history.alerts.iter_mut().filter(|alert| alert.kind == kind && alert.at == at) {
            (alert.is_fine, is_known) = (true, true);
        }
        self.routine.take();
        is_known
    }

    /// Whether it has this day already, as when a model is given the log that it was trained on.
    pub fn knows(&self, date: Date) -> bool {
        self.history.days.iter().any(|day| day.date == date)
    }

    /// Those of the last weeks, in time order.
    pub fn alerts(&self) -> &[Alert] {
        &self.history.alerts
    }

    /// The day so far. `None` before the first step or tick.
    pub fn today(&self) -> Option<DayReport> {
        let now = self.now?;
        Some(self.report(&self.recorder.so_far(now, &self.history), now))
    }

    pub(crate) fn sensor(&self, name: &str) -> Option<&Sensor> {
        self.history.slot_named(name).map(|slot| self.history.sensor(slot))
    }

    /// Counts the time from the latest step on towards an activity's marker.
    pub(crate) fn name_activity(&mut self, name: Option<&str>) {
        self.recorder.name_activity(self.now.unwrap_or_default(), name);
    }

    /// Whether one that was read from a file is safe to use.
    pub(crate) fn is_sound(&self) -> bool {
        let count = self.history.sensors.len();
        let slots = self.earlier_signs.iter().map(|sign| sign.slot).chain(self.recorder.on_since.keys().copied());
        self.history.is_sound()
            && self.recorder.today.is_sound(count)
            && slots.into_iter().all(|slot| usize::from(slot) < count)
    }

    fn routine(&self) -> &Routine {
        self.routine.get_or_init(|| Arc::new(Routine::of(&self.history)))
    }

    /// The silence up to a moment, however short.
    fn silence(&self, now: i64) -> Option<Spell> {
        Spell::after(self.earlier_signs.iter().chain(&self.recorder.today.signs).rev(), now)
    }

    fn findings(&self, now: i64) -> Vec<Finding> {
        let routine = self.routine();
        let Some(limits) = &routine.limits else { return Vec::new() };
        let silence = self.silence(now);
        limits.check(&Present {
            now,
            history: &self.history,
            recorder: &self.recorder,
            meanings: &routine.meanings,
            started: self.started,
            has_seen_life: silence.is_some(),
            spell: silence.filter(|spell| spell.seconds() >= SHORTEST_SPELL),
        })
    }

    fn raise_alerts(&mut self, now: i64, news: &mut Vec<News>) {
        for finding in self.findings(now) {
            let Some(alert) = lifecycle::new_alert(finding, &self.history, now) else { continue };
            if alert.kind == AlertKind::NoData {
                self.recorder.note_outage(alert.since.0);
            }
            self.history.alerts.push(alert.clone());
            news.push(News::Raised(alert));
        }
    }

    fn end_alerts(&mut self, sign: Option<Slot>, news: &mut Vec<News>) {
        let ended = lifecycle::end_alerts(&mut self.history, &self.recorder, sign, self.now.unwrap_or_default());
        news.extend(ended.into_iter().map(News::Ended));
    }

    fn end_day(&mut self, next: i64) -> DayReport {
        let report = self.report(&self.recorder.so_far(next, &self.history), next);
        self.earlier_signs.extend(&self.recorder.today.signs);
        self.earlier_signs.drain(..self.earlier_signs.len().saturating_sub(SIGNS_KEPT_OVERNIGHT));
        let day = self.recorder.end_day(next, &mut self.history);
        if !day.signs.is_empty() {
            self.routine.take();
        }
        self.history.push_day(day);
        report
    }

    fn report(&self, day: &DayRecord, now: i64) -> DayReport {
        let (routine, start) = (self.routine(), midnight(day.date));
        let measured = routine.meanings.measure_new(&self.history, day, self.silence(now), now);
        let mut markers = measured.markers();
        for marker in &mut markers {
            marker.usual = routine.usual.get(&marker.name).copied();
        }
        let mut report = DayReport {
            start: WallTime(start),
            end: WallTime(now),
            coverage: measured.coverage(),
            summary: String::new(),
            is_learning: routine.limits.is_none(),
            markers,
            stretches: measured.stretches(),
            movement: measured.movement(),
            usual_movement: routine.usual_movement.clone(),
        };
        let is_of_day = |alert: &&Alert| alert.at.0 < start + DAY && alert.ended.is_none_or(|ended| ended.0 >= start);
        report.summary = report::summary(&report, &self.history.alerts.iter().filter(is_of_day).collect::<Vec<_>>());
        report
    }
}

impl History {
    pub(crate) fn learn(log: &Log, days: Range<usize>) -> Self {
        let (mut history, mut recorder) = (Self::default(), Recorder::default());
        for day in days.start.max(days.end.saturating_sub(MOST_DAYS))..days.end {
            let start = midnight(log.days[day].date);
            recorder.start_day(log.days[day].date);
            let mut now = start;
            for (step, _) in log.steps(day..day + 1) {
                now = WallTime::from_local_micros(step.local_micros).0.clamp(now, start + DAY - 1);
                for reading in step.readings() {
                    recorder.take_in(now, reading, &step.sensors[reading.sensor.index()], &mut history);
                }
            }
            let record = recorder.end_day(start + DAY, &mut history);
            history.push_day(record);
        }
        history
    }
}
