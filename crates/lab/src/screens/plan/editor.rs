//! Makes changes to the open layout: shows each, saves it, and remembers it for Undo.

use std::{cell::RefCell, rc::Rc};

use hearth_core::home::Layout;
use web_sys::File;
use yew::prelude::*;

use super::edits::Item;
use crate::page::{browser, lab::Lab};

const LARGEST_PICTURE_BYTES: f64 = 8e6;
/// How far an arrow key moves the selected item.
const NUDGE_METRES: f32 = 0.1;

#[derive(Default)]
pub struct History {
    pub undo: Vec<Rc<Layout>>,
    pub redo: Vec<Rc<Layout>>,
}

#[derive(Clone, Copy)]
pub enum Travel {
    Undo,
    Redo,
}

#[derive(Clone, Copy)]
pub enum FileKind {
    /// To trace the plan over.
    Picture,
    HomeFile,
}

#[derive(Clone)]
pub struct Editor {
    pub lab: Lab,
    pub history: Rc<RefCell<History>>,
    pub selected: UseStateSetter<Option<Item>>,
}

impl Editor {
    pub fn layout(&self) -> Rc<Layout> {
        self.lab.session().map(|session| session.layout).unwrap_or_default()
    }

    fn show(&self, layout: Rc<Layout>) {
        self.lab.update_session(|session| {
            session.kept.project.layout = Some((*layout).clone());
            session.layout = layout;
        });
        self.lab.save();
    }

    pub fn edit(&self, change: impl FnOnce(&mut Layout)) {
        let before = self.layout();
        let mut layout = (*before).clone();
        change(&mut layout);
        if layout != *before {
            self.history.borrow_mut().undo.push(before);
            self.history.borrow_mut().redo.clear();
            self.show(Rc::new(layout));
        }
    }

    /// An event handler that edits the layout.
    pub fn on<E>(&self, change: impl Fn(&mut Layout, E) + 'static) -> Callback<E> {
        let editor = self.clone();
        Callback::from(move |event| editor.edit(|layout| change(layout, event)))
    }

    pub fn travel(&self, travel: Travel) {
        let History { undo, redo } = &mut *self.history.borrow_mut();
        let (from, to) = match travel {
            Travel::Undo => (undo, redo),
            Travel::Redo => (redo, undo),
        };
        let Some(layout) = from.pop() else { return };
        to.push(self.layout());
        self.selected.set(None);
        self.show(layout);
    }

    pub fn on_file(&self, kind: FileKind) -> Callback<Vec<File>> {
        let editor = self.clone();
        Callback::from(move |mut files: Vec<File>| {
            if let Some(file) = files.pop() {
                wasm_bindgen_futures::spawn_local(editor.clone().load(file, kind));
            }
        })
    }

    async fn load(self, file: File, kind: FileKind) {
        let outcome = match kind {
            FileKind::Picture => self.load_picture(file).await,
            FileKind::HomeFile => self.load_home_file(file).await,
        };
        if let Err(cause) = outcome {
            self.lab.notify(cause);
        }
    }

    async fn load_home_file(&self, file: File) -> Result<(), String> {
        let text = browser::text_of(&file).await?;
        let loaded = Layout::from_json(&text).map_err(|cause| format!("{}: {cause}", file.name()))?;
        self.selected.set(None);
        self.edit(|layout| *layout = loaded);
        Ok(())
    }

    async fn load_picture(&self, file: File) -> Result<(), String> {
        if !file.type_().starts_with("image/") || file.size() > LARGEST_PICTURE_BYTES {
            return Err(format!("{}: this is not a picture of at most 8 MB", file.name()));
        }
        let url = gloo::file::futures::read_as_data_url(&file.into()).await.map_err(|cause| cause.to_string())?;
        self.edit(|layout| layout.backdrop = Some(url));
        Ok(())
    }

    pub fn press(&self, event: &KeyboardEvent, selected: Option<Item>) {
        let nudge = |across: f32, down: f32| {
            if let Some(item) = selected {
                self.edit(|layout| item.shift(layout, across, down));
            }
        };
        match event.key().as_str() {
            "z" | "Z" if event.ctrl_key() || event.meta_key() => {
                self.travel(if event.shift_key() { Travel::Redo } else { Travel::Undo })
            }
            "ArrowLeft" => nudge(-NUDGE_METRES, 0.0),
            "ArrowRight" => nudge(NUDGE_METRES, 0.0),
            "ArrowUp" => nudge(0.0, -NUDGE_METRES),
            "ArrowDown" => nudge(0.0, NUDGE_METRES),
            _ => return,
        }
        event.prevent_default();
    }
}
