//! What this browser keeps: each log with its labels, layout and model.

use yew::prelude::*;

use crate::{
    messages::MODEL_EXTENSION,
    page::{
        browser::{download, download_blob},
        lab::{Lab, use_lab},
        route::{Key, Route, Screen},
        store::{self, Kept},
    },
    parts::controls::{Picks, file_button},
    wording::counted,
};

#[component]
pub fn Library() -> Html {
    let lab = use_lab();
    // The id of the log whose Delete has been pressed once.
    let deleting = use_state(String::new);
    use_effect_with((), {
        let lab = lab.clone();
        move |()| wasm_bindgen_futures::spawn_local(async move { lab.list_library().await })
    });
    let library = lab.state().library.clone();
    html! { <>
        <div class="heading">
            <h1>{"Library"}</h1>
            {file_button("Open a folder", "", Picks::Folder, lab.on(Lab::import_files))}
            <a class="button" href={Route::default().to(Screen::Log).href()}>{"Simulated home and samples"}</a>
        </div>
        <p class="lead">{"Logs, labels, plans and models stay in this browser until you delete them."}</p>
        if library.is_empty() {
            <p class="empty">{"Nothing is kept yet. Drop a log on this page, and it will be here after a reload."}</p>
        }
        {for library.iter().map(|kept| entry(&lab, kept, &deleting))}
    </> }
}

fn entry(lab: &Lab, kept: &Kept, deleting: &UseStateHandle<String>) -> Html {
    let is_open = lab.session().is_some_and(|session| session.kept.id == kept.id);
    let address = Route::default().to(Screen::Day).with(Key::Log, &kept.id);
    html! {
        <section class="card toolbar kept">
            <div>
                <h2>
                    {&kept.project.name}{" "}
                    if is_open { <span class="badge">{"Open now"}</span> }
                </h2>
                <p class="muted">{summary(kept)}</p>
            </div>
            <a class="button primary" href={address.href()}>{"Open"}</a>
            {downloads(kept.clone())}
            <span class="spacer" />
            {delete_button(lab, kept.id.clone(), deleting)}
        </section>
    }
}

fn summary(kept: &Kept) -> String {
    let megabytes = kept.files.iter().fold(0.0, |sum, file| sum + file.size()) / 1e6;
    format!(
        "{}{}, {megabytes:.1} MB, {} of your own",
        kept.first_saved().map_or(String::new(), |date| format!("Added {date}: ")),
        counted(kept.files.len(), "file"),
        counted(kept.project.labels.len(), "label")
    )
}

fn downloads(Kept { project, files, model, .. }: Kept) -> Html {
    let has_files = !files.is_empty();
    let download_files = move |_| {
        for file in &files {
            download_blob(&file.name(), file);
        }
    };
    let labels = serde_json::to_string_pretty(&project.labels).unwrap_or_default();
    let model_name = format!("model{MODEL_EXTENSION}");
    html! { <>
        if has_files {
            <button onclick={download_files}>{"Download files"}</button>
        }
        if let Some(model) = model {
            <button onclick={move |_| download_blob(&model_name, &model)}>{"Download model"}</button>
        }
        if let Some(layout) = project.layout {
            <button onclick={move |_| download("home.json", layout.to_json())}>{"Download plan"}</button>
        }
        if !project.labels.is_empty() {
            <button onclick={move |_| download("labels.json", &labels)}>{"Download labels"}</button>
        }
    </> }
}

/// The first press only asks again.
fn delete_button(lab: &Lab, id: String, deleting: &UseStateHandle<String>) -> Html {
    if **deleting != id {
        let set_deleting = deleting.setter();
        return html! { <button onclick={move |_| set_deleting.set(id.clone())}>{"Delete"}</button> };
    }
    let onclick = lab.on(move |lab, _| wasm_bindgen_futures::spawn_local(delete(lab.clone(), id.clone())));
    html! { <button class="danger" {onclick}>{"Delete for good"}</button> }
}

async fn delete(lab: Lab, id: String) {
    if let Err(cause) = store::delete(&id).await {
        lab.notify(format!("It could not be deleted: {cause}"));
    }
    lab.list_library().await;
}
