//! The files of a drop, with those inside any dropped folders.

use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::browser::files_in;

/// A drop can be read only during its event, so this reads it now and opens the folders later.
pub fn files_of(event: &DragEvent) -> impl Future<Output = Result<Vec<File>, JsValue>> + use<> {
    let mut files = Vec::new();
    let mut folders = Vec::new();
    if let Some(dropped) = event.data_transfer() {
        let entries =
            (0..dropped.items().length()).filter_map(|index| dropped.items().get(index)?.webkit_get_as_entry().ok()?);
        folders.extend(entries.filter(FileSystemEntry::is_directory));
        files = files_in(dropped.files());
        files.retain(|file| folders.iter().all(|folder| folder.name() != file.name()));
    }
    async move {
        while let Some(entry) = folders.pop() {
            if entry.name().starts_with('.') {
                continue;
            }
            if entry.is_directory() {
                folders.extend(entries_in(entry.unchecked_ref()).await?);
            } else {
                files.push(named_by_path(entry.unchecked_ref()).await?);
            }
        }
        Ok(files)
    }
}

async fn entries_in(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let reader = folder.create_reader();
    let mut entries = Vec::new();
    loop {
        let next = Promise::new(&mut |done, failed| _ = reader.read_entries_with_callback_and_callback(&done, &failed));
        let batch: Array = JsFuture::from(next).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.iter().map(JsCast::unchecked_into));
    }
}

async fn named_by_path(entry: &FileSystemFileEntry) -> Result<File, JsValue> {
    let file =
        JsFuture::from(Promise::new(&mut |done, failed| entry.file_with_callback_and_callback(&done, &failed))).await?;
    File::new_with_blob_sequence(&Array::of1(&file), entry.full_path().trim_start_matches('/'))
}
