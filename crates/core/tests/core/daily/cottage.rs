//! A made-up resident with a plain routine, whose days a test can alter.

use hearth_core::{
    agent::{Model, Monitor, Update},
    daily::Alert,
    home::{Clock, Date, Event, Log, MINUTE, SECOND, Sensor, SensorId, SensorKind},
};

/// Monday 4 March 2024.
const FIRST_DAY: i32 = 19_786;
pub const TRAINING_DAYS: i32 = 7;

const SENSORS: [(&str, SensorKind); 7] = [
    ("bedroom_motion", SensorKind::Motion),
    ("bathroom_motion", SensorKind::Motion),
    ("kitchen_motion", SensorKind::Motion),
    ("living_room_motion", SensorKind::Motion),
    ("front_door", SensorKind::Door),
    ("fridge_door", SensorKind::Door),
    ("pill_box", SensorKind::Item),
];

/// From one time to another, a sensor fires every so many minutes.
const ROUTINE: [(&str, &str, usize, &str); 17] = [
    ("03:00", "03:00", 1, "bathroom_motion"),
    ("03:03", "03:03", 1, "bedroom_motion"),
    ("07:00", "07:04", 2, "bedroom_motion"),
    ("07:05", "07:20", 2, "bathroom_motion"),
    ("07:25", "08:00", 2, "kitchen_motion"),
    ("07:30", "07:30", 1, "fridge_door"),
    ("07:50", "07:50", 1, "pill_box"),
    ("08:05", "09:55", 10, "living_room_motion"),
    ("10:00", "10:00", 1, "front_door"),
    ("12:00", "12:00", 1, "front_door"),
    ("12:01", "12:45", 2, "kitchen_motion"),
    ("12:50", "17:50", 10, "living_room_motion"),
    ("18:00", "18:40", 2, "kitchen_motion"),
    ("18:05", "18:05", 1, "fridge_door"),
    ("18:45", "22:15", 10, "living_room_motion"),
    ("22:20", "22:28", 2, "bathroom_motion"),
    ("22:30", "22:34", 2, "bedroom_motion"),
];

/// A time such as `07:30` on a day, counted from 0.
pub fn at(day: i32, time: &str) -> i64 {
    let (hours, minutes) = time.split_once(':').unwrap();
    Date(FIRST_DAY + day).midnight() + (60 * hours.parse::<i64>().unwrap() + minutes.parse::<i64>().unwrap()) * MINUTE
}

pub fn id(name: &str) -> SensorId {
    SensorId(SENSORS.iter().position(|(own, _)| *own == name).unwrap() as u16)
}

pub fn firing(micros: i64, name: &str) -> [Event; 2] {
    [Event::new(micros, id(name), 1.0, None), Event::new(micros + 10 * SECOND, id(name), 0.0, None)]
}

pub fn usual_days(days: std::ops::Range<i32>) -> Vec<Event> {
    let mut events = Vec::new();
    for day in days {
        let lateness = i64::from(day * 3 % 7) * MINUTE;
        for (from, to, minutes, name) in ROUTINE {
            let times = (at(day, from)..=at(day, to)).step_by(minutes * MINUTE as usize);
            events.extend(times.flat_map(|micros| firing(micros + lateness, name)));
        }
    }
    events
}

/// Usual days that stop at one moment and go on at another.
pub fn with_silence(days: std::ops::Range<i32>, silence: std::ops::Range<i64>) -> Vec<Event> {
    usual_days(days).into_iter().filter(|event| !silence.contains(&event.micros)).collect()
}

pub fn log_of(mut events: Vec<Event>) -> Log {
    events.sort_by_key(|event| event.micros);
    let mut log = Log::new(SENSORS.map(|(name, kind)| Sensor::new(name, kind)).into(), Clock::default());
    for day in events.chunk_by(|a, b| Date::of(a.micros) == Date::of(b.micros)) {
        log.push_day(Date::of(day[0].micros), day.iter().copied());
    }
    log
}

pub fn model() -> Model {
    let log = log_of(usual_days(0..TRAINING_DAYS));
    Model::train(&log, log.all_days(), &mut |_| {}).unwrap()
}

pub fn alerts(events: Vec<Event>) -> Vec<Alert> {
    model().diary(&log_of(events), &Default::default()).alerts
}

pub fn follow(monitor: &mut Monitor, log: &Log, events: &[Event]) -> Vec<Update> {
    let take_in = |event: &Event| {
        monitor.take_in(event.micros, &log.sensors[event.reading.sensor.index()], event.reading.value).unwrap()
    };
    events.iter().map(take_in).collect()
}
