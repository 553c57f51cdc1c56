//! Projects in IndexedDB. Each method is one transaction.
//!
//! `database` opens it and says what went wrong, and `records` has the shapes of what is in it.

mod database;
mod records;

use std::collections::BTreeMap;

pub use database::StoreError;
use database::{Shelf, Shelves};
use hearth_project::{Document, Id, Listing, Save, Saved};
use records::{DocumentRecord, FilesRecord, ModelsRecord, id_of, read_version_1};
use web_sys::Blob;
use yew::Callback;

use super::state::{Holdings, KeptModels};

pub struct Store {
    /// Is called if the database cannot be brought up to date until another tab lets go of it.
    pub on_blocked: Callback<()>,
}

impl Store {
    /// A record that cannot be read is listed with the reason, and hides no other.
    pub async fn list(&self) -> Result<(Listing, BTreeMap<Id, Holdings>), StoreError> {
        self.transact(idb::TransactionMode::ReadOnly, async |shelves| {
            let mut documents = BTreeMap::new();
            let mut holdings = BTreeMap::<Id, Holdings>::new();
            for value in shelves.all(Shelf::Version1).await? {
                let document = read_version_1(&value).map(|(document, held)| {
                    holdings.insert(id_of(&value), held);
                    document
                });
                documents.insert(id_of(&value), document);
            }
            for value in shelves.all(Shelf::Documents).await? {
                documents.insert(id_of(&value), DocumentRecord::read(&value));
            }
            for value in shelves.all(Shelf::Files).await? {
                holdings.entry(id_of(&value)).or_default().files = FilesRecord::read(&value);
            }
            for value in shelves.all(Shelf::Models).await? {
                holdings.entry(id_of(&value)).or_default().models = ModelsRecord::read(&value);
            }
            Ok((documents.into_iter().collect(), holdings))
        })
        .await
    }

    /// `own_files` has the bytes of any files that the edits add.
    pub async fn save(&self, save: &Save, own_files: &BTreeMap<Id, Blob>) -> Result<Saved, StoreError> {
        self.transact(idb::TransactionMode::ReadWrite, async |shelves| {
            let id = &save.project;
            move_from_version_1(shelves, id).await?;
            let stored = shelves.get(Shelf::Documents, id).await?.map(|value| DocumentRecord::read(&value));
            let saved = save.applied_to(stored.transpose().map_err(StoreError::Unreadable)?);
            if let Saved::Written { document, .. } = &saved {
                shelves.put(Shelf::Documents, &DocumentRecord::of(id, document)).await?;
                put_files(shelves, id, document, own_files).await?;
            }
            Ok(saved)
        })
        .await
    }

    /// Does nothing if the project has been deleted.
    pub async fn keep_models(&self, id: &Id, models: &KeptModels) -> Result<(), StoreError> {
        self.transact(idb::TransactionMode::ReadWrite, async |shelves| {
            if shelves.has(Shelf::Documents, id).await? || shelves.has(Shelf::Version1, id).await? {
                shelves.put(Shelf::Models, &ModelsRecord::of(id, models)).await?;
            }
            Ok(())
        })
        .await
    }

    pub async fn delete(&self, id: &Id) -> Result<(), StoreError> {
        self.transact(idb::TransactionMode::ReadWrite, async |shelves| {
            for shelf in Shelf::ALL {
                shelves.delete(shelf, id).await?;
            }
            Ok(())
        })
        .await
    }
}

/// A version 1 record is left as it is until its first edit, so that a full disk cannot keep it from opening.
async fn move_from_version_1(shelves: &Shelves, id: &Id) -> Result<(), StoreError> {
    let Some(value) = shelves.get(Shelf::Version1, id).await? else { return Ok(()) };
    let (document, holdings) = read_version_1(&value).map_err(StoreError::Unreadable)?;
    shelves.put(Shelf::Documents, &DocumentRecord::of(id, &document)).await?;
    shelves.put(Shelf::Files, &FilesRecord::of(id, holdings.files)).await?;
    if let Some(models) = holdings.models
        && !shelves.has(Shelf::Models, id).await?
    {
        shelves.put(Shelf::Models, &ModelsRecord::of(id, &models)).await?;
    }
    shelves.delete(Shelf::Version1, id).await
}

/// Leaves the store with the document's files and no others. It writes only if those have changed.
async fn put_files(
    shelves: &Shelves,
    id: &Id,
    document: &Document,
    own_files: &BTreeMap<Id, Blob>,
) -> Result<(), StoreError> {
    let stored = shelves.get(Shelf::Files, id).await?.map(|value| FilesRecord::read(&value)).unwrap_or_default();
    let mut files = BTreeMap::new();
    for file in &document.files {
        if let Some(blob) = stored.get(&file.id).or(own_files.get(&file.id)) {
            files.insert(file.id.clone(), blob.clone());
        }
    }
    if files.keys().eq(stored.keys()) { Ok(()) } else { shelves.put(Shelf::Files, &FilesRecord::of(id, files)).await }
}
