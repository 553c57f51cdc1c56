//! Moves a playhead: by the clock while it plays, by the keyboard, and by a row of buttons.

use std::rc::Rc;

use gloo::{
    events::{EventListener, EventListenerOptions},
    timers::callback::Interval,
};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{
    controls::bare_select,
    playhead::{
        DEFAULT_SPEED, DeadEnd,
        Direction::{Back, Forward},
        Move, Playhead,
    },
    time_axis::{Window, clock},
};
use crate::{
    messages::DayView,
    page::{browser::now_seconds, lab::use_lab},
};

/// About 30 frames a second.
const FRAME_MS: u32 = 33;
/// A frame that comes late, as in a hidden tab, counts for no more than this.
const LONGEST_FRAME_SECONDS: f64 = 0.2;
const SPEEDS: [u32; 6] = [1, 5, 20, 60, 300, 1_200];
const ZOOM_IN: Move = Move::Zoom(0.5);
const ZOOM_OUT: Move = Move::Zoom(2.0);

/// A playhead that plays, and answers to the keyboard. `start` is `None` to begin at the day's first busy moment.
#[hook]
pub fn use_playhead(day: Rc<DayView>, start: Option<f64>, is_playing: bool) -> (Playhead, Callback<Move>) {
    let on_dead_end = use_lab().on(|lab, dead_end: DeadEnd| lab.inform(dead_end.words()));
    use_playhead_with(day, start, is_playing, on_dead_end)
}

/// As [`use_playhead`], for a screen that may have somewhere to go when the day has not.
#[hook]
pub fn use_playhead_with(
    day: Rc<DayView>,
    start: Option<f64>,
    is_playing: bool,
    on_dead_end: Callback<DeadEnd>,
) -> (Playhead, Callback<Move>) {
    let latest_on_dead_end = use_mut_ref(Callback::noop);
    latest_on_dead_end.replace(on_dead_end);
    let redraw = use_force_update();
    let shared = use_mut_ref(|| Playhead::new(day.clone(), start, is_playing));
    shared.borrow_mut().follow_day(day);
    let act = use_callback((), {
        let shared = shared.clone();
        move |action, ()| {
            let outcome = shared.borrow_mut().apply(action);
            if let Err(dead_end) = outcome {
                let on_dead_end = latest_on_dead_end.borrow().clone();
                on_dead_end.emit(dead_end);
            }
            redraw.force_update();
        }
    });
    let playhead = shared.borrow().clone();
    use_effect_with((playhead.is_playing, act.clone()), |(is_playing, act)| {
        let ticker = is_playing.then(|| start_ticking(act.clone()));
        move || drop(ticker)
    });
    use_effect_with(act.clone(), |act| {
        let listener = listen_to_keys(act.clone());
        move || drop(listener)
    });
    (playhead, act)
}

fn start_ticking(act: Callback<Move>) -> Interval {
    let mut last = now_seconds();
    Interval::new(FRAME_MS, move || {
        let now = now_seconds();
        let elapsed = now - last;
        last = now;
        act.emit(Move::Tick(elapsed.clamp(0.0, LONGEST_FRAME_SECONDS)));
    })
}

fn listen_to_keys(act: Callback<Move>) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&gloo::utils::window(), "keydown", options, move |event| {
        if let Some(action) = key_move(event.unchecked_ref()) {
            event.prevent_default();
            act.emit(action);
        }
    })
}

fn key_move(event: &KeyboardEvent) -> Option<Move> {
    let focus = event.target_dyn_into::<web_sys::Element>().map_or(String::new(), |element| element.tag_name());
    let is_typing = ["INPUT", "SELECT"].contains(&focus.as_str());
    let is_on_button = ["BUTTON", "SUMMARY"].contains(&focus.as_str());
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    if is_typing || is_shortcut {
        return None;
    }
    let step = if event.shift_key() { Move::Activity } else { Move::Event };
    match event.key().as_str() {
        " " if !is_on_button => Some(Move::TogglePlay),
        "ArrowLeft" => Some(step(Back)),
        "ArrowRight" => Some(step(Forward)),
        "m" => Some(Move::Mistake),
        "+" | "=" => Some(ZOOM_IN),
        "-" => Some(ZOOM_OUT),
        _ => None,
    }
}

/// The buttons for playing, stepping and zooming.
pub fn transport(playhead: &Playhead, act: &Callback<Move>) -> Html {
    let button = |icon: &'static str, name: &'static str, key: &str, action: Move| {
        let class = classes!("icon", (action == Move::TogglePlay).then_some("primary"));
        html! {
            <button {class} aria-label={name} title={format!("{name} ({key})")} onclick={act.reform(move |_| action)}>
                <svg viewBox="0 0 16 16" aria-hidden="true"><path d={icon} /></svg>
            </button>
        }
    };
    let (icon, name) = if playhead.is_playing { ("M5 3v10M11 3v10", "Pause") } else { ("M5 3l8 5l-8 5z", "Play") };
    let speeds = SPEEDS.map(|speed| (speed, format!("{speed}×")));
    let set_speed = act.reform(|speed: String| Move::Speed(speed.parse().unwrap_or(DEFAULT_SPEED)));
    html! {
        <div class="toolbar">
            {button("M8 4l-4 4l4 4M13 4l-4 4l4 4", "Previous activity", "Shift+Left", Move::Activity(Back))}
            {button("M10 4l-4 4l4 4", "Previous event", "Left", Move::Event(Back))}
            {button(icon, name, "Space", Move::TogglePlay)}
            {button("M6 4l4 4l-4 4", "Next event", "Right", Move::Event(Forward))}
            {button("M3 4l4 4l-4 4M8 4l4 4l-4 4", "Next activity", "Shift+Right", Move::Activity(Forward))}
            <span class="clock">{clock(playhead.time)}</span>
            {bare_select("Speed", &playhead.speed.to_string(), speeds, set_speed)}
            <span class="spacer" />
            if !playhead.day.truth.is_empty() && !playhead.day.predicted.is_empty() {
                <button title="Next mistake (M)" onclick={act.reform(|_| Move::Mistake)}>{"Next mistake"}</button>
            }
            if playhead.window != Window::WHOLE_DAY {
                <button onclick={act.reform(|_| Move::Show(Window::WHOLE_DAY))}>{"Whole day"}</button>
            }
            {button("M3 8h10", "Zoom out", "-", ZOOM_OUT)}
            {button("M3 8h10M8 3v10", "Zoom in", "+", ZOOM_IN)}
        </div>
    }
}
