//! Adds the user's files of predictions to a comparison, and reports what does not line up.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use hearth_core::home::Log;
use hearth_study::compare::{Entry, LinedUp, Misfit, Sheet};
use serde::Serialize;

use super::homes::unused_name;
use crate::files::named;

/// The JSON has them all.
const MISFITS_SHOWN: usize = 5;

/// How a file falls short of the test events.
#[derive(Serialize)]
pub struct Mismatch {
    pub method: String,
    /// They count as wrong.
    pub events_with_no_row: usize,
    pub unused_rows: Vec<Misfit>,
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<(&Path, Entry)>> {
    let read = |path: &Path| Ok::<_, anyhow::Error>(Entry::read(File::open(path)?)?);
    paths.iter().map(|path| Ok((path.as_path(), read(path).with_context(named(path))?))).collect()
}

pub fn add_all(entries: &[(&Path, Entry)], log: &Log, sheet: &mut Sheet) -> Result<Vec<Mismatch>> {
    let mut mismatches = Vec::new();
    for (path, entry) in entries {
        let name = unused_name(path, |name| sheet.methods.iter().any(|method| method.name == name));
        let LinedUp { method, misfits, unanswered } = entry.line_up(&name, log, sheet);
        let file = path.display();
        if entry.may_be_the_truth {
            eprintln!("note: {file} has no column called prediction, so its column activity is scored");
        }
        warn_of(&misfits, path);
        if let Some(first) = unanswered.first() {
            let (count, time) = (unanswered.len(), log.clock.write(sheet.events[*first].micros));
            if count == sheet.events.len() {
                bail!("{file}: no row lines up with a test event; the first of those is at {time}");
            }
            eprintln!("warning: {file}: {count} test event(s) have no row and count as wrong, the first at {time}");
        }
        if !misfits.is_empty() || !unanswered.is_empty() {
            mismatches.push(Mismatch { method: name, events_with_no_row: unanswered.len(), unused_rows: misfits });
        }
        sheet.methods.push(method);
    }
    Ok(mismatches)
}

fn warn_of(misfits: &[Misfit], path: &Path) {
    for Misfit { line, reason } in misfits.iter().take(MISFITS_SHOWN) {
        eprintln!("warning: {}, line {line}: {reason}", path.display());
    }
    if misfits.len() > MISFITS_SHOWN {
        eprintln!("warning: {}: {} rows cannot be used in all; --json lists them", path.display(), misfits.len());
    }
}
