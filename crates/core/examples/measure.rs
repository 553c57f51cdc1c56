//! Measurements that need to be inside the process. `./dev bench` runs this, and prints its JSON as tables.

use std::{hint::black_box, time::Instant};

use hearth_core::{
    activity::{Recogniser, Tracker, training_days},
    agent::Model,
    command,
    formats::{Input, ReadOptions, read},
    home::{Layout, Log, MINUTE, SECOND},
    simulate::{Home, Simulator},
};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let figures = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["speed", path] => speed(path)?,
        ["commands", path] => commands(path)?,
        ["habits", path] => habits(&open(path)?),
        ["plans"] => Home::ALL.map(plan).into(),
        _ => return Err("usage: measure speed LOG | commands FILE | habits LOG | plans".into()),
    };
    println!("{figures}");
    Ok(())
}

fn open(path: &str) -> Outcome<Log> {
    let own = path.to_owned();
    Ok(read(&[Input::new(path, move || Ok(Box::new(std::fs::File::open(&own)?)))], &ReadOptions::default())?.log)
}

/// The last result, and the least time of three runs.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let mut run = || {
        let started = Instant::now();
        (black_box(work()), started.elapsed().as_secs_f64())
    };
    let earlier = run().1.min(run().1);
    let (result, seconds) = run();
    (result, seconds.min(earlier))
}

/// A line of Linux's account of this process, in megabytes.
fn memory(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find(|line| line.starts_with(field))?.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1_024.0)
}

fn speed(path: &str) -> Outcome<Value> {
    let (log, read_seconds) = timed(|| open(path));
    let (log, read_peak) = (log?, memory("VmHWM"));
    // Starts the peak afresh, so that it shows training alone.
    let resting = std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| memory("VmRSS"));
    let split = training_days(&log);
    let (recogniser, train_seconds) = timed(|| Recogniser::train(&log, 0..split, &mut |_| {}));
    let (recogniser, train_peak) = (recogniser?, memory("VmHWM").zip(resting).map(|(peak, resting)| peak - resting));
    let (answers, predict_seconds) = timed(|| {
        let mut tracker = Tracker::default();
        log.steps(split..log.days.len())
            .map(|(step, _)| black_box(recogniser.answer(&mut tracker, &step)))
            .fold(0, |count, _| count + 1)
    });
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

fn commands(path: &str) -> Outcome<Value> {
    let microseconds = |text: &str| timed(|| command::parse(text)).1 * 1e6;
    let text = std::fs::read_to_string(path)?;
    let rows = text.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let queries: Vec<_> = rows.iter().filter_map(|row| row["query"].as_str()).collect();
    let chain = |clauses| microseconds(&vec!["set the desk lamp in the study to 40%"; clauses].join(" and "));
    Ok(
        json!({"median_microseconds": quantile(queries.iter().map(|query| microseconds(query)).collect(), 0.5), "ten_times_the_length": chain(40) / chain(4)}),
    )
}

fn habits(log: &Log) -> Value {
    let gaps = || log.events.windows(2).map(|pair| (pair[1].micros - pair[0].micros) as f64 / SECOND as f64).collect();
    let minutes = |name: &str| {
        let runs = log
            .events
            .chunk_by(|a, b| a.activity == b.activity)
            .filter(|run| run[0].activity.is_some_and(|own| log.activities[own.index()] == name));
        quantile(runs.map(|run| (run[run.len() - 1].micros - run[0].micros) as f64 / MINUTE as f64).collect(), 0.5)
    };
    json!({
        "events_a_day": log.events.len() / log.days.len(),
        "gaps": ([0.5, 0.9, 0.99].map(|share| quantile(gaps(), share))),
        "minutes": (["sleep", "personal_hygiene", "cook", "eat", "relax", "work"].map(minutes)),
    })
}

/// The share of each sensor's three nearest on the true plan that are among its three nearest on the inferred one.
fn plan(home: Home) -> Value {
    let (truth, mut log) = (home.layout(), Simulator::new(home, 1).log(30));
    let nearest = |layout: &Layout, name: &str| {
        let mut sensors = layout.sensors.clone();
        let own = sensors.iter().find(|sensor| sensor.name == name).map(|sensor| sensor.at).unwrap_or_default();
        sensors.sort_by(|a, b| a.at.distance(own).total_cmp(&b.at.distance(own)));
        sensors.into_iter().skip(1).take(3).map(|sensor| sensor.name).collect::<Vec<_>>()
    };
    let recovered = |inferred: Layout| {
        let kept = truth.sensors.iter().map(|sensor| {
            nearest(&truth, &sensor.name).iter().filter(|near| nearest(&inferred, &sensor.name).contains(near)).count()
        });
        kept.sum::<usize>() as f64 / (3 * truth.sensors.len()) as f64
    };
    let with_rooms = recovered(Layout::infer(&log));
    log.sensors.iter_mut().for_each(|sensor| (sensor.room, sensor.place) = (None, None));
    json!({"home": home.name(), "with_rooms": with_rooms, "from_firings": recovered(Layout::infer(&log)), "chance": 3.0 / (truth.sensors.len() - 1) as f64})
}
