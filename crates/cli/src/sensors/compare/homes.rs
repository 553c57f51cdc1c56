//! Opens the logs that are given together, and keeps different homes apart.

use std::{fs::File, path::PathBuf, slice};

use anyhow::{Result, bail};
use hearth_core::home::Log;
use hearth_study::compare::{PredictionsFile, group_by_home, unused_name};
use serde::Deserialize;

use crate::files::Reading;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    Auto,
    One,
    Each,
}

pub struct Home {
    /// No other home has it.
    pub name: String,
    pub paths: Vec<PathBuf>,
    pub log: Log,
}

pub fn open_homes(paths: &[PathBuf], grouping: Grouping, reading: &Reading) -> Result<Vec<Home>> {
    let groups = match grouping {
        // A pipe cannot be read a second time.
        Grouping::Auto if paths.len() > 1 && paths.iter().all(|path| path.is_file() || path.is_dir()) => {
            find_homes(paths, reading)?
        }
        Grouping::Auto | Grouping::One => vec![paths.to_vec()],
        Grouping::Each => paths.chunks(1).map(<[_]>::to_vec).collect(),
    };
    let mut homes: Vec<Home> = Vec::new();
    for paths in groups {
        let name = unused_name(&paths[0], |name| homes.iter().any(|home| home.name.eq_ignore_ascii_case(name)));
        homes.push(Home { name, log: reading.open(&paths, None)?.log, paths });
    }
    Ok(homes)
}

/// A file that is no labelled log by itself, such as a diary, needs the others: then they are all one home.
fn find_homes(paths: &[PathBuf], reading: &Reading) -> Result<Vec<Vec<PathBuf>>> {
    let labelled_log = |path| {
        let log = reading.open_quietly(slice::from_ref(path), None).ok()?.log;
        log.has_labels(log.all_days()).then_some(log)
    };
    let Some(logs) = paths.iter().map(labelled_log).collect::<Option<Vec<_>>>() else {
        return Ok(vec![paths.to_vec()]);
    };
    refuse_predictions(paths, &logs)?;
    let homes = group_by_home(&logs);
    if homes.len() == 1 {
        eprintln!("note: the logs look like one home, and are joined; --homes each keeps them apart");
    } else {
        eprintln!("note: the logs look like {} homes, and are scored apart; --homes one joins them", homes.len());
    }
    Ok(homes.iter().map(|home| home.iter().map(|place| paths[*place].clone()).collect()).collect())
}

/// Joined to the log that it answers, a file of predictions would pass for the truth.
fn refuse_predictions(paths: &[PathBuf], logs: &[Log]) -> Result<()> {
    for (place, path) in paths.iter().enumerate().skip(1) {
        let Some(sample) = File::open(path).ok().and_then(PredictionsFile::sample) else { continue };
        if let Some(answered) = logs[..place].iter().position(|log| sample.seems_to_answer(log)) {
            bail!(
                "{} has the events of {} with other activities; give predictions after --predictions, \
                 or join the two with --homes one",
                path.display(),
                paths[answered].display()
            );
        }
    }
    Ok(())
}
