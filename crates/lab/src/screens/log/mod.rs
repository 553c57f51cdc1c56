//! The import report, what can be changed about the reading, and the exports.

mod question;
mod settings;

use hearth_core::formats::{LineNote, LogFormat, Report};
pub use question::Question;
use yew::prelude::*;

use crate::{
    messages::{Export, Reply, Request},
    page::{
        browser::download,
        lab::{Lab, Session, use_lab},
        route::Route,
    },
    parts::{
        appearing::Later,
        controls::{file_button, row, stat, table},
    },
    wording::{counted, percent, thousands},
};

const LISTED_LINES: usize = 200;

fn export_button(lab: &Lab, label: &str, name: &'static str, export: Export) -> Html {
    let onclick = lab.on(move |lab, _| {
        lab.ask(&Request::Export(export), move |_, reply| {
            if let Reply::File(bytes) = reply {
                download(name, bytes)
            }
        })
    });
    html! { <button {onclick}>{label}</button> }
}

#[component]
pub fn Log() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    let reports = &session.overview.reports;
    let titles: &[&str] = if reports.len() == 2 { &["Training files", "Test files"] } else { &["What was read"] };
    html! { <>
        <div class="heading"><h1>{&session.kept.project.name}</h1></div>
        if reports.is_empty() { {welcome(&lab)} } else {
            {for reports.iter().zip(titles).map(|(report, title)| summary(report, title))}
            {outcome(&session)}
            <Later><settings::Settings /></Later>
        }
        <section class="card">
            <h2>{"Export"}</h2>
            <div class="toolbar">
                if session.analysis.as_ref().is_some_and(|analysis| analysis.has_predictions) {
                    {export_button(&lab, "Predictions", "predictions.csv", Export::Predictions)}
                    {export_button(&lab, "Activity intervals", "intervals.csv", Export::Intervals)}
                }
                {export_button(&lab, "Log as WSU CSV", "log.csv", Export::Log(LogFormat::WsuCsv))}
                {export_button(&lab, "Log as SmartEnv JSON Lines", "log.jsonl", Export::Log(LogFormat::JsonLines))}
                {export_button(&lab, "Log as CASAS text", "log.txt", Export::Log(LogFormat::Casas))}
            </div>
            <p class="muted">{"Exported logs include the labels that you added."}</p>
        </section>
    </> }
}

fn welcome(lab: &Lab) -> Html {
    html! {
        <section class="card dropzone">
            <h2>{"Try your own log"}</h2>
            <p>{"Drop files here: CASAS text, WSU training CSV, SmartEnv episodes, interval pairs, a Home Assistant history export, or any CSV with a time, a sensor and a value. They may be zipped."}</p>
            <div class="toolbar">
                {file_button("Pick files", "primary", "", lab.on(Lab::import_files))}
                {file_button("Pick a folder", "", "folder", lab.on(Lab::import_files))}
            </div>
            <p class="muted">{"No log to hand? Download these simulated samples, and drop them together."}</p>
            <div class="toolbar">
                {export_button(lab, "Sample training log", "simulated-training.csv", Export::SampleTraining)}
                {export_button(lab, "Sample episode", "simulated-episode.jsonl", Export::SampleEpisode)}
            </div>
        </section>
    }
}

fn outcome(session: &Session) -> Html {
    let Some(analysis) = &session.analysis else {
        return html! { <p class="advice">{"The log is open, and the recogniser is training."}</p> };
    };
    let link = |class: &'static str, screen: &str, label: &str| html! { <a class={classes!("button", class)} href={Route::current().to(screen).href()}>{label}</a> };
    html! {
        <section class="advice toolbar" aria-label="Outcome">
            <p>
                if let Some(evaluation) = &analysis.evaluation { <strong>{format!("{} right, macro-F1 {:.3}. ", percent(evaluation.ours.accuracy), evaluation.ours.macro_f1)}</strong> }
                {&analysis.note}
            </p>
            <span class="spacer" />
            if analysis.has_predictions { {link("primary", "results", "See the results")} }
            {link("", "day", "Play a day")}
        </section>
    }
}

fn summary(report: &Report, title: &str) -> Html {
    let lines = report
        .skipped
        .iter()
        .map(|note| ("Skipped", note))
        .chain(report.repaired.iter().map(|note| ("Repaired", note)));
    let line = |(what, note): (&str, &LineNote)| {
        row(what.to_owned(), [note.file.clone(), note.line.to_string(), note.reason.clone()])
    };
    let count = report.skipped.len() + report.repaired.len() + report.unlisted;
    let gaps = report
        .gaps
        .iter()
        .take(8)
        .map(|gap| format!("{} after {}", counted(gap.days as usize, "day"), gap.after))
        .collect::<Vec<_>>()
        .join("; ");
    let mut kinds = std::collections::BTreeMap::<_, usize>::new();
    report
        .sensor_list
        .iter()
        .filter(|sensor| !sensor.left_out)
        .for_each(|sensor| *kinds.entry(sensor.kind).or_default() += 1);
    let kinds: Vec<_> =
        kinds.iter().map(|(kind, count)| format!("{count} {}", kind.name().replace('_', " "))).collect();
    let whole = report.clone();
    html! {
        <section class="card report" aria-label={title.to_owned()}>
            <div class="heading">
                <h2>{title}</h2>
                <span class="badge">{report.formats.join(" + ")}</span>
                <button class="quiet" onclick={move |_| download("import-report.json", serde_json::to_string_pretty(&whole).unwrap_or_default())}>{"Full report"}</button>
            </div>
            <div class="stats">
                {stat(thousands(report.events), "Events", format!("{} labelled", thousands(report.events - report.unscored)))}
                {stat(report.days, "Days", format!("{} to {}", report.first.split(' ').next().unwrap_or_default(), report.last.split(' ').next().unwrap_or_default()))}
                {stat(report.sensors, "Sensors", kinds.join(", "))}
                {stat(thousands(count), "Lines to check", format!("{} skipped, {} repaired", thousands(report.skipped.len()), thousands(report.repaired.len())))}
            </div>
            {for report.warnings.iter().take(20).map(|warning| html! { <p class="advice"><strong>{"Check: "}</strong>{warning}{"."}</p> })}
            if !gaps.is_empty() { <p class="muted">{format!("{} with no events: {gaps}.", counted(report.gaps.len(), "gap"))}</p> }
            {for report.notes.iter().take(20).map(|note| html! { <p class="muted">{note}</p> })}
            if count > 0 { <div class="short prose">{table("Skipped and repaired lines", ["What", "File", "Line", "Reason"], lines.take(LISTED_LINES).map(line))}</div> }
            if count > LISTED_LINES { <p class="muted">{format!("These are the first {LISTED_LINES}; the full report has the rest.")}</p> }
        </section>
    }
}
