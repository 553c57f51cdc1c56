//! What was read from the files, and which lines were skipped or repaired.

use std::{collections::BTreeMap, rc::Rc};

use hearth_core::formats::Report;
use yew::prelude::*;

use crate::{
    messages::{LineFate, LineGroup, Overview},
    page::browser::download,
    parts::controls::{row, stat, table},
    wording::{counted, thousands},
};

// The rest is in the full report.
const LISTED_REASONS: usize = 50;
const LISTED_NOTES: usize = 20;
const LISTED_GAPS: usize = 8;

/// `index` is a place among the overview's reports.
pub fn summary(overview: &Rc<Overview>, index: usize, title: &str) -> Html {
    let (report, groups) = (&overview.reports[index], &overview.line_groups[index]);
    let overview = overview.clone();
    let download_whole = move |_| {
        download("import-report.json", serde_json::to_string_pretty(&overview.reports[index]).unwrap_or_default())
    };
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
            if !groups.is_empty() { <div class="short prose reasons">{line_table(groups)}</div> }
            if groups.len() > LISTED_REASONS || groups.iter().any(|group| group.lines > 1) {
                <p class="muted">{which_lines_are_listed(report, groups)}</p>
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

fn line_table(groups: &[LineGroup]) -> Html {
    let group_row = |LineGroup { fate, first, lines, files }: &LineGroup| {
        let what = match fate {
            LineFate::Skipped => "Skipped",
            LineFate::Repaired => "Repaired",
        };
        let count = thousands(*lines) + &if *files > 1 { format!(" in {files} files") } else { String::new() };
        row(what, [first.file.clone(), first.line.to_string(), first.reason.clone(), count])
    };
    let rows = groups.iter().take(LISTED_REASONS).map(group_row);
    table("Skipped and repaired lines", ["What", "File", "First line", "Reason", "Lines"], rows)
}

fn which_lines_are_listed(report: &Report, groups: &[LineGroup]) -> String {
    let mut text = String::from("Lines with the same reason share a row. The full report lists them one by one.");
    if groups.len() > LISTED_REASONS {
        text += &format!(" It also has {}.", counted(groups.len() - LISTED_REASONS, "rarer reason"));
    }
    if report.unlisted > 0 {
        text += &format!(" Another {} could only be counted.", counted(report.unlisted, "line"));
    }
    text
}
