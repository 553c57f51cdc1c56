//! `hearth eval` as a comparison: of several homes, by another protocol, or with the user's own predictions.
//!
//! `homes` opens the logs, and `entries` adds the user's methods. The outcome is printed as `tables`, and `export`
//! writes it to files.

mod entries;
mod export;
mod homes;
mod tables;

use std::{collections::BTreeMap, io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};
use hearth_core::activity::{Baseline, Scores};
use hearth_study::compare::{FEWEST_DAYS_TO_TRUST, Mismatch, Protocol, Sheet, Standing, standings};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

pub use self::homes::{Grouping, Home, open_homes};
use crate::files;

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing")]
pub struct Flags {
    /// Score other methods too: a CSV file for each, with the columns datetime,sensor,prediction. Give it after LOG
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "guess")]
    predictions: Vec<PathBuf>,
    /// split, rolling, leave-one-day-out or leave-one-home-out. Any of them adds scores by time and by segment
    #[arg(long, value_parser = files::by_name::<Protocol>, conflicts_with = "guess")]
    protocol: Option<Protocol>,
    /// Whether the logs are of one home, or each of its own: auto, one or each
    #[arg(long, value_name = "HOW", default_value = "auto", value_parser = files::by_name::<Grouping>)]
    pub homes: Grouping,
    /// Write every answer, and the scores as CSV, Markdown and LaTeX, to this folder
    #[arg(long, value_name = "DIR", conflicts_with = "guess")]
    export: Option<PathBuf>,
}

/// What it takes to make a result again.
#[derive(Serialize)]
struct Origin {
    version: &'static str,
    /// Of the resampling behind the intervals.
    seed: u64,
    command: String,
}

#[derive(Serialize)]
struct HomeScores {
    home: String,
    test_days: usize,
    /// The first and the last date that each fold tests.
    folds: Vec<[String; 2]>,
    scored_events: usize,
    methods: Vec<Standing>,
    mismatches: Vec<Mismatch>,
}

/// The scores by event of a lone home, laid out as plain `eval --json` has them.
#[derive(Serialize)]
struct Headline {
    #[serde(flatten)]
    own: Scores,
    baselines: BTreeMap<String, Scores>,
    predictions: BTreeMap<String, Scores>,
}

#[derive(Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    origin: Origin,
    protocol: Protocol,
    homes: Vec<HomeScores>,
    #[serde(flatten)]
    headline: Option<Headline>,
}

impl Headline {
    /// Hearth stands first, then the baselines, then the user's methods.
    fn of(methods: &[Standing]) -> Self {
        let by_name =
            |some: &[Standing]| some.iter().map(|each| (each.method.clone(), each.by_event.clone())).collect();
        let (baselines, predictions) = methods[1..].split_at(Baseline::ALL.len());
        Self { own: methods[0].by_event.clone(), baselines: by_name(baselines), predictions: by_name(predictions) }
    }
}

impl Origin {
    fn of_this_run() -> Result<Self> {
        let arguments: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        let command = format!("hearth {}", shlex::try_join(arguments.iter().map(String::as_str))?);
        Ok(Self { version: env!("CARGO_PKG_VERSION"), seed: Scores::SEED, command })
    }

    /// On one line.
    fn sentence(&self) -> String {
        format!("Hearth {}, seed {}: {}", self.version, self.seed, self.command.replace(char::is_control, " "))
    }
}

impl Flags {
    pub fn ask_for_comparison(&self) -> bool {
        !self.predictions.is_empty() || self.protocol.is_some() || self.export.is_some()
    }

    pub fn compare(&self, homes: &[Home]) -> Result<Comparison> {
        ensure!(
            self.predictions.is_empty() || homes.len() == 1,
            "predictions are scored for one home at a time; run eval for each"
        );
        // Before any training, so that a wrong file is refused at once.
        let entries = entries::read_all(&self.predictions)?;
        let protocol = self.protocol.unwrap_or_default();
        let mut comparison = Comparison { origin: Origin::of_this_run()?, protocol, homes: Vec::new(), headline: None };
        let mut sheets = Vec::new();
        for home in homes {
            let mut sheet = answer(home, homes, protocol).with_context(|| home.name.clone())?;
            let mismatches = entries::add_all(&entries, &home.log, &mut sheet)?;
            comparison.homes.push(HomeScores {
                home: home.name.clone(),
                test_days: sheet.test_days(),
                folds: protocol.test_dates(&home.log)?,
                scored_events: sheet.events.len(),
                methods: standings(&sheet),
                mismatches,
            });
            sheets.push(sheet);
        }
        if let [only] = &comparison.homes[..] {
            comparison.headline = Some(Headline::of(&only.methods));
        }
        if let Some(folder) = &self.export {
            let logs = homes.iter().flat_map(|home| &home.paths);
            let inputs: Vec<_> = logs.chain(&self.predictions).cloned().collect();
            export::write(folder, &comparison, homes.iter().zip(&sheets), &inputs)?;
        }
        Ok(comparison)
    }
}

fn answer(home: &Home, all: &[Home], protocol: Protocol) -> Result<Sheet> {
    let others: Vec<_> = all.iter().filter(|other| other.name != home.name).map(|other| &other.log).collect();
    let bar = ProgressBar::new(1).with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} folds, {eta} left")?);
    let sheet = Sheet::answer(&home.log, &others, protocol, &|done, folds| {
        bar.set_length(folds as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    Ok(sheet?)
}

impl Comparison {
    pub fn describe(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "Protocol: {}", self.protocol.description())?;
        for HomeScores { home, test_days, folds, scored_events, .. } in &self.homes {
            let caveat = if *test_days < FEWEST_DAYS_TO_TRUST { ", too few to trust the intervals" } else { "" };
            writeln!(out, "{home}: {scored_events} events scored, on {test_days} day(s){caveat}")?;
            if self.protocol == Protocol::Rolling {
                let blocks: Vec<_> = folds.iter().map(|dates| dates.join(" to ")).collect();
                writeln!(out, "Its blocks: {}", blocks.join(", "))?;
            }
        }
        for table in tables::all(self) {
            writeln!(out, "\n{}\n", table.title)?;
            write!(out, "{}", table.markdown()?)?;
        }
        Ok(())
    }
}
