//! The whole log at a glance: a row for each day, from midnight to midnight.

use std::{collections::BTreeMap, fmt::Write};

use yew::prelude::*;

use crate::{
    messages::{NOTHING, Raster},
    page::{browser::pointer_share, lab::use_lab, route::Route},
    parts::{
        activities::{hex, legend, name_of, rgb},
        controls::choice,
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

#[component]
pub fn Days() -> Html {
    let (lab, chosen, picture, cursor) = (use_lab(), use_state(|| None), use_node_ref(), use_state(|| None::<usize>));
    let Some(session) = lab.session() else { return Html::default() };
    let (overview, analysis) =
        (&session.overview, session.analysis.as_ref().filter(|analysis| analysis.has_predictions));
    let has_labels =
        session.overview.truth.iter().flatten().any(|label| usize::from(*label) < overview.activities.len());
    let mode = chosen.unwrap_or(if has_labels { "true" } else { "predicted" });
    let activities = analysis.map_or(&overview.activities, |analysis| &analysis.activities);
    let raster = analysis
        .filter(|_| mode != "true")
        .map_or(&overview.truth, |analysis| if mode == "errors" { &analysis.errors } else { &analysis.predicted });
    let drawn: Html = match mode {
        "errors" => paths(raster, |percent| percent.div_ceil(34)).into_iter().map(|(level, d)| html! { <path class={if level == 0 { "right" } else { "mistakes" }} opacity={(0.4 + 0.2 * f32::from(level)).to_string()} {d} /> }).collect(),
        _ => paths(raster, |label| label).into_iter().map(|(label, d)| html! { <path fill={hex(rgb(name_of(activities, label)))} {d} /> }).collect(),
    };

    let days = overview.dates.len();
    let row_pixels = (420.0 / days as f64).clamp(1.5, 22.0);
    let height = row_pixels * days as f64;
    let open = |day: usize, share_of_day: f64| {
        Route::current().to("day").with("day", day).with("at", (share_of_day * 86_400.0).round()).go()
    };
    let day_under = {
        let picture = picture.clone();
        move |event: &MouseEvent| ((pointer_share(&picture, event).1 * days as f64) as usize).min(days - 1)
    };
    let onclick = {
        let (picture, day_under) = (picture.clone(), day_under.clone());
        move |event: MouseEvent| open(day_under(&event), pointer_share(&picture, &event).0)
    };
    let at = cursor.unwrap_or(session.day.index).min(days - 1);
    let onkeydown = {
        let cursor = cursor.clone();
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                "ArrowUp" => cursor.set(Some(at.saturating_sub(1))),
                "ArrowDown" => cursor.set(Some(at + 1)),
                "Enter" => open(at, 0.5),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let date = |day: usize| html! { <text x="0" y={(day as f64 * row_pixels + row_pixels.max(12.0) / 2.0).to_string()}>{overview.dates[day].to_string()}</text> };
    let modes = [("true", "True"), ("predicted", "Predicted"), ("errors", "Errors")];
    let available = analysis.map_or(1, |analysis| 2 + usize::from(analysis.evaluation.is_some()));
    html! {
        <section class="card">
            <div class="heading">
                <h2>{"Every day"}</h2>
                {choice("Show", mode, &modes[..available], &{ let set = chosen.setter(); Callback::from(move |mode| set.set(Some(mode))) })}
            </div>
            <div class="raster">
                <span />
                <div class="hours" aria-hidden="true">{for (0..4).map(|quarter| html! { <span>{format!("{:02}:00", quarter * 6)}</span> })}</div>
                <svg height={height.to_string()} aria-hidden="true">{for (0..days).step_by((20.0 / row_pixels).ceil() as usize).map(date)}</svg>
                <div ref={picture} class="days" role="button" tabindex="0" aria-label={format!("Open {}. Up and Down choose the day.", overview.dates[at])} {onclick} {onkeydown}>
                    <svg width="100%" height={height.to_string()} viewBox={format!("0 0 {} {days}", raster[0].len())} preserveAspectRatio="none" aria-hidden="true">
                        {drawn}<path class="cursor" d={format!("M0 {at}h{}v.9H0z", raster[0].len())} />
                    </svg>
                </div>
            </div>
            if mode == "errors" { <p class="muted">{"Grey: every scored event was right. Red: some were wrong, and darker is more. Click to open that moment."}</p> } else {
                {legend(activities)}
                <p class="muted">{"Click anywhere to open that day at that time."}</p>
            }
        </section>
    }
}
