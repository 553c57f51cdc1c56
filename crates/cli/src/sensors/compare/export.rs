//! Writes a comparison to a folder. Each file says which version, seed and command made it.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use hearth_core::home::{Log, spreadsheet_text};
use hearth_study::compare::{Protocol, Sheet};
use serde::Serialize;

use super::{Comparison, Home, Origin, tables};
use crate::files::{self, named};

const ANSWERS_PREFIX: &str = "answers-";

pub fn write<'a>(
    folder: &Path,
    comparison: &Comparison,
    sheets: impl Iterator<Item = (&'a Home, &'a Sheet)>,
    inputs: &[PathBuf],
) -> Result<()> {
    ensure!(!folder.is_file(), "{} is a file, and --export needs a folder", folder.display());
    fs::create_dir_all(folder).with_context(named(folder))?;
    let save = |name: &str, content: &[u8]| {
        let path = folder.join(name);
        files::refuse_to_overwrite(&path, inputs)?;
        files::write(&path, content)
    };
    save("scores.csv", &scores_csv(comparison)?)?;
    save("scores.md", &markdown(comparison)?)?;
    save("scores.tex", &latex(comparison)?)?;
    let mut written = Vec::new();
    for (home, sheet) in sheets {
        let name = format!("{ANSWERS_PREFIX}{}.csv", home.name);
        save(&name, &answers_csv(&comparison.origin, &home.log, sheet)?)?;
        written.push(name);
    }
    warn_of_other_runs(folder, &written).with_context(named(folder))
}

fn warn_of_other_runs(folder: &Path, written: &[String]) -> std::io::Result<()> {
    for file in fs::read_dir(folder)? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.starts_with(ANSWERS_PREFIX) && !written.contains(&name) {
            eprintln!("warning: {} is left from another run, whose scores are replaced", folder.join(name).display());
        }
    }
    Ok(())
}

fn markdown(comparison: &Comparison) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    comparison.describe(&mut text)?;
    // Indented, so that it is shown as it stands.
    writeln!(text, "\n    {}", comparison.origin.sentence())?;
    Ok(text)
}

fn latex(comparison: &Comparison) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    writeln!(text, "% {}\n% Protocol: {}", comparison.origin.sentence(), comparison.protocol.description())?;
    for table in tables::all(comparison) {
        write!(text, "\n% {}\n{}", table.title, table.latex())?;
    }
    Ok(text)
}

#[derive(Serialize)]
struct ScoresRow<'a> {
    home: &'a str,
    method: &'a str,
    unanswered: usize,
    accuracy: f64,
    accuracy_low: f64,
    accuracy_high: f64,
    macro_f1: f64,
    macro_f1_low: f64,
    macro_f1_high: f64,
    lead: Option<f64>,
    lead_low: Option<f64>,
    lead_high: Option<f64>,
    accuracy_by_time: f64,
    macro_f1_by_time: f64,
    segments: usize,
    missed: usize,
    fragmented: usize,
    merged: usize,
    late: usize,
    mean_seconds_late: Option<f64>,
    protocol: Protocol,
    version: &'a str,
    seed: u64,
    command: &'a str,
}

fn scores_csv(comparison: &Comparison) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for home in &comparison.homes {
        for standing in &home.methods {
            let (scores, segments, lead) = (&standing.by_event, &standing.segments, standing.lead_over_hearth.as_ref());
            table.serialize(ScoresRow {
                home: &spreadsheet_text(&home.home),
                method: &spreadsheet_text(&standing.method),
                unanswered: standing.unanswered,
                accuracy: scores.accuracy,
                accuracy_low: scores.accuracy_interval[0],
                accuracy_high: scores.accuracy_interval[1],
                macro_f1: scores.macro_f1,
                macro_f1_low: scores.macro_f1_interval[0],
                macro_f1_high: scores.macro_f1_interval[1],
                lead: lead.map(|lead| lead.macro_f1),
                lead_low: lead.map(|lead| lead.interval[0]),
                lead_high: lead.map(|lead| lead.interval[1]),
                accuracy_by_time: standing.by_time.accuracy,
                macro_f1_by_time: standing.by_time.macro_f1,
                segments: segments.total,
                missed: segments.missed,
                fragmented: segments.fragmented,
                merged: segments.merged,
                late: segments.late,
                mean_seconds_late: segments.mean_seconds_late,
                protocol: comparison.protocol,
                version: comparison.origin.version,
                seed: comparison.origin.seed,
                command: &comparison.origin.command,
            })?;
        }
    }
    Ok(table.into_inner()?)
}

/// A row for each scored event: its true label, each method's answer, and Hearth's probability of each activity.
fn answers_csv(origin: &Origin, log: &Log, sheet: &Sheet) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(format!("# {}\n", origin.sentence()).into_bytes());
    let as_text = |name: &str| spreadsheet_text(name).into_owned();
    let activity = |place: Option<usize>| place.map_or(String::new(), |place| as_text(&sheet.activities[place]));

    let mut header = Vec::from(["datetime", "sensor", "truth"].map(String::from));
    header.extend(sheet.methods.iter().map(|method| as_text(&method.name)));
    header.extend(sheet.activities.iter().map(|name| format!("p_{name}")));
    table.write_record(header)?;
    for (place, event) in sheet.events.iter().enumerate() {
        let sensor = event.sensor.map_or(String::new(), |sensor| as_text(&log.sensors[sensor.index()].name));
        let mut row = vec![log.clock.write(event.micros), sensor, activity(Some(event.truth))];
        row.extend(sheet.methods.iter().map(|method| activity(method.answers[place])));
        row.extend(event.probabilities.iter().map(|probability| format!("{probability:.4}")));
        table.write_record(row)?;
    }
    Ok(table.into_inner()?)
}
