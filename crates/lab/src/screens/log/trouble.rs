//! What the lab shows when files cannot be read: a question that would settle it, or the cause and the ways out.

use hearth_core::formats::{ReadError, ReadOptions, Remedy};
use hearth_project::{Edit, FileEntry, Id, Origin, Reading, Travel};
use yew::prelude::*;

use super::questions::{ColumnsQuestion, DateOrderQuestion, OpenQuestions};
use crate::{
    page::{
        jobs::{Cause, Halt, has_answers},
        lab::{Lab, use_lab},
    },
    parts::{
        appearing::Revealed,
        controls::{Picks, file_button, with_commands},
    },
};

const ONE_CHOICE_OF_COLUMNS: &str = "A log has one choice of columns, so this will replace your earlier one. \
    If another file needs that, open the two as separate logs.";

#[component]
pub fn Trouble() -> Html {
    let lab = use_lab();
    let Some(Halt { origin, cause }) = lab.state().halt().cloned() else { return Html::default() };
    let project = &origin.project;
    let (cause, fault) = match cause {
        Cause::Cancelled => return Html::default(),
        Cause::Unreadable(fault) => (fault.to_string(), Some(fault)),
        Cause::Failed(cause) => (cause, None),
    };
    let file = file_at_fault(&origin.basis.files, &cause);
    let remedy = fault.as_ref().and_then(|fault| fault.remedy.as_ref());
    let heading = match remedy {
        Some(Remedy::ChooseColumns { .. } | Remedy::ChooseDateOrder) => "One question before this opens",
        Some(Remedy::AddEvents) if lab.state().is_importing(project) => "One question before this opens",
        _ if lab.state().is_importing(project) => "It cannot be read with that answer",
        _ => "This log cannot be read",
    };
    // The form below may have been changed since.
    let lead = if remedy.is_none() && has_answers(&origin.basis.options) { "With the last answer: " } else { "" };
    html! {
        <Revealed key={format!("{project} {}", origin.revision)}>
            <section class="card question" role="alert">
                <h2>{heading}</h2>
                <p>{with_commands(&format!("{lead}{}.", cause.trim_end_matches('.')))}</p>
                {fault.as_ref().map(|fault| question(&origin, fault, file))}
                <div class="toolbar fields">
                    if remedy == Some(&Remedy::AddEvents) { {add_to_open_log(&lab, project)} }
                    {ways_out(&lab, project, file)}
                </div>
            </section>
        </Revealed>
    }
}

/// A cause begins with its file's path, which for a member of an archive begins with the archive's.
fn file_at_fault<'a>(files: &'a [FileEntry], cause: &str) -> Option<&'a FileEntry> {
    files.iter().find(|file| cause.strip_prefix(&file.path).is_some_and(|rest| rest.starts_with([':', ',', '/'])))
}

fn question(origin: &Origin, fault: &ReadError, file: Option<&FileEntry>) -> Html {
    let (project, basis) = (origin.project.clone(), &origin.basis);
    let options = basis.options.clone();
    match (&fault.remedy, file.or(basis.files.first()).cloned()) {
        (Some(Remedy::ChooseColumns { preview }), Some(file)) => html! { <>
            if options.columns.is_some() && basis.files.len() > 1 {
                <p class="muted">{ONE_CHOICE_OF_COLUMNS}</p>
            }
            <ColumnsQuestion {project} {file} {options} cells={preview.clone()} action="Open with these columns" />
        </> },
        (Some(Remedy::ChooseDateOrder), Some(file)) => html! { <DateOrderQuestion {project} {file} {options} /> },
        _ if has_answers(&options) => {
            let files = file.map_or_else(|| basis.files.clone(), |file| vec![file.clone()]);
            html! { <OpenQuestions {project} {files} {options} action="Open with these columns" /> }
        }
        _ => Html::default(),
    }
}

fn add_to_open_log(lab: &Lab, new: &Id) -> Option<Html> {
    let state = lab.state();
    let open = state.open_project()?.document();
    let new = new.clone();
    (state.is_importing(&new) && !open.is_simulated()).then(|| {
        let onclick = lab.on(move |lab, _| lab.add_import_to_open_log(&new));
        html! { <button class="primary" {onclick}>{format!("Add to {}", open.name)}</button> }
    })
}

/// Undo does not outlive a reload, so there are also ways that need no history.
fn ways_out(lab: &Lab, id: &Id, file_at_fault: Option<&FileEntry>) -> Html {
    let state = lab.state();
    let Some(project) = state.workspace.project(id) else { return Html::default() };
    let document = project.document();
    let remove_file = file_at_fault.filter(|_| document.files.len() > 1).map(|file| {
        let edit = Edit::RemoveFile(file.id.clone());
        html! { <button onclick={lab.on_edit(id, move |_| edit.clone())}>{format!("Remove {}", file.path)}</button> }
    });
    if state.is_importing(id) {
        let id = id.clone();
        let onclick = lab.on(move |lab, _| lab.update(|state| state.delete(&id)));
        return html! { <>{remove_file}<button {onclick}>{"Never mind"}</button></> };
    }
    let own_id = id.clone();
    let add_files = lab.on(move |lab, files| lab.add_files(&own_id, files));
    let mut plain_reading = ReadOptions::default();
    plain_reading.system_time_zone.clone_from(&document.options.system_time_zone);
    html! { <>
        if let Some(step) = project.next_step(Travel::Undo) {
            <button onclick={lab.on(|lab, _| lab.travel(Travel::Undo))}>{format!("Undo {step}")}</button>
        }
        {remove_file}
        if document.options != plain_reading {
            <button onclick={lab.on_edit(id, |_| Edit::Read(Reading::Reset))}>{"Reset the reading settings"}</button>
        }
        {file_button("Add a file", "", Picks::AnyFiles, add_files)}
        <button onclick={lab.on(|lab, _| lab.predict_again())}>{"Try again"}</button>
    </> }
}
