//! One kept log, and what can be done with it.

use hearth_project::{Basis, Document, Id, Project};
use yew::prelude::*;

use super::deleting::Delete;
use crate::{
    messages::MODEL_EXTENSION,
    page::{
        browser::{date_of_id, download_blob},
        lab::Lab,
        route::{Key, Route, Screen},
    },
    parts::log_name::LogName,
    wording::counted,
};

pub fn entry(lab: &Lab, project: &Project) -> Html {
    let (id, document) = (project.id().clone(), project.document());
    let is_open = lab.state().open_project().is_some_and(|open| *open.id() == id);
    let address = Route::default().to(Screen::Day).with(Key::Log, &id);
    let download = {
        let id = id.clone();
        lab.on(move |lab, _| lab.download_project(&id))
    };
    html! {
        <section class="card toolbar kept" key={id.to_string()} aria-label={document.name.clone()}>
            <div>
                <LogName project={id.clone()} name={document.name.clone()} tag="h2">
                    if is_open { <span class="badge">{"Open now"}</span> }
                </LogName>
                <p class="muted">{added_on(&id)}{contents(document)}</p>
            </div>
            <a class="button primary" href={address.href()}>{"Open"}</a>
            <button onclick={download}>{"Download everything"}</button>
            {model_button(lab, project)}
            <span class="spacer" />
            <Delete project={id.clone()} name={format!("\"{}\"", document.name)} />
        </section>
    }
}

pub fn added_on(id: &Id) -> String {
    date_of_id(id).map_or(String::new(), |date| format!("Added {date}. "))
}

fn contents(document: &Document) -> String {
    let megabytes = document.files.iter().map(|file| file.bytes).sum::<u64>() as f64 / 1e6;
    let source = if document.is_simulated() {
        "Simulated".into()
    } else {
        format!("{}, {:.1} MB", counted(document.files.len(), "file"), megabytes.max(0.1))
    };
    let plan = if document.plan.is_some() { "a plan and " } else { "" };
    format!("{source}, with {plan}{} of your own.", counted(document.labels.len(), "label"))
}

fn model_button(lab: &Lab, project: &Project) -> Option<Html> {
    let holdings = lab.state().holdings_of(project.id());
    let is_current = holdings.models_of(&Basis::of(project.document())).is_some();
    let model = holdings.models?.files.shown;
    Some(html! {
        <button onclick={move |_| download_blob(&format!("model{MODEL_EXTENSION}"), &model)}>
            {if is_current { "Download model" } else { "Download earlier model" }}
        </button>
    })
}
