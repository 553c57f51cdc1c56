use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use hearth_study::{
    agents::AgentKind,
    charts::Chart,
    trial::{Cell, Estimate, Group, Metrics, summarise},
};

use super::results::{self, Results};
use crate::{files, table};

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
        let mut records = self.results.iter().map(|path| results::read(path)).collect::<Result<Vec<_>>>()?.concat();
        ensure!(!records.is_empty(), "{} holds no trials*.jsonl from `hearth trial`", self.results[0].display());
        results::sort(&mut records);
        records.dedup();
        if let Some([twice, _]) = records.array_windows().find(|[a, b]| (&a.trial, &a.agent) == (&b.trial, &b.agent)) {
            anyhow::bail!(
                "trial {} of {} appears twice with different results; report runs with different rules apart",
                twice.trial.index,
                twice.agent
            );
        }
        let groups = summarise(&records);
        let json = serde_json::to_string_pretty(&groups)? + "\n";
        if let Some(folder) = &self.out {
            let mut merged = Results::new(folder, String::new())?;
            records.iter().try_for_each(|record| merged.add_rows(record))?;
            files::write(&folder.join("metrics.json"), &json)?;
            for group in &groups {
                let name = format!("cdt-{}-{}{}", group.homes, group.agent, if group.is_known { "-known" } else { "" });
                files::write(
                    &folder.join(name.replace(|c: char| !c.is_alphanumeric(), "-") + ".svg"),
                    Chart::detection(group).svg(640),
                )?;
            }
        }
        if self.json { Ok(out.write_all(json.as_bytes())?) } else { write_tables(&groups, out) }
    }
}

type Column = (&'static str, fn(&Metrics) -> Option<Estimate>);

#[rustfmt::skip]
const TABLES: [&[Column]; 4] = [
    &[("CDT", |m| m.cdt), ("false alarm", |m| m.false_alarm), ("TN", |m| m.true_negative), ("M1 (days)", |m| m.days_to_alarm), ("AMOC", |m| m.amoc)],
    &[("level", |m| m.level_right), ("entity", |m| m.entity_right), ("attribute", |m| m.attribute_right), ("change", |m| m.change_right)],
    &[("accuracy", |m| m.accuracy), ("macro-F1", |m| m.macro_f1), ("NRP", |m| m.nrp), ("NRP first m", |m| m.nrp_first), ("NRP last m", |m| m.nrp_last)],
    &[("OPTI", |m| m.opti), ("IPTI", |m| m.ipti), ("APTI", |m| m.apti), ("NRM", |m| m.nrm)],
];

fn shown(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |Estimate { mean, low, high, .. }| format!("{mean:.3} ({low:.2} to {high:.2})"))
}

pub(super) fn write_tables(groups: &[Group], out: &mut dyn Write) -> Result<()> {
    for agents in groups.chunk_by(|a, b| (&a.homes, a.is_known) == (&b.homes, b.is_known)) {
        let Group { homes, is_known, .. } = &agents[0];
        writeln!(
            out,
            "## {homes}, {} novelty\n\nMeans over trials, with 95% intervals. These are Hearth's own trials unless they replay a WSU experiment.",
            if *is_known { "known" } else { "unknown" }
        )?;
        if homes != "simulated" {
            writeln!(
                out,
                "Seeds on the same recorded days are not independent trials, so the intervals are too narrow."
            )?;
        }
        writeln!(out)?;
        for (index, columns) in TABLES.iter().enumerate() {
            // The watch agent names no activities.
            let shown_agents = agents.iter().filter(|group| index < 2 || group.agent != AgentKind::Watch.name());
            let rows: Vec<_> = shown_agents
                .map(|group| {
                    [group.agent.clone()]
                        .into_iter()
                        .chain(columns.iter().map(|(_, metric)| shown(metric(&group.overall))))
                        .collect()
                })
                .collect();
            if !rows.is_empty() {
                table::write(
                    out,
                    &["agent"].into_iter().chain(columns.iter().map(|(name, _)| *name)).collect::<Vec<_>>(),
                    rows,
                )?;
            }
        }
        let lead = &agents[0];
        let figure = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.2}"));
        writeln!(
            out,
            "By cell, for {}: mean CDT {}, median days to alarm {}.\n",
            lead.agent,
            figure(lead.mean_cell_cdt),
            figure(lead.overall.median_days_to_alarm)
        )?;
        let row = |cell: &Cell| {
            let Metrics { cdt, false_alarm, level_right, nrp_last, .. } = cell.metrics;
            let start = [
                format!("{} {}", cell.novelty.code(), cell.novelty.name()),
                cell.difficulty.name().into(),
                cell.trials.to_string(),
            ];
            let means = [cdt, false_alarm, level_right, nrp_last]
                .map(|estimate| figure(estimate.map(|estimate| estimate.mean)));
            start
                .into_iter()
                .chain(means)
                .chain([figure(cell.metrics.median_days_to_alarm), cell.impossible.clone().unwrap_or_default()])
                .collect()
        };
        table::write(
            out,
            &[
                "novelty",
                "difficulty",
                "trials",
                "CDT",
                "false alarm",
                "level",
                "NRP last m",
                "days",
                "impossible because",
            ],
            lead.cells.iter().map(row),
        )?;
    }
    Ok(())
}
