//! Measurements that need to be inside the process. `./dev bench` runs this, and prints its JSON as tables.

use std::{fs::File, hint::black_box, time::Instant};

use hearth_core::{
    activity::{Recogniser, Tracker, training_days},
    agent::Model,
    command::{self, Assistant, Conversation},
    formats::{Input, ReadOptions, read},
    home::{Area, Entity, Event, Layout, Log, MINUTE, SECOND, Snapshot},
    simulate::{Home, Simulator},
};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A plan is judged by this many nearest neighbours of each sensor.
const NEIGHBOURS: usize = 3;

const ROOMS: [&str; 10] =
    ["Kitchen", "Study", "Bedroom", "Living Room", "Hall", "Bathroom", "Nursery", "Attic", "Gym", "Library"];
/// The domain, name and state of each entity in a generated room.
const ROOM_DEVICES: [(&str, &str, &str); 10] = [
    ("light", "Ceiling Light", "on"),
    ("light", "Reading Lamp", "off"),
    ("switch", "Plug", "off"),
    ("fan", "Fan", "on"),
    ("cover", "Blinds", "open"),
    ("lock", "Lock", "unlocked"),
    ("climate", "Thermostat", "heat"),
    ("media_player", "Speaker", "playing"),
    ("sensor", "Humidity", "45"),
    ("binary_sensor", "Motion", "off"),
];
/// What is asked in each generated room.
const REQUESTS: [&str; 10] = [
    "turn on the ROOM reading lamp",
    "dim the lights in the ROOM to 30%",
    "close the blinds",
    "set the ROOM thermostat to 21 degrees",
    "pause the music in here",
    "turn off the fan in ten minutes",
    "turn on the ROOM plug and close the ROOM blinds",
    "turn off all the lights",
    "is the ROOM fan on?",
    "how many lights are on?",
];

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let figures = match arguments[..] {
        ["speed", path] => speed(path)?,
        ["commands", path] => commands(path)?,
        ["requests", entities] => requests(entities.parse()?)?,
        ["habits", path] => habits(&open(path)?),
        ["plans"] => Home::ALL.map(plan).into(),
        _ => return Err("usage: measure speed LOG | commands FILE | requests ENTITIES | habits LOG | plans".into()),
    };
    println!("{figures}");
    Ok(())
}

fn open(path: &str) -> Outcome<Log> {
    let owned_path = path.to_owned();
    let input = Input::new(path, move || Ok(Box::new(File::open(&owned_path)?)));
    Ok(read(&[input], &ReadOptions::default())?.log)
}

/// The last result, and the least seconds of three runs.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let mut run = || {
        let started = Instant::now();
        (black_box(work()), started.elapsed().as_secs_f64())
    };
    // Each result is dropped before the next run, so that the peak memory is that of one.
    let first_seconds = run().1;
    let second_seconds = run().1;
    let (result, seconds) = run();
    (result, seconds.min(first_seconds).min(second_seconds))
}

/// A line of Linux's account of this process: `VmRSS` is the memory in use, and `VmHWM` its peak.
fn megabytes(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with(field))?;
    let kilobytes: f64 = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(kilobytes / 1_024.0)
}

/// Starts the peak afresh, and gives the megabytes in use now.
fn reset_peak() -> Option<f64> {
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    megabytes("VmRSS")
}

fn peak_above(resting_megabytes: Option<f64>) -> Option<f64> {
    Some(megabytes("VmHWM")? - resting_megabytes?)
}

/// Answers every step from `first_day` on, and gives their number.
fn answer_all(recogniser: &Recogniser, log: &Log, first_day: usize) -> usize {
    let mut tracker = Tracker::default();
    let mut answers = 0;
    for (step, _) in log.steps(first_day..log.days.len()) {
        black_box(recogniser.answer(&mut tracker, &step));
        answers += 1;
    }
    answers
}

/// The time and memory that it takes to read a log, train on it and answer.
fn speed(path: &str) -> Outcome<Value> {
    let (log, read_seconds) = timed(|| open(path));
    let log = log?;
    let read_peak = megabytes("VmHWM");

    let resting = reset_peak();
    let split = training_days(&log);
    let (recogniser, train_seconds) = timed(|| Recogniser::train(&log, 0..split, &mut |_| {}));
    let recogniser = recogniser?;
    let train_peak = peak_above(resting);

    let (answers, predict_seconds) = timed(|| answer_all(&recogniser, &log, split));
    Ok(json!({
        "events": log.events.len(),
        "read_seconds": read_seconds,
        "read_peak_megabytes": read_peak,
        "bytes_per_event": log.events.capacity() * size_of_val(&log.events[0]) / log.events.len(),
        "train_seconds": train_seconds,
        "train_peak_megabytes": train_peak,
        "answers_per_second": answers as f64 / predict_seconds,
        "model_bytes": Model::train(&log, 0..split, &mut |_| {})?.to_bytes().len(),
    }))
}

fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied()
}

