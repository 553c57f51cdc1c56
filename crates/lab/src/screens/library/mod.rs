//! What this browser keeps: each log with its labels, plan and model.
//!
//! `entry` is one log, and `deleting` the way to be rid of it.

mod deleting;
mod entry;

use hearth_project::Id;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::{
    page::{
        browser::{ask_to_persist_storage, is_storage_persistent},
        lab::{Lab, use_lab},
        route::{Route, Screen},
    },
    parts::controls::{Picks, file_button},
};

const KEPT: &str = "Logs, labels, plans and models stay in this browser until you delete them, or clear its site data.";
const KEPT_FOR_NOW: &str = "Logs, labels, plans and models are kept in this browser, but it has not promised to keep \
    them when space runs low. Download what you cannot afford to lose.";
const NOTHING_KEPT: &str = "Nothing is kept yet. Drop a log on this page, and it will be here after a reload.";
const NOT_PROMISED: &str = "The browser has declined. Some agree once a site is bookmarked, or used often.";

#[component]
pub fn Library() -> Html {
    let lab = use_lab();
    let state = lab.state();
    let workspace = &state.workspace;
    let mut entries: Vec<_> = workspace.library().rev().map(|project| entry::entry(&lab, project)).collect();
    entries.extend(workspace.unreadable().iter().map(|(id, cause)| unreadable(id, cause)));
    html! { <>
        <div class="heading">
            <h1>{"Library"}</h1>
            {file_button("Open a folder", "", Picks::Folder, lab.on(Lab::import_files))}
            <a class="button" href={Route::default().to(Screen::Log).href()}>{"Simulated home and samples"}</a>
        </div>
        {match workspace.listed() {
            Some(Err(cause)) => html! {
                <p class="advice refusal">{format!("Kept logs cannot be listed: {cause}.")}</p>
            },
            Some(Ok(())) if entries.is_empty() => html! { <p class="empty">{NOTHING_KEPT}</p> },
            Some(Ok(())) => html! { <Promise /> },
            None => Html::default(),
        }}
        <div class="stack">{for entries}</div>
    </> }
}

/// How firmly the browser keeps things.
#[component]
fn Promise() -> Html {
    let lab = use_lab();
    let is_persistent = use_state_eq(|| None);
    let set = is_persistent.setter();
    use_effect_with(set.clone(), |set| {
        let set = set.clone();
        spawn_local(async move { set.set(Some(is_storage_persistent().await)) });
    });
    let ask = lab.on(move |lab, _| {
        let (lab, set) = (lab.clone(), set.clone());
        spawn_local(async move {
            if ask_to_persist_storage().await { set.set(Some(true)) } else { lab.inform(NOT_PROMISED) }
        });
    });
    match *is_persistent {
        None => Html::default(),
        Some(true) => html! { <p class="lead">{KEPT}</p> },
        Some(false) => html! {
            <div class="toolbar banner">
                <p class="lead">{KEPT_FOR_NOW}</p>
                <button onclick={ask}>{"Ask it to keep them"}</button>
            </div>
        },
    }
}

fn unreadable(id: &Id, cause: &str) -> Html {
    html! {
        <section class="card toolbar kept" key={id.to_string()}>
            <div>
                <h2>{"A log that cannot be opened"}</h2>
                <p class="muted">{format!("{}It is left as it is: {cause}.", entry::added_on(id))}</p>
            </div>
            <span class="spacer" />
            <deleting::Delete project={id.clone()} name="this log" />
        </section>
    }
}
