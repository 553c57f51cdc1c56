//! A whole project as one zip file, to keep or to carry to another browser.
//!
//! | Entry | Holds |
//! |---|---|
//! | `hearth-project.json` | the version, the document, and which entry has each file and model |
//! | `files/…` | the log's files, unchanged |
//! | `model.hearth`, `scoring-model.hearth` | the models that were trained on it, if any |
//! | `home.json`, `labels.json` | copies of the plan and the labels for other programs; they are not read back |

use std::io::{self, Cursor, Read, Seek, Write};

use serde::{Deserialize, Serialize};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    document::{Document, FileEntry},
    id::Id,
};

pub const MANIFEST: &str = "hearth-project.json";
const VERSION: u32 = 1;
const MODEL: &str = "model.hearth";
const SCORING_MODEL: &str = "scoring-model.hearth";
/// All of a project is in memory while it is unpacked, and a browser's worker has little more than twice this.
const MOST_UNPACKED_BYTES: u64 = 1 << 30;
/// Logs shrink well even at the fastest level.
const DEFLATE_LEVEL: i64 = 1;

/// What was trained on a project's present settings, so that opening it need not train again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Models<File> {
    pub shown: File,
    /// Trained without the days that are scored, where `shown` has seen them.
    pub scoring: Option<File>,
    pub is_partly_guessed: bool,
}

impl<File> Models<File> {
    pub fn map<Other>(self, mut convert: impl FnMut(File) -> Other) -> Models<Other> {
        let Self { shown, scoring, is_partly_guessed } = self;
        Models { shown: convert(shown), scoring: scoring.map(convert), is_partly_guessed }
    }

    pub fn try_map<Other, E>(self, mut convert: impl FnMut(File) -> Result<Other, E>) -> Result<Models<Other>, E> {
        let Self { shown, scoring, is_partly_guessed } = self;
        Ok(Models { shown: convert(shown)?, scoring: scoring.map(convert).transpose()?, is_partly_guessed })
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Unpacked {
    pub document: Document,
    /// In the order of the document's files.
    pub files: Vec<Vec<u8>>,
    pub models: Option<Models<Vec<u8>>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("this project has version {0}, and this Hearth reads up to version {VERSION}; update Hearth")]
    Newer(u32),
    #[error("its {MANIFEST} is damaged: {0}")]
    Manifest(#[from] serde_json::Error),
    #[error("its {entry} cannot be read: {cause}")]
    Entry { entry: String, cause: io::Error },
    #[error("it holds over 1 GB, which is more than the lab can unpack")]
    TooLarge,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    hearth_project: u32,
    /// The release of Hearth that trained the models.
    trained_by: String,
    document: Document,
    /// The entry of each of the document's files.
    files: Vec<String>,
    /// The CRC-32 of each, as it was packed.
    checksums: Vec<u32>,
    models: Option<Models<String>>,
}

/// `files` has the bytes of the document's files, in their order.
pub fn pack(
    document: &Document,
    files: impl IntoIterator<Item = impl Read>,
    models: Option<Models<Vec<u8>>>,
) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(DEFLATE_LEVEL));
    let entries = entry_names(&document.files);
    let mut add = |entry: &str, bytes: &[u8]| {
        zip.start_file(entry, options)?;
        zip.write_all(bytes).map(|()| entry.to_owned())
    };
    let mut checksums = Vec::new();
    for (entry, file) in entries.iter().zip(files) {
        let bytes = read_up_to(file, u64::MAX)?;
        add(entry, &bytes)?;
        checksums.push(crc32fast::hash(&bytes));
    }
    let models = match models {
        Some(Models { shown, scoring, is_partly_guessed }) => Some(Models {
            shown: add(MODEL, &shown)?,
            scoring: scoring.map(|bytes| add(SCORING_MODEL, &bytes)).transpose()?,
            is_partly_guessed,
        }),
        None => None,
    };
    if let Some(plan) = &document.plan {
        add("home.json", plan.to_home_file().to_json().as_bytes())?;
    }
    if !document.labels.is_empty() {
        add("labels.json", &serde_json::to_vec_pretty(&document.labels)?)?;
    }
    let trained_by = env!("CARGO_PKG_VERSION").into();
    let manifest =
        Manifest { hearth_project: VERSION, trained_by, document: document.clone(), files: entries, checksums, models };
    add(MANIFEST, &serde_json::to_vec_pretty(&manifest)?)?;
    Ok(zip.finish()?.into_inner())
}

