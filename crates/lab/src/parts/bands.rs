//! The timeline's picture, from the top: the times, bands of activity, the mistakes, and the sensors' events.

use hearth_core::activity::Interval;
use hearth_project::plan::Plan;
use yew::prelude::*;

use super::{
    activities::{hex, ink, name_of, rgb, title},
    time_axis::{DAY_MS, Scale, clock},
};
use crate::{messages::DayView, wording::sensor_name};

const MARGIN_PIXELS: f64 = 84.0;
/// A margin that holds a sensor's name, in a timeline that is wide enough to spare it.
const LANE_MARGIN_PIXELS: f64 = 190.0;
const LEAST_WIDTH_FOR_LANE_MARGIN_PIXELS: f64 = 560.0;
/// In a narrower one the name is above its lane, with a gap below to show which lane it belongs to.
const NAMED_LANE_PIXELS: f64 = 2.0 * LANE_PIXELS + 8.0;
const MOST_LANE_LETTERS: usize = 30;
const TICKS_PIXELS: f64 = 24.0;
const BAND_PIXELS: f64 = 28.0;
const LANE_PIXELS: f64 = 13.0;
/// The height of the rows of mistakes and of events.
const MARKS_PIXELS: f64 = 12.0;
/// About the width of a letter, to judge whether a name fits in its band.
const LETTER_PIXELS: f64 = 7.0;
const MOST_LANES: usize = 80;
/// The times along the top are spaced by the first of these that keeps them `TICK_GAP_PIXELS` apart.
const TICK_STEPS_SECONDS: [f64; 9] = [5.0, 15.0, 60.0, 300.0, 900.0, 3_600.0, 7_200.0, 10_800.0, 21_600.0];
const TICK_GAP_PIXELS: f64 = 70.0;

pub struct Drawing {
    pub picture: Html,
    pub height: f64,
}

/// How the sensors' lanes are named, and which stand out.
pub struct Lanes<'a> {
    pub plan: &'a Plan,
    pub marked: &'a [String],
}

pub fn margin(width: f64, shows_lanes: bool) -> f64 {
    if shows_lanes && width >= LEAST_WIDTH_FOR_LANE_MARGIN_PIXELS { LANE_MARGIN_PIXELS } else { MARGIN_PIXELS }
}

pub fn draw(day: &DayView, scale: Scale, lanes: Option<Lanes>) -> Drawing {
    let mut parts = vec![ticks(scale)];
    let mut top = TICKS_PIXELS;
    let built_in = [("True", &day.truth), ("Predicted", &day.predicted), ("Hindsight", &day.reviewed)];
    for (name, bands) in built_in.into_iter().chain(day.entries.iter().map(|(method, bands)| (&**method, bands))) {
        if !bands.is_empty() {
            let shown = label(&fitted(name, (scale.margin / LETTER_PIXELS) as usize), top + BAND_PIXELS / 2.0);
            parts.push(html! { <g><title>{name}</title>{shown}</g> });
            parts.push(band(day, bands, scale, top));
            top += BAND_PIXELS + 4.0;
        }
    }
    if !day.truth.is_empty() && !day.predicted.is_empty() {
        let mistakes = day.steps.iter().filter(|step| step.is_mistake()).map(|step| instant(step.time));
        parts.push(label("Mistakes", top + MARKS_PIXELS / 2.0));
        parts.push(html! { <path class="mistakes" d={scale.path(mistakes, top, MARKS_PIXELS)} /> });
        top += MARKS_PIXELS + 6.0;
    }
    if let Some(lanes) = lanes {
        // A silent sensor keeps its lane where there is room: its silence may be the point.
        let has_room = day.sensors.len() <= MOST_LANES;
        let shown = day.sensors.iter().zip(&day.readings).filter(|(_, readings)| has_room || !readings.is_empty());
        for (sensor, readings) in shown.take(MOST_LANES) {
            parts.push(lane(&sensor.name, readings, &lanes, scale, top));
            top += if is_name_above_lane(scale) { NAMED_LANE_PIXELS } else { LANE_PIXELS };
        }
    } else {
        let events = day.steps.iter().map(|step| instant(step.time));
        parts.push(label("Events", top + MARKS_PIXELS / 2.0));
        parts.push(html! { <g class="lane"><path d={scale.path(events, top, MARKS_PIXELS)} /></g> });
        top += MARKS_PIXELS + 4.0;
    }
    Drawing { picture: html! { <g>{for parts}</g> }, height: top }
}

