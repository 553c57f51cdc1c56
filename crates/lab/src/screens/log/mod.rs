//! The import report, what can be changed about the reading, and the exports.
//!
//! `report` shows what was read, and `settings` and `files` change how. `trouble` is shown over any screen, when the
//! files cannot be read. Both ask the `questions` that files leave open.

mod files;
mod questions;
mod report;
mod settings;
mod trouble;

use hearth_core::formats::LogFormat;
pub use trouble::Trouble;
use yew::prelude::*;

use crate::{
    messages::Export,
    page::{
        lab::{Lab, use_lab},
        route::{Route, Screen},
        session::Session,
    },
    parts::{
        appearing::Later,
        controls::{Picks, file_button},
        log_name::LogName,
    },
    wording::percent,
};

const INVITATION: &str = "Drop files or a folder here: an export from Home Assistant, openHAB, Zigbee2MQTT or \
    InfluxDB, a data set such as CASAS or ARAS, SmartEnv episodes, or any CSV with a time, a sensor and a value. \
    They may be zipped.";

fn export_button(lab: &Lab, label: &str, name: &'static str, export: Export) -> Html {
    html! { <button onclick={lab.on(move |lab, _| lab.export(export, name))}>{label}</button> }
}

#[component]
pub fn Log() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    let reports = &session.overview.reports;
    let titles: &[&str] = if reports.len() == 2 { &["Training files", "Test files"] } else { &["What was read"] };
    html! { <>
        <LogName project={session.origin.project.clone()} name={session.document.name.clone()} tag="h1" />
        if reports.is_empty() {
            {welcome(&lab)}
        } else {
            {for titles.iter().enumerate().map(|(index, title)| report::summary(&session.overview, index, title))}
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
            <p>{INVITATION}</p>
            <div class="toolbar">
                {file_button("Pick files", "primary", Picks::AnyFiles, lab.on(Lab::import_files))}
                {file_button("Pick a folder", "", Picks::Folder, lab.on(Lab::import_files))}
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
        return html! { <p class="advice">{"The log is open. It has no predictions yet."}</p> };
    };
    let link = |class: &'static str, screen: Screen, label: &str| {
        html! { <a class={classes!("button", class)} href={Route::current().to(screen).href()}>{label}</a> }
    };
    let scores = analysis.evaluation.as_ref().map(|evaluation| &evaluation.ours);
    html! {
        <section class="advice toolbar" aria-label="Outcome">
            <p>
                if let Some(scores) = scores {
                    <strong>{format!("{} right, macro-F1 {:.3}. ", percent(scores.accuracy), scores.macro_f1)}</strong>
                }
                {&analysis.note}
            </p>
            <span class="spacer" />
            if analysis.has_predictions { {link("primary", Screen::Results, "See the results")} }
            {link("", Screen::Day, "Play a day")}
        </section>
    }
}
