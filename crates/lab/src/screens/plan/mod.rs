//! The floorplan editor. Every finished change is saved with the project.

mod edits;
mod panel;

use std::{cell::RefCell, rc::Rc};

use edits::{History, Item};
use hearth_core::{
    command::DeviceState,
    home::{Layout, Point, Rect},
};
use web_sys::File;
use yew::prelude::*;

use crate::{
    page::{
        browser::{self, capture_pointer, download, pointer_share},
        lab::{Lab, use_lab},
    },
    parts::{
        controls::{choice, file_button},
        floorplan::{Floorplan, bounds, sensor_key},
    },
};

const LARGEST_PICTURE_BYTES: f64 = 8e6;

#[derive(Clone)]
struct Editor {
    lab: Lab,
    history: Rc<RefCell<History>>,
    selected: UseStateSetter<Option<Item>>,
}

impl Editor {
    fn layout(&self) -> Rc<Layout> {
        self.lab.session().map(|session| session.layout).unwrap_or_default()
    }

    fn show(&self, layout: Rc<Layout>) {
        self.lab.update_session(|session| {
            (session.kept.project.layout, session.layout) = (Some((*layout).clone()), layout)
        });
        self.lab.save();
    }

    fn edit(&self, change: impl FnOnce(&mut Layout)) {
        let (before, mut layout) = (self.layout(), (*self.layout()).clone());
        change(&mut layout);
        if layout != *before {
            let mut history = self.history.borrow_mut();
            history.undo.push(before);
            history.redo.clear();
            drop(history);
            self.show(Rc::new(layout));
        }
    }

    fn on<E>(&self, change: impl Fn(&mut Layout, E) + 'static) -> Callback<E> {
        let editor = self.clone();
        Callback::from(move |event| editor.edit(|layout| change(layout, event)))
    }

    fn travel(&self, back: bool) {
        let History { undo, redo } = &mut *self.history.borrow_mut();
        let (from, to) = if back { (undo, redo) } else { (redo, undo) };
        let Some(layout) = from.pop() else { return };
        to.push(self.layout());
        self.selected.set(None);
        self.show(layout);
    }

    async fn load(self, file: File, is_picture: bool) -> Result<(), String> {
        if !is_picture {
            let loaded = Layout::from_json(&browser::text_of(&file).await?)
                .map_err(|cause| format!("{}: {cause}", file.name()))?;
            self.selected.set(None);
            self.edit(|layout| *layout = loaded);
        } else if file.type_().starts_with("image/") && file.size() <= LARGEST_PICTURE_BYTES {
            let url = gloo::file::futures::read_as_data_url(&file.into()).await.map_err(|cause| cause.to_string())?;
            self.edit(|layout| layout.backdrop = Some(url));
        } else {
            return Err(format!("{}: this is not a picture of at most 8 MB", file.name()));
        }
        Ok(())
    }

    fn on_file(&self, is_picture: bool) -> Callback<Vec<File>> {
        let editor = self.clone();
        Callback::from(move |mut files: Vec<File>| {
            let (editor, Some(file)) = (editor.clone(), files.pop()) else { return };
            wasm_bindgen_futures::spawn_local(async move {
                editor.clone().load(file, is_picture).await.unwrap_or_else(|cause| editor.lab.notify(cause))
            });
        })
    }

    fn press(&self, event: &KeyboardEvent, selected: Option<Item>) {
        let nudge = |across: f32, down: f32| {
            self.edit(|layout| selected.into_iter().for_each(|item| item.shift(layout, across * 0.1, down * 0.1)))
        };
        match event.key().as_str() {
            "z" | "Z" if event.ctrl_key() || event.meta_key() => self.travel(!event.shift_key()),
            "ArrowLeft" => nudge(-1.0, 0.0),
            "ArrowRight" => nudge(1.0, 0.0),
            "ArrowUp" => nudge(0.0, -1.0),
            "ArrowDown" => nudge(0.0, 1.0),
            _ => return,
        }
        event.prevent_default();
    }
}

/// A drag in progress. With no item, it draws a room.
#[derive(Clone, Copy)]
struct Drag {
    item: Option<Item>,
    resizes: bool,
    from: Point,
    to: Point,
}

impl Drag {
    fn apply(self, layout: &mut Layout) -> Item {
        let item = self.item.unwrap_or_else(|| edits::add_room(layout, self.from, self.to));
        if self.resizes {
            let corner = item.position(layout);
            edits::resize(layout, item, Some(self.to.x - corner.x), Some(self.to.y - corner.y));
        } else if self.item.is_some() && self.from.distance(self.to) > 0.05 {
            item.shift(layout, self.to.x - self.from.x, self.to.y - self.from.y);
        }
        item
    }
}

