//! A log: the events of one home in time order, with their labels, cut into days.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{ActivityId, Clock, DAY, Date, Event, Layout, Sensor, SensorId, SensorKind, Step};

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
    /// Its part of [`Log::events`].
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
    /// In time order. Add to them with [`Log::push_day`], which keeps `days` in step.
    pub events: Vec<Event>,
    pub days: Vec<Day>,
    pub clock: Clock,
}

impl Log {
    /// A log with no days yet, and the default activities.
    pub fn new(sensors: Vec<Sensor>, clock: Clock) -> Self {
        Self { sensors, activities: ACTIVITIES.map(String::from).into(), clock, ..Self::default() }
    }

    /// This log's sensors, activities and clock, with no days.
    pub fn without_days(&self) -> Self {
        Self { activities: self.activities.clone(), ..Self::new(self.sensors.clone(), self.clock.clone()) }
    }

    /// It has no on/off sensor, and so shows no activity.
    pub fn has_only_measurements(&self) -> bool {
        self.sensors.iter().all(|sensor| sensor.kind == SensorKind::Numeric)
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

    /// For each step, whether anyone said what was happening. On a day with no labels, nobody did.
    pub fn labels_known(&self, days: Range<usize>) -> impl Iterator<Item = bool> {
        days.flat_map(|day| {
            let events = self.events_of(day..day + 1);
            let is_labelled = events.iter().any(|event| event.activity.is_some() || event.label_is_unknown);
            events.iter().filter(|event| !event.step_goes_on).map(move |event| is_labelled && !event.label_is_unknown)
        })
    }

    /// Adds a day at the end, unless it has no events.
    pub fn push_day(&mut self, date: Date, events: impl IntoIterator<Item = Event>) {
        let start = self.events.len();
        self.events.extend(events);
        if self.events.len() > start {
            self.days.push(Day { date, events: start..self.events.len() });
        }
    }

    /// Adds one reading at the end, with no label. One that is earlier than the last is taken to be at the same time.
    // Hidden because only the lab's live view needs it.
    #[doc(hidden)]
    pub fn push_reading(&mut self, micros: i64, sensor: &Sensor, value: f32) {
        let micros = self.events.last().map_or(micros, |last| last.micros.max(micros));
        let (event, date) = (Event::new(micros, self.sensor_id(sensor), value, None), self.clock.date(micros));
        match self.days.last_mut().filter(|day| date <= day.date) {
            Some(day) => {
                self.events.push(Event { label_is_unknown: self.events[day.events.end - 1].label_is_unknown, ..event });
                day.events.end += 1;
            }
            None => self.push_day(date, [event]),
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
        if let Some(known) = self.activities.iter().position(|activity| activity == name) {
            return Some(ActivityId::new(known));
        }
        if self.activities.len() >= ActivityId::LIMIT {
            return None;
        }
        self.activities.push(name.to_owned());
        Some(ActivityId::new(self.activities.len() - 1))
    }

    /// Finds or adds a sensor, by its name in any letter case.
    fn sensor_id(&mut self, sensor: &Sensor) -> SensorId {
        if let Some(known) = self.sensors.iter().position(|own| own.name.eq_ignore_ascii_case(&sensor.name)) {
            return SensorId(known as u16);
        }
        self.sensors.push(sensor.clone());
        SensorId((self.sensors.len() - 1) as u16)
    }

    /// Adds another log's days after these, matching sensors and activities by name.
    pub fn append(&mut self, later: &Log) {
        let sensors: Vec<_> = later.sensors.iter().map(|sensor| self.sensor_id(sensor)).collect();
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
        if spans.is_empty() {
            return;
        }
        self.mark_unlabelled_days_unknown();
        for span in spans {
            self.label_span(span);
        }
    }

    fn mark_unlabelled_days_unknown(&mut self) {
        for day in &self.days {
            let events = &mut self.events[day.events.clone()];
            if events.iter().all(|event| event.activity.is_none()) {
                for event in events {
                    event.label_is_unknown = true;
                }
            }
        }
    }

    fn label_span(&mut self, span: &LabelledSpan) {
        let activity = span.activity.as_deref().and_then(|name| self.activity_id(name));
        let times = span.from_local_micros..=span.to_local_micros;
        // An episode that is dated the day before may run on past midnight.
        let dates = Date::of(span.from_local_micros - DAY)..=Date::of(span.to_local_micros);
        for day in self.days.iter().filter(|day| dates.contains(&day.date)) {
            for event in &mut self.events[day.events.clone()] {
                if times.contains(&self.clock.local_micros(event.micros)) {
                    event.activity = activity;
                    event.label_is_unknown = false;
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
