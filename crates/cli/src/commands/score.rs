//! `hearth score`: the Domux benchmark.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use hearth_core::command;
use hearth_study::domux::{self, Case, PUBLISHED_CAVEAT, ScoredRow, Summary, Totals, WARM_UP_ROWS, published_accuracy};

use super::{endpoint::Endpoint, timing::score_timed};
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
    #[arg(long, value_name = "ROWS", default_value_t = WARM_UP_ROWS)]
    warm_up: usize,
    #[command(flatten)]
    endpoint: Endpoint,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let cases = self.read_cases()?;
        let rows = match self.endpoint.model() {
            Some(_) => self.endpoint.score(cases)?,
            None => score_own_parser(cases),
        };
        let summary = Summary::with_warm_up(self.endpoint.model().unwrap_or("hearth"), &rows, self.warm_up);
        if let Some(folder) = &self.out {
            write_files(folder, &rows, &summary)?;
        }
        let failures: Vec<_> = rows.iter().filter_map(|row| row.error.as_ref()).collect();
        if let Some(first) = failures.first() {
            eprintln!("warning: {} request(s) failed, and count as wrong; the first: {first}", failures.len());
        }
        write_table(&summary, out)
    }

    /// The cases of the wanted categories, each with its line number.
    fn read_cases(&self) -> Result<Vec<(usize, Case)>> {
        let mut cases = domux::read_cases(&files::read_text(&self.file)?).with_context(named(&self.file))?;
        for wanted in &self.category {
            ensure!(
                cases.iter().any(|(_, case)| case.category == *wanted),
                "{} has no category \"{wanted}\"",
                self.file.display()
            );
        }
        cases.retain(|(_, case)| self.category.is_empty() || self.category.contains(&case.category));
        Ok(cases)
    }
}

fn score_own_parser(cases: Vec<(usize, Case)>) -> Vec<ScoredRow> {
    let parse = |query: &str| Ok(command::parse(query).output);
    cases.into_iter().map(|(line, case)| score_timed(line, case, parse)).collect()
}

fn write_files(folder: &Path, rows: &[ScoredRow], summary: &Summary) -> Result<()> {
    fs::create_dir_all(folder).with_context(named(folder))?;
    files::write(&folder.join("eval_results.jsonl"), files::json_lines(rows)?)?;
    files::write(&folder.join("eval_summary.json"), serde_json::to_string_pretty(summary)? + "\n")
}

fn write_table(summary: &Summary, out: &mut dyn Write) -> Result<()> {
    let is_domux = summary.is_domux();
    let mut header = vec!["category", "rows", "format", "accuracy", "slot F1", "intent F1", "latency"];
    if is_domux {
        header.push("Domux model");
    }
    let row = |totals: &Totals| {
        let mut cells = vec![
            totals.category.clone().unwrap_or("overall".into()),
            totals.total.to_string(),
            percent(totals.format_compliance),
            percent(totals.result_accuracy),
            percent(totals.slot_f1),
            percent(totals.intent_f1),
            format!("{:.6} s", totals.avg_latency),
        ];
        if is_domux && let Some(published) = published_accuracy(totals) {
            cells.push(percent(published));
        }
        cells
    };
    table::write(out, &header, summary.categories.iter().chain([&summary.overall]).map(row))?;
    if is_domux {
        writeln!(out, "{PUBLISHED_CAVEAT}")?;
    }
    Ok(())
}
