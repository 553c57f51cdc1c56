//! `hearth trial`: plays many trials side by side.

use std::{
    collections::BTreeSet,
    hash::Hash,
    io::Write,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use anyhow::{Result, ensure};
use hearth_core::simulate::Home;
use hearth_study::trial::{Difficulty, Novelty, Testbed, Trial, TrialId, TrialPlan, TrialRecord, summarise};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::{
    claim::{Earlier, Settings, claim},
    entrants::Entrants,
    experiment,
    results::Results,
    tables,
};
use crate::files::{self, Reading};

/// With no terminal for a progress bar, a line is printed after this many trials.
const TRIALS_PER_PROGRESS_LINE: u64 = 20;

fn parse_novelty(code: &str) -> Result<Novelty> {
    code.parse::<u16>()?.try_into().map_err(anyhow::Error::msg)
}

/// One of `count` equal parts of the trials: every `count`th, from the `number`th on.
#[derive(Clone, Copy)]
struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    const WHOLE: Self = Self { number: 1, count: 1 };
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    if let Some((number, count)) = text.split_once('/')
        && let (Ok(number), Ok(count)) = (number.parse(), count.parse())
        && (1..=count).contains(&number)
    {
        return Ok(Shard { number, count });
    }
    Err("expected I/N, with I from 1 to N")
}

/// A trial, with the agents that have yet to play it.
struct Turn<'a, T> {
    /// Its place among all the shards' trials.
    index: usize,
    trial: T,
    agents: Vec<&'a str>,
}

/// Run a grid of SmartEnv novelty trials on every core
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:\n  hearth trial --novelty 204 --difficulty hard --trials 1 \
    --days 20 --training-days 20 --out trials")]
