//! One tab's view of one document: what is stored, the edits on their way there, and the way back.

use std::rc::Rc;

use crate::{
    document::Document,
    edit::Edit,
    id::Id,
    origin::{Basis, Origin},
    refusal::Refusal,
    task::{Save, replay},
};

/// Whether what is on screen would survive a reload.
#[derive(Clone, Debug, PartialEq)]
pub enum Keeping {
    /// It is stored once it is edited.
    Draft,
    Saving,
    Saved,
    /// Why not. The work stays in the tab, and the next edit tries again.
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Travel {
    Undo,
    Redo,
}

/// One step back or forward in the history.
struct Step {
    description: &'static str,
    from: Rc<Document>,
    to: Rc<Document>,
}

pub struct Project {
    id: Id,
    /// What the store held when last seen; before the first save, what the project began as.
    base: Rc<Document>,
    is_stored: bool,
    unsaved: Vec<Edit>,
    /// `base` with the `unsaved` edits.
    document: Rc<Document>,
    revision: u32,
    keeping: Keeping,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl Project {
    pub(crate) fn new(id: Id, document: Document, keeping: Keeping) -> Self {
        let document = Rc::new(document);
        Self {
            id,
            base: document.clone(),
            is_stored: keeping == Keeping::Saved,
            unsaved: Vec::new(),
            document,
            revision: 0,
            keeping,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn id(&self) -> &Id {
        &self.id
    }

    pub fn document(&self) -> &Rc<Document> {
        &self.document
    }

    pub fn keeping(&self) -> &Keeping {
        &self.keeping
    }

    /// What a job that starts now is derived from.
    pub fn origin(&self) -> Origin {
        Origin { project: self.id.clone(), revision: self.revision, basis: Rc::new(Basis::of(&self.document)) }
    }

    /// The description of the edit that would be undone or redone, if there is one.
    pub fn next_step(&self, travel: Travel) -> Option<&'static str> {
        let steps = if travel == Travel::Undo { &self.undo } else { &self.redo };
        Some(steps.last()?.description)
    }

    pub(crate) fn is_stored(&self) -> bool {
        self.is_stored
    }

    pub(crate) fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        let before = self.document.clone();
        let description = edit.description();
        // Undoing it would lose events that Home Assistant may no longer have.
        let can_be_undone = !matches!(edit, Edit::Record { .. });
        self.make(edit)?;
        if can_be_undone && self.document != before {
            self.undo.push(Step { description, from: self.document.clone(), to: before });
            self.redo.clear();
        }
        Ok(())
    }

    /// A step that is refused is dropped, so that it does not bar the way to earlier ones.
    pub(crate) fn travel(&mut self, travel: Travel) -> Result<(), Refusal> {
        let step = if travel == Travel::Undo { self.undo.pop() } else { self.redo.pop() };
        let Some(Step { description, from, to }) = step else { return Ok(()) };
        self.make(Edit::Revert { from: from.clone(), to: to.clone() })?;
        let way_back = if travel == Travel::Undo { &mut self.redo } else { &mut self.undo };
        way_back.push(Step { description, from: to, to: from });
        Ok(())
    }

    fn make(&mut self, edit: Edit) -> Result<(), Refusal> {
        let document = edit.applied_to(&self.document)?;
        if document != *self.document {
            self.show(document);
            self.unsaved.push(edit);
            self.keeping = Keeping::Saving;
        }
        Ok(())
    }

    fn show(&mut self, document: Document) {
        if document != *self.document {
            self.document = Rc::new(document);
            self.revision += 1;
        }
    }

    pub(crate) fn due_save(&self) -> Option<Save> {
        (self.keeping == Keeping::Saving).then(|| Save {
            project: self.id.clone(),
            first_document: (!self.is_stored).then(|| self.base.clone()),
            edits: self.unsaved.clone(),
        })
    }

    /// The store now holds `stored`, which has the first `edits` of the unsaved ones in it.
    pub(crate) fn saved(&mut self, stored: Document, edits: usize) {
        self.unsaved.drain(..edits);
        self.is_stored = true;
        self.keeping = if self.unsaved.is_empty() { Keeping::Saved } else { Keeping::Saving };
        self.rebase(stored);
    }

    /// Takes in what other tabs have saved.
    pub(crate) fn rebase(&mut self, stored: Document) {
        // An edit that no longer applies is reported when it is saved.
        let (document, _) = replay(&stored, &self.unsaved);
        self.base = Rc::new(stored);
        self.show(document);
    }

    pub(crate) fn save_failed(&mut self, cause: String) {
        self.keeping = Keeping::Failed(cause);
    }

    pub(crate) fn retry_save(&mut self) {
        if matches!(self.keeping, Keeping::Failed(_)) {
            self.keeping = Keeping::Saving;
        }
    }
}
