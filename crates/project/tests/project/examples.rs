//! Small documents and edits for the tests.

use hearth_core::{daily::AlertKind, formats::ReadOptions, home::LabelledSpan};
use hearth_project::{AlertId, Document, FileEntry, Id};

pub fn file(path: &str) -> FileEntry {
    FileEntry { id: Id::new(path), path: path.into(), bytes: 3, role: Default::default() }
}

pub fn document() -> Document {
    Document::of_files(vec![file("log.csv")], ReadOptions::default())
}

pub fn alert(at: &str) -> AlertId {
    AlertId { at: at.parse().unwrap(), kind: AlertKind::NightExit }
}

pub fn label(activity: &str) -> LabelledSpan {
    LabelledSpan { from_local_micros: 0, to_local_micros: 1, activity: Some(activity.into()) }
}
