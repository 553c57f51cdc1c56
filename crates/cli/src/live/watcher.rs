//! The monitor, as the service runs it.

use anyhow::Result;
use hearth_core::{
    activity::Recogniser,
    agent::{Model, Monitor, Named},
    daily::{AlertKind, WallTime},
    first_guess,
    home::{Clock, DAY, Log, Sensor},
};
use hearth_hass::{Entry, Feed};

use super::journal::Journal;

/// Older rows would be forgotten before today anyway.
const LEARNT_MICROS: i64 = 92 * DAY;
/// The log's latest files go back at least this far.
const SURELY_RECALLED_MICROS: i64 = 56 * DAY;

pub struct Watcher {
    pub monitor: Monitor,
    pub activity: Option<Named>,
    pub is_rough_guess: bool,
}

impl Watcher {
    /// Learns from the log, and puts the feed where that ends.
    pub fn start(
        journal: &Journal,
        feed: &mut Feed,
        clock: &Clock,
        recogniser: Option<Recogniser>,
        now_micros: i64,
    ) -> Result<Self> {
        let no_days = Log::new(feed.sensors().cloned().collect(), clock.clone());
        let mut model = Model::train(&no_days, 0..0, &mut |_| {})?;
        model.recogniser = recogniser.or_else(|| first_guess(&no_days));
        if model.recogniser.is_none() {
            eprintln!("note: too few sensors have a known room, so no activity is named; give them areas, and restart");
        }
        let is_rough_guess = model.recogniser.as_ref().is_some_and(Recogniser::is_rough_guess);
        let mut watcher = Self { monitor: Monitor::new(model), activity: None, is_rough_guess };
        feed.rewind(now_micros - SURELY_RECALLED_MICROS);
        journal.recall(clock, &mut |micros, name, is_on| {
            if let Some(entry) = feed.recall(micros, name, is_on).filter(|_| now_micros - micros < LEARNT_MICROS) {
                watcher.take_in(&entry);
            }
        })?;
        Ok(watcher)
    }

    pub fn take_in(&mut self, entry: &Entry) {
        match self.monitor.take_in(entry.micros, &entry.sensor, entry.value()) {
            Ok(_) if entry.sensor.name == Sensor::FEED => {}
            Ok(update) => self.activity = update.activity,
            Err(fault) => eprintln!("warning: an event of {} is logged but not followed: {fault}", entry.sensor.name),
        }
    }

    pub fn wall_time(&self, micros: i64) -> WallTime {
        WallTime::from_local_micros(self.monitor.clock().local_micros(micros))
    }

    pub fn has_found_outage_since(&self, micros: i64) -> bool {
        let since = self.wall_time(micros);
        self.monitor.alerts().iter().any(|alert| alert.kind == AlertKind::NoData && alert.at >= since)
    }
}