#[component]
pub fn Plan() -> Html {
    let (selected, tool, canvas, redraw) =
        (use_state(|| None), use_state(|| "move"), use_node_ref(), use_force_update());
    let (editor, drag) = (
        Editor { lab: use_lab(), history: use_mut_ref(History::default), selected: selected.setter() },
        use_mut_ref(|| None::<Drag>),
    );
    let layout = editor.layout();
    let selected = selected.filter(|item| Item::all(&layout).any(|own| own == *item));
    let whole = bounds(&layout);
    let view = Rect { x: whole.x - 0.6, y: whole.y - 0.6, width: whole.width + 1.2, height: whole.height + 1.2 };
    let on_pointer = {
        let (editor, drag, canvas, tool) = (editor.clone(), drag.clone(), canvas.clone(), tool.clone());
        Callback::from(move |event: PointerEvent| {
            let (across, down) = pointer_share(&canvas, &event);
            let point = Point { x: view.x + across as f32 * view.width, y: view.y + down as f32 * view.height };
            let current = drag.take().map(|drag| Drag { to: point, ..drag });
            match (event.type_().as_str(), current) {
                ("pointerdown", _) => {
                    capture_pointer(&canvas, &event);
                    let is_on_handle = |item: &Item| {
                        edits::handle(&editor.layout(), *item).is_some_and(|handle| handle.distance(point) < 0.3)
                    };
                    let resized = selected.filter(is_on_handle).filter(|_| *tool == "move");
                    let item = resized.or_else(|| Item::at(&editor.layout(), point)).filter(|_| *tool == "move");
                    editor.selected.set(item);
                    drag.replace((item.is_some() || *tool == "room").then_some(Drag {
                        item,
                        resizes: resized.is_some(),
                        from: point,
                        to: point,
                    }));
                }
                ("pointerup", Some(finished)) => {
                    editor.edit(|layout| editor.selected.set(Some(finished.apply(layout))));
                    tool.set("move");
                }
                (_, None) => return,
                _ => _ = drag.replace(current),
            }
            redraw.force_update();
        })
    };
    let mut shown = layout.clone();
    let highlighted = drag.borrow().map(|drag| drag.apply(Rc::make_mut(&mut shown))).or(selected);
    let outline = highlighted.map(|item| match (item, item.position(&shown)) {
        (Item::Room(index), _) => shown.rooms[index].area,
        (_, Point { x, y }) => Rect { x: x - 0.28, y: y - 0.28, width: 0.56, height: 0.56 },
    });
    let travel = |back| {
        let editor = editor.clone();
        move |_| editor.travel(back)
    };
    html! { <>
        <div class="heading">
            <h1>{"Plan"}</h1>
            if layout.inferred { <span class="badge">{"Inferred from the log"}</span> }
            <span class="spacer" />
            <button disabled={editor.history.borrow().undo.is_empty()} onclick={travel(true)}>{"Undo"}</button>
            <button disabled={editor.history.borrow().redo.is_empty()} onclick={travel(false)}>{"Redo"}</button>
            {file_button("Trace a picture", "", "image/*", editor.on_file(true))}
            {file_button("Load home file", "", ".json", editor.on_file(false))}
            <button onclick={let layout = layout.clone(); move |_| download("home.json", layout.to_json())}>{"Save home file"}</button>
        </div>
        <div class="split">
            <section class="card" aria-label="Editor">
                <div class="toolbar">{choice("Tool", *tool, &[("move", "Move"), ("room", "Draw a room")], &{ let set = tool.setter(); Callback::from(move |tool| set.set(tool)) })}{sensor_key(&layout, Html::default())}</div>
                <div ref={canvas} class="canvas" tabindex="0" role="application" aria-label="Plan. Arrow keys move the selected item."
                    onpointerdown={on_pointer.clone()} onpointermove={on_pointer.clone()} onpointerup={on_pointer} onkeydown={let editor = editor.clone(); move |event| editor.press(&event, selected)}>
                    <Floorplan layout={shown.clone()} {view} devices={vec![DeviceState::default(); shown.devices.len()]}>
                        {outline.map(|Rect { x, y, width, height }| html! { <path class="outline" d={format!("M{x} {y}h{width}v{height}H{x}z")} /> })}
                        if let Some(Point { x, y }) = highlighted.and_then(|item| edits::handle(&shown, item)) { <circle class="handle" cx={x.to_string()} cy={y.to_string()} r=".16" /> }
                    </Floorplan>
                </div>
            </section>
            {panel::panel(&editor, &layout, selected)}
        </div>
    </> }
}
