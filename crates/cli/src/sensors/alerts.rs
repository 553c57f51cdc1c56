//! `hearth alerts`

use std::io::Write;

use anyhow::Result;

use super::diary::{Activities, DiaryArgs};
use crate::files;

/// List the alerts that a live monitor would have raised, as JSON Lines
#[derive(clap::Args)]
#[command(after_help = "Hearth is not a medical or emergency device.\n\n\
                        Example:\n  hearth alerts flat.hearth flat.csv --until 2025-03-18T18:00")]
pub struct Args {
    #[command(flatten)]
    diary: DiaryArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let diary = self.diary.replay(Activities::Ignored)?;
        out.write_all(files::json_lines(&diary.alerts)?.as_bytes())?;
        eprintln!("{} alert(s) in {} day(s)", diary.alerts.len(), diary.days.len());
        Ok(())
    }
}
