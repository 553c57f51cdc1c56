//! `hearth inspect`

use std::io::Write;

use anyhow::Result;
use hearth_core::formats::Report;

use super::{LogArgs, line_notes};
use crate::table;

/// Say what a log holds, and which lines were skipped or repaired
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth inspect flat.csv --json")]
pub struct Args {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    log: LogArgs,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let report = self.log.reading.open_quietly(&self.log.paths, None)?.report;
        if self.json {
            Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?)
        } else {
            describe(&report, out)
        }
    }
}

fn describe(report: &Report, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "{}: {} events from {} sensors on {} days",
        report.formats.join(" + "),
        report.events,
        report.sensors,
        report.days
    )?;
    writeln!(
        out,
        "From {} to {} ({})",
        report.first,
        report.last,
        report.time_zone.as_deref().unwrap_or("times as written")
    )?;
    writeln!(out, "{} events are outside the activities, and are not scored\n", report.unscored)?;
    let sensors = report.sensor_list.iter().map(|sensor| {
        let kind = if sensor.left_out { "left out" } else { sensor.kind.name() };
        vec![sensor.name.clone(), kind.into(), sensor.room.clone().unwrap_or_default(), sensor.events.to_string()]
    });
    table::write(out, &["sensor", "kind", "room", "events"], sensors)?;
    if !report.label_mapping.is_empty() {
        let labels = report.label_mapping.iter().map(|used| {
            vec![used.label.clone(), used.activity.clone().unwrap_or("(not scored)".into()), used.events.to_string()]
        });
        table::write(out, &["label", "activity", "events"], labels)?;
    }
    report
        .gaps
        .iter()
        .try_for_each(|gap| writeln!(out, "gap: {} day(s) with no events after {}", gap.days, gap.after))?;
    report.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
    report.notes.iter().try_for_each(|note| writeln!(out, "note: {note}"))?;
    line_notes::write("skipped", &report.skipped, out)?;
    line_notes::write("repaired", &report.repaired, out)?;
    if report.unlisted > 0 {
        writeln!(out, "and {} more lines skipped or repaired", report.unlisted)?;
    }
    Ok(())
}
