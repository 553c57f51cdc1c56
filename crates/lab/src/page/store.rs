//! Projects in IndexedDB: each with its files, its settings and labels, and its last model.

use hearth_core::home::Date;
use idb::{Database, DatabaseEvent, Factory, KeyPath, ObjectStoreParams, TransactionMode};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;

use crate::messages::Project;

const VERSION: u32 = 1;
const PROJECTS: &str = "projects";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kept {
    /// Empty until it is first saved.
    pub id: String,
    /// Counts saves, so that a tab can tell when another has been there first.
    pub revision: u32,
    pub project: Project,
    pub files: Vec<File>,
    pub model: Option<File>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    id: String,
    version: u32,
    revision: u32,
    project: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    files: Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    model: JsValue,
}

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn kept(value: JsValue) -> Fallible<Kept> {
    let Record { id, version, revision, project, files, model } = serde_wasm_bindgen::from_value(value)?;
    if version > VERSION {
        return Err("it was saved by a newer Hearth".into());
    }
    Ok(Kept {
        id,
        revision,
        project: serde_json::from_str(&project)?,
        files: files.iter().map(JsCast::unchecked_into).collect(),
        model: model.dyn_into().ok(),
    })
}

async fn open() -> Fallible<Database> {
    let mut request = Factory::new()?.open("hearth", Some(VERSION))?;
    request.on_upgrade_needed(|event| {
        let mut parameters = ObjectStoreParams::new();
        parameters.key_path(Some(KeyPath::new_single("id")));
        if let Ok(database) = event.database() {
            _ = database.create_object_store(PROJECTS, parameters);
        }
    });
    Ok(request.await?)
}

pub fn new_id() -> String {
    format!("{:x}{:04x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 65_536.0) as u16)
}

impl Kept {
    /// The day on which it was first saved, which its id begins with.
    pub fn first_saved(&self) -> Option<Date> {
        let milliseconds = i64::from_str_radix(self.id.get(..self.id.len().checked_sub(4)?)?, 16).ok()?;
        Some(Date::of(milliseconds.checked_mul(1_000)?))
    }
}

/// The newest first.
pub async fn list() -> Fallible<Vec<Kept>> {
    let transaction = open().await?.transaction(&[PROJECTS], TransactionMode::ReadOnly)?;
    transaction.object_store(PROJECTS)?.get_all(None, None)?.await?.into_iter().rev().map(kept).collect()
}

/// Gives the id and revision that it was saved under. If another tab has saved it since, that is a new copy.
pub async fn save(own: &Kept) -> Fallible<(String, u32)> {
    let transaction = open().await?.transaction(&[PROJECTS], TransactionMode::ReadWrite)?;
    let projects = transaction.object_store(PROJECTS)?;
    let stored = projects.get(JsValue::from(&own.id))?.await?.map(kept).transpose()?;
    let id = if stored.is_some_and(|stored| stored.revision != own.revision) { new_id() } else { own.id.clone() };
    let (project, files) = (serde_json::to_string(&own.project)?, own.files.iter().collect());
    let record = Record {
        id: id.clone(),
        version: VERSION,
        revision: own.revision + 1,
        project,
        files,
        model: own.model.clone().into(),
    };
    projects.put(&serde_wasm_bindgen::to_value(&record)?, None)?.await?;
    if transaction.await?.is_committed() {
        Ok((id, record.revision))
    } else {
        Err("the browser's storage is full".into())
    }
}

pub async fn delete(id: &str) -> Fallible<()> {
    let transaction = open().await?.transaction(&[PROJECTS], TransactionMode::ReadWrite)?;
    transaction.object_store(PROJECTS)?.delete(JsValue::from(id))?.await?;
    Ok(transaction.await.map(drop)?)
}
