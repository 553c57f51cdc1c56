//! A folder of results: WSU's CSV for each agent, and the full records that `hearth report` merges.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use hearth_study::trial::{ResultsCsv, TrialRecord};

use super::claim::is_named_as_records;
use crate::files::{self, named};

pub struct Results {
    folder: PathBuf,
    /// Keeps shards that share a folder apart.
    suffix: String,
    /// Has numbered the trials that the CSV files hold.
    csv: ResultsCsv,
}

impl Results {
    pub fn new(folder: &Path, suffix: String) -> Result<Self> {
        fs::create_dir_all(folder).with_context(named(folder))?;
        Ok(Self { folder: folder.into(), suffix, csv: ResultsCsv::default() })
    }

    fn csv_path(&self, agent: &str) -> PathBuf {
        self.folder.join(format!("results-{agent}{}.csv", self.suffix))
    }

    fn records_path(&self) -> PathBuf {
        self.folder.join(format!("trials{}.jsonl", self.suffix))
    }

    /// The records that an earlier run saved, but for those of agents that failed.
    pub fn finished(&self) -> Result<Vec<TrialRecord>> {
        let path = self.records_path();
        let mut records = if path.exists() { read_file(&path)? } else { Vec::new() };
        records.retain(|record| record.failure.is_none());
        Ok(records)
    }

    /// Replaces the files with these records, in the grid's order. Each of `agents` gets a file, even with no rows.
    pub fn replace(&mut self, records: &mut [TrialRecord], agents: &[&str]) -> Result<()> {
        sort(records);
        files::write(&self.records_path(), files::json_lines(records)?)?;
        for agent in agents.iter().filter(|agent| records.iter().all(|record| record.agent != **agent)) {
            files::write(&self.csv_path(agent), ResultsCsv::HEADER)?;
        }
        self.write_csv(records)
    }

    /// Adds to the files of [`Self::replace`] at once, so that a run that is cut short keeps its finished trials.
    pub fn add(&mut self, records: &[TrialRecord]) -> Result<()> {
        append(&self.records_path(), &files::json_lines(records)?)?;
        for record in records {
            append(&self.csv_path(&record.plain_agent_name()), &self.csv.rows(record))?;
        }
        Ok(())
    }

    /// Replaces each agent's CSV file as a whole.
    pub fn write_csv(&mut self, records: &[TrialRecord]) -> Result<()> {
        self.csv = ResultsCsv::default();
        let mut by_agent = BTreeMap::<_, Vec<_>>::new();
        for record in records {
            by_agent.entry(record.plain_agent_name()).or_default().push(record);
        }
        by_agent.iter().try_for_each(|(agent, records)| {
            files::write_with(&self.csv_path(agent), |file| {
                file.write_all(ResultsCsv::HEADER.as_bytes())?;
                records.iter().try_for_each(|record| file.write_all(self.csv.rows(record).as_bytes()))
            })
        })
    }
}

fn append(path: &Path, text: &str) -> Result<()> {
    let mut file = File::options().append(true).open(path).with_context(named(path))?;
    file.write_all(text.as_bytes()).with_context(named(path))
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
        let was_asked_for = entry.depth() == 0;
        if entry.file_type().is_file() && (was_asked_for || is_named_as_records(&entry.file_name().to_string_lossy())) {
            records.extend(read_file(entry.path())?);
        }
    }
    Ok(records)
}

/// A run that is killed may leave half of its last line, which is passed over. Any other bad line is an error.
fn read_file(path: &Path) -> Result<Vec<TrialRecord>> {
    // Not as text, since the cut can fall inside a character.
    let bytes = fs::read(path).with_context(named(path))?;
    let lines: Vec<_> = bytes.trim_ascii_end().split(|byte| *byte == b'\n').collect();
    let mut records = Vec::new();
    for (number, line) in (1..).zip(&lines).filter(|(_, line)| !line.trim_ascii().is_empty()) {
        let place = format!("{}, line {number}", path.display());
        match serde_json::from_slice(line) {
            Ok(record) => records.push(record),
            Err(fault) if fault.is_eof() && number == lines.len() => {
                eprintln!("warning: {place}: the last record is cut short, and is left out");
            }
            Err(fault) => return Err(fault).context(format!("{place}: not a trial record")),
        }
    }
    Ok(records)
}
