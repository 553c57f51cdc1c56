//! What the store holds for a project. `tests/fixtures` has an example of each version.

use std::collections::BTreeMap;

use hearth_project::{Document, Id, archive::Models, record};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, File};

use crate::page::{
    browser,
    state::{Holdings, KeptModels},
};

/// A blob, which passes through serde untouched.
#[derive(Serialize, Deserialize)]
struct Bytes(#[serde(with = "serde_wasm_bindgen::preserve")] Blob);

pub fn id_of(record: &JsValue) -> Id {
    Id::new(js_sys::Reflect::get(record, &"id".into()).ok().and_then(|id| id.as_string()).unwrap_or_default())
}

/// The version is read first, since a newer record may have other fields.
fn parse<T: DeserializeOwned>(value: &JsValue) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let damaged = |cause| format!("its record is damaged ({cause})");
    let Versioned { version } = serde_wasm_bindgen::from_value(value.clone()).map_err(damaged)?;
    record::check_version(version).map_err(|cause| cause.to_string())?;
    serde_wasm_bindgen::from_value(value.clone()).map_err(damaged)
}

#[derive(Serialize, Deserialize)]
pub struct DocumentRecord {
    id: Id,
    version: u32,
    /// As JSON.
    document: String,
}

impl DocumentRecord {
    pub fn of(id: &Id, document: &Document) -> Self {
        Self { id: id.clone(), version: record::VERSION, document: record::to_json(document) }
    }

    pub fn read(value: &JsValue) -> Result<Document, String> {
        record::from_json(&parse::<Self>(value)?.document).map_err(|cause| cause.to_string())
    }
}

#[derive(Serialize, Deserialize)]
pub struct FilesRecord {
    id: Id,
    version: u32,
    files: Vec<(Id, Bytes)>,
}

impl FilesRecord {
    pub fn of(id: &Id, files: BTreeMap<Id, Blob>) -> Self {
        let files = files.into_iter().map(|(id, blob)| (id, Bytes(blob))).collect();
        Self { id: id.clone(), version: record::VERSION, files }
    }

    /// None, if the record is damaged. Opening the log then names the files that are missing.
    pub fn read(value: &JsValue) -> BTreeMap<Id, Blob> {
        let files = parse::<Self>(value).map(|record| record.files).unwrap_or_default();
        files.into_iter().map(|(id, Bytes(blob))| (id, blob)).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct ModelsRecord {
    id: Id,
    version: u32,
    fingerprint: String,
    models: Models<Bytes>,
}

impl ModelsRecord {
    pub fn of(id: &Id, kept: &KeptModels) -> Self {
        let (fingerprint, models) = (kept.fingerprint.clone(), kept.files.clone().map(Bytes));
        Self { id: id.clone(), version: record::VERSION, fingerprint, models }
    }

    pub fn read(value: &JsValue) -> Option<KeptModels> {
        let Self { fingerprint, models, .. } = parse(value).ok()?;
        Some(KeptModels { fingerprint, files: models.map(|Bytes(blob)| blob), is_stored: true })
    }
}

#[derive(Deserialize)]
struct Version1Record {
    /// As JSON.
    project: String,
    files: Vec<Bytes>,
    model: Option<Bytes>,
}

pub fn read_version_1(value: &JsValue) -> Result<(Document, Holdings), String> {
    let Version1Record { project, files, model } = parse(value)?;
    let described =
        |Bytes(blob): &Bytes| (blob.dyn_ref::<File>().map(browser::path_of).unwrap_or_default(), blob.size() as u64);
    let document =
        record::from_version_1(&project, files.iter().map(described).collect()).map_err(|cause| cause.to_string())?;
    let mut holdings = Holdings::default();
    for (entry, Bytes(blob)) in document.files.iter().zip(files) {
        holdings.files.insert(entry.id.clone(), blob);
    }
    // Version 1 did not note what a model was trained on, so it matches no basis.
    holdings.models = model.map(|Bytes(shown)| KeptModels {
        fingerprint: String::new(),
        files: Models { shown, scoring: None, is_partly_guessed: false },
        is_stored: true,
    });
    Ok((document, holdings))
}
