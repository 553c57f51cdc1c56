//! Where a derived result came from, and so whether it is still current.

use std::{collections::BTreeMap, rc::Rc};

use hearth_core::{formats::ReadOptions, home::LabelledSpan};
use serde::{Deserialize, Serialize};

use crate::{
    document::{Document, FileEntry},
    id::Id,
    plan::Plan,
};

/// The part of a document that predictions depend on. A worker is given no other part, so it cannot depend on one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub files: Vec<FileEntry>,
    pub options: ReadOptions,
    pub labels: Vec<LabelledSpan>,
    /// By sensor: its room on the user's plan, where the log alone would not put it there.
    pub rooms: BTreeMap<String, String>,
}

impl Basis {
    pub fn of(document: &Document) -> Self {
        Self {
            files: document.files.clone(),
            options: document.options.clone(),
            labels: document.labels.clone(),
            rooms: document.plan.as_ref().map(Plan::corrected_rooms).unwrap_or_default(),
        }
    }

    /// Equal wherever training would give the same model. Another release may train or split differently.
    pub fn fingerprint(&self) -> String {
        serde_json::to_string(&(env!("CARGO_PKG_VERSION"), self)).expect("a basis has only string keys")
    }

    pub(crate) fn freshness_in(&self, document: &Document) -> Freshness {
        let now = Self::of(document);
        if self.files != now.files || self.options != now.options || self.labels != now.labels {
            Freshness::Old
        } else if self.rooms != now.rooms {
            Freshness::RoomsChanged
        } else {
            Freshness::Current
        }
    }
}

/// What a job was started from. Its results carry this with them.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub project: Id,
    /// How many times the document had changed in this tab.
    pub revision: u32,
    pub basis: Rc<Basis>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freshness {
    Current,
    /// Old, but only by the plan. A plan is edited in many small steps, so the user says when to predict again.
    RoomsChanged,
    Old,
    Deleted,
}

impl Freshness {
    /// The result is of no more use, and a job that is still making it can be stopped.
    pub fn is_superseded(self) -> bool {
        matches!(self, Self::Old | Self::Deleted)
    }
}
