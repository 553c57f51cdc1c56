//! Adds the user's files of predictions to a comparison, and reports what does not line up.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use hearth_core::home::Log;
use hearth_study::compare::{Misfit, Mismatch, PredictionsFile, Sheet, unused_name};

use crate::files::named;

/// The JSON has them all.
const MISFITS_SHOWN: usize = 5;

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<(&Path, PredictionsFile)>> {
    let read = |path: &Path| Ok::<_, anyhow::Error>(PredictionsFile::read(File::open(path)?)?);
    paths.iter().map(|path| Ok((path.as_path(), read(path).with_context(named(path))?))).collect()
}

pub fn add_all(entries: &[(&Path, PredictionsFile)], log: &Log, sheet: &mut Sheet) -> Result<Vec<Mismatch>> {
    let mut mismatches = Vec::new();
    for (path, entry) in entries {
        let name = unused_name(path, |name| sheet.methods.iter().any(|method| method.name == name));
        let lined_up = entry.line_up(&name, log, sheet);
        let file = path.display();
        if let Some(caution) = lined_up.caution(sheet) {
            eprintln!("warning: {file}: {caution}");
        }
        warn_of(&lined_up.misfits, path);
        if let Some(why) = lined_up.why_useless(log, sheet) {
            bail!("{file}: {why}");
        }
        if let Some(first) = lined_up.unanswered.first() {
            let (count, time) = (lined_up.unanswered.len(), log.clock.write(sheet.events[*first].micros));
            eprintln!("warning: {file}: {count} test event(s) have no row and count as wrong, the first at {time}");
        }
        mismatches.extend(lined_up.mismatch());
        sheet.methods.push(lined_up.method);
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
