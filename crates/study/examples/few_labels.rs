//! Scores the guess and the proposals on one labelled log. `./dev bench labels` runs this, and prints its JSON as tables.

use hearth_core::formats::{Input, ReadOptions, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, random_draws] = &arguments[..] else { return Err("usage: few_labels LOG RANDOM_DRAWS".into()) };
    let log = read(&[Input::from_bytes(path, std::fs::read(path)?)], &ReadOptions::default())?.log;
    println!("{}", serde_json::to_string(&hearth_study::few_labels::score(&log, random_draws.parse()?))?);
    Ok(())
}
