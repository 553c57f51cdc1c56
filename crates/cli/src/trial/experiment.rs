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

pub struct Recorded {
    pub id: TrialId,
    folder: PathBuf,
}

/// Some columns of a table, as text.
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

pub fn list(experiment: &Path) -> Result<Vec<Recorded>> {
    let database = experiment.join(DATABASE);
    let listed = rows(
        &database,
        "experiment_trial",
        ["trial", "experiment_trial_id", "novelty", "novelty_visibility", "difficulty"],
    );
    let trial = |(index, [number, folder, novelty, visibility, difficulty]): (usize, [String; 5])| {
        let code: u16 = novelty.parse().with_context(|| format!("trial {folder} has the novelty \"{novelty}\""))?;
        let novelty =
            if code.is_multiple_of(100) { Novelty::NONE } else { code.try_into().map_err(anyhow::Error::msg)? };
        let difficulty = Difficulty::named(&difficulty)
            .with_context(|| format!("trial {folder} has the difficulty \"{difficulty}\""))?;
        let id = TrialId {
            index,
            home: String::new(),
            is_simulated: false,
            novelty,
            difficulty,
            seed: number.parse().unwrap_or_default(),
            is_known: is_set(&visibility),
        };
        Ok(Recorded { id, folder: experiment.join(folder) })
    };
    listed.and_then(|rows| rows.into_iter().enumerate().map(trial).collect()).with_context(named(&database))
}

impl Recorded {
    /// Each episode's file, and whether the novelty has begun in it.
    fn episodes(&self) -> Result<Vec<(PathBuf, bool)>> {
        let packed = self.folder.join(format!("{DATABASE}.gz"));
        let read_table = || {
            let mut database = tempfile::NamedTempFile::new()?;
            io::copy(&mut flate2::read::GzDecoder::new(File::open(&packed)?), &mut database)?;
            rows(database.path(), "trial_episode", ["episode_index", "novelty_initiated"])
        };
        let episodes = read_table().with_context(named(&packed))?;
        ensure!(!episodes.is_empty(), "{} lists no episodes", packed.display());
        Ok(episodes
            .into_iter()
            .map(|[index, initiated]| (self.folder.join(format!("ep_{index}.csv")), is_set(&initiated)))
            .collect())
    }

    /// Streams the trial an episode at a time, on the training file that its vectors name.
    pub fn play(&self, training_folder: &Path, reading: &Reading, entrants: &Entrants) -> Result<Vec<TrialRecord>> {
        let episodes = self.episodes()?;
        let (home, training_file) = testbed(&episodes[0].0, training_folder).with_context(named(&episodes[0].0))?;
        let mut log = reading.open(&[training_file], None)?.log;
        let mut players = entrants.players(&TrialId { home, ..self.id.clone() }, &log);
        for (path, is_novel) in episodes {
            log = Log { events: Vec::new(), days: Vec::new(), ..log };
            log.append(&reading.open(&[path], None)?.log);
            players.iter_mut().for_each(|player| player.play(&log, is_novel));
        }
        Ok(players.into_iter().map(|player| player.record).collect())
    }
}

/// The home that an episode names, and its training file. Vectors that name none fit a folder with only one.
fn testbed(episode: &Path, training_folder: &Path) -> Result<(String, PathBuf)> {
    let first_vector = BufReader::new(File::open(episode)?).lines().nth(1).transpose()?.unwrap_or_default();
    let named =
        first_vector.split_once("'testbed_id': '").and_then(|(_, rest)| rest.split_once('\'')).map(|(id, _)| id);
    let mut homes = Vec::new();
    for entry in fs::read_dir(training_folder)? {
        let path = entry?.path();
        let home =
            path.file_name().and_then(|name| name.to_str()?.strip_prefix("smartenv-")?.strip_suffix("-data.csv"));
        homes.extend(
            home.filter(|home| named.is_none_or(|named| named == *home)).map(|home| (home.to_owned(), path.clone())),
        );
    }
    let wanted = format!("smartenv-{}-data.csv", named.unwrap_or("<testbed_id>"));
    ensure!(homes.len() == 1, "it needs exactly one {wanted} in {}; see --training", training_folder.display());
    Ok(homes.remove(0))
}
