//! `hearth convert`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use hearth_core::{
    formats::{LogFormat, write_log},
    home::Log,
};

use super::LogArgs;
use crate::files::{self, refuse_to_overwrite};

/// Write a log in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth convert flat.csv --to jsonl -o flat.jsonl")]
pub struct Args {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    log: LogArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// WSU's datetime,sensor,value,activity
    Csv,
    /// SmartEnv vectors, one a line
    Jsonl,
    /// CASAS text, with a label on each line
    Casas,
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "csv")]
    to: Format,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn write(&self, log: &Log, out: &mut dyn Write) -> Result<()> {
        let format = [LogFormat::WsuCsv, LogFormat::JsonLines, LogFormat::Casas][self.to as usize];
        let Some(path) = &self.output else { return Ok(write_log(log, log.all_days(), format, out)?) };
        files::write_with(path, |file| write_log(log, log.all_days(), format, file))
    }
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        self.output.output.iter().try_for_each(|path| refuse_to_overwrite(path, &self.log.paths))?;
        self.output.write(&self.log.open(None)?.log, out)
    }
}
