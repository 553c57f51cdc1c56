//! One marker from day to day, over the band of what was usual on each. A click or a key opens a day.

use std::{fmt::Write, ops::Range};

use hearth_core::daily::{DayReport, Diary, Marker, MarkerUnit};
use yew::prelude::*;

use crate::{
    page::{browser::pointer_share, lab::use_lab},
    parts::{
        daily::{
            markers::{self, Group, value_in_words},
            moments::{NOON, address_of_moment, minute_of},
            whereabouts::path,
        },
        same::Same,
    },
    wording::short_date,
};

/// With more days than this, the dots are drawn smaller.
const MOST_ROOMY_DAYS: usize = 42;
/// The scale of a length in minutes ends on a multiple of this.
const ROUND_MINUTES: f32 = 10.0;
/// Half of the least height of a band, as a share of the chart's, so that a range of one value can be seen.
const THINNEST_BAND: f32 = 0.02;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub diary: Same<Diary>,
    /// As places in the diary.
    pub shown: Range<usize>,
    /// As on any one day.
    pub marker: Marker,
}

#[component]
pub fn Trend(Props { diary: Same(diary), shown, marker }: &Props) -> Html {
    let (lab, frame) = (use_lab(), use_node_ref());
    let days = &diary.days[shown.clone()];
    let drawn_from = (Same(diary.clone()), shown.clone(), marker.name.clone());
    let drawn = use_memo(drawn_from, |_| draw(days, marker));
    let (ends, picture) = &*drawn;
    let cursor = use_state_eq(|| None::<usize>);
    let count = days.len();
    let at = cursor.filter(|at| *at < count).unwrap_or(count - 1);

    let (diary, first, name) = (diary.clone(), shown.start, marker.name.clone());
    let open = lab.on(move |lab, at: usize| {
        let Some(session) = lab.session() else { return };
        address_of_moment(moment_of(&diary.days[first + at], &name), &session.overview.dates).go();
    });
    let under_pointer = {
        let frame = frame.clone();
        move |event: MouseEvent| ((pointer_share(&frame, &event).0 * count as f64) as usize).min(count - 1)
    };
    let point = Callback::from(move |at| cursor.set(Some(at)));
    let onkeydown = on_key(at, count, point.clone(), open.clone());
    let reading = reading(&days[at], &marker.name);
    let label = |text: String| html! { <span>{text}</span> };
    html! {
        <figure class={classes!("trend", (count > MOST_ROOMY_DAYS).then_some("crowded"))}>
            <figcaption><strong>{&marker.title}</strong><small>{&reading}</small></figcaption>
            <div class="ends" aria-hidden="true">{for ends.map(|end| label(value_in_words(marker.unit, end)))}</div>
            <div ref={frame} class="pointable" role="button" tabindex="0"
                aria-label={format!("{}, {reading}. Left and Right choose the day to open.", marker.title)}
                onclick={open.reform(under_pointer.clone())} onmousemove={point.reform(under_pointer)} {onkeydown}>
                <svg viewBox={format!("0 0 {count} 1")} preserveAspectRatio="none" aria-hidden="true">
                    {picture.clone()}
                    {path("pointer", format!("M{at}.5 0v1"))}
                </svg>
            </div>
            <div class="ends across" aria-hidden="true">{for [0, count - 1].map(|at| label(short_date(days[at].date())))}</div>
        </figure>
    }
}

fn on_key(at: usize, count: usize, point: Callback<usize>, open: Callback<usize>) -> impl Fn(KeyboardEvent) {
    move |event| {
        match event.key().as_str() {
            _ if event.alt_key() => return,
            "ArrowLeft" => point.emit(at.saturating_sub(1)),
            "ArrowRight" => point.emit((at + 1).min(count - 1)),
            "Enter" | " " => open.emit(at),
            _ => return,
        }
        event.prevent_default();
    }
}

/// `Mon 3 Mar: 7 h 10, usually 7 h to 8 h 30`
fn reading(day: &DayReport, name: &str) -> String {
    let date = short_date(day.date());
    let Some(marker) = day.marker(name).filter(|marker| marker.value.is_some()) else {
        return format!("{date}: not known");
    };
    let so_far = if day.is_over() || Group::of(marker) == Group::Night { "" } else { " so far" };
    let usual = markers::usual(marker).map(|range| format!(", usually {range}")).unwrap_or_default();
    format!("{date}: {}{so_far}{usual}", markers::value(marker))
}

/// A time of day opens at itself, anything else of the night at midnight, and the rest at noon.
fn moment_of(day: &DayReport, name: &str) -> i64 {
    let after_midnight = match day.marker(name) {
        Some(Marker { unit: MarkerUnit::ClockTime, value: Some(hours), .. }) => (hours * 60.0).round() as i64,
        Some(marker) if Group::of(marker) == Group::Night => 0,
        _ => NOON,
    };
    minute_of(day.start) + after_midnight
}

/// The round values at the top and the bottom of a chart.
fn ends(values: impl Iterator<Item = f32>, unit: MarkerUnit) -> [f32; 2] {
    let step = if unit == MarkerUnit::Minutes { ROUND_MINUTES } else { 1.0 };
    let (low, high) = values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let low = if unit == MarkerUnit::Count { 0.0 } else { (low / step).floor() * step };
    [((high / step).ceil() * step).max(low + step), low]
}

/// In a space of one unit a day across, and one in all down.
fn draw(days: &[DayReport], of: &Marker) -> ([f32; 2], Html) {
    let markers = days.iter().filter_map(|day| day.marker(&of.name));
    let [top, bottom] = ends(markers.flat_map(|own| own.usual.into_iter().flatten().chain(own.value)), of.unit);
    let y = |value: f32| (top - value) / (top - bottom);
    let [mut band, mut line, mut dots, mut unusual] = [const { String::new() }; 4];
    let mut is_joined = false;
    for (x, day) in days.iter().enumerate() {
        let marker = day.marker(&of.name);
        if let Some([low, high]) = marker.and_then(|marker| marker.usual) {
            _ = write!(band, "M{x} {:.3}h1V{:.3}h-1z", y(high) - THINNEST_BAND, y(low) + THINNEST_BAND);
        }
        let value = marker.and_then(|marker| marker.value);
        if let Some((marker, value)) = marker.zip(value) {
            _ = write!(line, "{}{x}.5 {:.3}", if is_joined { 'L' } else { 'M' }, y(value));
            let kind = if markers::departure(marker, day).is_some() { &mut unusual } else { &mut dots };
            _ = write!(kind, "M{x}.5 {:.3}h.001", y(value));
        }
        is_joined = value.is_some();
    }
    let paths = [("band", band), ("line", line), ("dot", dots), ("dot unusual", unusual)];
    ([top, bottom], paths.into_iter().map(|(class, d)| path(class, d)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_has_round_ends_that_differ() {
        assert_eq!(ends([-1.6, 0.2].into_iter(), MarkerUnit::ClockTime), [1.0, -2.0]);
        assert_eq!(ends([212.0, 340.0].into_iter(), MarkerUnit::Minutes), [340.0, 210.0]);
        assert_eq!(ends([0.0].into_iter(), MarkerUnit::Hours), [1.0, 0.0]);
        assert_eq!(ends([2.0, 3.0].into_iter(), MarkerUnit::Count), [3.0, 0.0]);
    }
}
