//! Following a home one event or clock tick at a time.

use serde::Serialize;

use super::{Monitor, Named};
use crate::{
    agent::diary::answer_and_count,
    daily::{Alert, AlertKind, Coverage, DayReport, News, WallTime},
    home::{Clock, DAY, Event, Layout, PLAUSIBLE_MICROS, Sensor},
    novelty::DayVerdict,
    protocol::AgentError,
};

const LONGEST_LEAP_MICROS: i64 = 366 * DAY;

/// What an event or a tick brought.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Update {
    /// `None` after a tick, and from a model that was trained with no labels.
    pub activity: Option<Named>,
    pub raised: Vec<Alert>,
    /// One that is in `raised` too was over before anyone asked.
    pub ended: Vec<Alert>,
    /// The days that are now over, in order.
    pub days: Vec<ClosedDay>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClosedDay {
    pub report: DayReport,
    /// Whether the home has changed for good. `None` if the model was trained on too few days to say.
    pub verdict: Option<DayVerdict>,
}

impl Monitor {
    /// Takes in one reading: 1 for on, 0 for off, or a measurement. `micros` is an instant on [`Monitor::clock`].
    /// A sensor is known by its name, and keeps the kind and room with which it first came.
    pub fn take_in(&mut self, micros: i64, sensor: &Sensor, value: f32) -> Result<Update, AgentError> {
        if !value.is_finite() {
            return Err(AgentError(format!("{}: {value} is not a reading", sensor.name)));
        }
        let event = [Event::new(micros, self.sensor_id(&sensor.name, || sensor.clone())?, value, None)];
        // Yesterday must be closed before the watch sees today's first event.
        let mut update = self.tick(micros)?;
        let (step, _) = self.log.steps_in(&event).next().expect("an event is a step");
        if let Ok(watch) = &mut self.watch {
            watch.take_in(&step);
        }
        let news = self.daily.take_in(&step);
        if let Some(recogniser) = &self.recogniser {
            let answer = answer_and_count(recogniser, &mut self.tracker, &step, &mut self.daily);
            update.activity = Some(Named::new(recogniser, answer));
        }
        self.sort_into(&mut update, news);
        Ok(update)
    }

    /// Lets time pass with no event. The alerts are the same however often this is called; they only come sooner.
    ///
    /// A time more than a year after the last is refused, since the monitor's clock could never come back from it.
    pub fn tick(&mut self, micros: i64) -> Result<Update, AgentError> {
        if !PLAUSIBLE_MICROS.contains(&micros) {
            return Err(AgentError(format!("{micros} microseconds since 1970 is not a date")));
        }
        let to = self.log.clock.local_micros(micros);
        if let Some(now) = self.daily.now().filter(|now| to - now.local_micros() > LONGEST_LEAP_MICROS) {
            let to = WallTime::from_local_micros(to);
            return Err(AgentError(format!("{to} is over a year after {now}; if that is right, start a new monitor")));
        }
        let (mut update, news) = (Update::default(), self.daily.tick(to));
        self.sort_into(&mut update, news);
        Ok(update)
    }

    /// Says whether the feed is up, from this instant on. Time in which it is down is never taken for a fall.
    pub fn set_connected(&mut self, micros: i64, is_connected: bool) -> Result<Update, AgentError> {
        let mut update = self.tick(micros)?;
        let news = self.daily.set_connected(is_connected);
        self.sort_into(&mut update, news);
        Ok(update)
    }

    /// Takes what raised an alert as usual from now on. False if there is no such alert in the last weeks.
    pub fn mark_fine(&mut self, kind: AlertKind, at: WallTime) -> bool {
        self.daily.mark_fine(kind, at)
    }

    /// Takes rooms from a plan that someone drew, and which sensor is an exit, a bed or a cooker.
    pub fn use_layout(&mut self, layout: &Layout) {
        self.daily.use_layout(layout);
    }

    /// The alerts of the last weeks, in time order.
    pub fn alerts(&self) -> &[Alert] {
        self.daily.alerts()
    }

    /// The day so far. `None` before the first event or tick.
    pub fn today(&self) -> Option<DayReport> {
        self.daily.today()
    }

    /// A sensor that the model was trained with, or that has come since.
    pub fn sensor(&self, name: &str) -> Option<&Sensor> {
        self.log.sensors.iter().find(|known| known.name == name).or_else(|| self.daily.sensor(name))
    }

    /// The home's clock. With no time zone, its instants are wall-clock times.
    pub fn clock(&self) -> &Clock {
        &self.log.clock
    }

    fn sort_into(&mut self, update: &mut Update, news: Vec<News>) {
        for news in news {
            match news {
                News::Raised(alert) => update.raised.push(alert),
                News::Ended(alert) => update.ended.push(alert),
                News::Day(report) => {
                    let verdict = self.judge(&report);
                    update.days.push(ClosedDay { report, verdict });
                }
            }
        }
    }

    fn judge(&mut self, day: &DayReport) -> Option<DayVerdict> {
        let is_outage_that_day = |alert: &Alert| {
            alert.kind == AlertKind::NoData && alert.since < day.end && alert.ended.is_none_or(|end| end > day.start)
        };
        let is_lost = day.coverage != Coverage::Whole && self.daily.alerts().iter().any(is_outage_that_day);
        let watch = self.watch.as_mut().ok()?;
        Some(if is_lost { watch.close_day_of_outage(day.date()) } else { watch.close_day(day.date()) })
    }
}
