//! What this browser keeps: each log with its labels, layout and model.

use yew::prelude::*;

use crate::{
    messages::MODEL_EXTENSION,
    page::{
        browser::{download, download_blob},
        lab::{Lab, use_lab},
        route::Route,
        store::{self, Kept},
    },
    parts::controls::file_button,
    wording::counted,
};

#[component]
pub fn Library() -> Html {
    let (lab, deleting) = (use_lab(), use_state(String::new));
    use_effect_with((), {
        let lab = lab.clone();
        move |()| wasm_bindgen_futures::spawn_local(async move { lab.list_library().await })
    });
    let library = lab.state().library.clone();
    html! { <>
        <div class="heading">
            <h1>{"Library"}</h1>
            {file_button("Open a folder", "", "folder", lab.on(Lab::import_files))}
            <a class="button" href="#/log">{"Simulated home and samples"}</a>
        </div>
        <p class="lead">{"Logs, labels, plans and models stay in this browser until you delete them."}</p>
        if library.is_empty() { <p class="empty">{"Nothing is kept yet. Drop a log on this page, and it will be here after a reload."}</p> }
        {for library.iter().map(|kept| entry(&lab, kept, &deleting))}
    </> }
}

fn entry(lab: &Lab, kept: &Kept, deleting: &UseStateHandle<String>) -> Html {
    let Kept { id, project, files, model, .. } = kept.clone();
    let megabytes = files.iter().fold(0.0, |sum, file| sum + file.size()) / 1e6;
    let summary = format!(
        "{}{}, {megabytes:.1} MB, {} of your own",
        kept.first_saved().map_or(String::new(), |date| format!("Added {date}: ")),
        counted(files.len(), "file"),
        counted(project.labels.len(), "label")
    );
    let is_open = lab.session().is_some_and(|session| session.kept.id == id);
    let labels = serde_json::to_string_pretty(&project.labels).unwrap_or_default();
    let (open, is_deleting) = (Route::default().to("day").with("log", &id).href(), **deleting == id);
    let ask = {
        let (set, id) = (deleting.setter(), id.clone());
        move |_| set.set(id.clone())
    };
    let delete = lab.on(move |lab, _| {
        let (lab, id) = (lab.clone(), id.clone());
        wasm_bindgen_futures::spawn_local(async move {
            store::delete(&id).await.unwrap_or_else(|cause| lab.notify(format!("It could not be deleted: {cause}")));
            lab.list_library().await;
        });
    });
    html! {
        <section class="card toolbar kept">
            <div><h2>{&project.name}{" "}if is_open { <span class="badge">{"Open now"}</span> }</h2><p class="muted">{summary}</p></div>
            <a class="button primary" href={open}>{"Open"}</a>
            if !files.is_empty() { <button onclick={move |_| files.iter().for_each(|file| download_blob(&file.name(), file))}>{"Download files"}</button> }
            if let Some(model) = model { <button onclick={move |_| download_blob(&format!("model{MODEL_EXTENSION}"), &model)}>{"Download model"}</button> }
            if let Some(layout) = project.layout { <button onclick={move |_| download("home.json", layout.to_json())}>{"Download plan"}</button> }
            if !project.labels.is_empty() { <button onclick={move |_| download("labels.json", &labels)}>{"Download labels"}</button> }
            <span class="spacer" />
            if is_deleting { <button class="danger" onclick={delete}>{"Delete for good"}</button> } else { <button onclick={ask}>{"Delete"}</button> }
        </section>
    }
}
