//! Zips a project for download, and opens such a zip again.

use hearth_project::{
    Document,
    archive::{self, Models},
};
use web_sys::Blob;

use super::{
    blobs,
    outcome::{Outcome, failure},
};
use crate::messages::{Attached, Reply};

pub fn pack(document: &Document, models: Option<Models<Attached>>, blobs: &[Blob]) -> Outcome {
    let models = models.and_then(|models| models.try_map(|index| blobs::bytes_of(&blobs[index])).ok());
    let zip = archive::pack(document, blobs.iter().map(blobs::stream), models);
    zip.map(Reply::File).map_err(|cause| failure(format!("\"{}\" could not be packed: {cause}", document.name)))
}

pub fn unpack(paths: &[String], blobs: &[Blob]) -> Outcome {
    let unpacked = archive::unpack_folder(paths, |index| blobs::stream(&blobs[index]))
        .or_else(|| archive::unpack_zip(blobs::stream(blobs.first()?)));
    match unpacked {
        Some(Ok(unpacked)) => Ok(Reply::Unpacked(Box::new(unpacked))),
        Some(Err(cause)) => Err(failure(format!("{}: {cause}", paths[0].split('/').next().unwrap_or_default()))),
        None => Ok(Reply::Finished),
    }
}
