//! Home files, and pictures to trace the plan over.

use hearth_core::home::HomeFile;
use hearth_project::{
    Edit,
    plan::{Plan, PlanEdit},
};
use web_sys::File;
use yew::prelude::*;

use super::Editor;
use crate::page::browser;

const LARGEST_PICTURE_BYTES: f64 = 8e6;

pub(super) fn on_home_file(editor: &Editor) -> Callback<Vec<File>> {
    on_file(editor, async |Editor { lab, session, .. }, file| {
        let text = browser::text_of(&file).await?;
        let home = HomeFile::from_json(&text).map_err(|cause| format!("{}: {cause}", file.name()))?;
        lab.edit(&session.origin.project, Edit::LoadPlan(Box::new(Plan::from_home_file(home))));
        Ok(())
    })
}

pub(super) fn on_picture(editor: &Editor) -> Callback<Vec<File>> {
    on_file(editor, async |editor, file| {
        let name = file.name();
        if !file.type_().starts_with("image/") || file.size() > LARGEST_PICTURE_BYTES {
            return Err(format!("{name}: this is not a picture of at most 8 MB"));
        }
        let url = gloo::file::futures::read_as_data_url(&file.into()).await;
        editor.edit(PlanEdit::SetBackdrop(Some(url.map_err(|cause| format!("{name}: {cause}"))?.into())));
        Ok(())
    })
}

fn on_file(
    editor: &Editor,
    load: impl AsyncFn(Editor, File) -> Result<(), String> + Copy + 'static,
) -> Callback<Vec<File>> {
    let editor = editor.clone();
    Callback::from(move |mut files: Vec<File>| {
        let Some(file) = files.pop() else { return };
        let editor = editor.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Err(cause) = load(editor.clone(), file).await {
                editor.lab.notify(cause);
            }
        });
    })
}
