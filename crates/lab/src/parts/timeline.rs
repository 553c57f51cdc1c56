//! A day as bands of activity above a lane for each sensor. Drag to scrub; wheel to zoom and pan.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use hearth_project::plan::Plan;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{
    bands::{self, Lanes},
    same::Same,
    time_axis::{Scale, Window, clock},
};
use crate::{
    messages::DayView,
    page::browser::{capture_pointer, pointer_share, use_width},
};

/// Turning the wheel this far zooms by a factor of e. Set by hand; more is slower.
const WHEEL_PIXELS_PER_ZOOM: f64 = 300.0;
/// The playhead and the selection begin below the times.
const OVERLAY_TOP_PIXELS: f64 = 20.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub day: Same<DayView>,
    pub window: Window,
    pub time: f64,
    pub shows_lanes: bool,
    /// It gives the lanes' names their rooms.
    #[prop_or_default]
    pub plan: Rc<Plan>,
    /// It may reach into other days.
    #[prop_or_default]
    pub selection: Option<(f64, f64)>,
    /// Sensors whose lanes stand out.
    #[prop_or_default]
    pub marked: Vec<String>,
    pub on_seek: Callback<f64>,
    pub on_window: Callback<Window>,
}

#[component]
pub fn Timeline(props: &Props) -> Html {
    let frame = use_node_ref();
    let width = use_width(frame.clone()).into();
    let scale = Scale { window: props.window, width, margin: bands::margin(width, props.shows_lanes) };
    let lanes = props.shows_lanes.then(|| (props.plan.clone(), props.marked.clone()));
    let drawing = use_memo((Same(props.day.0.clone()), scale, lanes), |(day, _, lanes)| {
        bands::draw(&day.0, scale, lanes.as_ref().map(|(plan, marked)| Lanes { plan, marked }))
    });
    use_effect_with(scale, {
        let (frame, on_window) = (frame.clone(), props.on_window.clone());
        move |_| {
            let listener = listen_to_wheel(frame, scale, on_window);
            move || drop(listener)
        }
    });
    let scrub = {
        let (frame, on_seek) = (frame.clone(), props.on_seek.clone());
        Callback::from(move |event: PointerEvent| {
            if event.buttons() == 1 {
                capture_pointer(&frame, &event);
                on_seek.emit(scale.time(pointer_share(&frame, &event).0));
            }
        })
    };
    html! {
        <div ref={frame} class="timeline" role="slider" tabindex="0" aria-label="Playhead"
            aria-valuemin="0" aria-valuemax="86400"
            aria-valuenow={((props.time / 1e3) as u32).to_string()} aria-valuetext={clock(props.time)}
            onpointerdown={scrub.clone()} onpointermove={scrub}>
            <svg width="100%" height={drawing.height.to_string()} aria-hidden="true">{drawing.picture.clone()}</svg>
            {overlay(props, scale, drawing.height)}
        </div>
    }
}

/// What moves on every frame is in a picture of its own.
fn overlay(props: &Props, scale: Scale, height: f64) -> Html {
    let selection =
        props.selection.map(|stretch| scale.path([stretch], OVERLAY_TOP_PIXELS, height - OVERLAY_TOP_PIXELS));
    let playhead = format!("M{:.1} {OVERLAY_TOP_PIXELS}v{height}m0 -{height}l-5 -7h10z", scale.x(props.time));
    html! {
        <svg class="over" width="100%" height={height.to_string()} aria-hidden="true">
            if let Some(d) = selection { <path class="selection" {d} /> }
            if props.window.contains(props.time) { <path class="playhead" d={playhead} /> }
        </svg>
    }
}

/// Yew listens to the wheel passively, which would let the page scroll too.
fn listen_to_wheel(frame: NodeRef, scale: Scale, on_window: Callback<Window>) -> EventListener {
    let target = frame.get().expect("the frame is drawn");
    let window = scale.window;
    EventListener::new_with_options(&target, "wheel", EventListenerOptions::enable_prevent_default(), move |event| {
        let wheel = event.unchecked_ref::<WheelEvent>();
        let is_sideways = wheel.shift_key() || wheel.delta_x().abs() > wheel.delta_y().abs();
        let wanted = if is_sideways {
            window.starting(window.start + (wheel.delta_x() + wheel.delta_y()) * window.length / scale.width)
        } else {
            let pointed_at = scale.time(pointer_share(&frame, wheel).0);
            window.zoomed((wheel.delta_y() / WHEEL_PIXELS_PER_ZOOM).exp(), pointed_at)
        };
        // With the whole day on show, the wheel scrolls the page again.
        if wanted != window || window != Window::WHOLE_DAY {
            wheel.prevent_default();
            on_window.emit(wanted);
        }
    })
}
