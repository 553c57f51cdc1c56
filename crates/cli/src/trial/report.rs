//! `hearth report`: merges the results of trials.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail, ensure};
use hearth_study::{
    charts::Chart,
    trial::{Group, TrialRecord, summarise},
};

use super::{
    results::{self, Results},
    tables,
};
use crate::files;

const CHART_WIDTH_PIXELS: u32 = 640;

/// Merge the results of `hearth trial` into metric tables and plots
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth report trials --out report")]
pub struct Args {
    /// Folders that `hearth trial` wrote, or their trials*.jsonl files
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// Where to write metrics.json, the merged CSV files and the plots
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print every metric as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let records = self.read_records()?;
        let groups = summarise(&records);
        for Group { agent, homes, failures, .. } in groups.iter().filter(|group| group.failures > 0) {
            eprintln!("warning: {agent} failed in {failures} trial(s) ({homes}); each counts as not detected");
        }
        let json = serde_json::to_string_pretty(&groups)? + "\n";
        if let Some(folder) = &self.out {
            Results::new(folder, String::new())?.write_csv(&records)?;
            files::write(&folder.join("metrics.json"), &json)?;
            for group in &groups {
                files::write(&folder.join(chart_file_name(group)), Chart::detection(group).svg(CHART_WIDTH_PIXELS))?;
            }
        }
        if self.json { Ok(out.write_all(json.as_bytes())?) } else { tables::write(&groups, out) }
    }

    /// Every record once, in the grid's order.
    fn read_records(&self) -> Result<Vec<TrialRecord>> {
        let mut records = self.results.iter().map(|path| results::read(path)).collect::<Result<Vec<_>>>()?.concat();
        ensure!(!records.is_empty(), "{} holds no trials*.jsonl from `hearth trial`", self.results[0].display());
        results::sort(&mut records);
        records.dedup();
        if let Some([twice, _]) = records.array_windows().find(|[a, b]| (&a.trial, &a.agent) == (&b.trial, &b.agent)) {
            bail!(
                "trial {} of {} appears twice with different results; report runs with different rules apart",
                twice.trial.index,
                twice.agent
            );
        }
        Ok(records)
    }
}

/// The names come from files, so only their letters and digits are kept.
fn chart_file_name(group: &Group) -> String {
    let known = if group.is_known { "-known" } else { "" };
    let name = format!("cdt-{}-{}{known}", group.homes, group.agent);
    name.replace(|c: char| !c.is_alphanumeric(), "-") + ".svg"
}