/// Each file's own path, as far as that is safe to unzip and no other file has it.
fn entry_names(files: &[FileEntry]) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let parts: Vec<_> = file.path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect();
        let path = parts.join("/");
        let entry = format!("files/{path}");
        let is_taken = entries.iter().any(|other| other.eq_ignore_ascii_case(&entry));
        entries.push(if is_taken { format!("files-{}/{path}", index + 1) } else { entry });
    }
    entries
}

/// `None` if this is no zip file, or one that holds something other than a project.
pub fn unpack_zip(source: impl Read + Seek) -> Option<Result<Unpacked, ArchiveError>> {
    let mut zip = ZipArchive::new(source).ok()?;
    let folder = zip.file_names().find_map(folder_of_manifest)?.to_owned();
    let paths: Vec<_> = zip.file_names().map(String::from).collect();
    Some(unpack(&within(&folder, &paths), |entry, limit| read_up_to(zip.by_name(&format!("{folder}{entry}"))?, limit)))
}

/// For a project that has been unzipped. `None` if the files are not one. `open` is given a place in `paths`.
pub fn unpack_folder<R: Read>(
    paths: &[String],
    mut open: impl FnMut(usize) -> R,
) -> Option<Result<Unpacked, ArchiveError>> {
    let folder = paths.iter().find_map(|path| folder_of_manifest(path))?;
    Some(unpack(&within(folder, paths), |entry, limit| {
        let index = paths.iter().position(|path| path.strip_prefix(folder) == Some(entry));
        read_up_to(open(index.ok_or(io::ErrorKind::NotFound)?), limit)
    }))
}

/// With its closing slash, or empty.
pub fn folder_of_manifest(path: &str) -> Option<&str> {
    path.strip_suffix(MANIFEST).filter(|folder| folder.is_empty() || folder.ends_with('/'))
}

fn within<'a>(folder: &str, paths: &'a [String]) -> Vec<&'a str> {
    paths.iter().filter_map(|path| path.strip_prefix(folder)).collect()
}

fn is_visible_file(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| !name.is_empty() && !name.starts_with('.'))
}

fn read_up_to(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `read_entry` gives an entry's bytes, up to a limit.
fn unpack(
    entries: &[&str],
    mut read_entry: impl FnMut(&str, u64) -> io::Result<Vec<u8>>,
) -> Result<Unpacked, ArchiveError> {
    let mut bytes_left = MOST_UNPACKED_BYTES;
    let mut read = |entry: String| {
        let bytes = read_entry(&entry, bytes_left + 1).map_err(|cause| ArchiveError::Entry { entry, cause })?;
        bytes_left = bytes_left.checked_sub(bytes.len() as u64).ok_or(ArchiveError::TooLarge)?;
        Ok::<_, ArchiveError>(bytes)
    };
    let Manifest { trained_by, mut document, mut files, checksums, models, .. } =
        read_manifest(&read(MANIFEST.into())?)?;

    // Someone may have added or changed a file since, and then the models are no longer of these files.
    for entry in entries {
        if let Some(path) = entry.strip_prefix("files/").filter(|path| is_visible_file(path))
            && !files.iter().any(|listed| listed == entry)
        {
            document.files.push(FileEntry {
                id: Id::new(*entry),
                path: path.into(),
                bytes: 0,
                role: Default::default(),
            });
            files.push((*entry).into());
        }
    }
    let files: Vec<_> = files.into_iter().map(&mut read).collect::<Result<_, _>>()?;
    for (entry, bytes) in document.files.iter_mut().zip(&files) {
        entry.bytes = bytes.len() as u64;
    }
    let are_files_unchanged = files.iter().map(|bytes| crc32fast::hash(bytes)).eq(checksums);
    let are_models_current = are_files_unchanged && trained_by == env!("CARGO_PKG_VERSION");
    let models = models.filter(|_| are_models_current).map(|models| models.try_map(read)).transpose()?;
    Ok(Unpacked { document, files, models })
}

fn read_manifest(json: &[u8]) -> Result<Manifest, ArchiveError> {
    #[derive(Deserialize)]
    struct Version {
        hearth_project: u32,
    }
    let version = serde_json::from_slice::<Version>(json)?.hearth_project;
    if version > VERSION {
        return Err(ArchiveError::Newer(version));
    }
    let manifest: Manifest = serde_json::from_slice(json)?;
    if manifest.files.len() != manifest.document.files.len() {
        return Err(ArchiveError::Manifest(serde::de::Error::custom("its two lists of files differ in length")));
    }
    Ok(manifest)
}
