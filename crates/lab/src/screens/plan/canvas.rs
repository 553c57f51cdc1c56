//! The plan under the pointer: dragging moves an item, resizes a room, or draws a new one.

use std::{cell::RefCell, rc::Rc};

use hearth_core::{
    command::DeviceState,
    home::{Point, Rect},
};
use hearth_project::plan::{Item, Plan};
use yew::prelude::*;

use super::{
    Editor,
    drag::{self, Drag, Gesture},
};
use crate::{
    page::{
        browser::{capture_pointer, new_id, pointer_share},
        lab::use_lab,
    },
    parts::{
        controls::{choice, store_in},
        floorplan::{Floorplan, bounds, sensor_key},
    },
};

/// Space around the plan, to drag things into.
const MARGIN_METRES: f32 = 0.6;
/// How far an arrow key moves the selected item.
const NUDGE_METRES: f32 = 0.1;
/// The side of the square around a selected sensor or device.
const OUTLINE_METRES: f32 = 0.56;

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
    /// The part of the plane that is on show.
    view: Rect,
    tool: UseStateHandle<Tool>,
    element: NodeRef,
    drag: Rc<RefCell<Option<Drag>>>,
    redraw: UseForceUpdateHandle,
}

#[component]
pub fn Canvas(Props { selected, select }: &Props) -> Html {
    let lab = use_lab();
    let tool = use_state(|| Tool::Move);
    let element = use_node_ref();
    let drag = use_mut_ref(|| None);
    let redraw = use_force_update();
    let Some(session) = lab.session() else { return Html::default() };
    let whole = bounds(&session.layout);
    let view = Rect {
        x: whole.x - MARGIN_METRES,
        y: whole.y - MARGIN_METRES,
        width: whole.width + 2.0 * MARGIN_METRES,
        height: whole.height + 2.0 * MARGIN_METRES,
    };
    let editor = Editor { lab, session, selected: selected.clone(), select: select.clone() };
    Surface { editor, view, tool, element, drag, redraw }.card()
}

impl Surface {
    fn card(&self) -> Html {
        let tools = [(Tool::Move, "Move"), (Tool::DrawRoom, "Draw a room")];
        html! {
            <section class="card" aria-label="Editor">
                <div class="toolbar">
                    {choice("Tool", Some(*self.tool), tools, &store_in(&self.tool))}
                    {sensor_key(&self.editor.session.layout, Html::default())}
                </div>
                <div ref={self.element.clone()} class="canvas" tabindex="0" role="application"
                    aria-label="Plan. Arrow keys move the selected item."
                    onkeydown={self.on(Self::nudge)}
                    onpointerdown={self.on(Self::start_drag)}
                    onpointermove={self.on(Self::continue_drag)}
                    onpointerup={self.on(Self::finish_drag)}
                    onpointercancel={self.on(Self::drop_drag)}>
                    {self.picture()}
                </div>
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
        let devices = vec![DeviceState::default(); layout.devices.len()];
        html! {
            <Floorplan {layout} view={self.view} {devices}>
                {highlighted.as_ref().and_then(|item| outline(&plan, item))}
                if let Some(Point { x, y }) = highlighted.as_ref().and_then(|item| drag::handle(&plan, item)) {
                    <circle class="handle" cx={x.to_string()} cy={y.to_string()} r=".16" />
                }
            </Floorplan>
        }
    }

    fn on<E: 'static>(&self, handler: fn(&Self, &E)) -> Callback<E> {
        let surface = self.clone();
        Callback::from(move |event| handler(&surface, &event))
    }

    fn point_in_plan(&self, event: &PointerEvent) -> Point {
        let (across, down) = pointer_share(&self.element, event);
        Point { x: self.view.x + across as f32 * self.view.width, y: self.view.y + down as f32 * self.view.height }
    }

    fn start_drag(&self, event: &PointerEvent) {
        capture_pointer(&self.element, event);
        let point = self.point_in_plan(event);
        let gesture = match *self.tool {
            Tool::DrawRoom => Some(Gesture::DrawRoom(new_id())),
            Tool::Move => Gesture::at(&self.editor.session.plan, self.editor.selected.as_ref(), point),
        };
        self.editor.select.set(gesture.as_ref().map(Gesture::item));
        self.drag.replace(gesture.map(|gesture| Drag { gesture, from: point, to: point }));
        self.redraw.force_update();
    }

    fn continue_drag(&self, event: &PointerEvent) {
        let Some(drag) = self.drag.take() else { return };
        self.drag.replace(Some(Drag { to: self.point_in_plan(event), ..drag }));
        self.redraw.force_update();
    }

    fn finish_drag(&self, event: &PointerEvent) {
        let Some(drag) = self.drag.take() else { return };
        if let Some(edit) = (Drag { to: self.point_in_plan(event), ..drag }).edit(&self.editor.session.plan) {
            self.editor.edit(edit);
            self.tool.set(Tool::Move);
        }
        self.redraw.force_update();
    }

    fn drop_drag(&self, _: &PointerEvent) {
        self.drag.take();
        self.redraw.force_update();
    }

    fn nudge(&self, event: &KeyboardEvent) {
        let (across, down) = match event.key().as_str() {
            "ArrowLeft" => (-NUDGE_METRES, 0.0),
            "ArrowRight" => (NUDGE_METRES, 0.0),
            "ArrowUp" => (0.0, -NUDGE_METRES),
            "ArrowDown" => (0.0, NUDGE_METRES),
            _ => return,
        };
        let Editor { session, selected, .. } = &self.editor;
        if let Some(edit) = selected.as_ref().and_then(|item| drag::shift(&session.plan, item, across, down)) {
            event.prevent_default();
            self.editor.edit(edit);
        }
    }
}

fn outline(plan: &Plan, item: &Item) -> Option<Html> {
    let Rect { x, y, width, height } = match item {
        Item::Room(id) => plan.room(id)?.area,
        Item::Sensor(_) | Item::Device(_) => {
            let Point { x, y } = plan.position(item)?;
            let half = OUTLINE_METRES / 2.0;
            Rect { x: x - half, y: y - half, width: OUTLINE_METRES, height: OUTLINE_METRES }
        }
    };
    Some(html! { <path class="outline" d={format!("M{x} {y}h{width}v{height}H{x}z")} /> })
}
