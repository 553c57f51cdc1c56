use std::{
    io::Write,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use anyhow::{Result, ensure};
use hearth_core::simulate::Home;
use hearth_study::trial::{Difficulty, Novelty, Testbed, Trial, TrialId, TrialPlan, TrialRecord, summarise};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{entrants::Entrants, experiment, report, results::Results};
use crate::files::{self, Reading};

fn novelty(code: &str) -> Result<Novelty> {
    code.parse::<u16>()?.try_into().map_err(anyhow::Error::msg)
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(own, all)| own.parse().ok().zip(all.parse().ok()));
    numbers.filter(|(own, all)| (1..=*all).contains(own)).ok_or("expected I/N, with I from 1 to N")
}

/// Run a grid of SmartEnv novelty trials on every core
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hearth trial --novelty 204 --difficulty hard --trials 1 --days 20 --training-days 20 --out trials"
)]
pub struct Args {
    /// Where to write the results
    #[arg(long, value_name = "DIR", default_value = "trials")]
    out: PathBuf,
    /// Codes: 1-3, 101-108, 201-208, or 200 for none [default: all]
    #[arg(long, value_name = "CODE,...", value_delimiter = ',', value_parser = novelty)]
    novelty: Vec<Novelty>,
    /// easy, medium or hard
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "easy,medium,hard", value_parser = files::by_name::<Difficulty>)]
    difficulty: Vec<Difficulty>,
    /// Trials for each novelty and difficulty
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    trials: u32,
    /// The first trial's seed; each next one adds 1
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Simulated homes, taken in turn
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "studio,flat,house", value_parser = files::by_name::<Home>)]
    home: Vec<Home>,
    /// Episodes in a simulated trial
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u16).range(4..))]
    days: u16,
    /// Labelled days before a simulated trial
    #[arg(long, value_name = "DAYS", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..=1_000))]
    training_days: u16,
    /// Use a recorded home: train on the first half of its days, and play the rest. Repeat for more homes
    #[arg(long, value_name = "LOG")]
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
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let records = match &self.experiment {
            Some(folder) => self.run_all(experiment::list(folder)?, |_, trial| {
                trial.play(self.training.as_ref().unwrap_or(folder), &self.reading, &self.entrants)
            })?,
            None => self.run_all(self.grid()?, |index, (testbed, plan)| Ok(self.play(index, &testbed, plan)))?,
        };
        report::write_tables(&summarise(&records), out)?;
        let failures = records.iter().filter(|record| record.failure.is_some()).count();
        ensure!(failures == 0, "an agent failed in {failures} trial(s); the others are in {}", self.out.display());
        Ok(())
    }

    /// Trials of one seed are neighbours, so that they can share trained models.
    fn grid(&self) -> Result<Vec<(Testbed, TrialPlan)>> {
        let seeds = || (0..self.trials).map(|trial| u64::from(self.seed) + u64::from(trial));
        let mut homes = Vec::new();
        for path in &self.log {
            let log = Arc::new(self.reading.open(std::slice::from_ref(path), None)?.log);
            let name = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
            homes.extend(seeds().map(|seed| (Testbed::Recorded { name: name.clone(), log: log.clone() }, seed)));
        }
        if homes.is_empty() {
            homes.extend(self.home.iter().cycle().map(|home| Testbed::Simulated(*home)).zip(seeds()));
        }
        let novelties = Novelty::all().filter(|novelty| self.novelty.is_empty() || self.novelty.contains(novelty));
        let difficulties =
            |novelty| if novelty == Novelty::NONE { &self.difficulty[..1] } else { &self.difficulty[..] };
        let cells: Vec<_> = novelties
            .flat_map(|novelty| difficulties(novelty).iter().map(move |difficulty| (novelty, *difficulty)))
            .collect();
        let plan = |(novelty, difficulty), seed| TrialPlan {
            novelty,
            difficulty,
            seed,
            training_days: self.training_days.into(),
            episodes: self.days.into(),
        };
        Ok(homes
            .iter()
            .flat_map(|(testbed, seed)| cells.iter().map(|cell| (testbed.clone(), plan(*cell, *seed))))
            .collect())
    }

    fn play(&self, index: usize, testbed: &Testbed, plan: TrialPlan) -> Vec<TrialRecord> {
        match Trial::new(index, testbed, plan, self.known) {
            Ok(mut trial) => {
                trial.players = self.entrants.players(&trial.id, &trial.stream.training);
                trial.finish()
            }
            Err(reason) => self
                .entrants
                .names()
                .map(|name| TrialRecord::impossible(TrialId::new(index, testbed, plan, self.known), name, &reason))
                .collect(),
        }
    }

    fn run_all<T: Send>(
        &self,
        trials: Vec<T>,
        play: impl Fn(usize, T) -> Result<Vec<TrialRecord>> + Sync,
    ) -> Result<Vec<TrialRecord>> {
        let (own, shards) = self.shard.unwrap_or((1, 1));
        let trials: Vec<_> = trials.into_iter().enumerate().skip(own - 1).step_by(shards).collect();
        let results =
            Mutex::new(Results::new(&self.out, self.shard.map_or(String::new(), |_| format!("-{own}-of-{shards}")))?);
        let results = || results.lock().expect("a panic ends the program");
        let progress = ProgressBar::new(trials.len() as u64)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} trials, {eta} left")?);
        let run = |(index, trial)| {
            let records = play(index, trial)?;
            for (record, failure) in records.iter().filter_map(|record| Some((record, record.failure.as_ref()?))) {
                progress.suspend(|| eprintln!("trial {index}: {} failed {failure}", record.agent));
            }
            progress.inc(1);
            if progress.is_hidden() && progress.position().is_multiple_of(20) {
                eprintln!("{}/{} trials", progress.position(), progress.length().unwrap_or_default());
            }
            results().add(&records).map(|()| records)
        };
        let mut records = trials.into_iter().par_bridge().map(run).collect::<Result<Vec<_>>>()?.concat();
        progress.finish_and_clear();
        results().put_in_order(&mut records)?;
        Ok(records)
    }
}
