//! A WSU experiment folder: SQLite tables that list the trials, and a folder of episode files for each.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use hearth_core::home::Log;
use hearth_study::trial::{Difficulty, Novelty, TrialId, TrialRecord};
use rusqlite::{Connection, OpenFlags};

use super::entrants::Entrants;
use crate::files::{Reading, named};

const DATABASE: &str = "experiment_trial_trial_episode.db";

/// One of an experiment's trials.
pub struct RecordedTrial {
    pub id: TrialId,
    folder: PathBuf,
}

struct EpisodeFile {
    path: PathBuf,
    is_novel: bool,
}

struct TrainingFile {
    home: String,
    path: PathBuf,
}

/// Some columns of a table, as text, in the numeric order of the first.
fn rows<const N: usize>(database: &Path, table: &str, columns: [&str; N]) -> Result<Vec<[String; N]>> {
    let connection = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let as_text = columns.map(|column| format!("ifnull(cast({column} as text), '')")).join(", ");
    let mut query = connection
        .prepare(&format!("select {as_text} from {table} order by cast({} as integer), rowid", columns[0]))?;
    let rows = query.query_map([], |row| Ok(std::array::from_fn(|index| row.get(index).unwrap_or_default())))?;
    Ok(rows.collect::<Result<_, _>>()?)
}

fn is_set(flag: &str) -> bool {
    flag == "1" || flag.eq_ignore_ascii_case("true")
}

pub fn list(experiment: &Path) -> Result<Vec<RecordedTrial>> {
    let database = experiment.join(DATABASE);
    let columns = ["trial", "experiment_trial_id", "novelty", "novelty_visibility", "difficulty"];
    let listed = rows(&database, "experiment_trial", columns).with_context(named(&database))?;
    let trials = listed.into_iter().enumerate().map(|(index, row)| RecordedTrial::from_row(experiment, index, row));
    trials.collect::<Result<_>>().with_context(named(&database))
}

impl RecordedTrial {
    fn from_row(experiment: &Path, index: usize, row: [String; 5]) -> Result<Self> {
        let [number, folder, novelty, visibility, difficulty] = row;
        let code: u16 = novelty.parse().with_context(|| format!("trial {folder} has the novelty \"{novelty}\""))?;
        // Level 0 of any family is no novelty.
        let novelty =
            if code.is_multiple_of(100) { Novelty::NONE } else { code.try_into().map_err(anyhow::Error::msg)? };
        let difficulty = Difficulty::named(&difficulty)
            .with_context(|| format!("trial {folder} has the difficulty \"{difficulty}\""))?;
        let id = TrialId {
            index,
            // Only the episodes name it.
            home: String::new(),
            is_simulated: false,
            novelty,
            difficulty,
            seed: number.parse().unwrap_or_default(),
            is_known: is_set(&visibility),
        };
        Ok(Self { id, folder: experiment.join(folder) })
    }

    fn episodes(&self) -> Result<Vec<EpisodeFile>> {
        let packed = self.folder.join(format!("{DATABASE}.gz"));
        let read_table = || {
            let mut database = tempfile::NamedTempFile::new()?;
            io::copy(&mut flate2::read::GzDecoder::new(File::open(&packed)?), &mut database)?;
            rows(database.path(), "trial_episode", ["episode_index", "novelty_initiated"])
        };
        let episodes = read_table().with_context(named(&packed))?;
        ensure!(!episodes.is_empty(), "{} lists no episodes", packed.display());
        let file = |[index, initiated]: [String; 2]| EpisodeFile {
            path: self.folder.join(format!("ep_{index}.csv")),
            is_novel: is_set(&initiated),
        };
        Ok(episodes.into_iter().map(file).collect())
    }

    /// Streams the trial an episode at a time, on the training file that its vectors name.
    pub fn play(
        &self,
        training_folder: &Path,
        reading: &Reading,
        entrants: &Entrants,
        wanted: &[&str],
    ) -> Result<Vec<TrialRecord>> {
        let episodes = self.episodes()?;
        let first = &episodes[0].path;
        let TrainingFile { home, path } = training_file(first, training_folder).with_context(named(first))?;
        let mut log = reading.open(&[path], None)?.log;
        let mut players = entrants.players(wanted, &TrialId { home, ..self.id.clone() }, &log);
        for EpisodeFile { path, is_novel } in episodes {
            // Each episode keeps the sensors and activities of those before it.
            log = Log { events: Vec::new(), days: Vec::new(), ..log };
            log.append(&reading.open(&[path], None)?.log);
            for player in &mut players {
                player.play(&log, is_novel);
            }
        }
        Ok(players.into_iter().map(|player| player.record).collect())
    }
}

/// The home that an episode's first vector names, if it names one.
fn testbed_id(episode: &Path) -> Result<Option<String>> {
    let first_vector = BufReader::new(File::open(episode)?).lines().nth(1).transpose()?.unwrap_or_default();
    let Some((_, rest)) = first_vector.split_once("'testbed_id': '") else { return Ok(None) };
    Ok(rest.split_once('\'').map(|(id, _)| id.to_owned()))
}

/// The home that a file trains, going by its name.
fn home_trained_by(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()?.strip_prefix("smartenv-")?.strip_suffix("-data.csv")
}

/// The training file of an episode's home. An episode that names no home fits a folder with only one.
fn training_file(episode: &Path, training_folder: &Path) -> Result<TrainingFile> {
    let testbed_id = testbed_id(episode)?;
    let mut candidates = Vec::new();
    for entry in fs::read_dir(training_folder)? {
        let path = entry?.path();
        if let Some(home) = home_trained_by(&path)
            && testbed_id.as_deref().is_none_or(|id| id == home)
        {
            candidates.push(TrainingFile { home: home.to_owned(), path });
        }
    }
    let wanted = format!("smartenv-{}-data.csv", testbed_id.as_deref().unwrap_or("<testbed_id>"));
    ensure!(candidates.len() == 1, "it needs exactly one {wanted} in {}; see --training", training_folder.display());
    Ok(candidates.remove(0))
}
