//! The subcommands about sensor logs, a file each. They share the arguments that name a log and say how to read it.

pub mod alerts;
mod compare;
pub mod convert;
pub mod days;
mod diary;
pub mod eval;
pub mod guess;
pub mod inspect;
mod line_notes;
pub mod predict;
pub mod simulate;
pub mod train;
pub mod watch;

use std::path::PathBuf;

use anyhow::Result;
use hearth_core::{agent::Model, formats::Import};

use crate::files::Reading;

#[derive(clap::Args)]
struct LogArgs {
    /// Files, archives or folders of one home, or Home Assistant's recorder database
    #[arg(value_name = "LOG", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl LogArgs {
    fn open(&self, model: Option<&Model>) -> Result<Import> {
        self.reading.open(&self.paths, model)
    }

    fn name(&self) -> String {
        self.paths[0].display().to_string()
    }
}
