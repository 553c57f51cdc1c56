//! What was read from the files, and which lines were skipped or repaired.

use std::collections::BTreeMap;

use hearth_core::formats::{LineNote, Report};
use yew::prelude::*;

use crate::{
    page::browser::download,
    parts::controls::{row, stat, table},
    wording::{counted, thousands},
};

// The rest is in the full report.
const LISTED_LINES: usize = 200;
const LISTED_NOTES: usize = 20;
const LISTED_GAPS: usize = 8;

pub fn summary(report: &Report, title: &str) -> Html {
    let whole = report.clone();
    let download_whole =
        move |_| download("import-report.json", serde_json::to_string_pretty(&whole).unwrap_or_default());
    let warning = |text: &String| html! { <p class="advice"><strong>{"Check: "}</strong>{text}{"."}</p> };
    html! {
        <section class="card report" aria-label={title.to_owned()}>
            <div class="heading">
                <h2>{title}</h2>
                <span class="badge">{report.formats.join(" + ")}</span>
                <button class="quiet" onclick={download_whole}>{"Full report"}</button>
            </div>
            {figures(report)}
            {for report.warnings.iter().take(LISTED_NOTES).map(warning)}
            if !report.gaps.is_empty() { <p class="muted">{gaps(report)}</p> }
            {for report.notes.iter().take(LISTED_NOTES).map(|note| html! { <p class="muted">{note}</p> })}
            if lines_to_check(report) > 0 { <div class="short prose">{line_table(report)}</div> }
            if lines_to_check(report) > LISTED_LINES {
                <p class="muted">{format!("These are the first {LISTED_LINES}; the full report has the rest.")}</p>
            }
        </section>
    }
}

fn lines_to_check(report: &Report) -> usize {
    report.skipped.len() + report.repaired.len() + report.unlisted
}

fn figures(report: &Report) -> Html {
    let labelled = format!("{} labelled", thousands(report.events - report.unscored));
    let [first, last] = [&report.first, &report.last].map(|time| time.split(' ').next().unwrap_or_default());
    let faults = format!("{} skipped, {} repaired", thousands(report.skipped.len()), thousands(report.repaired.len()));
    html! {
        <div class="stats">
            {stat(thousands(report.events), "Events", labelled)}
            {stat(report.days, "Days", format!("{first} to {last}"))}
            {stat(report.sensors, "Sensors", sensor_kinds(report))}
            {stat(thousands(lines_to_check(report)), "Lines to check", faults)}
        </div>
    }
}

/// `12 motion, 3 door`
fn sensor_kinds(report: &Report) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for sensor in report.sensor_list.iter().filter(|sensor| !sensor.left_out) {
        *counts.entry(sensor.kind).or_default() += 1;
    }
    let kinds: Vec<_> =
        counts.iter().map(|(kind, count)| format!("{count} {}", kind.name().replace('_', " "))).collect();
    kinds.join(", ")
}

fn gaps(report: &Report) -> String {
    let listed = report.gaps.iter().take(LISTED_GAPS);
    let listed: Vec<_> =
        listed.map(|gap| format!("{} after {}", counted(gap.days as usize, "day"), gap.after)).collect();
    format!("{} with no events: {}.", counted(report.gaps.len(), "gap"), listed.join("; "))
}

fn line_table(report: &Report) -> Html {
    let line = |what: &'static str, note: &LineNote| {
        row(what, [note.file.clone(), note.line.to_string(), note.reason.clone()])
    };
    let skipped = report.skipped.iter().map(|note| line("Skipped", note));
    let repaired = report.repaired.iter().map(|note| line("Repaired", note));
    table("Skipped and repaired lines", ["What", "File", "Line", "Reason"], skipped.chain(repaired).take(LISTED_LINES))
}
