//! `hearth watch`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use hearth_core::novelty::Watch;

use super::LogArgs;
use crate::files;

/// Say for each calendar day whether the home has changed, as JSON Lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth watch flat.hearth flat.csv")]
pub struct Args {
    /// A file from `hearth train`, trained on normal days
    model: PathBuf,
    #[command(flatten)]
    log: LogArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let model = files::read_model(&self.model)?;
        let watch = Watch::new(model.profile.clone().with_context(files::named(&self.model))?);
        let log = self.log.open(Some(&model))?.log;
        for day in watch.over_calendar(&log, 0) {
            writeln!(out, "{}", serde_json::to_string(&day)?)?;
        }
        Ok(())
    }
}
