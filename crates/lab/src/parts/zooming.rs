//! The frame in which a plan zooms and pans, and its buttons.

use std::{cell::RefCell, rc::Rc};

use gloo::events::{EventListener, EventListenerOptions};
use hearth_core::home::Rect;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::{
    gestures::{Editing, Gesture, Press, ZOOM_STEP, after_key, wheel_factor},
    viewport::{Pixels, Viewport},
};
use crate::page::browser::capture_pointer;

const UNMEASURED_FRAME: Pixels = Pixels { x: 800.0, y: 500.0 };
const HOW_TO_ZOOM: &str = "Plan. Plus and minus zoom, the arrow keys pan, and 0 shows the whole.";
const HOW_TO_EDIT: &str = "Plan. Plus and minus zoom, and 0 shows the whole. \
    The arrow keys move the selected item, or else pan. Escape selects nothing.";

#[derive(Clone)]
pub struct Zoom {
    element: NodeRef,
    view: Rc<RefCell<Viewport>>,
    gesture: Rc<RefCell<Gesture>>,
    redraw: UseForceUpdateHandle,
    editing: Option<Editing>,
}

#[hook]
pub fn use_zoom(whole: Rect, editing: Option<Editing>) -> Zoom {
    let element = use_node_ref();
    let frame = use_state_eq(|| UNMEASURED_FRAME);
    let view = use_mut_ref(|| Viewport::new(whole, *frame));
    view.replace_with(|view| view.refitted(whole, *frame));
    let zoom = Zoom { element, view, gesture: use_mut_ref(Gesture::default), redraw: use_force_update(), editing };
    let measure = {
        let (element, frame) = (zoom.element.clone(), frame.setter());
        move || {
            if let Some(element) = element.cast::<Element>().filter(|element| element.client_height() > 0) {
                frame.set(Pixels { x: element.client_width().max(1) as f32, y: element.client_height() as f32 });
            }
        }
    };
    use_effect(measure.clone());
    use_effect_with((), {
        let zoom = zoom.clone();
        move |()| {
            let listeners = (zoom.listen(), EventListener::new(&gloo::utils::window(), "resize", move |_| measure()));
            move || drop(listeners)
        }
    });
    zoom
}

impl Zoom {
    pub fn view(&self) -> Viewport {
        *self.view.borrow()
    }

    pub fn show(&self, view: Viewport) {
        if self.view.replace(view) != view {
            self.redraw.force_update();
        }
    }

    pub fn frame(&self, picture: Html, on_tap: Callback<Press>) -> Html {
        let is_editable = self.editing.is_some();
        let class =
            classes!("plan-frame", is_editable.then_some("canvas"), self.view().is_zoomed().then_some("zoomed"));
        html! {
            <div ref={self.element.clone()} {class} tabindex="0" role="application"
                aria-label={if is_editable { HOW_TO_EDIT } else { HOW_TO_ZOOM }}
                onkeydown={self.on(Self::take_key)}
                onpointerdown={self.on(Self::press)}
                onpointermove={self.on(Self::follow)}
                onpointerup={self.on(move |zoom, event| zoom.lift(event, &on_tap))}
                onpointercancel={self.on(|zoom, _| zoom.gesture.borrow_mut().cancel(zoom.editing.as_ref()))}>
                {picture}
            </div>
        }
    }

    pub fn buttons(&self) -> Html {
        let view = self.view();
        // A disabled button would drop the keyboard's focus.
        let button = |name: &'static str, d: &'static str, has_effect: bool, change: fn(Viewport) -> Viewport| {
            html! {
                <button class="icon" aria-label={name} title={name} aria-disabled={(!has_effect).to_string()}
                    onclick={self.on(move |zoom, _| zoom.show(change(zoom.view())))}>
                    <svg viewBox="0 0 16 16" aria-hidden="true"><path {d} /></svg>
                </button>
            }
        };
        let closer = |view: Viewport| view.zoomed(ZOOM_STEP, Pixels::default());
        let farther = |view: Viewport| view.zoomed(1.0 / ZOOM_STEP, Pixels::default());
        html! { <>
            {button("Shrink the plan", "M3 8h10", view.is_zoomed(), farther)}
            {button("Enlarge the plan", "M3 8h10M8 3v10", view.can_zoom_in(), closer)}
            {button("Whole plan", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", view.is_zoomed(), Viewport::zoomed_out)}
        </> }
    }

    fn on<E: 'static>(&self, handler: impl Fn(&Self, &E) + 'static) -> Callback<E> {
        let zoom = self.clone();
        Callback::from(move |event| handler(&zoom, &event))
    }

    /// These two hold the page still, which only a listener that is not passive may do.
    fn listen(&self) -> Option<[EventListener; 2]> {
        let element = self.element.get()?;
        let active = EventListenerOptions::enable_prevent_default();
        let (zoom, gesture) = (self.clone(), self.gesture.clone());
        Some([
            EventListener::new_with_options(&element, "wheel", active, move |event| zoom.wheel(event.unchecked_ref())),
            EventListener::new_with_options(&element, "touchmove", active, move |event| {
                if event.cancelable() && gesture.borrow().keeps_page_still() {
                    event.prevent_default();
                }
            }),
        ])
    }

    fn place_of(&self, event: &MouseEvent) -> Pixels {
        let Some(element) = self.element.cast::<Element>() else { return Pixels::default() };
        let area = element.get_bounding_client_rect();
        let x = f64::from(event.client_x()) - area.left() - area.width() / 2.0;
        let y = f64::from(event.client_y()) - area.top() - area.height() / 2.0;
        Pixels { x: x as f32, y: y as f32 }
    }

    fn wheel(&self, event: &WheelEvent) {
        if event.ctrl_key() || event.meta_key() {
            event.prevent_default();
            self.show(self.view().zoomed(wheel_factor(event.delta_y() as f32), self.place_of(event)));
        }
    }

    fn take_key(&self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        if !self.editing.as_ref().is_some_and(|editing| editing.key.emit(event.clone())) {
            let Some(view) = after_key(self.view(), &event.key()) else { return };
            self.show(view);
        }
        event.prevent_default();
        // The player listens for the same keys on the window.
        event.stop_propagation();
    }

    fn press(&self, event: &PointerEvent) {
        if event.button() == 0 {
            capture_pointer(&self.element, event);
            self.gesture.borrow_mut().press(event, self.place_of(event), self.view(), self.editing.as_ref());
        }
    }

    fn follow(&self, event: &PointerEvent) {
        let place = self.place_of(event);
        let view = self.gesture.borrow_mut().follow(event.pointer_id(), place, self.view(), self.editing.as_ref());
        self.show(view);
    }

    fn lift(&self, event: &PointerEvent, on_tap: &Callback<Press>) {
        let point = self.view().point_at(self.place_of(event));
        let tap = self.gesture.borrow_mut().lift(event.pointer_id(), point, self.editing.as_ref());
        if let Some(press) = tap {
            on_tap.emit(press);
        }
    }
}
