//! The IndexedDB database: its object stores, its transactions and its errors.

use hearth_project::{Id, record};
use idb::{Database, DatabaseEvent, Factory, KeyPath, ObjectStore, ObjectStoreParams, Transaction, TransactionMode};
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::DomException;

use super::Store;

const NAME: &str = "hearth";

/// An object store. Each has at most one record for a project, under its id.
#[derive(Clone, Copy)]
pub enum Shelf {
    Documents,
    Files,
    Models,
    /// Whole projects, as version 1 kept them.
    Version1,
}

impl Shelf {
    pub const ALL: [Self; 4] = [Self::Documents, Self::Files, Self::Models, Self::Version1];

    fn name(self) -> &'static str {
        match self {
            Self::Documents => "documents",
            Self::Files => "files",
            Self::Models => "models",
            Self::Version1 => "projects",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the browser's storage is full; delete a log in the Library, or free some disk space")]
    Full,
    #[error("the browser does not let this site store anything; check its settings for site data")]
    Forbidden,
    #[error("a newer Hearth has taken over this browser's store; reload this page to update")]
    Newer,
    #[error("{0}")]
    Unreadable(String),
    #[error("the browser's storage failed ({0})")]
    Other(String),
}

impl From<DomException> for StoreError {
    fn from(exception: DomException) -> Self {
        match exception.name().as_str() {
            "QuotaExceededError" => Self::Full,
            "SecurityError" => Self::Forbidden,
            "VersionError" => Self::Newer,
            name => Self::Other(format!("{name}: {}", exception.message())),
        }
    }
}

impl From<idb::Error> for StoreError {
    fn from(error: idb::Error) -> Self {
        use idb::Error::{AddFailed, DomException, IndexedDbNotFound, IndexedDbOpenFailed, UpdateFailed};
        match error {
            DomException(exception) => exception.into(),
            IndexedDbNotFound(_) => Self::Forbidden,
            AddFailed(thrown) | UpdateFailed(thrown) | IndexedDbOpenFailed(thrown) => {
                thrown.unchecked_into::<web_sys::DomException>().into()
            }
            other => Self::Other(other.to_string()),
        }
    }
}

impl Store {
    /// Commits if `work` succeeds, and else leaves the store as it was. `work` must await nothing but the shelves.
    pub(super) async fn transact<T>(
        &self,
        mode: TransactionMode,
        work: impl AsyncFnOnce(&Shelves) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let database = self.open().await?;
        let transaction = database.transaction(&Shelf::ALL.map(Shelf::name), mode);
        // The connection ends with its one transaction, so this tab never holds up a later release's upgrade.
        database.close();
        let shelves = Shelves(transaction?.into());
        match work(&shelves).await {
            Ok(result) if shelves.transaction()?.await.is_ok_and(|ending| ending.is_committed()) => Ok(result),
            Ok(_) => Err(shelves.transaction()?.error().map_or(StoreError::Other("it gave up".into()), Into::into)),
            Err(cause) => {
                // It has aborted itself if a request failed.
                _ = shelves.transaction()?.abort();
                Err(cause)
            }
        }
    }

    async fn open(&self) -> Result<Database, StoreError> {
        let mut request = Factory::new()?.open(NAME, Some(record::VERSION))?;
        let on_blocked = self.on_blocked.clone();
        request.on_blocked(move |_| on_blocked.emit(()));
        request.on_upgrade_needed(|event| {
            let Ok(database) = event.database() else { return };
            let present = database.store_names();
            for name in Shelf::ALL.map(Shelf::name).into_iter().filter(|name| !present.iter().any(|own| own == name)) {
                let mut parameters = ObjectStoreParams::new();
                parameters.key_path(Some(KeyPath::new_single("id")));
                // If it fails, so does the first transaction, which reports it.
                _ = database.create_object_store(name, parameters);
            }
        });
        Ok(request.await?)
    }
}

/// The object stores, within one transaction.
pub struct Shelves(JsValue);

impl Shelves {
    /// A new handle each time, since waiting on one or aborting it uses it up.
    fn transaction(&self) -> Result<Transaction, idb::Error> {
        self.0.clone().try_into()
    }

    fn shelf(&self, shelf: Shelf) -> Result<ObjectStore, idb::Error> {
        self.transaction()?.object_store(shelf.name())
    }

    pub async fn all(&self, shelf: Shelf) -> Result<Vec<JsValue>, StoreError> {
        Ok(self.shelf(shelf)?.get_all(None, None)?.await?)
    }

    pub async fn get(&self, shelf: Shelf, id: &Id) -> Result<Option<JsValue>, StoreError> {
        Ok(self.shelf(shelf)?.get(JsValue::from(id.as_str()))?.await?)
    }

    pub async fn has(&self, shelf: Shelf, id: &Id) -> Result<bool, StoreError> {
        Ok(self.get(shelf, id).await?.is_some())
    }

    pub async fn put(&self, shelf: Shelf, record: &impl Serialize) -> Result<(), StoreError> {
        let value = serde_wasm_bindgen::to_value(record).expect("a record is plain data and blobs");
        Ok(self.shelf(shelf)?.put(&value, None)?.await.map(drop)?)
    }

    pub async fn delete(&self, shelf: Shelf, id: &Id) -> Result<(), StoreError> {
        Ok(self.shelf(shelf)?.delete(JsValue::from(id.as_str()))?.await?)
    }
}
