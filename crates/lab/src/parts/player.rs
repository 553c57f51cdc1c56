//! One playhead over a day: playing, stepping, and what the plan shows at that moment.

use std::rc::Rc;

use gloo::{
    events::{EventListener, EventListenerOptions},
    timers::callback::Interval,
};
use hearth_core::home::{Layout, Point};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{
    controls::bare_select,
    timeline::{DAY_MS, Window, clock},
};
use crate::{
    messages::{DayView, StepView},
    page::browser::now_seconds,
};

/// Playing jumps over silences longer than this many seconds of playing time.
const LONGEST_WAIT_SECONDS: f64 = 0.5;

impl DayView {
    /// Steps at or before `time`.
    fn steps_until(&self, time: f64) -> usize {
        self.steps.partition_point(|step| f64::from(step.time) <= time)
    }

    /// For each of the layout's sensors, its readings on this day.
    pub fn readings_on<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = &'a [(u32, f32)]> {
        layout.sensors.iter().map(|placed| {
            self.sensors
                .iter()
                .position(|sensor| sensor.name.eq_ignore_ascii_case(&placed.name))
                .map_or(&[][..], |id| &self.readings[id])
        })
    }

    pub fn levels(&self, layout: &Layout, time: f64) -> Vec<f32> {
        let level = |readings: &[(u32, f32)]| match readings
            [..readings.partition_point(|(at, _)| f64::from(*at) <= time)]
            .last()
        {
            Some((_, value)) if *value > 0.0 => 1.0,
            Some((at, _)) => (0.7 - (time - f64::from(*at)) / 40e3).max(0.0) as f32,
            None => 0.0,
        };
        self.readings_on(layout).map(level).collect()
    }

    /// The last few places where a sensor fired. Wide sensors and lights say little about where.
    pub fn trail(&self, layout: &Layout, time: f64) -> Vec<Point> {
        use hearth_core::home::SensorKind::{LightSwitch, MotionArea};
        let has_spots = layout.sensors.iter().any(|placed| ![LightSwitch, MotionArea].contains(&placed.kind));
        let place = |step: &StepView| {
            let name = &self.sensors[usize::from(step.sensor.filter(|_| step.value > 0.0)?)].name;
            layout
                .sensors
                .iter()
                .find(|placed| placed.name == *name && !(has_spots && [LightSwitch, MotionArea].contains(&placed.kind)))
                .map(|placed| (step.time, placed.at))
        };
        let mut recent = self.steps[..self.steps_until(time)].iter().rev().take(60).filter_map(place);
        let latest = recent.next();
        let mut trail: Vec<_> = latest
            .into_iter()
            .chain(recent.take_while(|(at, _)| time - f64::from(*at) < 180e3))
            .map(|(_, point)| point)
            .collect();
        trail.dedup();
        trail.truncate(8);
        trail.reverse();
        trail
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Seek(f64),
    /// To a step by its number, which tells apart steps at the same time.
    ToStep(usize),
    Tick(f64),
    TogglePlay,
    Speed(f64),
    Event(bool),
    Activity(bool),
    Mistake,
    Show(Window),
    Zoom(f64),
}

#[derive(Clone)]
pub struct Playhead {
    pub day: Rc<DayView>,
    pub time: f64,
    /// The step that the playhead is on or has last passed.
    pub step: Option<usize>,
    pub is_playing: bool,
    pub speed: f64,
    pub window: Window,
}

impl Playhead {
    pub fn current(&self) -> Option<&StepView> {
        self.day.steps.get(self.step?)
    }

    fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, DAY_MS - 1.0);
        self.step = self.day.steps_until(self.time).checked_sub(1);
    }

    /// Stops at the nearest step in one direction that begins something new.
    fn hop(&mut self, forwards: bool, begins: impl Fn(Option<&StepView>, &StepView) -> bool) {
        let steps = &self.day.steps;
        let is_start = |at: &usize| begins(steps.get(at.wrapping_sub(1)), &steps[*at]);
        let found = if forwards {
            (self.step.map_or(0, |at| at + 1)..steps.len()).find(is_start)
        } else {
            (0..self.step.unwrap_or_default()).rev().find(is_start)
        };
        self.is_playing = false;
        found.into_iter().for_each(|at| self.apply(Move::ToStep(at)));
    }

    fn apply(&mut self, action: Move) {
        let has_truth = !self.day.truth.is_empty();
        let label = |step: &StepView| {
            if has_truth { step.truth } else { step.prediction.map(|prediction| prediction.reviewed) }
        };
        match action {
            Move::Seek(time) => self.seek(time),
            Move::ToStep(at) => self
                .day
                .steps
                .get(at)
                .copied()
                .into_iter()
                .for_each(|step| (self.time, self.step, self.is_playing) = (step.time.into(), Some(at), false)),
            Move::Tick(seconds) => {
                let next = self.day.steps.get(self.day.steps_until(self.time)).map(|step| f64::from(step.time));
                self.is_playing &= next.is_some();
                self.seek(
                    (self.time + seconds * self.speed * 1e3)
                        .max(next.unwrap_or_default() - LONGEST_WAIT_SECONDS * self.speed * 1e3),
                );
            }
            Move::TogglePlay => {
                self.is_playing = !self.is_playing;
                if self.is_playing && self.day.steps_until(self.time) == self.day.steps.len() {
                    self.seek(0.0);
                }
            }
            Move::Speed(speed) => self.speed = speed,
            Move::Event(forwards) => self.hop(forwards, |_, _| true),
            Move::Activity(forwards) => {
                self.hop(forwards, |before, step| before.is_none_or(|before| label(before) != label(step)))
            }
            Move::Mistake => {
                self.hop(true, |before, step| step.is_mistake() && !before.is_some_and(StepView::is_mistake))
            }
            Move::Show(window) => return self.window = window,
            Move::Zoom(factor) => self.window = self.window.zoomed(factor, self.time),
        }
        if !self.window.contains(self.time) {
            self.window = self.window.starting(self.time - self.window.length / 4.0);
        }
    }
}

