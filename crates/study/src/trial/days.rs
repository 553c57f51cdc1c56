//! Where a trial's untouched days come from.

use std::sync::Arc;

use hearth_core::{
    home::{Change, Date, Event, Log},
    simulate::{Home, Simulator},
};

/// The home that a trial is played in.
#[derive(Clone)]
pub enum Testbed {
    Simulated(Home),
    /// Trains on the first half of its days, and plays the rest in order.
    Recorded {
        name: String,
        log: Arc<Log>,
    },
}

impl Testbed {
    pub fn name(&self) -> &str {
        match self {
            Self::Simulated(home) => home.name(),
            Self::Recorded { name, .. } => name,
        }
    }
}

/// One day's events, in wall-clock time.
#[derive(Clone, Debug)]
pub(super) struct DayEvents {
    pub date: Date,
    pub events: Vec<Event>,
}

/// Days in order, each given once.
#[derive(Clone)]
pub(super) enum Days {
    Simulated { simulator: Box<Simulator>, next: Date },
    Recorded { log: Arc<Log>, next: usize },
}

impl Days {
    /// The dates still to come, without making their days.
    pub fn dates(&self) -> Box<dyn Iterator<Item = Date> + '_> {
        match self {
            Self::Simulated { next, .. } => Box::new((next.0..).map(Date)),
            Self::Recorded { log, next } => Box::new(log.days.iter().skip(*next).map(|day| day.date)),
        }
    }

    pub fn pass_over(&mut self, count: usize) {
        match self {
            Self::Simulated { next, .. } => next.0 += count as i32,
            Self::Recorded { next, .. } => *next += count,
        }
    }
}

impl Iterator for Days {
    type Item = DayEvents;

    fn next(&mut self) -> Option<DayEvents> {
        let date = self.dates().next()?;
        let events = match self {
            Self::Simulated { simulator, .. } => simulator.day(date),
            Self::Recorded { log, next } => recorded_day(log, *next),
        };
        self.pass_over(1);
        Some(DayEvents { date, events })
    }
}

/// A day's changes of value, each as a step of its own, in wall-clock time.
fn recorded_day(log: &Log, day: usize) -> Vec<Event> {
    log.events_of(day..day + 1)
        .iter()
        .filter(|event| event.reading.change == Change::Value)
        .map(|event| Event { micros: log.clock.local_micros(event.micros), step_goes_on: false, ..*event })
        .collect()
}
