//! What happens to the user's files before they join a log: they are checked, and copied.

use hearth_project::{Basis, Document, FileEntry};
use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};

use super::{browser, lab::Lab, link::Link, state::Holdings};
use crate::messages::{FileRole, Reply, Request};

const SQLITE_SIGNATURE: &[u8] = b"SQLite format 3\0";
/// Enough of a database for the reader to tell what it is.
const DATABASE_HEAD_BYTES: i32 = 1 << 16;

/// A database can hold gigabytes and only the command line reads it, so it is turned away before it is copied.
pub async fn without_databases(lab: &Lab, files: Vec<File>) -> Result<Vec<File>, String> {
    let mut others = Vec::new();
    let mut refusals = Vec::new();
    for file in files {
        if is_database(&file).await { refusals.push(why_refused(&file).await) } else { others.push(file) }
    }
    if others.is_empty() && !refusals.is_empty() {
        return Err(refusals.swap_remove(0));
    }
    for refusal in refusals {
        lab.update(|state| state.warn(refusal));
    }
    Ok(others)
}

/// A file that cannot be read at all is reported when it is copied.
async fn is_database(file: &File) -> bool {
    let Ok(start) = file.slice_with_i32_and_i32(0, SQLITE_SIGNATURE.len() as i32) else { return false };
    JsFuture::from(start.array_buffer()).await.is_ok_and(|bytes| Uint8Array::new(&bytes).to_vec() == SQLITE_SIGNATURE)
}

/// In the reader's own words, which say what to do.
async fn why_refused(database: &File) -> String {
    let path = browser::path_of(database);
    let Ok(head) = database.slice_with_i32_and_i32(0, DATABASE_HEAD_BYTES) else { return unreadable(&path) };
    let basis = Basis { files: vec![entry_for(database.name(), &head)], ..Basis::default() };
    match Link::answer_once(&Request::Read(basis), &[head]).await {
        Reply::Unreadable(fault) => format!("{path}: {}", fault.cause),
        _ => unreadable(&path),
    }
}

/// The browser's own handle to a file stops working once that is moved or added to, so the lab keeps its own bytes.
pub async fn copy(files: &[File]) -> Result<(Vec<FileEntry>, Holdings), String> {
    let mut entries = Vec::new();
    let mut holdings = Holdings::default();
    for file in files {
        let path = browser::path_of(file);
        let blob = browser::copy_of(file).await.map_err(|_| unreadable(&path))?;
        let entry = entry_for(path, &blob);
        holdings.files.insert(entry.id.clone(), blob);
        entries.push(entry);
    }
    Ok((entries, holdings))
}

fn entry_for(path: String, blob: &Blob) -> FileEntry {
    FileEntry { id: browser::new_id(), path, bytes: blob.size() as u64, role: FileRole::Automatic }
}

fn unreadable(path: &str) -> String {
    format!("{path}: the browser cannot read this file; it may have been moved or changed")
}

/// Gives that role to each of the `added` files which holds predictions for the log, or for the other added files.
/// `holdings` has the bytes of all of them.
pub async fn mark_predictions(log: &Document, added: &mut [FileEntry], holdings: &Holdings) {
    let (files, known) = ([&log.files[..], added].concat(), log.files.len());
    if files.len() < 2 {
        return;
    }
    let blobs = holdings.blobs_of(&files);
    let request = Request::FindPredictions { files, known, options: log.options.clone() };
    if let Reply::Predictions(places) = Link::answer_once(&request, &blobs).await {
        for place in places {
            added[place - known].role = FileRole::Predictions;
        }
    }
}

#[derive(Default)]
pub struct Sorted {
    pub new: Vec<FileEntry>,
    pub repeats: Vec<Repeat>,
}

/// A file with the same bytes as the one at the path `original`.
pub struct Repeat {
    pub path: String,
    pub original: String,
}

/// Tells which of the `added` files a log has already. `holdings` has the bytes of both lists.
pub async fn sort_out_repeats(
    known: Vec<FileEntry>,
    added: Vec<FileEntry>,
    holdings: &Holdings,
) -> Result<Sorted, String> {
    let files = [&known[..], &added].concat();
    let request = Request::FindRepeats { files: files.clone(), known: known.len() };
    let originals = match Link::answer_once(&request, &holdings.blobs_of(&files)).await {
        Reply::Repeats(originals) => originals,
        Reply::Failed(cause) => return Err(cause),
        reply => unreachable!("{reply:?} does not answer {request:?}"),
    };
    let mut sorted = Sorted::default();
    for (file, original) in added.into_iter().zip(originals) {
        match original {
            Some(index) => sorted.repeats.push(Repeat { path: file.path, original: files[index].path.clone() }),
            None => sorted.new.push(file),
        }
    }
    Ok(sorted)
}
