//! The whole log at a glance: a row for each day, from midnight to midnight.

use std::{collections::BTreeMap, fmt::Write};

use yew::prelude::*;

use super::spot::{Spot, opener};
use crate::{
    messages::{Analysis, NOTHING, Overview, Raster, UNLABELLED},
    page::{
        browser::pointer_share,
        lab::{Lab, use_lab},
        route::{Key, Route},
    },
    parts::{
        activities::{hex, legend, name_of, rgb},
        controls::choice,
        same::Same,
        time_axis::DAY_MS,
    },
};

/// The picture aims at this height, within the limits on a row's.
const HEIGHT_PIXELS: f64 = 420.0;
const THINNEST_ROW_PIXELS: f64 = 1.5;
const THICKEST_ROW_PIXELS: f64 = 22.0;
const DATE_GAP_PIXELS: f64 = 20.0;
/// Shares of wrong answers, in hundredths, fall into three shades of red.
const HUNDREDTHS_PER_SHADE: u8 = 34;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    True,
    Predicted,
    Errors,
}

impl Mode {
    /// Its name in the address.
    fn slug(self) -> &'static str {
        match self {
            Self::True => "true",
            Self::Predicted => "predicted",
            Self::Errors => "errors",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::True => "True",
            Self::Predicted => "Predicted",
            Self::Errors => "Errors",
        }
    }
}

/// What there is to draw, and which of it the user has chosen.
struct Source<'a> {
    overview: &'a Overview,
    /// Only one that has predictions.
    analysis: Option<&'a Analysis>,
    has_labels: bool,
    modes: &'static [Mode],
    mode: Mode,
}

impl<'a> Source<'a> {
    fn new(overview: &'a Overview, analysis: Option<&'a Analysis>) -> Self {
        let has_labels = overview.truth.iter().flatten().any(|label| usize::from(*label) < overview.activities.len());
        let modes: &[Mode] = match analysis {
            None => &[Mode::True],
            Some(analysis) if analysis.evaluation.is_none() => &[Mode::True, Mode::Predicted],
            Some(_) => &[Mode::True, Mode::Predicted, Mode::Errors],
        };
        let slug: String = Route::current().get(Key::RasterMode).unwrap_or_default();
        let default = if !has_labels && analysis.is_some() { Mode::Predicted } else { Mode::True };
        let mode = modes.iter().copied().find(|mode| mode.slug() == slug).unwrap_or(default);
        Self { overview, analysis, has_labels, modes, mode }
    }

    fn raster(&self) -> &Raster {
        match (self.mode, self.analysis) {
            (Mode::Predicted, Some(analysis)) => &analysis.predicted,
            (Mode::Errors, Some(analysis)) => &analysis.errors,
            _ => &self.overview.truth,
        }
    }

    fn activities(&self) -> &[String] {
        self.analysis.map_or(&self.overview.activities, |analysis| &analysis.activities)
    }
}

/// The days on show: those from the first that has anything in it.
#[derive(Clone, Copy)]
struct Rows {
    first: usize,
    count: usize,
}

impl Rows {
    fn of(source: &Source) -> Self {
        let first = source.raster().iter().position(|day| day.iter().any(|bin| *bin != NOTHING)).unwrap_or_default();
        Self { first, count: source.overview.dates.len() - first }
    }

    fn last(self) -> usize {
        self.first + self.count - 1
    }

    fn row_pixels(self) -> f64 {
        (HEIGHT_PIXELS / self.count as f64).clamp(THINNEST_ROW_PIXELS, THICKEST_ROW_PIXELS)
    }

    fn height(self) -> String {
        (self.row_pixels() * self.count as f64).to_string()
    }

    /// The days that come after missing days.
    fn after_gaps(self, overview: &Overview) -> impl Iterator<Item = usize> {
        (self.first + 1..=self.last()).filter(|day| overview.dates[*day].0 - overview.dates[day - 1].0 > 1)
    }

    /// Unless the picture begins with it.
    fn first_test_day(self, source: &Source) -> Option<usize> {
        let day = source.analysis?.evaluation.as_ref()?.train_days;
        (day > self.first).then_some(day)
    }
}

/// A path for each value, in a space of one unit a bin and one a day.
fn paths(raster: &Raster, group: impl Fn(u8) -> u8) -> BTreeMap<u8, String> {
    let mut paths = BTreeMap::<_, String>::new();
    for (day, bins) in raster.iter().enumerate() {
        let mut left = 0;
        for run in bins.chunk_by(|a, b| a == b) {
            if run[0] != NOTHING {
                _ = write!(paths.entry(group(run[0])).or_default(), "M{left} {day}h{0}v.9h-{0}z", run.len());
            }
            left += run.len();
        }
    }
    paths
}

fn draw(source: &Source) -> Html {
    let unlabelled = |d: String| html! { <path class="unlabelled" {d} /> };
    let error = |(shade, d): (u8, String)| match shade {
        0 => unlabelled(d),
        _ => html! { <path class="mistakes" opacity={(0.25 + 0.25 * f32::from(shade)).to_string()} {d} /> },
    };
    let activity = |(label, d): (u8, String)| match label {
        UNLABELLED => unlabelled(d),
        _ => html! { <path fill={hex(rgb(name_of(source.activities(), label)))} {d} /> },
    };
    if source.mode == Mode::Errors {
        paths(source.raster(), |share| share.div_ceil(HUNDREDTHS_PER_SHADE)).into_iter().map(error).collect()
    } else {
        paths(source.raster(), |label| label).into_iter().map(activity).collect()
    }
}

