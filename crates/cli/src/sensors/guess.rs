//! `hearth guess`

use std::{io::Write, ops::Range};

use anyhow::{Context, Result};
use hearth_core::{activity::Recogniser, home::Log};

use super::{LogArgs, predict::Output};

/// A rough guess at the activities of a home with no labels, from its rooms and its own days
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
        self.output.write(&recogniser(&log, log.all_days()).with_context(|| self.log.name())?, &log, out)
    }
}

pub(super) fn recogniser(log: &Log, days: Range<usize>) -> Result<Recogniser> {
    let guess = hearth_core::guess_from_days(log, days)
        .context("too few sensors have a known room; add a .translate file, or a home file with --rooms")?;
    eprintln!("note: this is a rough guess, made from the sensors' rooms with no labels");
    Ok(guess)
}