/// The time to parse a command, over a file of JSON lines with a `query`, and how it grows with the length.
fn commands(path: &str) -> Outcome<Value> {
    let microseconds = |text: &str| timed(|| command::parse(text)).1 * 1e6;
    let text = std::fs::read_to_string(path)?;
    let rows = text.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let queries: Vec<_> = rows.iter().filter_map(|row| row["query"].as_str()).collect();
    let chain = |clauses| microseconds(&vec!["set the desk lamp in the study to 40%"; clauses].join(" and "));
    let times = queries.iter().map(|query| microseconds(query)).collect();
    Ok(json!({
        "median_microseconds": quantile(times, 0.5),
        "ten_times_the_length": chain(40) / chain(4),
    }))
}

/// The time to answer a request in a generated home, and to build its assistant, which is done once.
fn requests(entities: usize) -> Outcome<Value> {
    let home = generated_home(entities);
    let (assistant, build_seconds) = timed(|| Assistant::new(home.clone()));
    let mut times = Vec::new();
    let mut declined = 0;
    for room in &home.areas {
        for request in REQUESTS {
            let text = request.replace("ROOM", &room.name.to_lowercase());
            let (answer, seconds) = timed(|| assistant.ask(&text, Some(&room.name), &mut Conversation::default()));
            declined += usize::from(answer.status == command::AnswerStatus::Declined);
            times.push(seconds * 1e6);
        }
    }
    Ok(json!({
        "declined_share": declined as f64 / times.len() as f64,
        "median_microseconds": quantile(times, 0.5).ok_or("a home needs an entity")?,
        "build_milliseconds": build_seconds * 1e3,
    }))
}

/// Rooms that each hold the [`ROOM_DEVICES`]: "Kitchen", "Study" and so on, then "Kitchen 2".
fn generated_home(entities: usize) -> Snapshot {
    let mut home = Snapshot::default();
    for index in 0..entities {
        let room = index / ROOM_DEVICES.len();
        let area = match (ROOMS[room % ROOMS.len()], room / ROOMS.len()) {
            (name, 0) => name.to_owned(),
            (name, repeat) => format!("{name} {}", repeat + 1),
        };
        if room == home.areas.len() {
            home.areas.push(Area::new(&area));
        }
        let (domain, name, state) = ROOM_DEVICES[index % ROOM_DEVICES.len()];
        let mut entity = Entity::new(format!("{domain}.device_{index}"), format!("{area} {name}"), state);
        entity.area = Some(area);
        home.entities.push(entity);
    }
    home
}

/// The pace of a home and the length of its activities, by which simulated homes are compared with real ones.
fn habits(log: &Log) -> Value {
    let gap_seconds: Vec<_> =
        log.events.windows(2).map(|pair| (pair[1].micros - pair[0].micros) as f64 / SECOND as f64).collect();
    let activities = ["sleep", "personal_hygiene", "cook", "eat", "relax", "work"];
    json!({
        "events_a_day": log.events.len() / log.days.len(),
        "gaps": ([0.5, 0.9, 0.99].map(|share| quantile(gap_seconds.clone(), share))),
        "minutes": activities.map(|activity| median_minutes(log, activity)),
    })
}

fn median_minutes(log: &Log, activity: &str) -> Option<f64> {
    let is_wanted = |stretch: &&[Event]| stretch[0].activity.is_some_and(|id| log.activities[id.index()] == activity);
    let minutes = |stretch: &[Event]| (stretch[stretch.len() - 1].micros - stretch[0].micros) as f64 / MINUTE as f64;
    let stretches = log.events.chunk_by(|a, b| a.activity == b.activity);
    quantile(stretches.filter(is_wanted).map(minutes).collect(), 0.5)
}

/// How well a simulated home's plan is inferred from its log, with its sensors' rooms and without.
fn plan(home: Home) -> Value {
    let truth = home.layout();
    let mut log = Simulator::new(home, 1).log(30);
    let with_rooms = neighbours_recovered(&truth, &Layout::infer(&log));
    for sensor in &mut log.sensors {
        sensor.room = None;
        sensor.place = None;
    }
    json!({
        "home": home.name(),
        "with_rooms": with_rooms,
        "from_firings": neighbours_recovered(&truth, &Layout::infer(&log)),
        "chance": NEIGHBOURS as f64 / (truth.sensors.len() - 1) as f64,
    })
}

/// The share of each sensor's neighbours on the true plan that are also its neighbours on the inferred one.
fn neighbours_recovered(truth: &Layout, inferred: &Layout) -> f64 {
    let mut recovered = 0;
    for sensor in &truth.sensors {
        let found = neighbours(inferred, &sensor.name);
        recovered += neighbours(truth, &sensor.name).iter().filter(|name| found.contains(name)).count();
    }
    recovered as f64 / (NEIGHBOURS * truth.sensors.len()) as f64
}

fn neighbours(layout: &Layout, name: &str) -> Vec<String> {
    let mut sensors = layout.sensors.clone();
    let own = sensors.iter().find(|sensor| sensor.name == name).map(|sensor| sensor.at).unwrap_or_default();
    sensors.sort_by(|a, b| a.at.distance(own).total_cmp(&b.at.distance(own)));
    sensors.into_iter().skip(1).take(NEIGHBOURS).map(|sensor| sensor.name).collect()
}
