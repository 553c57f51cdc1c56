//! What a novelty does to a trial's days, once it is fitted to a home.

use hearth_core::{
    home::{ActivityId, Event, SensorId},
    random::Random,
};

use crate::trial::days::{DayEvents, Days};

type NextDay = Box<dyn FnMut(&mut Days, &mut Random) -> Option<DayEvents>>;

pub(in crate::trial) struct Injection {
    /// Left out before the onset, in training too.
    pub withheld_sensors: Vec<SensorId>,
    /// The withheld sensors are not even listed until the onset.
    pub withheld_are_unlisted: bool,
    /// Left out before the onset, in training too.
    pub withheld_activity: Option<ActivityId>,
    /// The sensors that the novelty acts on, where it picks some out.
    pub affected: Vec<SensorId>,
    /// Gives each day from the onset on. The stream sorts its events afterwards.
    pub next_day: NextDay,
}

impl Injection {
    /// For a novelty that takes days from the source at its own pace.
    pub fn new(next_day: impl FnMut(&mut Days, &mut Random) -> Option<DayEvents> + 'static) -> Self {
        Self {
            withheld_sensors: Vec::new(),
            withheld_are_unlisted: false,
            withheld_activity: None,
            affected: Vec::new(),
            next_day: Box::new(next_day),
        }
    }

    /// For a novelty that changes each day as it comes.
    pub fn each_day(mut alter: impl FnMut(&mut DayEvents, &mut Random) + 'static) -> Self {
        Self::new(move |days, random| {
            let mut day = days.next()?;
            alter(&mut day, random);
            Some(day)
        })
    }

    pub fn nothing() -> Self {
        Self::each_day(|_, _| {})
    }

    pub fn is_unlisted_before_onset(&self, sensor: SensorId) -> bool {
        self.withheld_are_unlisted && self.withheld_sensors.contains(&sensor)
    }

    /// Takes the withheld sensors and activity out of a day before the onset.
    pub fn withhold(&self, events: &mut Vec<Event>, sensor_count: usize) {
        let is_of_withheld_activity =
            |event: &Event| event.activity.is_some() && event.activity == self.withheld_activity;
        // A pulse goes or stays whole, as its on does.
        let mut is_pulse_dropped = vec![false; sensor_count];
        events.retain(|event| {
            let sensor = event.reading.sensor;
            if event.reading.is_firing() {
                is_pulse_dropped[sensor.index()] = is_of_withheld_activity(event);
            }
            !is_pulse_dropped[sensor.index()] && !self.withheld_sensors.contains(&sensor)
        });
        // An off that stays must not give the activity away.
        for event in events {
            if is_of_withheld_activity(event) {
                event.activity = None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_withheld_activity_takes_the_pulses_that_start_in_it() {
        let cook = Some(ActivityId::new(0));
        let eat = Some(ActivityId::new(1));
        let event = |micros, value, activity| Event::new(micros, SensorId(0), value, activity);
        let mut events = vec![event(1, 1.0, eat), event(2, 0.0, cook), event(3, 1.0, cook), event(4, 0.0, eat)];
        Injection { withheld_activity: cook, ..Injection::nothing() }.withhold(&mut events, 1);
        assert_eq!(events, [event(1, 1.0, eat), event(2, 0.0, None)]);
    }
}
