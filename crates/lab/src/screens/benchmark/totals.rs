//! The scores by category, and the files to download.

use std::{collections::BTreeSet, rc::Rc};

use hearth_study::domux::{Figure, Figures, PUBLISHED_CAVEAT, Summary, Totals, WARM_UP_ROWS, published_accuracy};
use yew::prelude::*;

use super::scoring::Scored;
use crate::{
    page::browser::download,
    parts::controls::{row, table},
    wording::counted,
};

const NO_FIGURE: &str = "–";

/// A row of the table: one category, or all.
struct Line<'a> {
    totals: &'a Totals,
    ours: Figures,
    theirs: Option<Figures>,
}

pub fn totals(scored: &Rc<Scored>) -> Html {
    let summary = Summary::new("hearth", &scored.ours);
    let lines = lines(&summary, scored);
    let summary_json = serde_json::to_string_pretty(&summary).unwrap_or_default();
    let own = scored.clone();
    let save_results = move |_| {
        let rows = own.ours.iter().filter_map(|row| Some(serde_json::to_string(row).ok()? + "\n"));
        download("eval_results.jsonl", rows.collect::<String>());
    };
    html! {
        <section class="card">
            <div class="heading">
                <h2>{&scored.file}</h2>
                <button onclick={save_results}>{"eval_results.jsonl"}</button>
                <button onclick={move |_| download("eval_summary.json", &summary_json)}>{"eval_summary.json"}</button>
            </div>
            {score_table(&lines, summary.is_domux())}
            {for notes(&lines).map(|note| html! { <p class="muted">{note}</p> })}
            if summary.is_domux() { <p class="muted">{PUBLISHED_CAVEAT}</p> }
        </section>
    }
}

fn categories_then_overall(summary: &Summary) -> impl Iterator<Item = &Totals> {
    summary.categories.iter().chain([&summary.overall])
}

/// Both models answered the same rows, so they have the same categories.
fn lines<'a>(summary: &'a Summary, scored: &Scored) -> Vec<Line<'a>> {
    let line = |totals| Line { totals, ours: Figures::new(totals, &scored.ours, WARM_UP_ROWS), theirs: None };
    let mut lines: Vec<_> = categories_then_overall(summary).map(line).collect();
    if let Some(rows) = &scored.theirs {
        for (line, totals) in lines.iter_mut().zip(categories_then_overall(&Summary::new("theirs", rows))) {
            line.theirs = Some(Figures::new(totals, rows, WARM_UP_ROWS));
        }
    }
    lines
}

fn percent(figure: Figure) -> String {
    figure.map_or(NO_FIGURE.into(), |share| format!("{:.2}%", 100.0 * share))
}

fn score_table(lines: &[Line], is_domux: bool) -> Html {
    let mut header = vec!["Category", "Rows", "Format", "Accuracy", "Slot F1", "Intent F1", "Latency"];
    if lines.iter().any(|line| line.theirs.is_some()) {
        header.extend(["Their accuracy", "Their slot F1"]);
    }
    if is_domux {
        header.push("Domux model (published)");
    }
    let line = |Line { totals, ours, theirs }: &Line| {
        let mut cells = vec![totals.total.to_string()];
        cells.extend([ours.format, Ok(ours.accuracy), ours.slot_f1, ours.intent_f1].map(percent));
        cells.push(ours.latency.map_or(NO_FIGURE.into(), |seconds| format!("{:.0} µs", seconds * 1e6)));
        if let Some(theirs) = theirs {
            cells.extend([Ok(theirs.accuracy), theirs.slot_f1].map(percent));
        }
        if is_domux && let Some(published) = published_accuracy(totals) {
            cells.push(percent(Ok(published)));
        }
        let name =
            totals.category.as_deref().map_or("Overall", |name| if name.is_empty() { "No category" } else { name });
        row(name.to_owned(), cells)
    };
    table("Scores by category", header, lines.iter().map(line))
}

/// The reason for each kind of dash, and where the table differs from the downloaded summary.
fn notes(lines: &[Line]) -> impl Iterator<Item = String> {
    let shown = lines.iter().flat_map(|Line { ours, theirs, .. }| {
        [ours.format, ours.slot_f1, ours.latency].into_iter().chain(theirs.map(|theirs| theirs.slot_f1))
    });
    let reasons: BTreeSet<_> = shown.filter_map(Result::err).collect();
    let declines = lines.last().map(|overall| overall.ours.right_declines).filter(|count| *count > 0).map(|count| {
        format!(
            "Format leaves out {}. eval_summary.json keeps to Domux's rules, where an empty output is badly formed \
             and a figure with no value is 0.",
            counted(count, "rightly declined command")
        )
    });
    reasons.into_iter().map(|reason| reason.to_string()).chain(declines)
}
