//! A document as the browser's store holds it: JSON, beside a version.

use hearth_core::{
    formats::ReadOptions,
    home::{LabelledSpan, Layout},
};
use hearth_study::analysis::FileRole;
use serde::Deserialize;

use crate::{
    document::{Document, FileEntry},
    id::Id,
    plan::Plan,
};

pub const VERSION: u32 = 2;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("it was saved by a newer Hearth (version {0} of the store); reload this page to update")]
    Newer(u32),
    #[error("its record is damaged ({0})")]
    Damaged(#[from] serde_json::Error),
}

pub fn to_json(document: &Document) -> String {
    serde_json::to_string(document).expect("a document has only string keys")
}

/// Call it before reading anything else of a record, since a newer one may have other fields.
pub fn check_version(version: u32) -> Result<(), RecordError> {
    if version > VERSION { Err(RecordError::Newer(version)) } else { Ok(()) }
}

pub fn from_json(json: &str) -> Result<Document, RecordError> {
    Ok(serde_json::from_str(json)?)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Version1 {
    name: String,
    /// One for each file.
    roles: Vec<FileRole>,
    options: ReadOptions,
    labels: Vec<LabelledSpan>,
    layout: Option<Layout>,
}

/// Version 1 kept the files beside the JSON, in a list. `files` has the path and the size of each, in that order.
pub fn from_version_1(json: &str, files: Vec<(String, u64)>) -> Result<Document, RecordError> {
    let Version1 { name, roles, options, labels, layout } = serde_json::from_str(json)?;
    let entry = |(index, (path, bytes)): (usize, _)| FileEntry {
        id: Id::new(index.to_string()),
        path,
        bytes,
        role: roles.get(index).copied().unwrap_or_default(),
    };
    let files = files.into_iter().enumerate().map(entry).collect();
    Ok(Document { name, files, options, labels, plan: layout.map(Plan::from_home_file), ..Document::default() })
}
