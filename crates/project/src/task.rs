//! What a workspace asks of the browser's store, and the answers.

use std::rc::Rc;

use crate::{document::Document, edit::Edit, id::Id, refusal::Refusal};

/// Each is one transaction: it happens whole, or not at all.
#[derive(Clone, Debug)]
pub enum Task {
    List,
    Save(Save),
    Delete(Id),
}

/// Every record in the store: its document, or why that cannot be read.
pub type Listing = Vec<(Id, Result<Document, String>)>;

/// A task that succeeded.
#[derive(Debug)]
pub enum Done {
    Listed(Listing),
    Saved(Saved),
    Deleted,
}

#[derive(Clone, Debug)]
pub struct Save {
    pub project: Id,
    /// What the edits start from, if the project has never been stored.
    pub(crate) first_document: Option<Rc<Document>>,
    pub(crate) edits: Vec<Edit>,
}

#[derive(Debug)]
pub enum Saved {
    /// `refusals` are for edits that another tab's have made impossible.
    Written { document: Box<Document>, refusals: Vec<Refusal> },
    /// The project has been deleted, and nothing is to be written.
    Gone,
}

impl Save {
    /// What the store should hold, given what it holds now. Read and write in the same transaction.
    pub fn applied_to(&self, stored: Option<Document>) -> Saved {
        match stored.as_ref().or(self.first_document.as_deref()) {
            Some(start) => {
                let (document, refusals) = replay(start, &self.edits);
                Saved::Written { document: Box::new(document), refusals }
            }
            None => Saved::Gone,
        }
    }
}

/// Makes each edit that can be made.
pub(crate) fn replay(start: &Document, edits: &[Edit]) -> (Document, Vec<Refusal>) {
    let mut document = start.clone();
    let mut refusals = Vec::new();
    for edit in edits {
        match edit.applied_to(&document) {
            Ok(next) => document = next,
            Err(refusal) => refusals.push(refusal),
        }
    }
    (document, refusals)
}
