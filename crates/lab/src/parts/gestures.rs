//! What pointers, the wheel and keys do to a plan's viewport, and which of them are left to the page or to an editor.

use hearth_core::home::Point;
use yew::prelude::*;

use super::viewport::{Pixels, Viewport};

/// For a button or a key.
pub const ZOOM_STEP: f32 = 1.6;
const ARROW_KEY_PIXELS: f32 = 60.0;
/// A press that strays less than this is a tap.
const TAP_PIXELS: f32 = 5.0;
const MOUSE_REACH_PIXELS: f32 = 16.0;
/// Half of a 44 px target.
const FINGER_REACH_PIXELS: f32 = 22.0;

/// Where a pointer went down on the plan.
#[derive(Clone, Copy)]
pub struct Press {
    pub point: Point,
    /// Anything this near counts as pressed.
    pub reach_metres: f32,
    pub is_finger: bool,
    pub is_zoomed: bool,
}

/// An editor has the first say on presses and keys. It answers `true` to take one.
#[derive(Clone, PartialEq)]
pub struct Editing {
    pub grab: Callback<Press, bool>,
    pub drag: Callback<Point>,
    /// `None` when the drag is called off, or was only a tap.
    pub release: Callback<Option<Point>>,
    pub key: Callback<KeyboardEvent, bool>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Purpose {
    /// The page may still take it, to scroll.
    #[default]
    Undecided,
    Panning,
    Editing,
}

/// The pointers that are down on a plan.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Pixels)>,
    purpose: Purpose,
    /// For as long as this may still be a tap.
    tap: Option<Press>,
}

impl Gesture {
    pub fn keeps_page_still(&self) -> bool {
        self.purpose != Purpose::Undecided
    }

    pub fn press(&mut self, event: &PointerEvent, place: Pixels, view: Viewport, editing: Option<&Editing>) {
        if event.is_primary() {
            self.cancel(editing);
        }
        self.pointers.push((event.pointer_id(), place));
        if self.pointers.len() > 1 {
            self.call_off_edit(editing);
            (self.purpose, self.tap) = (Purpose::Panning, None);
            return;
        }
        let is_finger = event.pointer_type() == "touch";
        let reach_metres = if is_finger { FINGER_REACH_PIXELS } else { MOUSE_REACH_PIXELS } / view.pixels_per_metre();
        let press = Press { point: view.point_at(place), reach_metres, is_finger, is_zoomed: view.is_zoomed() };
        self.tap = Some(press);
        if editing.is_some_and(|editing| editing.grab.emit(press)) {
            self.purpose = Purpose::Editing;
        }
    }

    pub fn follow(&mut self, id: i32, to: Pixels, view: Viewport, editing: Option<&Editing>) -> Viewport {
        let Some((_, place)) = self.pointers.iter_mut().find(|(own, _)| *own == id) else { return view };
        if self.tap.is_some() && distance(*place, to) < TAP_PIXELS {
            return view;
        }
        self.tap = None;
        let from = std::mem::replace(place, to);
        if let Some(editing) = editing.filter(|_| self.purpose == Purpose::Editing) {
            editing.drag.emit(view.point_at(to));
            return view;
        }
        if let Some(&(_, other)) = self.pointers.iter().find(|(own, _)| *own != id) {
            let factor = distance(to, other).max(1.0) / distance(from, other).max(1.0);
            return view.zoomed(factor, other).dragged(turn_about(other, from, to, factor));
        }
        let dragged = view.dragged(Pixels { x: to.x - from.x, y: to.y - from.y });
        // At the top or bottom edge of the plan, a swipe scrolls the page.
        if dragged.view_box().y != view.view_box().y {
            self.purpose = Purpose::Panning;
        }
        dragged
    }

    /// Gives the press back if it was a tap.
    pub fn lift(&mut self, id: i32, point: Point, editing: Option<&Editing>) -> Option<Press> {
        self.pointers.retain(|(own, _)| *own != id);
        if !self.pointers.is_empty() {
            return None;
        }
        let Self { purpose, tap, .. } = std::mem::take(self);
        if let Some(editing) = editing.filter(|_| purpose == Purpose::Editing) {
            editing.release.emit(tap.is_none().then_some(point));
        }
        tap
    }

    pub fn cancel(&mut self, editing: Option<&Editing>) {
        self.call_off_edit(editing);
        *self = Self::default();
    }

    fn call_off_edit(&self, editing: Option<&Editing>) {
        if let Some(editing) = editing.filter(|_| self.purpose == Purpose::Editing) {
            editing.release.emit(None);
        }
    }
}

/// The plan cannot turn, so it follows half of the part of a finger's move that zooming does not account for.
fn turn_about(pivot: Pixels, from: Pixels, to: Pixels, factor: f32) -> Pixels {
    let rest = |pivot: f32, from: f32, to: f32| (to - pivot - factor * (from - pivot)) / 2.0;
    Pixels { x: rest(pivot.x, from.x, to.x), y: rest(pivot.y, from.y, to.y) }
}

fn distance(a: Pixels, b: Pixels) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

/// `None` for a key that is the page's. The arrows are, until there is somewhere to pan to.
pub fn after_key(view: Viewport, key: &str) -> Option<Viewport> {
    let pan = |x, y| view.is_zoomed().then(|| view.dragged(Pixels { x, y }));
    match key {
        "+" | "=" => Some(view.zoomed(ZOOM_STEP, Pixels::default())),
        "-" => Some(view.zoomed(1.0 / ZOOM_STEP, Pixels::default())),
        "0" => Some(view.zoomed_out()),
        "ArrowLeft" => pan(ARROW_KEY_PIXELS, 0.0),
        "ArrowRight" => pan(-ARROW_KEY_PIXELS, 0.0),
        "ArrowUp" => pan(0.0, ARROW_KEY_PIXELS),
        "ArrowDown" => pan(0.0, -ARROW_KEY_PIXELS),
        _ => None,
    }
}

/// A touchpad's pinch comes as many small turns of the wheel, and a mouse's notch as one large one.
pub fn wheel_factor(turn: f32) -> f32 {
    const TURN_TO_DOUBLE: f32 = 70.0;
    (-turn / TURN_TO_DOUBLE).exp2().clamp(1.0 / ZOOM_STEP, ZOOM_STEP)
}