/// A stretch of no length.
fn instant(time: u32) -> (f64, f64) {
    (time.into(), time.into())
}

fn label(words: &str, middle: f64) -> Html {
    html! { <text x="0" y={middle.to_string()}>{words}</text> }
}

fn is_name_above_lane(scale: Scale) -> bool {
    scale.margin < LANE_MARGIN_PIXELS
}

/// Like names differ at the end, so a long one loses its middle.
fn fitted(name: &str, most_letters: usize) -> String {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= most_letters {
        return name.into();
    }
    let kept = most_letters / 2 - 1;
    letters[..kept].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect()
}

/// A sensor is drawn as on until its next reading. The day's last reading is only an instant.
fn lane(sensor: &str, readings: &[(u32, f32)], lanes: &Lanes, scale: Scale, top: f64) -> Html {
    let firings = readings.iter().enumerate().filter(|(_, (_, value))| *value > 0.0);
    let stretches = firings.map(|(index, &(time, _))| {
        let end = readings.get(index + 1).map_or(time, |&(next, _)| next.max(time));
        (f64::from(time), f64::from(end))
    });
    let lane_top = if is_name_above_lane(scale) { top + LANE_PIXELS } else { top };
    let is_marked = lanes.marked.iter().any(|marked| marked == sensor);
    html! {
        <g class={classes!("lane", is_marked.then_some("marked"))}>
            <title>{sensor}</title>
            {label(&fitted(&sensor_name(sensor, lanes.plan), MOST_LANE_LETTERS), top + LANE_PIXELS / 2.0)}
            <path d={scale.path(stretches, lane_top + 2.0, LANE_PIXELS - 4.0)} />
        </g>
    }
}

fn stretch(interval: &Interval<u8>) -> (f64, f64) {
    (interval.start_micros as f64 / 1e3, interval.end_micros as f64 / 1e3)
}

fn band(day: &DayView, intervals: &[Interval<u8>], scale: Scale, top: f64) -> Html {
    let mut labels: Vec<_> = intervals.iter().map(|interval| interval.label).collect();
    labels.sort_unstable();
    labels.dedup();
    let fill = |label: &u8| {
        let own = intervals.iter().filter(|interval| interval.label == *label).map(stretch);
        let name = name_of(&day.activities, *label);
        html! {
            <path fill={hex(rgb(name))} d={scale.path(own, top, BAND_PIXELS)}>
                <title>{title(name)}</title>
            </path>
        }
    };
    html! {
        <g>
            <path class="track" d={scale.path([(0.0, DAY_MS)], top, BAND_PIXELS)} />
            {for labels.iter().rev().map(fill)}
            {for intervals.iter().filter_map(|interval| caption(day, interval, scale, top))}
        </g>
    }
}

/// An interval's activity, written in it where there is room.
fn caption(day: &DayView, interval: &Interval<u8>, scale: Scale, top: f64) -> Option<Html> {
    let name = name_of(&day.activities, interval.label);
    let (from, to) = stretch(interval);
    let has_room = scale.x(to) - scale.x(from) > LETTER_PIXELS * name.len().min(16) as f64 + 6.0;
    has_room.then(|| {
        let x = (scale.x(from) + 5.0).to_string();
        let y = (top + BAND_PIXELS / 2.0).to_string();
        html! { <text class="caption" {x} {y} fill={ink(name)}>{title(name)}</text> }
    })
}

fn ticks(scale: Scale) -> Html {
    const MOST_TICKS: u8 = 40;
    const RIGHT_MARGIN_PIXELS: f64 = 30.0;
    let least_step_ms = scale.window.length * TICK_GAP_PIXELS / scale.track_pixels();
    let mut steps_ms = TICK_STEPS_SECONDS.into_iter().map(|seconds| seconds * 1e3);
    let step_ms = steps_ms.find(|step| *step >= least_step_ms).unwrap_or(DAY_MS / 4.0);
    let times = (0..MOST_TICKS)
        .map(|index| ((scale.window.start / step_ms).ceil() + f64::from(index)) * step_ms)
        .take_while(|time| scale.x(*time) < scale.width - RIGHT_MARGIN_PIXELS);
    let letters = if step_ms < 60e3 { "hh:mm:ss".len() } else { "hh:mm".len() };
    let tick = |time: f64| html! { <text x={scale.x(time).to_string()} y="7">{&clock(time)[..letters]}</text> };
    html! { <g>{for times.map(tick)}</g> }
}
