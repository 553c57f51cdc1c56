//! `grid.json`: the settings of the grid that a folder holds, by which a later run knows whether it may go on there.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use hearth_study::trial::ResultsCsv;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::{self, named};

const FILE_NAME: &str = "grid.json";
const FORMAT_VERSION: u32 = 1;
const RECORD_BEGINNING: &str = "{\"trial\":";
const WAY_OUT: &str = "name another folder with --out, or replace its results with --overwrite";

/// All that decides a grid's results, by flag.
pub type Settings = BTreeMap<String, Value>;

#[derive(Serialize, Deserialize)]
struct GridFile {
    version: u32,
    settings: Settings,
}

/// What to do with the results that a folder already has.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Resume,
    /// One of `shard_count` shards leaves the others' results alone, if they are of the same grid.
    Overwrite {
        shard_count: Option<usize>,
    },
}

/// Makes the folder this grid's. Another grid's results are refused, or removed if they are to be overwritten.
pub fn claim(folder: &Path, settings: Settings, earlier: Earlier) -> Result<()> {
    fs::create_dir_all(folder).with_context(named(folder))?;
    let mut results = result_files(folder).with_context(named(folder))?;
    if !results.is_empty() {
        match (earlier, check_same_grid(folder, &settings)) {
            (Earlier::Resume, Ok(())) => results.clear(),
            (Earlier::Resume, Err(refusal)) => bail!("{refusal:#}; {WAY_OUT}"),
            (Earlier::Overwrite { shard_count: Some(count) }, Ok(())) => {
                results.retain(|path| !is_of_shard(path, count))
            }
            (Earlier::Overwrite { .. }, _) => {}
        }
    }
    results.iter().try_for_each(|path| fs::remove_file(path).with_context(named(path)))?;
    let grid = GridFile { version: FORMAT_VERSION, settings };
    files::write(&folder.join(FILE_NAME), serde_json::to_string_pretty(&grid)? + "\n")
}

pub fn is_named_as_records(file_name: &str) -> bool {
    file_name.starts_with("trials") && file_name.ends_with(".jsonl")
}

fn is_of_shard(path: &Path, shard_count: usize) -> bool {
    path.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(&format!("-of-{shard_count}")))
}

/// Only those that begin as Hearth's do, since the user may keep others there under like names.
fn result_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let beginning = match &name {
            name if is_named_as_records(name) => RECORD_BEGINNING,
            name if name.starts_with("results-") && name.ends_with(".csv") => ResultsCsv::HEADER,
            _ => continue,
        };
        let mut first_bytes = Vec::new();
        File::open(entry.path())?.take(beginning.len() as u64).read_to_end(&mut first_bytes)?;
        if beginning.as_bytes().starts_with(&first_bytes) {
            found.push(entry.path());
        }
    }
    Ok(found)
}

fn check_same_grid(folder: &Path, wanted: &Settings) -> Result<()> {
    let path = folder.join(FILE_NAME);
    ensure!(path.exists(), "{} holds results, and no {FILE_NAME} that says of which grid", folder.display());
    let held: GridFile = serde_json::from_str(&files::read_text(&path)?).with_context(named(&path))?;
    ensure!(held.version <= FORMAT_VERSION, "{} is from a newer version of Hearth", path.display());
    let differing: Vec<_> = wanted
        .iter()
        .filter(|(name, value)| held.settings.get(*name) != Some(value))
        .map(|(name, _)| name.replace('_', "-"))
        .collect();
    if !differing.is_empty() {
        bail!("{} holds the results of another grid, which differs in {}", folder.display(), differing.join(", "));
    }
    Ok(())
}
