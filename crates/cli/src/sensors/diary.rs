//! What `hearth alerts` and `hearth days` share: a log played through a model's monitor.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hearth_core::{
    agent,
    daily::{DailyMonitor, Diary, ReplayOptions, WallTime},
    home::{DAY, Log},
};

use super::LogArgs;
use crate::files;

/// A later end is taken for a mistyped year.
const LONGEST_RUN_ON: i64 = 366 * DAY;

/// Whether the markers include the minutes in each activity. Alerts do not need them, and come quicker without.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activities {
    Counted,
    Ignored,
}

#[derive(clap::Args)]
pub(super) struct DiaryArgs {
    /// A file from `hearth train`, trained on seven usual days or more
    model: PathBuf,
    /// When the recording ended, such as 2011-07-02T14:41 [default: at its last event]
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// A home file, which settles the rooms and which sensor is an exit, a bed or a cooker
    #[arg(long, value_name = "FILE")]
    home: Option<PathBuf>,
    #[command(flatten)]
    log: LogArgs,
}

impl DiaryArgs {
    pub fn replay(&self, activities: Activities) -> Result<Diary> {
        let model = files::read_model(&self.model)?;
        let mut monitor = model.daily_monitor();
        if let Some(path) = &self.home {
            monitor.use_layout(&files::read_home(path)?);
        }
        let log = self.log.open(Some(&model))?.log;
        if let missing @ 1.. = DailyMonitor::FEWEST_DAYS.saturating_sub(model.usual_days()) {
            eprintln!(
                "note: {} holds {} usual day(s) and {} are needed, so the log's first {missing} are learnt from and \
                 raise no alerts; train it again on more days to avoid that",
                self.model.display(),
                model.usual_days(),
                DailyMonitor::FEWEST_DAYS
            );
        }
        if let known @ 1.. = log.days.iter().filter(|day| monitor.knows(day.date)).count() {
            eprintln!("note: the model was trained on {known} of the log's dates, and takes those days as usual");
        }
        let mut options = ReplayOptions::default();
        options.until =
            self.until.as_deref().map(|text| end_of_recording(text, &log)).transpose().context("--until")?;
        let recogniser = model.recogniser.as_ref().filter(|_| activities == Activities::Counted);
        Ok(agent::diary(monitor, recogniser, &log, &options))
    }
}

fn end_of_recording(text: &str, log: &Log) -> Result<WallTime> {
    let on_wall = |micros| WallTime::from_local_micros(log.clock.local_micros(micros));
    let until = on_wall(log.clock.read(text)?);
    if let (Some(first), Some(last)) = (log.events.first(), log.events.last()) {
        ensure!(
            until >= on_wall(first.micros),
            "{until} is before the log's first event, at {}",
            on_wall(first.micros)
        );
        ensure!(until <= on_wall(last.micros + LONGEST_RUN_ON), "{until} is over a year after the log's last event");
        if until < on_wall(last.micros) {
            eprintln!("note: the log goes on until {}; its events after {until} are left out", on_wall(last.micros));
        }
    }
    Ok(until)
}
