use std::{fs, io::Write, path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use hearth_core::command;
use hearth_study::domux::{Case, PUBLISHED_CAVEAT, ScoredRow, Summary, Totals, published_accuracy};

use super::endpoint::Endpoint;
use crate::{
    files::{self, named},
    table::{self, percent},
};

/// Score the parser, or any OpenAI-compatible model, on a Domux-format file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hearth score commands.jsonl --out results")]
pub struct Args {
    /// JSON Lines of {"category", "query", "output"}
    file: PathBuf,
    /// Where to write eval_results.jsonl and eval_summary.json
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Score only these categories
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    category: Vec<String>,
    /// The first rows, which do not count towards latency
    #[arg(long, value_name = "ROWS", default_value_t = 5)]
    warm_up: usize,
    #[command(flatten)]
    endpoint: Endpoint,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let mut cases =
            hearth_study::domux::read_cases(&files::read_text(&self.file)?).with_context(named(&self.file))?;
        for wanted in &self.category {
            ensure!(
                cases.iter().any(|(_, case)| case.category == *wanted),
                "{} has no category \"{wanted}\"",
                self.file.display()
            );
        }
        cases.retain(|(_, case)| self.category.is_empty() || self.category.contains(&case.category));
        let rows = match self.endpoint.model() {
            Some(_) => self.endpoint.score(cases)?,
            None => cases.into_iter().map(|case| timed(case, |query| Ok(command::parse(query).output))).collect(),
        };
        let summary = Summary::with_warm_up(self.endpoint.model().unwrap_or("hearth"), &rows, self.warm_up);
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(named(folder))?;
            files::write(&folder.join("eval_results.jsonl"), files::json_lines(&rows)?)?;
            files::write(&folder.join("eval_summary.json"), serde_json::to_string_pretty(&summary)? + "\n")?;
        }
        let failures: Vec<_> = rows.iter().filter_map(|row| row.error.as_ref()).collect();
        if let Some(first) = failures.first() {
            eprintln!("warning: {} request(s) failed, and count as wrong; the first: {first}", failures.len());
        }
        write_table(&summary, out)
    }
}

pub(super) fn timed((line, case): (usize, Case), answer: impl FnOnce(&str) -> Result<String, String>) -> ScoredRow {
    let started = Instant::now();
    let answer = answer(&case.query);
    ScoredRow::new(line, case, answer, started.elapsed().as_secs_f64())
}

fn write_table(summary: &Summary, out: &mut dyn Write) -> Result<()> {
    let header = ["category", "rows", "format", "accuracy", "slot F1", "intent F1", "latency", "Domux model"];
    let row = |totals: &Totals| {
        let shares = [totals.format_compliance, totals.result_accuracy, totals.slot_f1, totals.intent_f1].map(percent);
        let published = published_accuracy(totals).filter(|_| summary.is_domux()).map(percent);
        let start = [totals.category.clone().unwrap_or("overall".into()), totals.total.to_string()];
        start.into_iter().chain(shares).chain([format!("{:.6} s", totals.avg_latency)]).chain(published).collect()
    };
    table::write(
        out,
        &header[..7 + usize::from(summary.is_domux())],
        summary.categories.iter().chain([&summary.overall]).map(row),
    )?;
    if summary.is_domux() {
        writeln!(out, "{PUBLISHED_CAVEAT}")?;
    }
    Ok(())
}