#[component]
pub fn Days() -> Html {
    let lab = use_lab();
    let frame = use_node_ref();
    let cursor = use_state(|| None::<usize>);
    let session = lab.session().expect("the results screen needs a session");
    let analysis = session.analysis.as_ref().filter(|analysis| analysis.has_predictions);
    let source = Source::new(&session.overview, analysis.map(|analysis| &**analysis));
    let drawn_from = (Same(session.overview.clone()), analysis.cloned().map(Same), source.mode);
    let drawn = use_memo(drawn_from, |_| draw(&source));

    let rows = Rows::of(&source);
    let day = cursor.unwrap_or(session.day.index).clamp(rows.first, rows.last());
    let label = format!("Open {}. Up and Down choose the day.", session.overview.dates[day]);
    let open = opener(analysis.filter(|_| source.mode == Mode::Errors).cloned());
    let has_legend = source.mode == Mode::Predicted || source.mode == Mode::True && source.has_labels;
    html! {
        <section class="card">
            <div class="heading">
                <h2>{"Every day"}</h2>
                if source.modes.len() > 1 { {mode_picker(&lab, &source)} }
            </div>
            <div class="raster">
                <span />
                {axes(&session.overview, rows)}
                <div ref={frame.clone()} class="days" role="button" tabindex="0" aria-label={label}
                    onclick={on_click(frame.clone(), rows, open.clone())}
                    onkeydown={on_key(cursor.setter(), day, open)}>
                    {picture(&source, rows, (*drawn).clone(), day)}
                </div>
            </div>
            if has_legend { {legend(source.activities())} }
            <p class="muted">{caption(&source, rows)}</p>
        </section>
    }
}

fn mode_picker(lab: &Lab, source: &Source) -> Html {
    let show = lab.on(|lab, mode: Mode| {
        Route::current().with(Key::RasterMode, mode.slug()).replace();
        lab.update(|_| {});
    });
    choice("Show", Some(source.mode), source.modes.iter().map(|mode| (*mode, mode.title())), &show)
}

fn on_click(frame: NodeRef, rows: Rows, open: Callback<Spot>) -> impl Fn(MouseEvent) {
    move |event| {
        let (across, down) = pointer_share(&frame, &event);
        let row = ((down * rows.count as f64) as usize).min(rows.count - 1);
        open.emit(Spot { day: rows.first + row, time: Some(across * DAY_MS) });
    }
}

fn on_key(cursor: UseStateSetter<Option<usize>>, day: usize, open: Callback<Spot>) -> impl Fn(KeyboardEvent) {
    move |event| {
        match event.key().as_str() {
            "ArrowUp" => cursor.set(Some(day.saturating_sub(1))),
            "ArrowDown" => cursor.set(Some(day + 1)),
            "Enter" => open.emit(Spot { day, time: None }),
            _ => return,
        }
        event.prevent_default();
    }
}

/// The hours above the picture, and the dates beside it.
fn axes(overview: &Overview, rows: Rows) -> Html {
    let hour = |hour: u8| html! { <span>{format!("{hour:02}:00")}</span> };
    let row_pixels = rows.row_pixels();
    let dated_rows = (0..rows.count).step_by((DATE_GAP_PIXELS / row_pixels).ceil() as usize);
    let date = |row: usize| {
        let middle = row as f64 * row_pixels + row_pixels.max(12.0) / 2.0;
        html! { <text x="0" y={middle.to_string()}>{overview.dates[rows.first + row].to_string()}</text> }
    };
    html! { <>
        <div class="hours" aria-hidden="true">{for [0, 6, 12, 18].map(hour)}</div>
        <svg height={rows.height()} aria-hidden="true">{for dated_rows.map(date)}</svg>
    </> }
}

fn picture(source: &Source, rows: Rows, drawn: Html, cursor_day: usize) -> Html {
    let bins = source.raster()[0].len();
    let line_above = |class: &'static str, day: usize| {
        html! { <path {class} d={format!("M0 {}h{bins}", day as f32 - 0.05)} /> }
    };
    let view_box = format!("0 {} {bins} {}", rows.first, rows.count);
    html! {
        <svg width="100%" height={rows.height()} viewBox={view_box} preserveAspectRatio="none" aria-hidden="true">
            <g>{drawn}</g>
            <g>
                {for rows.after_gaps(source.overview).map(|day| line_above("gap", day))}
                {rows.first_test_day(source).map(|day| line_above("split-line", day))}
            </g>
            <path class="cursor" d={format!("M0 {cursor_day}h{bins}v.9H0z")} />
        </svg>
    }
}

fn caption(source: &Source, rows: Rows) -> String {
    let mut sentences = Vec::new();
    if source.mode == Mode::Errors {
        sentences.push("Grey is right. Red is wrong, and stronger red more often.");
    }
    if source.mode == Mode::True && source.raster().iter().flatten().any(|bin| *bin == UNLABELLED) {
        sentences.push("Pale grey has events, and no label.");
    }
    if source.mode != Mode::True && rows.first > 0 {
        sentences.push("Training days are left out.");
    }
    if rows.first_test_day(source).is_some() {
        sentences.push("The test days are below the solid line.");
    }
    if rows.after_gaps(source.overview).next().is_some() {
        sentences.push("A dashed line stands for missing days.");
    }
    sentences.push("Click anywhere to open that day at that time.");
    sentences.join(" ")
}
