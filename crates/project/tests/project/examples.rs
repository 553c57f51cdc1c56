//! Small documents and edits for the tests.

use hearth_core::{formats::ReadOptions, home::LabelledSpan};
use hearth_project::{Document, FileEntry, Id};

pub fn file(path: &str) -> FileEntry {
    FileEntry { id: Id::new(path), path: path.into(), bytes: 3, role: Default::default() }
}

pub fn document() -> Document {
    Document::of_files(vec![file("log.csv")], ReadOptions::default())
}

pub fn label(activity: &str) -> LabelledSpan {
    LabelledSpan { from_local_micros: 0, to_local_micros: 1, activity: Some(activity.into()) }
}
