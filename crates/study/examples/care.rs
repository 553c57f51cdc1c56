//! Scores the monitor of daily life on one labelled log. `./dev bench daily` runs this, and prints its JSON as tables.

use hearth_core::formats::{Input, ReadOptions, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, training_days] = &arguments[..] else { return Err("usage: care LOG TRAINING_DAYS".into()) };
    let log = read(&[Input::from_bytes(path, std::fs::read(path)?)], &ReadOptions::default())?.log;
    println!("{}", serde_json::to_string(&hearth_study::care::score(&log, training_days.parse()?))?);
    Ok(())
}
