//! The plan under the pointer: dragging moves an item, resizes a room, or draws a new one.

use std::{cell::RefCell, rc::Rc};

use hearth_core::home::{Point, Rect};
use hearth_project::plan::{Item, Plan};
use yew::prelude::*;

use super::{
    Editor,
    drag::{self, Drag, Gesture},
};
use crate::{
    page::{browser::new_id, lab::use_lab},
    parts::{
        controls::{choice, store_in},
        devices::Device,
        floorplan::{Floorplan, bounds, sensor_key},
        gestures::{Editing, Press},
        plan_words::Subject,
    },
};

/// Space around the plan, to drag things into.
const MARGIN_METRES: f32 = 0.6;
/// How far an arrow key moves the selected item.
const NUDGE_METRES: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Move,
    DrawRoom,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub selected: Option<Item>,
    pub select: UseStateSetter<Option<Item>>,
}

#[derive(Clone)]
struct Surface {
    editor: Editor,
    /// The plan with its margin. It does not change during a drag.
    view: Rect,
    tool: UseStateHandle<Tool>,
    drag: Rc<RefCell<Option<Drag>>>,
    redraw: UseForceUpdateHandle,
}

#[component]
pub fn Canvas(Props { selected, select }: &Props) -> Html {
    let lab = use_lab();
    let tool = use_state(|| Tool::Move);
    let drag = use_mut_ref(|| None);
    let redraw = use_force_update();
    let Some(session) = lab.session() else { return Html::default() };
    let whole = bounds(&session.layout, &Device::all_at_start(&session.plan));
    let view = Rect {
        x: whole.x - MARGIN_METRES,
        y: whole.y - MARGIN_METRES,
        width: whole.width + 2.0 * MARGIN_METRES,
        height: whole.height + 2.0 * MARGIN_METRES,
    };
    let editor = Editor { lab, session, selected: selected.clone(), select: select.clone() };
    Surface { editor, view, tool, drag, redraw }.card()
}

impl Surface {
    fn card(&self) -> Html {
        let layout = &self.editor.session.layout;
        let tools = [(Tool::Move, "Move"), (Tool::DrawRoom, "Draw a room")];
        html! {
            <section class="card" aria-label="Editor">
                <div class="toolbar">{choice("Tool", Some(*self.tool), tools, &store_in(&self.tool))}</div>
                {self.picture()}
                // With devices, the plan brings its own legend.
                if self.editor.session.plan.devices.is_empty() { {sensor_key(layout, Html::default())} }
            </section>
        }
    }

    /// The plan as it would be if the drag ended now.
    fn picture(&self) -> Html {
        let session = &self.editor.session;
        let (mut plan, mut layout) = (session.plan.clone(), session.layout.clone());
        if let Some(edit) = self.drag.borrow().as_ref().and_then(|drag| drag.edit(&plan))
            && edit.apply(Rc::make_mut(&mut plan)).is_ok()
        {
            layout = plan.to_layout().into();
        }
        let highlighted = self.drag.borrow().as_ref().map(|drag| drag.gesture.item()).or(self.editor.selected.clone());
        let devices = Device::all_at_start(&plan);
        let selected = highlighted.as_ref().and_then(|item| subject(&plan, item));
        let editing = Editing {
            grab: self.on(Self::start_drag),
            drag: self.on(Self::continue_drag),
            release: self.on(Self::finish_drag),
            key: self.on(Self::take_key),
        };
        html! {
            <Floorplan {layout} view={self.view} {devices} {editing} {selected} on_tap={self.on(Self::select)}>
                if let Some(Point { x, y }) = highlighted.as_ref().and_then(|item| drag::handle(&plan, item)) {
                    <path class="handle" d={format!("M{x} {y}l.001 .001")} />
                }
            </Floorplan>
        }
    }

    fn on<E: 'static, R: 'static>(&self, handler: fn(&Self, E) -> R) -> Callback<E, R> {
        let surface = self.clone();
        Callback::from(move |event| handler(&surface, event))
    }

    fn select(&self, press: Press) {
        self.editor.select.set(drag::item_at(&self.editor.session.plan, press));
    }

    fn start_drag(&self, press: Press) -> bool {
        let gesture = match *self.tool {
            Tool::DrawRoom => Some(Gesture::DrawRoom(new_id())),
            Tool::Move => Gesture::at(&self.editor.session.plan, self.editor.selected.as_ref(), press),
        };
        let Some(gesture) = gesture else { return false };
        self.editor.select.set(Some(gesture.item()));
        self.drag.replace(Some(Drag { gesture, from: press.point, to: press.point }));
        self.redraw.force_update();
        true
    }

    fn continue_drag(&self, to: Point) {
        let Some(drag) = self.drag.take() else { return };
        self.drag.replace(Some(Drag { to, ..drag }));
        self.redraw.force_update();
    }

    fn finish_drag(&self, end: Option<Point>) {
        let finished = self.drag.take().zip(end).map(|(drag, to)| Drag { to, ..drag });
        if let Some(edit) = finished.and_then(|drag| drag.edit(&self.editor.session.plan)) {
            self.editor.edit(edit);
            self.tool.set(Tool::Move);
        }
        self.redraw.force_update();
    }

    fn take_key(&self, event: KeyboardEvent) -> bool {
        let Editor { session, selected, select, .. } = &self.editor;
        let (across, down) = match event.key().as_str() {
            "ArrowLeft" => (-NUDGE_METRES, 0.0),
            "ArrowRight" => (NUDGE_METRES, 0.0),
            "ArrowUp" => (0.0, -NUDGE_METRES),
            "ArrowDown" => (0.0, NUDGE_METRES),
            "Escape" => {
                self.finish_drag(None);
                select.set(None);
                return true;
            }
            _ => return false,
        };
        let Some(edit) = selected.as_ref().and_then(|item| drag::shift(&session.plan, item, across, down)) else {
            return false;
        };
        self.editor.edit(edit);
        true
    }
}

/// A plan's layout lists things in the plan's own order.
fn subject(plan: &Plan, item: &Item) -> Option<Subject> {
    match item {
        Item::Room(id) => plan.rooms.iter().position(|room| room.id == *id).map(Subject::Room),
        Item::Sensor(name) => plan.sensors.iter().position(|sensor| sensor.name == *name).map(Subject::Sensor),
        Item::Device(id) => plan.devices.iter().position(|device| device.id == *id).map(Subject::Device),
    }
}
