//! Turns a simulated resident's days into labelled events.

use super::{
    habits::Habits,
    homes::Home,
    plan::Plan,
    resident::{DiaryEntry, Resident},
    routine,
    sensing::TimedReading,
};
use crate::{
    home::{ACTIVITIES, ActivityId, Clock, Date, Event, Layout, Log, SECOND, SensorId},
    random::seeded,
};

/// One resident in one home. Each day depends on the seed and its date alone, so any day can be had at once.
///
/// ```
/// use hearth_core::simulate::{Home, Simulator};
///
/// let log = Simulator::new(Home::Studio, 7).log(3);
/// assert_eq!(log.days.len(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Simulator {
    plan: Plan,
    habits: Habits,
    seed: u64,
}

impl Simulator {
    /// Monday 3 March 2025.
    pub const FIRST_DAY: Date = Date(20_150);

    /// The seed decides the resident's habits and all of their days.
    pub fn new(home: Home, seed: u64) -> Self {
        Self { plan: home.plan(), habits: Habits::new(&mut seeded(seed, 0)), seed }
    }

    /// The home's rooms, furniture, sensors and devices.
    pub fn layout(&self) -> &Layout {
        &self.plan.layout
    }

    /// A labelled log of so many days, from [`Simulator::FIRST_DAY`].
    pub fn log(&self, days: usize) -> Log {
        let mut log = Log::new(self.plan.sensors.clone(), Clock::default());
        for date in (Self::FIRST_DAY.0..).take(days).map(Date) {
            log.push_day(date, self.day(date));
        }
        log
    }

    /// The events of one date.
    pub fn day(&self, date: Date) -> Vec<Event> {
        let mut resident = Resident::in_bed(&self.plan, seeded(self.seed, date.0 as u64));
        routine::live(&mut resident, &self.habits, date);
        let Resident { sensing, diary, mut random, .. } = resident;
        let event = |TimedReading { seconds, sensor, value }| {
            let micros = date.midnight() + (seconds * SECOND as f64) as i64;
            Event::new(micros, SensorId(sensor as u16), value, activity_at(&diary, seconds))
        };
        sensing.finish(&mut random).into_iter().map(event).collect()
    }
}

/// The activity that began last. A diary starts at midnight, so there always is one.
fn activity_at(diary: &[DiaryEntry], seconds: f64) -> Option<ActivityId> {
    let begun = diary.partition_point(|entry| entry.seconds <= seconds);
    let activity = diary[begun - 1].activity?;
    ACTIVITIES.iter().position(|name| *name == activity).map(ActivityId::new)
}
