//! Prints the metrics of trials as Markdown.

use std::io::Write;

use anyhow::Result;
use hearth_study::{
    agents::AgentKind,
    trial::{Cell, Estimate, Group, Metrics, SIMULATED_HOMES},
};

use crate::table;

/// A table with a row for each agent.
struct MetricTable {
    about: About,
    columns: &'static [Column],
}

#[derive(PartialEq)]
enum About {
    Novelty,
    Activities,
}

struct Column {
    heading: &'static str,
    metric: fn(&Metrics) -> Option<Estimate>,
}

const METRIC_TABLES: [MetricTable; 4] = [
    MetricTable {
        about: About::Novelty,
        columns: &[
            Column { heading: "CDT", metric: |metrics| metrics.cdt },
            Column { heading: "false alarm", metric: |metrics| metrics.false_alarm },
            Column { heading: "TN", metric: |metrics| metrics.true_negative },
            Column { heading: "M1 (days)", metric: |metrics| metrics.days_to_alarm },
            Column { heading: "AMOC", metric: |metrics| metrics.amoc },
        ],
    },
    MetricTable {
        about: About::Novelty,
        columns: &[
            Column { heading: "level", metric: |metrics| metrics.level_right },
            Column { heading: "entity", metric: |metrics| metrics.entity_right },
            Column { heading: "attribute", metric: |metrics| metrics.attribute_right },
            Column { heading: "change", metric: |metrics| metrics.change_right },
        ],
    },
    MetricTable {
        about: About::Activities,
        columns: &[
            Column { heading: "accuracy", metric: |metrics| metrics.accuracy },
            Column { heading: "macro-F1", metric: |metrics| metrics.macro_f1 },
            Column { heading: "NRP", metric: |metrics| metrics.nrp },
            Column { heading: "NRP first m", metric: |metrics| metrics.nrp_first },
            Column { heading: "NRP last m", metric: |metrics| metrics.nrp_last },
        ],
    },
    MetricTable {
        about: About::Activities,
        columns: &[
            Column { heading: "OPTI", metric: |metrics| metrics.opti },
            Column { heading: "IPTI", metric: |metrics| metrics.ipti },
            Column { heading: "APTI", metric: |metrics| metrics.apti },
            Column { heading: "NRM", metric: |metrics| metrics.nrm },
        ],
    },
];

const CELL_HEADER: [&str; 9] =
    ["novelty", "difficulty", "trials", "CDT", "false alarm", "level", "NRP last m", "days", "impossible because"];

/// A section for each kind of home, with and without the novelty indicator: all agents, then the first in detail.
pub fn write(groups: &[Group], out: &mut dyn Write) -> Result<()> {
    for section in groups.chunk_by(|a, b| a.homes == b.homes && a.is_known == b.is_known) {
        write_heading(&section[0], out)?;
        for metric_table in &METRIC_TABLES {
            metric_table.write(section, out)?;
        }
        write_cells(&section[0], out)?;
    }
    Ok(())
}

fn write_heading(group: &Group, out: &mut dyn Write) -> Result<()> {
    let visibility = if group.is_known { "known" } else { "unknown" };
    writeln!(out, "## {}, {visibility} novelty\n", group.homes)?;
    writeln!(
        out,
        "Means over trials, with 95% intervals. These are Hearth's own trials unless they replay a WSU experiment."
    )?;
    if group.homes != SIMULATED_HOMES {
        writeln!(out, "Seeds on the same recorded days are not independent trials, so the intervals are too narrow.")?;
    }
    Ok(writeln!(out)?)
}

impl MetricTable {
    /// The watch agent names no activities.
    fn applies_to(&self, group: &Group) -> bool {
        self.about == About::Novelty || group.agent != AgentKind::Watch.name()
    }

    fn row(&self, group: &Group) -> Vec<String> {
        let mut row = vec![group.agent.clone()];
        row.extend(self.columns.iter().map(|column| with_interval((column.metric)(&group.overall))));
        row
    }

    fn write(&self, groups: &[Group], out: &mut dyn Write) -> Result<()> {
        let rows: Vec<_> = groups.iter().filter(|group| self.applies_to(group)).map(|group| self.row(group)).collect();
        if rows.is_empty() {
            return Ok(());
        }
        let mut header = vec!["agent"];
        header.extend(self.columns.iter().map(|column| column.heading));
        Ok(table::write(out, &header, rows)?)
    }
}

fn write_cells(group: &Group, out: &mut dyn Write) -> Result<()> {
    let cdt = figure(group.mean_cell_cdt);
    let days = figure(group.overall.median_days_to_alarm);
    writeln!(out, "By cell, for {}: mean CDT {cdt}, median days to alarm {days}.\n", group.agent)?;
    Ok(table::write(out, &CELL_HEADER, group.cells.iter().map(cell_row))?)
}

fn cell_row(cell: &Cell) -> Vec<String> {
    let mean = |estimate: Option<Estimate>| figure(estimate.map(|estimate| estimate.mean));
    vec![
        format!("{} {}", cell.novelty.code(), cell.novelty.name()),
        cell.difficulty.name().into(),
        cell.trials.to_string(),
        mean(cell.metrics.cdt),
        mean(cell.metrics.false_alarm),
        mean(cell.metrics.level_right),
        mean(cell.metrics.nrp_last),
        figure(cell.metrics.median_days_to_alarm),
        cell.impossible.clone().unwrap_or_default(),
    ]
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}"))
}

fn with_interval(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |Estimate { mean, low, high, .. }| format!("{mean:.3} ({low:.2} to {high:.2})"))
}
