//! A day as bands of activity above a lane for each sensor. Drag to scrub; wheel to zoom and pan.

use std::{fmt::Write, rc::Rc};

use gloo::events::{EventListener, EventListenerOptions};
use hearth_core::{activity::Interval, home::time_of_day};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::activities::{hex, ink, name_of, rgb, title};
use crate::{
    messages::DayView,
    page::browser::{capture_pointer, pointer_share, use_width},
    wording::short_name,
};

pub const DAY_MS: f64 = 86_400_000.0;
const LABEL_PIXELS: f64 = 84.0;
const BAND_PIXELS: f64 = 28.0;
const LANE_PIXELS: f64 = 13.0;
const MOST_LANES: usize = 80;

/// The part of the day on show, in milliseconds.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub start: f64,
    pub length: f64,
}

impl Window {
    pub const WHOLE_DAY: Self = Self { start: 0.0, length: DAY_MS };

    pub fn contains(self, time: f64) -> bool {
        (0.0..=self.length).contains(&(time - self.start))
    }

    pub fn starting(self, start: f64) -> Self {
        Self { start: start.clamp(0.0, DAY_MS - self.length), ..self }
    }

    pub fn zoomed(self, factor: f64, around: f64) -> Self {
        let length = (self.length * factor).clamp(30_000.0, DAY_MS);
        Self { length, ..self }.starting(around - (around - self.start) * length / self.length)
    }
}

pub fn clock(time: f64) -> String {
    time_of_day(time as i64 * 1_000)
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub day: Same<DayView>,
    pub window: Window,
    pub time: f64,
    pub shows_lanes: bool,
    #[prop_or_default]
    pub selection: Option<(f64, f64)>,
    /// Sensors whose lanes stand out.
    #[prop_or_default]
    pub marked: Vec<String>,
    pub on_seek: Callback<f64>,
    pub on_window: Callback<Window>,
}

/// Compared by identity, since a day is large.
pub struct Same<T>(pub Rc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Copy)]
struct Scale {
    window: Window,
    width: f64,
}

impl Scale {
    fn x(self, time: f64) -> f64 {
        LABEL_PIXELS + ((time - self.window.start) / self.window.length).clamp(0.0, 1.0) * (self.width - LABEL_PIXELS)
    }

    fn time(self, share_across: f64) -> f64 {
        self.window.start
            + ((share_across * self.width - LABEL_PIXELS) / (self.width - LABEL_PIXELS)).clamp(0.0, 1.0)
                * self.window.length
    }

    /// One path for many stretches, merged where they touch, so that its size depends on the screen and not on the day.
    fn path(self, stretches: impl Iterator<Item = (f64, f64)>, top: f64, height: f64) -> String {
        let mut merged: Vec<(f64, f64)> = Vec::new();
        for (from, to) in
            stretches.filter(|(from, to)| *to >= self.window.start && *from <= self.window.start + self.window.length)
        {
            let (left, right) = (self.x(from), self.x(to).max(self.x(from) + 0.8));
            match merged.last_mut().filter(|last| left <= last.1) {
                Some(last) => last.1 = last.1.max(right),
                None => merged.push((left, right)),
            }
        }
        merged.iter().fold(String::new(), |mut path, (left, right)| {
            _ = write!(path, "M{left:.1} {top}H{right:.1}v{height}H{left:.1}z");
            path
        })
    }
}

