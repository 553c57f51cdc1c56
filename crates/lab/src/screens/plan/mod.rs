//! The floorplan editor. Every finished change is saved with the project.
//!
//! `canvas` (the pointer) and `panel` (forms) both ask `editor` for the changes in `edits`.

mod canvas;
mod editor;
mod edits;
mod panel;

use editor::{Editor, FileKind, History, Travel};
use edits::Item;
use yew::prelude::*;

use crate::{
    page::{browser::download, lab::use_lab},
    parts::controls::{Picks, file_button},
};

#[component]
pub fn Plan() -> Html {
    let lab = use_lab();
    let history = use_mut_ref(History::default);
    let selected = use_state(|| None);
    let editor = Editor { lab, history, selected: selected.setter() };
    let layout = editor.layout();
    // The layout may have changed under the selection.
    let selected = selected.filter(|item| Item::all(&layout).any(|own| own == *item));
    let canvas = canvas::use_canvas(editor.clone(), selected);
    html! { <>
        {heading(&editor)}
        <div class="split">
            {canvas.card()}
            {panel::panel(&editor, &layout, selected)}
        </div>
    </> }
}

fn heading(editor: &Editor) -> Html {
    let layout = editor.layout();
    let history = editor.history.borrow();
    let travel = |travel| {
        let editor = editor.clone();
        move |_| editor.travel(travel)
    };
    html! {
        <div class="heading">
            <h1>{"Plan"}</h1>
            if layout.inferred { <span class="badge">{"Inferred from the log"}</span> }
            <span class="spacer" />
            <button disabled={history.undo.is_empty()} onclick={travel(Travel::Undo)}>{"Undo"}</button>
            <button disabled={history.redo.is_empty()} onclick={travel(Travel::Redo)}>{"Redo"}</button>
            {file_button("Trace a picture", "", Picks::FilesOfType("image/*"), editor.on_file(FileKind::Picture))}
            {file_button("Load home file", "", Picks::FilesOfType(".json"), editor.on_file(FileKind::HomeFile))}
            <button onclick={let layout = layout.clone(); move |_| download("home.json", layout.to_json())}>
                {"Save home file"}
            </button>
        </div>
    }
}
