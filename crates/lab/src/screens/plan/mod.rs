//! The floorplan editor.
//!
//! `canvas` (the pointer, with `drag`), `panel` (forms) and `loading` (files) each turn what the user does into an
//! edit.

mod canvas;
mod drag;
mod loading;
mod panel;

use hearth_project::plan::{Item, PlanEdit};
use yew::prelude::*;

use crate::{
    page::{
        browser::download,
        lab::{Lab, use_lab},
        session::Session,
    },
    parts::controls::{Picks, file_button},
};

/// What each part of the screen needs: the plan as it was drawn, and the selection.
#[derive(Clone)]
struct Editor {
    lab: Lab,
    session: Session,
    selected: Option<Item>,
    select: UseStateSetter<Option<Item>>,
}

impl Editor {
    fn edit(&self, change: PlanEdit) {
        self.lab.edit_plan(&self.session, change);
    }

    /// An event handler that edits the plan.
    fn on<E>(&self, change: impl Fn(E) -> PlanEdit + 'static) -> Callback<E> {
        let editor = self.clone();
        Callback::from(move |event| editor.edit(change(event)))
    }
}

#[component]
pub fn Plan() -> Html {
    let lab = use_lab();
    let selection = use_state(|| None);
    let Some(session) = lab.session() else { return Html::default() };
    // Undo, or another tab, may have removed what was selected.
    let selected = (*selection).clone().filter(|item| session.plan.position(item).is_some());
    let editor = Editor { lab, session, selected, select: selection.setter() };
    html! { <>
        {heading(&editor)}
        <div class="split">
            <canvas::Canvas selected={editor.selected.clone()} select={editor.select.clone()} />
            {panel::panel(&editor)}
        </div>
    </> }
}

fn heading(editor: &Editor) -> Html {
    let plan = editor.session.plan.clone();
    let is_inferred = plan.is_inferred;
    let save = move |_| download("home.json", plan.to_home_file().to_json());
    html! {
        <div class="heading">
            <h1>{"Plan"}</h1>
            if is_inferred { <span class="badge">{"Inferred from the log"}</span> }
            <span class="spacer" />
            {file_button("Trace a picture", "", Picks::FilesOfType("image/*"), loading::on_picture(editor))}
            {file_button("Load home file", "", Picks::FilesOfType(".json"), loading::on_home_file(editor))}
            <button onclick={save}>{"Save home file"}</button>
        </div>
    }
}
