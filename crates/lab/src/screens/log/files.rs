//! The log's files: adding and removing them, and their roles.

use hearth_project::{Edit, FileEntry, Reading};
use yew::prelude::*;

use super::settings::{MOST_ROWS, on_reading};
use crate::{
    messages::FileRole,
    page::{lab::Lab, session::Session},
    parts::controls::{Picks, bare_select, file_button, input, table},
    wording::counted,
};

const ROLES: [(FileRole, &str); 4] = [
    (FileRole::Automatic, "Automatic"),
    (FileRole::Training, "Training"),
    (FileRole::Test, "Test"),
    (FileRole::Predictions, "Predictions"),
];
const AUTOMATIC_ROLE: &str = "Automatic: the first two thirds of the days train, or a training log does when it \
    comes with episodes. Predictions: your own method's answers, which are scored on Results.";

pub fn files_card(lab: &Lab, session: &Session) -> Html {
    let document = &session.document;
    let mut files: Vec<_> = document.files.iter().collect();
    // Files that were added singly come first, so that a large folder cannot push them off the list.
    files.sort_by_key(|file| (file.is_in_folder(), &file.path));
    let rows = files.into_iter().take(MOST_ROWS).map(|file| file_row(lab, session, file));
    let zone = document.options.time_zone.as_ref().or(session.overview.reports[0].time_zone.as_ref());
    let set_zone = on_reading(lab, session, |zone: String| {
        Reading::TimeZone(Some(zone.trim().to_owned()).filter(|zone| !zone.is_empty()))
    });
    let project = session.origin.project.clone();
    let add = lab.on(move |lab, files| lab.add_files(&project, files));
    html! {
        <section class="card short">
            <div class="heading">
                <h2>{"Files"}</h2>
                {file_button("Add files", "", Picks::AnyFiles, add.clone())}
                {file_button("Add a folder", "", Picks::Folder, add)}
            </div>
            {table("Files", ["File", "Role"], rows)}
            if document.files.len() > MOST_ROWS {
                <p class="muted">{format!("These are {MOST_ROWS} of {}.", counted(document.files.len(), "file"))}</p>
            }
            <p class="muted">{AUTOMATIC_ROLE}</p>
            if let Some(zone) = zone { {input("The home's time zone", "text", zone, set_zone)} }
        </section>
    }
}

fn file_row(lab: &Lab, session: &Session, file: &FileEntry) -> Html {
    let project = &session.origin.project;
    let id = file.id.clone();
    let pick = lab.on_edit(project, move |picked: String| {
        let role = ROLES.into_iter().find(|(_, name)| *name == picked);
        Edit::SetFileRole(id.clone(), role.map_or(FileRole::Automatic, |(role, _)| role))
    });
    let id = file.id.clone();
    let remove = lab.on_edit(project, move |_| Edit::RemoveFile(id.clone()));
    let (_, current) = ROLES[file.role as usize];
    // Without a log there would be no screen on which to change it back.
    let is_last_log = session.document.files.iter().all(|other| other == file || other.role == FileRole::Predictions);
    let roles = ROLES.into_iter().filter(|(role, _)| *role != FileRole::Predictions || !is_last_log);
    html! {
        <tr key={file.id.to_string()}>
            <th scope="row">{&file.path}</th>
            <td>
                {bare_select(&format!("Role of {}", file.path), current, roles.map(|(_, name)| (name, name)), pick)}
                if !is_last_log {
                    {" "}
                    <button class="quiet" aria-label={format!("Remove {}", file.path)} onclick={remove}>
                        {"Remove"}
                    </button>
                }
            </td>
        </tr>
    }
}
