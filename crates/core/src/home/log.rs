use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{ActivityId, Clock, Date, Event, Layout, Sensor, SensorId, Step};

/// SmartEnv's activities, the default set.
pub const ACTIVITIES: [&str; 11] = [
    "sleep",
    "bed_toilet_transition",
    "personal_hygiene",
    "take_medicine",
    "cook",
    "eat",
    "wash_dishes",
    "work",
    "relax",
    "leave_home",
    "enter_home",
];

/// A calendar day that has events, or one episode.
#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    pub date: Date,
    pub events: Range<usize>,
}

/// A stretch of wall-clock time that a person labelled. No activity means "other".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelledSpan {
    pub from_local_micros: i64,
    pub to_local_micros: i64,
    pub activity: Option<String>,
}

/// Everything recorded in one home.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub sensors: Vec<Sensor>,
    pub activities: Vec<String>,
    pub events: Vec<Event>,
    pub days: Vec<Day>,
    pub clock: Clock,
}

impl Log {
    /// A log with no days yet, and the default activities.
    pub fn new(sensors: Vec<Sensor>, clock: Clock) -> Self {
        Self { sensors, activities: ACTIVITIES.map(String::from).into(), clock, ..Self::default() }
    }

    pub fn all_days(&self) -> Range<usize> {
        0..self.days.len()
    }

    pub fn events_of(&self, days: Range<usize>) -> &[Event] {
        match &self.days[days] {
            [] => &[],
            days => &self.events[days[0].events.start..days[days.len() - 1].events.end],
        }
    }

    /// The steps of some days, each beside its true label.
    pub fn steps(&self, days: Range<usize>) -> impl Iterator<Item = (Step<'_>, Option<ActivityId>)> {
        self.steps_in(self.events_of(days))
    }

    /// The same for events kept elsewhere that use this log's tables.
    pub fn steps_in<'a>(&'a self, events: &'a [Event]) -> impl Iterator<Item = (Step<'a>, Option<ActivityId>)> {
        events.split_inclusive(|event| !event.step_goes_on).map(|events| {
            let Event { micros, activity, .. } = events[0];
            (Step { micros, local_micros: self.clock.local_micros(micros), sensors: &self.sensors, events }, activity)
        })
    }

    pub fn has_labels(&self, days: Range<usize>) -> bool {
        self.events_of(days).iter().any(|event| event.activity.is_some())
    }

    /// For each step, whether its label, or its lack of one, says what was happening. On a day with no labels none does.
    pub fn labels_known(&self, days: Range<usize>) -> impl Iterator<Item = bool> {
        days.flat_map(|day| {
            let events = self.events_of(day..day + 1);
            let is_labelled = events.iter().any(|event| event.activity.is_some() || event.label_is_unknown);
            events.iter().filter(|event| !event.step_goes_on).map(move |event| is_labelled && !event.label_is_unknown)
        })
    }

    pub fn push_day(&mut self, date: Date, events: impl IntoIterator<Item = Event>) {
        let start = self.events.len();
        self.events.extend(events);
        if self.events.len() > start {
            self.days.push(Day { date, events: start..self.events.len() });
        }
    }

    /// Cuts events that are in time order into calendar days.
    pub(crate) fn cut_into_days(&mut self) {
        self.days.clear();
        for (index, event) in self.events.iter().enumerate() {
            let date = self.clock.date(event.micros);
            match self.days.last_mut() {
                Some(day) if date <= day.date => day.events.end = index + 1,
                _ => self.days.push(Day { date, events: index..index + 1 }),
            }
        }
    }

    /// Finds or adds an activity. `None` when the table is full.
    pub fn activity_id(&mut self, name: &str) -> Option<ActivityId> {
        let known = self.activities.iter().position(|activity| activity == name);
        if known.is_none() && self.activities.len() < ActivityId::LIMIT {
            self.activities.push(name.to_owned());
            return Some(ActivityId::new(self.activities.len() - 1));
        }
        known.map(ActivityId::new)
    }

    /// Adds another log's days after these, matching sensors and activities by name.
    pub fn append(&mut self, later: &Log) {
        let mut sensor_id = |sensor: &Sensor| {
            let known = self.sensors.iter().position(|own| own.name.eq_ignore_ascii_case(&sensor.name));
            SensorId(known.unwrap_or_else(|| {
                self.sensors.push(sensor.clone());
                self.sensors.len() - 1
            }) as u16)
        };
        let sensors: Vec<_> = later.sensors.iter().map(&mut sensor_id).collect();
        let activities: Vec<_> = later.activities.iter().map(|name| self.activity_id(name)).collect();
        for day in &later.days {
            let events = later.events[day.events.clone()].iter().copied().map(|mut event| {
                event.reading.sensor = sensors[event.reading.sensor.index()];
                event.activity = event.activity.and_then(|activity| activities[activity.index()]);
                event
            });
            self.push_day(day.date, events);
        }
    }

    /// Overwrites the labels inside each span; later spans win. The rest of a day that had no labels stays unknown.
    pub fn relabel(&mut self, spans: &[LabelledSpan]) {
        for day in self.all_days().filter(|_| !spans.is_empty()) {
            let is_unlabelled = !self.has_labels(day..day + 1);
            self.events[self.days[day].events.clone()]
                .iter_mut()
                .for_each(|event| event.label_is_unknown |= is_unlabelled);
        }
        for span in spans {
            let activity = span.activity.as_deref().and_then(|name| self.activity_id(name));
            let dates = Date::of(span.from_local_micros).0 - 1..=Date::of(span.to_local_micros).0;
            for day in self.days.iter().filter(|day| dates.contains(&day.date.0)) {
                for event in &mut self.events[day.events.clone()] {
                    if (span.from_local_micros..=span.to_local_micros).contains(&self.clock.local_micros(event.micros))
                    {
                        (event.activity, event.label_is_unknown) = (activity, false);
                    }
                }
            }
        }
    }

    /// Takes each sensor's room from where a layout places it.
    pub fn take_rooms(&mut self, layout: &Layout) {
        for sensor in &mut self.sensors {
            let placed = layout.sensors.iter().find(|placed| placed.name.eq_ignore_ascii_case(&sensor.name));
            if let Some(room) = placed.and_then(|placed| layout.room_at(placed.at)) {
                sensor.room = Some(room.name.clone());
            }
        }
    }
}
