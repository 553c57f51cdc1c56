//! Tests of the core through its public surface, in one program so that they link once.

mod assistant;
mod commands;
mod daily;
mod formats;
mod layouts;
mod properties;
mod real_data;
mod recognition;
mod released;
mod stored;
mod watch;

use hearth_core::{
    formats::{Import, Input, ReadError, ReadOptions, read},
    home::Log,
};
use real_data::real_data;

fn read_with(files: &[(&str, &[u8])], options: &ReadOptions) -> Result<Import, ReadError> {
    read(&files.iter().map(|(name, bytes)| Input::from_bytes(*name, *bytes)).collect::<Vec<_>>(), options)
}

fn open(text: &str) -> Import {
    read_with(&[("log.txt", text.as_bytes())], &ReadOptions::default()).unwrap()
}

/// Each event as `sensor=value:label`.
fn listing(log: &Log) -> Vec<String> {
    let label = |event: &hearth_core::home::Event| event.activity.map_or("", |label| &log.activities[label.index()]);
    log.events
        .iter()
        .map(|event| {
            format!("{}={}:{}", log.sensors[event.reading.sensor.index()].name, event.reading.value, label(event))
        })
        .collect()
}

fn real_home(path: &str) -> Option<Import> {
    let path = real_data(&format!("homes/{path}"))?;
    let files =
        std::fs::read_dir(&path).map_or(vec![path], |entries| entries.map(|entry| entry.unwrap().path()).collect());
    let inputs: Vec<_> =
        files.iter().map(|file| Input::from_bytes(file.display().to_string(), std::fs::read(file).unwrap())).collect();
    Some(read(&inputs, &ReadOptions::default()).unwrap())
}
