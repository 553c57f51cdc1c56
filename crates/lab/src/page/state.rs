//! Everything that a tab knows. It outlives the screens.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    rc::Rc,
};

use hearth_project::{Basis, FileEntry, Id, Origin, Project, Workspace, archive::Models};
use web_sys::Blob;

use super::{
    hass::Hass,
    jobs::{Halt, Job},
    session::Session,
};

#[derive(Default)]
pub struct State {
    pub workspace: Workspace,
    pub hass: Hass,
    /// By project.
    pub holdings: BTreeMap<Id, Holdings>,
    /// The project that the address names.
    pub(super) open: Id,
    /// The simulated home that is shown where the address names no log. It is a draft until it is edited.
    pub(super) demonstration: Id,
    /// A new project that is opened once it has been read, and discarded if it cannot be.
    pub(super) importing: Option<Id>,
    /// What is being done with files, outside any job.
    pub(super) chores: Vec<&'static str>,
    pub(super) job: Option<Job>,
    /// By project: why its last job gave no results.
    pub(super) halts: BTreeMap<Id, Halt>,
    /// The project that is to be predicted again, whatever results it has.
    pub(super) rerun: Option<Id>,
    /// The results that were last restarted after a crash.
    pub(super) restarted: Option<Origin>,
    pub(super) session: Option<Session>,
    /// Things that went wrong unasked. Only the user dismisses them.
    pub(super) warnings: Vec<String>,
    pub(super) notice: Option<Rc<Notice>>,
    /// What screens keep while they are not shown, by its type.
    pub(super) memory: BTreeMap<TypeId, Rc<dyn Any>>,
}

/// A project's bytes.
#[derive(Clone, Default)]
pub struct Holdings {
    /// By their ids. A removed file stays here while the tab is open, for Undo.
    pub files: BTreeMap<Id, Blob>,
    pub models: Option<KeptModels>,
}

#[derive(Clone)]
pub struct KeptModels {
    /// Of the basis that they were trained on.
    pub fingerprint: String,
    pub files: Models<Blob>,
    /// They have come from the store, or have been offered to it.
    pub is_stored: bool,
}

#[derive(PartialEq)]
pub(super) struct Notice {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tone {
    /// It stays until it is dismissed, or the user does something else.
    Problem,
    /// It goes by itself.
    Passing,
}

impl Holdings {
    /// In the order of the basis.
    pub fn files_of(&self, basis: &Basis) -> Vec<Blob> {
        self.blobs_of(&basis.files)
    }

    /// One that the store has lost is empty, which reading then reports by name.
    pub fn blobs_of(&self, files: &[FileEntry]) -> Vec<Blob> {
        let empty = || Blob::new().expect("an empty blob can be made");
        files.iter().map(|file| self.files.get(&file.id).cloned().unwrap_or_else(empty)).collect()
    }

    /// Unless they were trained on something else.
    pub fn models_of(&self, basis: &Basis) -> Option<&Models<Blob>> {
        self.models.as_ref().filter(|kept| kept.fingerprint == basis.fingerprint()).map(|kept| &kept.files)
    }
}

impl State {
    pub fn open_project(&self) -> Option<&Project> {
        self.workspace.project(&self.open)
    }

    pub fn holdings_of(&self, project: &Id) -> Holdings {
        self.holdings.get(project).cloned().unwrap_or_default()
    }

    pub fn delete(&mut self, project: &Id) {
        self.workspace.delete(project);
        self.let_go_of(project);
    }

    /// Drops all that was derived from a project that is gone.
    pub(super) fn let_go_of(&mut self, project: &Id) {
        self.holdings.remove(project);
        self.halts.remove(project);
        self.importing.take_if(|importing| importing == project);
        self.session.take_if(|session| session.origin.project == *project);
        self.leave(project);
    }

    pub(super) fn notify(&mut self, text: impl ToString) {
        self.notice = Some(Rc::new(Notice { text: text.to_string(), tone: Tone::Problem }));
    }

    pub(super) fn warn(&mut self, text: String) {
        if !self.warnings.contains(&text) {
            self.warnings.push(text);
        }
    }

    pub(super) fn inform(&mut self, text: impl ToString) {
        self.notice = Some(Rc::new(Notice { text: text.to_string(), tone: Tone::Passing }));
    }
}