#[component]
pub fn Timeline(props: &Props) -> Html {
    let frame = use_node_ref();
    let scale = Scale { window: props.window, width: use_width(frame.clone()).into() };
    let drawing = use_memo((Same(props.day.0.clone()), props.window, scale.width, props.shows_lanes), |(day, ..)| {
        draw(&day.0, scale, props.shows_lanes, &props.marked)
    });
    // Yew listens to the wheel passively, which would let the page scroll too.
    use_effect_with((props.window, scale.width), {
        let (frame, on_window) = (frame.clone(), props.on_window.clone());
        move |_| {
            let target = frame.get().expect("the frame is drawn");
            let listener = EventListener::new_with_options(
                &target,
                "wheel",
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let (wheel, window) = (event.unchecked_ref::<WheelEvent>(), scale.window);
                    let wanted = match wheel.shift_key() || wheel.delta_x().abs() > wheel.delta_y().abs() {
                        true => window
                            .starting(window.start + (wheel.delta_x() + wheel.delta_y()) * window.length / scale.width),
                        false => {
                            window.zoomed((wheel.delta_y() / 300.0).exp(), scale.time(pointer_share(&frame, wheel).0))
                        }
                    };
                    // With the whole day on show, the wheel scrolls the page again.
                    if wanted != window || window != Window::WHOLE_DAY {
                        wheel.prevent_default();
                        on_window.emit(wanted);
                    }
                },
            );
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
    let (picture, height) = &*drawing;
    html! {
        <div ref={frame} class="timeline" role="slider" tabindex="0" aria-label="Playhead" aria-valuemin="0" aria-valuemax="86400"
            aria-valuenow={((props.time / 1e3) as u32).to_string()} aria-valuetext={clock(props.time)} onpointerdown={scrub.clone()} onpointermove={scrub}>
            <svg width="100%" height={height.to_string()} aria-hidden="true">{picture.clone()}</svg>
            <svg class="over" width="100%" height={height.to_string()} aria-hidden="true">
                if let Some((from, to)) = props.selection { <path class="selection" d={scale.path([(from, if to < from { DAY_MS } else { to })].into_iter(), 20.0, height - 20.0)} /> }
                if props.window.contains(props.time) { <path class="playhead" d={format!("M{:.1} 20v{height}m0 -{height}l-5 -7h10z", scale.x(props.time))} /> }
            </svg>
        </div>
    }
}

fn label(words: &str, middle: f64) -> Html {
    html! { <text x="0" y={middle.to_string()}>{words}</text> }
}

fn draw(day: &DayView, scale: Scale, shows_lanes: bool, marked: &[String]) -> (Html, f64) {
    let (mut parts, mut top) = (vec![ticks(scale)], 24.0);
    for (name, bands) in [("True", &day.truth), ("Predicted", &day.predicted), ("Hindsight", &day.reviewed)]
        .into_iter()
        .filter(|(_, bands)| !bands.is_empty())
    {
        parts.extend([label(name, top + BAND_PIXELS / 2.0), band(day, bands, scale, top)]);
        top += BAND_PIXELS + 4.0;
    }
    let mistakes = day.steps.iter().filter(|step| step.is_mistake()).map(|step| (step.time.into(), step.time.into()));
    if !day.truth.is_empty() && !day.predicted.is_empty() {
        parts.extend([
            label("Mistakes", top + 6.0),
            html! { <path class="mistakes" d={scale.path(mistakes, top, 12.0)} /> },
        ]);
        top += 18.0;
    }
    // A silent sensor keeps its lane where there is room: its silence may be the point.
    let has_lane = |readings: &[(u32, f32)]| shows_lanes && (day.sensors.len() <= MOST_LANES || !readings.is_empty());
    let lanes = day.sensors.iter().zip(&day.readings).filter(|(_, readings)| has_lane(readings));
    for (sensor, readings) in lanes.take(MOST_LANES) {
        let ends = readings.iter().skip(1).map(|(time, _)| f64::from(*time)).chain([f64::NAN]);
        let on = readings
            .iter()
            .zip(ends)
            .filter(|((_, value), _)| *value > 0.0)
            .map(|((time, _), end)| (f64::from(*time), end.max(f64::from(*time))));
        parts.push(html! { <g class={classes!("lane", marked.contains(&sensor.name).then_some("marked"))}><title>{&sensor.name}</title>{label(&short_name(&sensor.name), top + LANE_PIXELS / 2.0)}<path d={scale.path(on, top + 2.0, LANE_PIXELS - 4.0)} /></g> });
        top += LANE_PIXELS;
    }
    if !shows_lanes {
        let events = day.steps.iter().map(|step| (step.time.into(), step.time.into()));
        parts.extend([
            label("Events", top + 6.0),
            html! { <g class="lane"><path d={scale.path(events, top, 12.0)} /></g> },
        ]);
        top += 16.0;
    }
    (html! { <g>{for parts}</g> }, top)
}

fn band(day: &DayView, bands: &[Interval<u8>], scale: Scale, top: f64) -> Html {
    let span = |band: &Interval<u8>| (band.start_micros as f64 / 1e3, band.end_micros as f64 / 1e3);
    let mut labels: Vec<_> = bands.iter().map(|band| band.label).collect();
    labels.sort_unstable();
    labels.dedup();
    let fill = |label: &u8| {
        let own = bands.iter().filter(|band| band.label == *label).map(span);
        let name = name_of(&day.activities, *label);
        html! { <path fill={hex(rgb(name))} d={scale.path(own, top, BAND_PIXELS)}><title>{title(name)}</title></path> }
    };
    let caption = |band: &Interval<u8>| {
        let (name, left, right) = (name_of(&day.activities, band.label), scale.x(span(band).0), scale.x(span(band).1));
        (right - left > 7.0 * name.len().min(16) as f64 + 6.0).then(|| html! { <text class="caption" x={(left + 5.0).to_string()} y={(top + BAND_PIXELS / 2.0).to_string()} fill={ink(name)}>{title(name)}</text> })
    };
    let track = scale.path([(0.0, DAY_MS)].into_iter(), top, BAND_PIXELS);
    html! { <g><path class="track" d={track} />{for labels.iter().rev().map(fill)}{for bands.iter().filter_map(caption)}</g> }
}

fn ticks(scale: Scale) -> Html {
    let wanted = scale.window.length * 70.0 / (scale.width - LABEL_PIXELS);
    let step = [5.0, 15.0, 60.0, 300.0, 900.0, 3_600.0, 7_200.0, 10_800.0, 21_600.0]
        .map(|seconds| seconds * 1e3)
        .into_iter()
        .find(|step| *step >= wanted)
        .unwrap_or(DAY_MS / 4.0);
    let times = (0..40)
        .map(|index| ((scale.window.start / step).ceil() + f64::from(index)) * step)
        .take_while(|time| scale.x(*time) < scale.width - 30.0);
    let tick = |time: f64| html! { <text x={scale.x(time).to_string()} y="7">{&clock(time)[..if step < 60e3 { 8 } else { 5 }]}</text> };
    html! { <g>{for times.map(tick)}</g> }
}
