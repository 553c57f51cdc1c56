//! `hearth guess`

use std::io::Write;

use anyhow::{Context, Result};
use hearth_core::{activity::Recogniser, home::Log};

use super::{LogArgs, predict::Output};

/// A rough guess at the activities of a home with no labels, from its rooms alone
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth guess flat.csv --rooms flat.json")]
pub struct Args {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    log: LogArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let log = self.log.open(None)?.log;
        self.output.write(&recogniser(&log).with_context(|| self.log.name())?, &log, out)
    }
}

pub(super) fn recogniser(log: &Log) -> Result<Recogniser> {
    let guess = hearth_core::first_guess(log)
        .context("too few sensors have a known room; add a .translate file, or a home file with --rooms")?;
    eprintln!("note: this is a rough guess, from a model trained on simulated homes only");
    Ok(guess)
}
