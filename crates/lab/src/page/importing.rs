//! Files in and out: new projects from the user's files, and whole projects as zip files.

use hearth_core::formats::ReadOptions;
use hearth_project::{
    Basis, Document, Edit, FileEntry, Id,
    archive::{Unpacked, folder_of_manifest},
};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, File};

use super::{
    browser,
    intake::{Repeat, Sorted, copy, mark_predictions, sort_out_repeats, without_databases},
    lab::Lab,
    link::Link,
    state::{Holdings, KeptModels},
};
use crate::messages::{FileRole, MODEL_EXTENSION, Reply, Request};

impl Lab {
    /// Opens files as a new log. Models alone, or predictions alone, are added to the open one.
    pub fn import_files(&self, files: Vec<File>) {
        let only_models = files.iter().all(|file| file.name().ends_with(MODEL_EXTENSION));
        let own_log = self.session().filter(|session| !session.document.is_simulated());
        match own_log {
            _ if files.is_empty() => self.inform("There are no files in that."),
            Some(session) if only_models => self.add_files(&session.origin.project, files),
            _ => {
                let open = own_log.map(|session| session.origin.project);
                self.do_chore("Copying the files", import(self.clone(), files, open));
            }
        }
    }

    pub fn add_files(&self, project: &Id, files: Vec<File>) {
        let (lab, project) = (self.clone(), project.clone());
        self.do_chore("Copying the files", async move {
            let (entries, copies) = copy(&without_databases(&lab, files).await?).await?;
            let entries = with_roles_in(&lab, &project, entries, &copies).await;
            add_copies(lab, project, entries, copies).await
        });
    }

    /// Takes the files for predictions, whatever they look like.
    pub fn add_predictions(&self, project: &Id, files: Vec<File>) {
        let (lab, project) = (self.clone(), project.clone());
        self.do_chore("Copying the files", async move {
            let (entries, copies) = copy(&without_databases(&lab, files).await?).await?;
            let entries = entries.into_iter().map(|entry| FileEntry { role: FileRole::Predictions, ..entry });
            add_copies(lab, project, entries.collect(), copies).await
        });
    }

    /// Moves the files of a log that is being imported into the open one.
    pub fn add_import_to_open_log(&self, new: &Id) {
        let state = self.state();
        let entries = state.workspace.project(new).map(|project| project.document().files.clone());
        let (open, holdings) = (state.open.clone(), state.holdings_of(new));
        drop(state);
        self.update(|state| state.delete(new));
        self.do_chore("Copying the files", add_copies(self.clone(), open, entries.unwrap_or_default(), holdings));
    }

    pub fn download_project(&self, project: &Id) {
        let state = self.state();
        let Some(document) = state.workspace.project(project).map(|project| project.document().clone()) else { return };
        let holdings = state.holdings_of(project);
        drop(state);
        self.do_chore("Packing the log", download(Document::clone(&document), holdings));
    }

    /// Shows `stage` until the work ends, and its error if it fails.
    fn do_chore(&self, stage: &'static str, work: impl Future<Output = Result<(), String>> + 'static) {
        self.update(|state| {
            state.notice = None;
            state.chores.push(stage);
        });
        let lab = self.clone();
        spawn_local(async move {
            let outcome = work.await;
            lab.update(|state| {
                if let Some(index) = state.chores.iter().position(|other| *other == stage) {
                    state.chores.remove(index);
                }
                if let Err(cause) = outcome {
                    state.notify(cause);
                }
            });
        });
    }
}

/// `open` is the user's own log that is on show, if there is one.
async fn import(lab: Lab, files: Vec<File>, open: Option<Id>) -> Result<(), String> {
    let (mut entries, copies) = copy(&without_databases(&lab, files).await?).await?;
    if let Some(open) = open {
        let entries = with_roles_in(&lab, &open, entries.clone(), &copies).await;
        if entries.iter().all(|entry| entry.role == FileRole::Predictions) {
            return add_copies(lab, open, entries, copies).await;
        }
    }
    let (document, holdings) = match unpack(&entries, &copies).await? {
        Some(unpacked) => project_from(unpacked),
        None => {
            let mut options = ReadOptions::default();
            options.system_time_zone = browser::system_time_zone();
            mark_predictions(&Document::of_files(Vec::new(), options.clone()), &mut entries, &copies).await;
            (Document::of_files(entries, options), copies)
        }
    };
    lab.update(|state| {
        // An earlier import that was waiting for an answer has been given up. One that was being read is kept.
        if let Some(earlier) = state.importing.take().filter(|earlier| state.halts.contains_key(earlier)) {
            state.delete(&earlier);
        }
        let id = browser::new_id();
        state.workspace.create(id.clone(), document);
        state.holdings.insert(id.clone(), holdings);
        state.importing = Some(id);
    });
    Ok(())
}

