//! A tab's projects, and its dealings with the store.
//!
//! The store is asked one thing at a time. So a listing is never older than a save that ended before it, and a
//! project that it lacks has truly been deleted.

use std::collections::BTreeMap;

use crate::{
    document::Document,
    edit::Edit,
    id::Id,
    origin::{Freshness, Origin},
    project::{Keeping, Project, Travel},
    refusal::Refusal,
    task::{Done, Listing, Save, Saved, Task},
};

/// Something that the user did not expect, and must be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Mishap {
    /// An edit that was shown has been taken back, because of another tab's.
    EditRefused(Refusal),
    DeletedElsewhere {
        project: Id,
        name: String,
    },
    NotDeleted {
        cause: String,
    },
}

#[derive(Default)]
pub struct Workspace {
    projects: BTreeMap<Id, Project>,
    /// Records that cannot be opened, each with the reason.
    unreadable: BTreeMap<Id, String>,
    /// How the last listing went. `None` before the first.
    listed: Option<Result<(), String>>,
    is_listing_due: bool,
    due_deletions: Vec<Id>,
    running: Option<Task>,
    mishaps: Vec<Mishap>,
}

impl Workspace {
    pub fn project(&self, id: &Id) -> Option<&Project> {
        self.projects.get(id)
    }

    /// All but drafts, in the order of their ids.
    pub fn library(&self) -> impl DoubleEndedIterator<Item = &Project> {
        self.projects.values().filter(|project| *project.keeping() != Keeping::Draft)
    }

    pub fn unreadable(&self) -> &BTreeMap<Id, String> {
        &self.unreadable
    }

    /// Whether the store could be listed. `None` while that is not known yet.
    pub fn listed(&self) -> Option<&Result<(), String>> {
        self.listed.as_ref()
    }

    /// Whether closing the tab now would lose anything, or leave a deletion undone.
    pub fn has_unsaved_work(&self) -> bool {
        let is_deleting = !self.due_deletions.is_empty() || matches!(self.running, Some(Task::Delete(_)));
        is_deleting || self.library().any(|project| *project.keeping() != Keeping::Saved)
    }

    /// It goes by the basis and not the revision, since many edits change no result, and Undo can restore one.
    pub fn freshness(&self, origin: &Origin) -> Freshness {
        self.project(&origin.project)
            .map_or(Freshness::Deleted, |project| origin.basis.freshness_in(project.document()))
    }

    /// The job that a project needs, given the origin of its `latest` results. It waits until the edits are saved.
    pub fn due_job(&self, id: &Id, latest: Option<&Origin>) -> Option<Origin> {
        let project = self.project(id)?;
        let is_served = latest.is_some_and(|origin| origin.project == *id && !self.freshness(origin).is_superseded());
        (!is_served && *project.keeping() != Keeping::Saving).then(|| project.origin())
    }

    /// A name that another log has gets a number, so that the two can be told apart.
    pub fn create(&mut self, id: Id, mut document: Document) {
        let numbered = (2..).map(|number| format!("{} ({number})", document.name));
        let is_unused = |name: &String| self.library().all(|project| project.document().name != *name);
        document.name = [document.name.clone()].into_iter().chain(numbered).find(is_unused).unwrap_or_default();
        self.projects.insert(id.clone(), Project::new(id, document, Keeping::Saving));
    }

    /// A project that is not stored until it is edited.
    pub fn create_draft(&mut self, id: Id, document: Document) {
        self.projects.insert(id.clone(), Project::new(id, document, Keeping::Draft));
    }

    pub fn edit(&mut self, id: &Id, edit: Edit) -> Result<(), Refusal> {
        self.projects.get_mut(id).ok_or(Refusal::Gone)?.edit(edit)
    }

    pub fn travel(&mut self, id: &Id, travel: Travel) -> Result<(), Refusal> {
        self.projects.get_mut(id).ok_or(Refusal::Gone)?.travel(travel)
    }

    pub fn delete(&mut self, id: &Id) {
        self.projects.remove(id);
        self.unreadable.remove(id);
        self.due_deletions.push(id.clone());
    }

    /// Call at the start, and whenever another tab may have changed the store.
    pub fn refresh(&mut self) {
        self.is_listing_due = true;
    }

    pub fn retry_saves(&mut self) {
        for project in self.projects.values_mut() {
            project.retry_save();
        }
    }

    pub fn take_mishaps(&mut self) -> Vec<Mishap> {
        std::mem::take(&mut self.mishaps)
    }

    /// The next thing to ask of the store, unless it is still busy. Report back with [`Workspace::finish`].
    pub fn start_task(&mut self) -> Option<Task> {
        if self.running.is_some() {
            return None;
        }
        // Deletions go first: they make room, and a listing before them would bring the projects back.
        self.running = (self.due_deletions.pop().map(Task::Delete))
            .or_else(|| self.projects.values().find_map(Project::due_save).map(Task::Save))
            .or_else(|| std::mem::take(&mut self.is_listing_due).then_some(Task::List));
        self.running.clone()
    }

    pub fn finish(&mut self, outcome: Result<Done, String>) {
        match (self.running.take(), outcome) {
            (Some(Task::List), Ok(Done::Listed(listing))) => self.take_listing(listing),
            (Some(Task::List), Err(cause)) => self.listed = Some(Err(cause)),
            (Some(Task::Save(save)), Ok(Done::Saved(saved))) => self.take_save(&save, saved),
            (Some(Task::Save(save)), Err(cause)) => {
                if let Some(project) = self.projects.get_mut(&save.project) {
                    project.save_failed(cause);
                }
            }
            (Some(Task::Delete(_)), Ok(Done::Deleted)) => self.retry_saves(),
            (Some(Task::Delete(_)), Err(cause)) => {
                self.mishaps.push(Mishap::NotDeleted { cause });
                self.refresh();
            }
            (task, outcome) => unreachable!("{outcome:?} does not answer {task:?}"),
        }
    }

    fn take_save(&mut self, save: &Save, saved: Saved) {
        // It may have been deleted in this tab meanwhile.
        let Some(project) = self.projects.get_mut(&save.project) else { return };
        match saved {
            Saved::Written { document, refusals } => {
                project.saved(*document, save.edits.len());
                self.mishaps.extend(refusals.into_iter().map(Mishap::EditRefused));
            }
            Saved::Gone => self.forget(&save.project),
        }
    }

    fn take_listing(&mut self, listing: Listing) {
        let is_listed = |id: &Id| listing.iter().any(|(listed, _)| listed == id);
        let stored = self.projects.values().filter(|project| project.is_stored());
        let deleted: Vec<_> = stored.map(Project::id).filter(|id| !is_listed(id)).cloned().collect();
        for id in deleted {
            self.forget(&id);
        }
        self.unreadable.clear();
        for (id, record) in listing {
            match (self.projects.get_mut(&id), record) {
                _ if self.due_deletions.contains(&id) => {}
                (Some(project), Ok(document)) => project.rebase(document),
                (None, Ok(document)) => {
                    _ = self.projects.insert(id.clone(), Project::new(id, document, Keeping::Saved))
                }
                (None, Err(cause)) => _ = self.unreadable.insert(id, cause),
                // What is open stays open, and its next save reports the cause.
                (Some(_), Err(_)) => {}
            }
        }
        self.listed = Some(Ok(()));
    }

    fn forget(&mut self, id: &Id) {
        if let Some(project) = self.projects.remove(id) {
            self.mishaps.push(Mishap::DeletedElsewhere { project: id.clone(), name: project.document().name.clone() });
        }
    }
}