pub struct Args {
    /// Where to write the results. A run that was cut short goes on from what it left there
    #[arg(long, value_name = "DIR", default_value = "trials")]
    #[serde(skip)]
    out: PathBuf,
    /// Replace the results that the folder has
    #[arg(long)]
    #[serde(skip)]
    overwrite: bool,
    /// Codes: 1-3, 101-108, 201-208, or 200 for none [default: all]
    #[arg(long, value_name = "CODE,...", value_delimiter = ',', value_parser = parse_novelty)]
    novelty: Vec<Novelty>,
    /// easy, medium or hard
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        default_value = "easy,medium,hard",
        value_parser = files::by_name::<Difficulty>
    )]
    difficulty: Vec<Difficulty>,
    /// Trials for each novelty and difficulty
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    trials: u32,
    /// The first trial's seed; each next one adds 1
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Simulated homes, taken in turn
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        default_value = "studio,flat,house",
        value_parser = files::by_name::<Home>
    )]
    home: Vec<Home>,
    /// Episodes in a simulated trial
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u16).range(4..))]
    days: u16,
    /// Labelled days before a simulated trial
    #[arg(long, value_name = "DAYS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..=1_000))]
    training_days: u16,
    /// Use a recorded home: train on the first half of its days, and play the rest. Repeat for more homes
    #[arg(long, value_name = "LOG")]
    #[serde(skip)]
    log: Vec<PathBuf>,
    /// Replay a WSU experiment folder instead of a grid
    #[arg(long, value_name = "DIR", conflicts_with_all = ["log", "novelty", "known"])]
    experiment: Option<PathBuf>,
    /// The folder of its smartenv-<testbed_id>-data.csv files [default: the experiment]
    #[arg(long, value_name = "DIR", requires = "experiment")]
    training: Option<PathBuf>,
    /// Give agents the novelty indicator
    #[arg(long)]
    known: bool,
    /// Run only the Ith of N equal parts; `hearth report` merges them
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    #[serde(skip)]
    shard: Option<Shard>,
    #[command(flatten)]
    #[serde(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        self.entrants.prepare()?;
        let records = if let Some(folder) = &self.experiment {
            let trials = experiment::list(folder)?;
            claim(&self.out, self.settings(&[])?, self.earlier())?;
            let training = self.training.as_ref().unwrap_or(folder);
            self.run_all(trials, |Turn { trial, agents, .. }| {
                trial.play(training, &self.reading, &self.entrants, &agents)
            })?
        } else {
            let recorded = self.recorded_homes()?;
            claim(&self.out, self.settings(&recorded)?, self.earlier())?;
            self.run_all(self.grid(&recorded), |turn| Ok(self.play(turn)))?
        };
        tables::write(&summarise(&records), out)?;
        let failures = records.iter().filter(|record| record.failure.is_some()).count();
        ensure!(failures == 0, "an agent failed in {failures} trial(s); the others are in {}", self.out.display());
        Ok(())
    }

    fn earlier(&self) -> Earlier {
        if self.overwrite {
            Earlier::Overwrite { shard_count: self.shard.map(|shard| shard.count) }
        } else {
            Earlier::Resume
        }
    }

    /// The flags, as they are serialised. A log counts by what it holds, not by where it is.
    fn settings(&self, recorded: &[Testbed]) -> Result<Settings> {
        let mut settings: Settings = serde_json::from_value(serde_json::to_value(self)?)?;
        settings.insert("log".into(), recorded.iter().map(fingerprint).collect());
        settings.insert("hearth_version".into(), json!(env!("CARGO_PKG_VERSION")));
        Ok(settings)
    }

    /// Trials of one seed are neighbours, so that they can share trained models.
    fn grid(&self, recorded: &[Testbed]) -> Vec<(Testbed, TrialPlan)> {
        let cells = self.cells();
        let training_days = self.training_days.into();
        let episodes = self.days.into();
        let mut grid = Vec::new();
        for (testbed, seed) in self.seeded_homes(recorded) {
            for &(novelty, difficulty) in &cells {
                grid.push((testbed.clone(), TrialPlan { novelty, difficulty, seed, training_days, episodes }));
            }
        }
        grid
    }

    fn recorded_homes(&self) -> Result<Vec<Testbed>> {
        let open = |path: &PathBuf| {
            let log = Arc::new(self.reading.open(std::slice::from_ref(path), None)?.log);
            let name = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
            Ok(Testbed::Recorded { name, log })
        };
        self.log.iter().map(open).collect()
    }

    /// Each recorded home with every seed. With none, each seed with the next simulated home in turn.
    fn seeded_homes(&self, recorded: &[Testbed]) -> Vec<(Testbed, u64)> {
        let first_seed = u64::from(self.seed);
        let seeds = first_seed..first_seed + u64::from(self.trials);
        if recorded.is_empty() {
            return self.home.iter().cycle().map(|home| Testbed::Simulated(*home)).zip(seeds).collect();
        }
        recorded.iter().flat_map(|testbed| seeds.clone().map(|seed| (testbed.clone(), seed))).collect()
    }

    /// Each wanted novelty at each wanted difficulty. That includes "no novelty", or WSU's analysis divides by zero.
    fn cells(&self) -> Vec<(Novelty, Difficulty)> {
        let wanted = Novelty::all().filter(|novelty| self.novelty.is_empty() || self.novelty.contains(novelty));
        wanted.flat_map(|novelty| self.difficulty.iter().map(move |difficulty| (novelty, *difficulty))).collect()
    }

    fn play(&self, turn: Turn<(Testbed, TrialPlan)>) -> Vec<TrialRecord> {
        let Turn { index, trial: (testbed, plan), agents } = turn;
        match Trial::new(index, &testbed, plan, self.known) {
            Ok(mut trial) => {
                trial.players = self.entrants.players(&agents, &trial.id, &trial.stream.training);
                trial.finish()
            }
            Err(reason) => {
                let id = TrialId::new(index, &testbed, plan, self.known);
                let record = |name| TrialRecord::impossible(id.clone(), name, &reason);
                agents.into_iter().map(record).collect()
            }
        }
    }

    /// Plays what is left of this shard's trials on every core, and saves each as it ends.
    fn run_all<T: Send>(
        &self,
        trials: Vec<T>,
        play: impl Fn(Turn<T>) -> Result<Vec<TrialRecord>> + Sync,
    ) -> Result<Vec<TrialRecord>> {
        let Shard { number, count } = self.shard.unwrap_or(Shard::WHOLE);
        let trials: Vec<_> = trials.into_iter().enumerate().skip(number - 1).step_by(count).collect();
        let suffix = if self.shard.is_some() { format!("-{number}-of-{count}") } else { String::new() };
        let agents = self.entrants.names();
        let mut results = Results::new(&self.out, suffix)?;
        let mut records = if self.overwrite { Vec::new() } else { results.finished()? };
        results.replace(&mut records, &agents)?;
        let turns = self.turns_left(trials, &records);

        let results = Mutex::new(results);
        let lock_results = || results.lock().expect("a panic ends the program");
        let progress = ProgressBar::new(turns.len() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} trials, {eta} left")?);
        let run = |turn: Turn<T>| {
            let index = turn.index;
            let records = play(turn)?;
            show_progress(&progress, index, &records);
            lock_results().add(&records)?;
            Ok(records)
        };
        records.extend(turns.into_iter().par_bridge().map(run).collect::<Result<Vec<_>>>()?.concat());
        progress.finish_and_clear();
        lock_results().replace(&mut records, &agents)?;
        Ok(records)
    }

    fn turns_left<T>(&self, trials: Vec<(usize, T)>, records: &[TrialRecord]) -> Vec<Turn<'_, T>> {
        let played: BTreeSet<_> = records.iter().map(|record| (record.trial.index, record.agent.as_str())).collect();
        let wanted = trials.len();
        let mut turns = Vec::new();
        for (index, trial) in trials {
            let mut agents = self.entrants.names();
            agents.retain(|agent| !played.contains(&(index, agent)));
            if !agents.is_empty() {
                turns.push(Turn { index, trial, agents });
            }
        }
        if !records.is_empty() {
            let (done, folder) = (wanted - turns.len(), self.out.display());
            eprintln!("resuming: {done} of {wanted} trials are already in {folder}; --overwrite starts afresh");
        }
        turns
    }
}

/// A recorded home's name, with a checksum of its events.
fn fingerprint(testbed: &Testbed) -> String {
    let mut checksum = crc32fast::Hasher::new();
    if let Testbed::Recorded { log, .. } = testbed {
        for event in &log.events {
            (event.micros, event.reading.sensor, event.reading.value.to_bits(), event.activity).hash(&mut checksum);
        }
    }
    format!("{} {:08x}", testbed.name(), checksum.finalize())
}

/// Counts a trial as done, and names any agent that failed in it.
fn show_progress(progress: &ProgressBar, index: usize, records: &[TrialRecord]) {
    for record in records {
        if let Some(failure) = &record.failure {
            progress.suspend(|| eprintln!("trial {index}: {} failed {failure}", record.agent));
        }
    }
    progress.inc(1);
    if progress.is_hidden() && progress.position().is_multiple_of(TRIALS_PER_PROGRESS_LINE) {
        eprintln!("{}/{} trials", progress.position(), progress.length().unwrap_or_default());
    }
}
