//! The whole log at a glance: a row for each day, from midnight to midnight.

use std::{collections::BTreeMap, fmt::Write};

use yew::prelude::*;

use crate::{
    messages::{NOTHING, Raster, UNLABELLED},
    page::{browser::pointer_share, lab::use_lab, route::Route},
    parts::{
        activities::{hex, legend, name_of, rgb},
        controls::choice,
        timeline::Same,
    },
};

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

/// The days from the first that has anything to show, and that day's number.
fn draw(raster: &Raster, activities: &[String], shows_errors: bool) -> (usize, Html) {
    let first = raster.iter().position(|day| day.iter().any(|bin| *bin != NOTHING)).unwrap_or_default();
    let path = |(value, d): (u8, String)| match value {
        0 if shows_errors => html! { <path class="unlabelled" {d} /> },
        _ if shows_errors => {
            html! { <path class="mistakes" opacity={(0.25 + 0.25 * f32::from(value)).to_string()} {d} /> }
        }
        UNLABELLED => html! { <path class="unlabelled" {d} /> },
        _ => html! { <path fill={hex(rgb(name_of(activities, value)))} {d} /> },
    };
    let group = |value: u8| if shows_errors { value.div_ceil(34) } else { value };
    (first, paths(raster, group).into_iter().map(path).collect())
}

#[component]
pub fn Days() -> Html {
    let lab = use_lab();
    let (picture, cursor) = (use_node_ref(), use_state(|| None::<usize>));
    let session = lab.session().expect("the results screen needs a session");
    let (overview, analysis) =
        (&session.overview, session.analysis.as_ref().filter(|analysis| analysis.has_predictions));
    let has_labels = overview.truth.iter().flatten().any(|label| usize::from(*label) < overview.activities.len());
    let modes = [("true", "True"), ("predicted", "Predicted"), ("errors", "Errors")];
    let modes = &modes[..analysis.map_or(1, |analysis| 2 + usize::from(analysis.evaluation.is_some()))];
    let chosen = modes.iter().find(|mode| Route::current().get::<String>("show").as_deref() == Some(mode.0));
    let mode = chosen.unwrap_or(&modes[usize::from(!has_labels && analysis.is_some())]).0;
    let activities = analysis.map_or(&overview.activities, |analysis| &analysis.activities);
    let raster = analysis
        .filter(|_| mode != "true")
        .map_or(&overview.truth, |analysis| if mode == "errors" { &analysis.errors } else { &analysis.predicted });
    let drawn = use_memo((Same(overview.clone()), mode), |_| draw(raster, activities, mode == "errors"));

    let (first, bins) = (drawn.0, raster[0].len());
    let days = overview.dates.len() - first;
    let row_pixels = (420.0 / days as f64).clamp(1.5, 22.0);
    let height = row_pixels * days as f64;
    let open = |day: usize, share_of_day: f64| {
        Route::current().to("day").with("day", day).with("at", (share_of_day * 86_400.0).round()).go()
    };
    let onclick = {
        let picture = picture.clone();
        move |event: MouseEvent| {
            let (across, down) = pointer_share(&picture, &event);
            open(first + ((down * days as f64) as usize).min(days - 1), across)
        }
    };
    let at = cursor.unwrap_or(session.day.index).clamp(first, first + days - 1);
    let onkeydown = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowUp" => cursor.set(Some(at.saturating_sub(1))),
            "ArrowDown" => cursor.set(Some(at + 1)),
            "Enter" => open(at, 0.5),
            _ => return,
        }
        event.prevent_default();
    };
    let date = |row: usize| html! { <text x="0" y={(row as f64 * row_pixels + row_pixels.max(12.0) / 2.0).to_string()}>{overview.dates[first + row].to_string()}</text> };
    let line =
        |class: &'static str, day: usize| html! { <path {class} d={format!("M0 {}h{bins}", day as f32 - 0.05)} /> };
    let gaps: Vec<_> =
        (first + 1..first + days).filter(|day| overview.dates[*day].0 - overview.dates[day - 1].0 > 1).collect();
    let first_test_day =
        analysis.and_then(|analysis| Some(analysis.evaluation.as_ref()?.train_days)).filter(|day| *day > first);
    let captions = [
        (mode == "errors", "Grey is right. Red is wrong, and stronger red more often."),
        (
            mode == "true" && raster.iter().flatten().any(|bin| *bin == UNLABELLED),
            "Pale grey has events, and no label.",
        ),
        (first > 0 && mode != "true", "Training days are left out."),
        (first_test_day.is_some(), "The test days are below the solid line."),
        (!gaps.is_empty(), "A dashed line stands for missing days."),
        (true, "Click anywhere to open that day at that time."),
    ];
    html! {
        <section class="card">
            <div class="heading">
                <h2>{"Every day"}</h2>
                if modes.len() > 1 { {choice("Show", mode, modes, &lab.on(|lab, mode| { Route::current().with("show", mode).replace(); lab.follow_route() }))} }
            </div>
            <div class="raster">
                <span />
                <div class="hours" aria-hidden="true">{for (0..4).map(|quarter| html! { <span>{format!("{:02}:00", quarter * 6)}</span> })}</div>
                <svg height={height.to_string()} aria-hidden="true">{for (0..days).step_by((20.0 / row_pixels).ceil() as usize).map(date)}</svg>
                <div ref={picture} class="days" role="button" tabindex="0" aria-label={format!("Open {}. Up and Down choose the day.", overview.dates[at])} {onclick} {onkeydown}>
                    <svg width="100%" height={height.to_string()} viewBox={format!("0 {first} {bins} {days}")} preserveAspectRatio="none" aria-hidden="true">
                        <g>{drawn.1.clone()}</g>
                        <g>{for gaps.iter().map(|day| line("gap", *day))}{first_test_day.map(|day| line("split-line", day))}</g>
                        <path class="cursor" d={format!("M0 {at}h{bins}v.9H0z")} />
                    </svg>
                </div>
            </div>
            if mode == "predicted" || mode == "true" && has_labels { {legend(activities)} }
            <p class="muted">{captions.iter().filter(|caption| caption.0).map(|caption| caption.1).collect::<Vec<_>>().join(" ")}</p>
        </section>
    }
}