/// The files, with those that hold predictions for a log marked as such.
async fn with_roles_in(lab: &Lab, project: &Id, mut entries: Vec<FileEntry>, copies: &Holdings) -> Vec<FileEntry> {
    let document = lab.state().workspace.project(project).map(|project| project.document().clone());
    let mut holdings = lab.state().holdings_of(project);
    holdings.files.extend(copies.files.clone());
    mark_predictions(&document.unwrap_or_default(), &mut entries, &holdings).await;
    entries
}

/// Adds those that the log does not have yet, and names the others.
async fn add_copies(lab: Lab, project: Id, entries: Vec<FileEntry>, copies: Holdings) -> Result<(), String> {
    let known = lab.state().workspace.project(&project).map(|project| project.document().files.clone());
    let mut holdings = lab.state().holdings_of(&project);
    holdings.files.extend(copies.files.clone());
    let Sorted { new, repeats } = sort_out_repeats(known.unwrap_or_default(), entries, &holdings).await?;

    let new_copies = copies.files.into_iter().filter(|(id, _)| new.iter().any(|file| file.id == *id));
    lab.state.borrow_mut().holdings.entry(project.clone()).or_default().files.extend(new_copies);
    let has_predictions = new.iter().any(|file| file.role == FileRole::Predictions);
    lab.edit(&project, Edit::AddFiles(new));
    if has_predictions {
        lab.inform("Added as predictions: see Results for the scores, and Day for the lane.");
    }
    match &repeats[..] {
        [] => {}
        [Repeat { path, original }] if path == original => {
            lab.notify(format!("{path} is already in this log, so it was not added again."));
        }
        [Repeat { path, original }] => {
            lab.notify(format!("{path} is already in this log as {original}, so it was not added again."));
        }
        _ => lab.notify(format!("{} files are already in this log, so they were not added again.", repeats.len())),
    }
    Ok(())
}

/// `None` if the files are not a downloaded project, zipped or unzipped.
async fn unpack(entries: &[FileEntry], copies: &Holdings) -> Result<Option<Unpacked>, String> {
    let paths: Vec<_> = entries.iter().map(|entry| entry.path.clone()).collect();
    let is_one_zip = matches!(&paths[..], [path] if path.to_lowercase().ends_with(".zip"));
    if !is_one_zip && !paths.iter().any(|path| folder_of_manifest(path).is_some()) {
        return Ok(None);
    }
    let blobs: Vec<_> = entries.iter().map(|entry| copies.files[&entry.id].clone()).collect();
    match Link::answer_once(&Request::Unpack { paths }, &blobs).await {
        Reply::Unpacked(unpacked) => Ok(Some(*unpacked)),
        Reply::Failed(cause) => Err(cause),
        _ => Ok(None),
    }
}

fn project_from(Unpacked { document, files, models }: Unpacked) -> (Document, Holdings) {
    let mut holdings = Holdings::default();
    for (entry, bytes) in document.files.iter().zip(files) {
        holdings.files.insert(entry.id.clone(), browser::blob_of(&bytes));
    }
    holdings.models = models.map(|models| KeptModels {
        fingerprint: Basis::of(&document).fingerprint(),
        files: models.map(|bytes| browser::blob_of(&bytes)),
        is_stored: false,
    });
    (document, holdings)
}

async fn download(document: Document, holdings: Holdings) -> Result<(), String> {
    let basis = Basis::of(&document);
    let mut blobs: Vec<Blob> = holdings.files_of(&basis);
    let attach = |blob| {
        blobs.push(blob);
        blobs.len() - 1
    };
    let models = holdings.models_of(&basis).cloned().map(|models| models.map(attach));
    let name = format!("{}.zip", document.name.replace(['/', '\\'], " "));
    match Link::answer_once(&Request::Pack { document: Box::new(document), models }, &blobs).await {
        Reply::File(bytes) => browser::download(&name, bytes),
        Reply::Failed(cause) => return Err(cause),
        _ => {}
    }
    Ok(())
}
