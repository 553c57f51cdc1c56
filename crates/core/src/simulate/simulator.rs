use super::{
    Home,
    plan::Plan,
    resident::Resident,
    routine::{self, Habits},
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

    pub fn new(home: Home, seed: u64) -> Self {
        Self { plan: Plan::new(home), habits: Habits::new(&mut seeded(seed, 0)), seed }
    }

    pub fn layout(&self) -> &Layout {
        &self.plan.layout
    }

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
        let event = |(seconds, sensor, value): (f64, usize, f32)| {
            let activity = diary[diary.partition_point(|(start, _)| *start <= seconds) - 1].1;
            let activity = ACTIVITIES.iter().position(|name| Some(*name) == activity).map(ActivityId::new);
            Event::new(date.midnight() + (seconds * SECOND as f64) as i64, SensorId(sensor as u16), value, activity)
        };
        sensing.finish(&mut random).into_iter().map(event).collect()
    }
}
