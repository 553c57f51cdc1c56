//! `hearth predict`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use hearth_core::{
    activity::{Recogniser, write_intervals, write_predictions},
    home::Log,
};

use super::LogArgs;
use crate::files;

/// Name the activity after each event, as CSV
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth predict flat.hearth flat.csv")]
pub struct Args {
    /// A file from `hearth train`
    model: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    log: LogArgs,
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// Write activity intervals instead, from review mode, which looks ahead
    #[arg(long)]
    intervals: bool,
}

impl Output {
    pub fn write(&self, recogniser: &Recogniser, log: &Log, out: &mut dyn Write) -> Result<()> {
        if self.intervals {
            write_intervals(recogniser, log, 0, out)?;
        } else {
            write_predictions(recogniser, log, 0, out)?;
        }
        Ok(())
    }
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let model = files::read_model(&self.model)?;
        let no_recogniser = || {
            format!(
                "{}: this model was trained with no labels, so it cannot predict; try `hearth guess`",
                self.model.display()
            )
        };
        self.output.write(
            model.recogniser.as_ref().with_context(no_recogniser)?,
            &self.log.open(Some(&model))?.log,
            out,
        )
    }
}
