//! Where the resident was, as rows of 24 hours with the alerts marked. A click or a key opens that moment on Day.

use std::{fmt::Write, rc::Rc};

use hearth_core::daily::{AlertKind, DayReport, Diary, Whereabouts};
use yew::prelude::*;

use super::{
    alerts,
    moments::{DAY_MINUTES, NOON, address_of_moment, clock, date_of, minute_of},
};
use crate::{
    page::{browser::pointer_share, lab::use_lab},
    parts::same::Same,
    wording::short_date,
};

/// The picture aims at this height, within the limits on a row's.
const HEIGHT_PIXELS: f64 = 560.0;
const THINNEST_ROW_PIXELS: f64 = 4.0;
const THICKEST_ROW_PIXELS: f64 = 22.0;
const DATE_GAP_PIXELS: f64 = 16.0;
/// An alert's line stops this long after it was raised, or it would paint over a gap of weeks.
const LONGEST_MARK_MINUTES: i64 = 12 * 60;
/// How far Left and Right move the cursor.
const STEP_MINUTES: i64 = 30;
/// Each with its class and its name in the legend.
const PLACES: [(Whereabouts, &str, &str); 3] = [
    (Whereabouts::InBed, "in-bed", "In bed"),
    (Whereabouts::Home, "at-home", "At home"),
    (Whereabouts::Out, "out", "Out"),
];

/// The time on show. It is drawn in a space of one unit a minute across, and one a row down.
#[derive(Clone, Copy, PartialEq)]
pub struct Rows {
    /// The minute at which the first begins.
    start: i64,
    count: i64,
}

impl Rows {
    pub fn one_day(day: &DayReport) -> Self {
        Self { start: minute_of(day.start), count: 1 }
    }

    /// Each night lies whole in one row, so the first morning and the last afternoon have half a row each.
    pub fn noon_to_noon(days: &[DayReport]) -> Self {
        let (start, end) = (minute_of(days[0].start) - NOON, minute_of(days[days.len() - 1].end));
        Self { start, count: (end - start - 1) / DAY_MINUTES + 1 }
    }

    fn minutes(self) -> i64 {
        self.count * DAY_MINUTES
    }

    fn row_pixels(self) -> f64 {
        (HEIGHT_PIXELS / self.count as f64).clamp(THINNEST_ROW_PIXELS, THICKEST_ROW_PIXELS)
    }

    /// Adds a stretch of time to a path, as a level line through the middle of each row that it crosses.
    fn trace(self, path: &mut String, from: i64, to: i64) {
        let (mut from, to) = ((from - self.start).max(0), (to - self.start).min(self.minutes()));
        while from < to {
            let (row, left) = (from / DAY_MINUTES, from % DAY_MINUTES);
            let length = (to - from).min(DAY_MINUTES - left);
            _ = write!(path, "M{left} {row}.5h{length}");
            from += length;
        }
    }
}

/// A day's afternoon is taken from the next day's report, which knows when the night began.
fn path_of(place: Whereabouts, diary: &Diary, rows: Rows) -> String {
    let mut path = String::new();
    for (index, day) in diary.days.iter().enumerate() {
        let (midnight, end) = (minute_of(day.start), if index + 1 < diary.days.len() { NOON } else { DAY_MINUTES });
        for run in day.stretches.chunk_by(|a, b| a.whereabouts == b.whereabouts) {
            if run[0].whereabouts == place {
                let (from, to) = (i64::from(run[0].from_minute), i64::from(run[run.len() - 1].to_minute));
                rows.trace(&mut path, midnight + from, midnight + to.min(end));
            }
        }
    }
    path
}

/// A dot where each alert was raised, on a line for as long as a stillness or a night exit lasted.
fn alert_marks(diary: &Diary, rows: Rows) -> Html {
    let now = diary.days[diary.days.len() - 1].end;
    let marks = diary.alerts.iter().filter_map(|alert| {
        let (mut dot, mut line) = (String::new(), String::new());
        rows.trace(&mut dot, minute_of(alert.at), minute_of(alert.at) + 1);
        if matches!(alert.kind, AlertKind::NoMovement | AlertKind::NightExit) {
            let end = minute_of(alert.ended.unwrap_or(now)).min(minute_of(alert.at) + LONGEST_MARK_MINUTES);
            rows.trace(&mut line, minute_of(alert.since), end);
        }
        (!dot.is_empty() || !line.is_empty()).then(|| {
            html! {
                <g class={classes!("alert-mark", alerts::tone(alert))}>
                    {for [("rim", dot.clone()), ("lasting", line), ("dot", dot)].map(|(class, d)| path(class, d))}
                </g>
            }
        })
    });
    marks.collect()
}

pub fn path(class: &'static str, d: String) -> Html {
    html! { <path {class} {d} /> }
}

fn picture(diary: &Diary, rows: Rows) -> Html {
    let mut all = String::new();
    rows.trace(&mut all, rows.start, rows.start + rows.minutes());
    html! { <>
        <g class="places">
            {path("unrecorded", all)}
            {for PLACES.map(|(place, class, _)| path(class, path_of(place, diary, rows)))}
        </g>
        {alert_marks(diary, rows)}
    </> }
}

