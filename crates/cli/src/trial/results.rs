//! A folder of results: WSU's CSV for each agent, and the full records that `hearth report` merges.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use hearth_study::trial::{RESULTS_HEADER, TrialRecord};

use crate::files::{self, named};

pub struct Results {
    folder: PathBuf,
    /// Keeps shards that share a folder apart.
    suffix: String,
    /// The files that this run has begun. Any other is replaced when it is first written.
    started: BTreeSet<PathBuf>,
}

impl Results {
    pub fn new(folder: &Path, suffix: String) -> Result<Self> {
        fs::create_dir_all(folder).with_context(named(folder))?;
        Ok(Self { folder: folder.into(), suffix, started: BTreeSet::new() })
    }

    fn csv_path(&self, record: &TrialRecord) -> PathBuf {
        self.folder.join(format!("results-{}{}.csv", record.plain_agent_name(), self.suffix))
    }

    fn records_path(&self) -> PathBuf {
        self.folder.join(format!("trials{}.jsonl", self.suffix))
    }

    fn append(&mut self, path: PathBuf, header: &str, text: &str) -> Result<()> {
        if self.started.insert(path.clone()) {
            files::write(&path, header)?;
        }
        File::options()
            .append(true)
            .open(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(named(&path))
    }

    /// On disk at once, so that a run that is cut short keeps its finished trials.
    pub fn add(&mut self, records: &[TrialRecord]) -> Result<()> {
        for record in records {
            self.append(self.csv_path(record), RESULTS_HEADER, &record.results_rows())?;
        }
        self.append(self.records_path(), "", &files::json_lines(records)?)
    }

    /// Writes the files again in the grid's order, whichever trial ended first.
    pub fn put_in_order(&self, records: &mut [TrialRecord]) -> Result<()> {
        sort(records);
        self.write_csv(records)?;
        files::write(&self.records_path(), files::json_lines(records)?)
    }

    /// Replaces each agent's CSV file as a whole.
    pub fn write_csv(&self, records: &[TrialRecord]) -> Result<()> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for record in records {
            by_file.entry(self.csv_path(record)).or_default().push(record);
        }
        by_file.iter().try_for_each(|(path, records)| {
            files::write_with(path, |file| {
                file.write_all(RESULTS_HEADER.as_bytes())?;
                records.iter().try_for_each(|record| file.write_all(record.results_rows().as_bytes()))
            })
        })
    }
}

/// Into the grid's order, and by agent within a trial.
pub fn sort(records: &mut [TrialRecord]) {
    records.sort_by(|a, b| (&a.trial, &a.agent).cmp(&(&b.trial, &b.agent)));
}

/// The records in a `trials*.jsonl` file, or in all of a folder's.
pub fn read(path: &Path) -> Result<Vec<TrialRecord>> {
    let mut records = Vec::new();
    for entry in walkdir::WalkDir::new(path) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        let was_asked_for = entry.depth() == 0;
        let is_named_as_records = name.starts_with("trials") && name.ends_with(".jsonl");
        if entry.file_type().is_file() && (was_asked_for || is_named_as_records) {
            records.extend(read_file(entry.path())?);
        }
    }
    Ok(records)
}

fn read_file(path: &Path) -> Result<Vec<TrialRecord>> {
    let mut records = Vec::new();
    for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
        if !line.trim().is_empty() {
            let place = || format!("{}, line {number}: not a trial record", path.display());
            records.push(serde_json::from_str(line).with_context(place)?);
        }
    }
    Ok(records)
}
