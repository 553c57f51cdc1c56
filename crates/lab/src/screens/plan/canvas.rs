//! The plan under the pointer: dragging moves an item, resizes a room, or draws a new one.

use std::{cell::RefCell, rc::Rc};

use hearth_core::{
    command::DeviceState,
    home::{Layout, Point, Rect},
};
use yew::prelude::*;

use super::{
    editor::Editor,
    edits::{self, Item},
};
use crate::{
    page::browser::{capture_pointer, pointer_share},
    parts::{
        controls::{choice, store_in},
        floorplan::{Floorplan, bounds, sensor_key},
    },
};

/// Space around the plan, to drag things into.
const MARGIN_METRES: f32 = 0.6;
/// A press this near the selected room's corner resizes it.
const HANDLE_REACH_METRES: f32 = 0.3;
/// A shorter drag is a click, and moves nothing.
const SHORTEST_DRAG_METRES: f32 = 0.05;
/// The side of the square around a selected sensor or device.
const OUTLINE_METRES: f32 = 0.56;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Move,
    DrawRoom,
}

#[derive(Clone, Copy)]
enum Gesture {
    Move(Item),
    Resize(Item),
    DrawRoom,
}

/// A drag in progress.
#[derive(Clone, Copy)]
struct Drag {
    gesture: Gesture,
    from: Point,
    to: Point,
}

impl Drag {
    /// Gives the item that was moved, resized or drawn.
    fn apply(self, layout: &mut Layout) -> Item {
        let Self { gesture, from, to } = self;
        match gesture {
            Gesture::Move(item) => {
                if from.distance(to) > SHORTEST_DRAG_METRES {
                    item.shift(layout, to.x - from.x, to.y - from.y);
                }
                item
            }
            Gesture::Resize(item) => {
                let corner = item.position(layout);
                edits::resize(layout, item, Some(to.x - corner.x), Some(to.y - corner.y));
                item
            }
            Gesture::DrawRoom => edits::add_room(layout, from, to),
        }
    }
}

#[derive(Clone)]
pub struct Canvas {
    editor: Editor,
    selected: Option<Item>,
    /// The part of the plane that is on show.
    view: Rect,
    tool: UseStateHandle<Tool>,
    element: NodeRef,
    drag: Rc<RefCell<Option<Drag>>>,
    redraw: UseForceUpdateHandle,
}

#[hook]
pub fn use_canvas(editor: Editor, selected: Option<Item>) -> Canvas {
    let whole = bounds(&editor.layout());
    let view = Rect {
        x: whole.x - MARGIN_METRES,
        y: whole.y - MARGIN_METRES,
        width: whole.width + 2.0 * MARGIN_METRES,
        height: whole.height + 2.0 * MARGIN_METRES,
    };
    let tool = use_state(|| Tool::Move);
    let element = use_node_ref();
    let drag = use_mut_ref(|| None);
    let redraw = use_force_update();
    Canvas { editor, selected, view, tool, element, drag, redraw }
}

impl Canvas {
    pub fn card(&self) -> Html {
        let tools = [(Tool::Move, "Move"), (Tool::DrawRoom, "Draw a room")];
        let onkeydown = self.on(|canvas, event| canvas.editor.press(event, canvas.selected));
        html! {
            <section class="card" aria-label="Editor">
                <div class="toolbar">
                    {choice("Tool", Some(*self.tool), tools, &store_in(&self.tool))}
                    {sensor_key(&self.editor.layout(), Html::default())}
                </div>
                <div ref={self.element.clone()} class="canvas" tabindex="0" role="application"
                    aria-label="Plan. Arrow keys move the selected item." {onkeydown}
                    onpointerdown={self.on(Self::start_drag)}
                    onpointermove={self.on(Self::continue_drag)}
                    onpointerup={self.on(Self::finish_drag)}>
                    {self.plan()}
                </div>
            </section>
        }
    }

    /// The plan as it would be if the drag ended now.
    fn plan(&self) -> Html {
        let mut layout = self.editor.layout();
        let highlighted = match *self.drag.borrow() {
            Some(drag) => Some(drag.apply(Rc::make_mut(&mut layout))),
            None => self.selected,
        };
        let devices = vec![DeviceState::default(); layout.devices.len()];
        html! {
            <Floorplan layout={layout.clone()} view={self.view} {devices}>
                {highlighted.map(|item| outline(&layout, item))}
                if let Some(Point { x, y }) = highlighted.and_then(|item| edits::handle(&layout, item)) {
                    <circle class="handle" cx={x.to_string()} cy={y.to_string()} r=".16" />
                }
            </Floorplan>
        }
    }

    fn on<E: 'static>(&self, handler: fn(&Self, &E)) -> Callback<E> {
        let canvas = self.clone();
        Callback::from(move |event| handler(&canvas, &event))
    }

    fn point_in_plan(&self, event: &PointerEvent) -> Point {
        let (across, down) = pointer_share(&self.element, event);
        Point { x: self.view.x + across as f32 * self.view.width, y: self.view.y + down as f32 * self.view.height }
    }

    fn gesture_at(&self, point: Point) -> Option<Gesture> {
        if *self.tool == Tool::DrawRoom {
            return Some(Gesture::DrawRoom);
        }
        let layout = self.editor.layout();
        let is_on_handle =
            |item| edits::handle(&layout, item).is_some_and(|handle| handle.distance(point) < HANDLE_REACH_METRES);
        match self.selected {
            Some(item) if is_on_handle(item) => Some(Gesture::Resize(item)),
            _ => Item::at(&layout, point).map(Gesture::Move),
        }
    }

    fn start_drag(&self, event: &PointerEvent) {
        capture_pointer(&self.element, event);
        let point = self.point_in_plan(event);
        let gesture = self.gesture_at(point);
        self.drag.replace(gesture.map(|gesture| Drag { gesture, from: point, to: point }));
        self.editor.selected.set(match gesture {
            Some(Gesture::Move(item) | Gesture::Resize(item)) => Some(item),
            Some(Gesture::DrawRoom) | None => None,
        });
        self.redraw.force_update();
    }

    fn continue_drag(&self, event: &PointerEvent) {
        let Some(drag) = self.drag.take() else { return };
        self.drag.replace(Some(Drag { to: self.point_in_plan(event), ..drag }));
        self.redraw.force_update();
    }

    fn finish_drag(&self, event: &PointerEvent) {
        let Some(drag) = self.drag.take() else { return };
        let drag = Drag { to: self.point_in_plan(event), ..drag };
        self.editor.edit(|layout| self.editor.selected.set(Some(drag.apply(layout))));
        self.tool.set(Tool::Move);
        self.redraw.force_update();
    }
}

fn outline(layout: &Layout, item: Item) -> Html {
    let Rect { x, y, width, height } = match item {
        Item::Room(index) => layout.rooms[index].area,
        Item::Sensor(_) | Item::Device(_) => {
            let Point { x, y } = item.position(layout);
            let half = OUTLINE_METRES / 2.0;
            Rect { x: x - half, y: y - half, width: OUTLINE_METRES, height: OUTLINE_METRES }
        }
    };
    html! { <path class="outline" d={format!("M{x} {y}h{width}v{height}H{x}z")} /> }
}