#[derive(Properties, PartialEq)]
struct Props {
    diary: Same<Diary>,
    rows: Rows,
}

pub fn view(diary: &Rc<Diary>, rows: Rows) -> Html {
    html! { <Raster diary={Same(diary.clone())} {rows} /> }
}

#[component]
fn Raster(Props { diary: Same(diary), rows }: &Props) -> Html {
    let (lab, frame, rows) = (use_lab(), use_node_ref(), *rows);
    let drawn = use_memo((Same(diary.clone()), rows), |_| picture(diary, rows));
    // In minutes from the start. It begins in the middle of the last whole row.
    let cursor = use_state_eq(|| None::<i64>);
    let at = cursor.filter(|at| *at < rows.minutes()).unwrap_or((rows.count - 2).max(0) * DAY_MINUTES + NOON);
    let open = lab.on(move |lab, at: i64| {
        let Some(session) = lab.session() else { return };
        address_of_moment(rows.start + at, &session.overview.dates).go();
    });
    let under_pointer = {
        let frame = frame.clone();
        move |event: MouseEvent| {
            let (across, down) = pointer_share(&frame, &event);
            let row = ((down * rows.count as f64) as i64).clamp(0, rows.count - 1);
            row * DAY_MINUTES + ((across * DAY_MINUTES as f64) as i64).clamp(0, DAY_MINUTES - 1)
        }
    };
    let point = Callback::from(move |at| cursor.set(Some(at)));
    let onkeydown = on_key(rows, at, point.clone(), open.clone());
    let moment = format!("{} at {}", short_date(date_of(rows.start + at)), clock(rows.start + at));
    let height = (rows.row_pixels() * rows.count as f64).to_string();
    let hour = |quarter: i64| html! { <span>{clock(rows.start + quarter * DAY_MINUTES / 4)}</span> };
    html! {
        <div class={classes!("whereabouts", (rows.count > 1).then_some("dated"))}>
            <div class="hours" aria-hidden="true">{for [0, 1, 2, 3].map(hour)}</div>
            if rows.count > 1 { <svg class="dates" height={height.clone()} aria-hidden="true">{dates(rows)}</svg> }
            <div ref={frame} class="pointable" role="button" tabindex="0"
                aria-label={format!("Open {moment}. The arrows choose the moment.")}
                onclick={open.reform(under_pointer.clone())} onmousemove={point.reform(under_pointer)} {onkeydown}>
                <svg width="100%" {height} viewBox={format!("0 0 {DAY_MINUTES} {}", rows.count)}
                    preserveAspectRatio="none" aria-hidden="true">
                    {(*drawn).clone()}
                    {path("pointer", format!("M{} {}v1", at % DAY_MINUTES, at / DAY_MINUTES))}
                </svg>
            </div>
            <div class="legend">
                {for PLACES.map(|(_, class, name)| key(class, name))}
                {key("unrecorded", "Not recorded")}
                {key("concern", "Alert")}
                if diary.alerts.iter().any(|alert| alerts::tone(alert) != "concern") {
                    {key("neutral", "Notice, or marked fine")}
                }
                <span class="pointed" aria-hidden="true">{moment}</span>
            </div>
        </div>
    }
}

/// One entry of a legend.
pub fn key(class: &'static str, name: &'static str) -> Html {
    html! { <span class={classes!("key", class)}>{name}</span> }
}

fn on_key(rows: Rows, at: i64, point: Callback<i64>, open: Callback<i64>) -> impl Fn(KeyboardEvent) {
    move |event| {
        let step = match event.key().as_str() {
            _ if event.alt_key() => return,
            "ArrowUp" => -DAY_MINUTES,
            "ArrowDown" => DAY_MINUTES,
            "ArrowLeft" => -STEP_MINUTES,
            "ArrowRight" => STEP_MINUTES,
            "Enter" | " " => 0,
            _ => return,
        };
        event.prevent_default();
        if step == 0 {
            open.emit(at);
        } else if (0..rows.minutes()).contains(&(at + step)) {
            point.emit(at + step);
        }
    }
}

fn dates(rows: Rows) -> Html {
    let date = |row: i64| {
        let middle = (row as f64 + 0.5) * rows.row_pixels();
        html! { <text y={middle.to_string()}>{short_date(date_of(rows.start + row * DAY_MINUTES))}</text> }
    };
    // Where not every row has room for its date, one in each week has.
    let rows_apart = if rows.row_pixels() >= DATE_GAP_PIXELS { 1 } else { 7 };
    (0..rows.count).step_by(rows_apart).map(date).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_wraps_from_row_to_row_and_is_cut_at_both_ends() {
        let mut path = String::new();
        let rows = Rows { start: 1_000, count: 2 };
        rows.trace(&mut path, 0, 500);
        rows.trace(&mut path, 900, 1_010);
        rows.trace(&mut path, 2_400, 9_000);
        assert_eq!(path, "M0 0.5h10M1400 0.5h40M0 1.5h1440");
    }
}