/// A playhead that plays, and answers to the keyboard. `start` is `None` to begin at the day's first busy moment.
#[hook]
pub fn use_playhead(day: Rc<DayView>, start: Option<f64>, is_playing: bool) -> (Playhead, Callback<Move>) {
    let redraw = use_force_update();
    let shared = use_mut_ref(|| {
        let mut playhead =
            Playhead { day: day.clone(), time: 0.0, step: None, is_playing, speed: 20.0, window: Window::WHOLE_DAY };
        playhead.seek(start.or(day.steps.get(day.steps.len() / 8).map(|step| step.time.into())).unwrap_or_default());
        playhead
    });
    if !Rc::ptr_eq(&shared.borrow().day, &day) {
        let mut playhead = shared.borrow_mut();
        let time = playhead.time;
        playhead.day = day;
        playhead.seek(time);
    }
    let act = use_callback((), {
        let shared = shared.clone();
        move |action, ()| {
            shared.borrow_mut().apply(action);
            redraw.force_update();
        }
    });
    let playhead = shared.borrow().clone();
    use_effect_with((playhead.is_playing, act.clone()), |(is_playing, act)| {
        let (act, mut last) = (act.clone(), now_seconds());
        let ticker = is_playing.then(|| {
            Interval::new(33, move || {
                act.emit(Move::Tick((now_seconds() - std::mem::replace(&mut last, now_seconds())).clamp(0.0, 0.2)))
            })
        });
        move || drop(ticker)
    });
    use_effect_with(act.clone(), |act| {
        let act = act.clone();
        let listener = EventListener::new_with_options(
            &gloo::utils::window(),
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                if let Some(action) = key_move(event.unchecked_ref()) {
                    event.prevent_default();
                    act.emit(action);
                }
            },
        );
        move || drop(listener)
    });
    (playhead, act)
}

fn key_move(event: &KeyboardEvent) -> Option<Move> {
    let focus = event.target_dyn_into::<web_sys::Element>().map_or(String::new(), |element| element.tag_name());
    match event.key().as_str() {
        _ if ["INPUT", "SELECT"].contains(&focus.as_str())
            || event.ctrl_key()
            || event.meta_key()
            || event.alt_key() =>
        {
            None
        }
        " " if !["BUTTON", "SUMMARY"].contains(&focus.as_str()) => Some(Move::TogglePlay),
        key @ ("ArrowLeft" | "ArrowRight") => {
            Some(if event.shift_key() { Move::Activity } else { Move::Event }(key == "ArrowRight"))
        }
        "m" => Some(Move::Mistake),
        "+" | "=" => Some(Move::Zoom(0.5)),
        "-" => Some(Move::Zoom(2.0)),
        _ => None,
    }
}

pub fn transport(playhead: &Playhead, act: &Callback<Move>) -> Html {
    let button = |icon: &'static str, name: &'static str, key: &str, action: Move| {
        let class = classes!("icon", (action == Move::TogglePlay).then_some("primary"));
        html! { <button {class} aria-label={name} title={format!("{name} ({key})")} onclick={act.reform(move |_| action)}><svg viewBox="0 0 16 16" aria-hidden="true"><path d={icon} /></svg></button> }
    };
    let (icon, name) = if playhead.is_playing { ("M5 3v10M11 3v10", "Pause") } else { ("M5 3l8 5l-8 5z", "Play") };
    let speeds = [1, 5, 20, 60, 300, 1_200].map(|speed| (speed, format!("{speed}×")));
    html! {
        <div class="toolbar">
            {button("M8 4l-4 4l4 4M13 4l-4 4l4 4", "Previous activity", "Shift+Left", Move::Activity(false))}
            {button("M10 4l-4 4l4 4", "Previous event", "Left", Move::Event(false))}
            {button(icon, name, "Space", Move::TogglePlay)}
            {button("M6 4l4 4l-4 4", "Next event", "Right", Move::Event(true))}
            {button("M3 4l4 4l-4 4M8 4l4 4l-4 4", "Next activity", "Shift+Right", Move::Activity(true))}
            <span class="clock">{clock(playhead.time)}</span>
            {bare_select("Speed", &playhead.speed.to_string(), speeds, act.reform(|speed: String| Move::Speed(speed.parse().unwrap_or(20.0))))}
            <span class="spacer" />
            if !playhead.day.truth.is_empty() && !playhead.day.predicted.is_empty() {
                <button title="Next mistake (M)" onclick={act.reform(|_| Move::Mistake)}>{"Next mistake"}</button>
            }
            if playhead.window != Window::WHOLE_DAY { <button onclick={act.reform(|_| Move::Show(Window::WHOLE_DAY))}>{"Whole day"}</button> }
            {button("M3 8h10", "Zoom out", "-", Move::Zoom(2.0))}
            {button("M3 8h10M8 3v10", "Zoom in", "+", Move::Zoom(0.5))}
        </div>
    }
}
