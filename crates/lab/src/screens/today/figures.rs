//! The day's markers, each with its place in its usual range.

use hearth_core::daily::{DayReport, Diary, Marker};
use yew::prelude::*;

use crate::parts::daily::{
    markers::{self, Group},
    whereabouts::path,
};

/// On a gauge that is 100 wide, the usual range lies between these.
const USUAL_FROM: f32 = 25.0;
const USUAL_TO: f32 = 75.0;

pub fn card(diary: &Diary, index: usize) -> Html {
    let day = &diary.days[index];
    let group = |group: Group| {
        let tiles: Vec<_> = group.markers(&diary.days).into_iter().filter_map(|any| day.marker(&any.name)).collect();
        let so_far = if group == Group::Night || day.is_over() { "" } else { ", so far" };
        html! {
            if !tiles.is_empty() {
                <h3>{format!("{}{so_far}", group.title())}</h3>
                <ul class="plain tiles">{for tiles.into_iter().map(|marker| tile(marker, day))}</ul>
            }
        }
    };
    let has_more = day.markers.iter().any(|marker| Group::MORE.contains(&Group::of(marker)) && marker.value.is_some());
    html! {
        <section class="card" aria-label="Markers">
            <h2>{"Beside the usual"}</h2>
            {for Group::MAIN.map(group)}
            if has_more {
                <details>
                    <summary>{"Rooms and activities"}</summary>
                    <div class="stack">{for Group::MORE.map(group)}</div>
                </details>
            }
            <p class="muted">{footnote(diary, day)}</p>
        </section>
    }
}

fn footnote(diary: &Diary, day: &DayReport) -> String {
    let mut text =
        "The usual range holds four in five earlier days, so on most days something is outside it.".to_owned();
    let is_never_shown =
        |marker: &&Marker| diary.days.iter().all(|day| day.marker(&marker.name).is_none_or(|own| own.value.is_none()));
    let missing: Vec<_> = day.markers.iter().filter(is_never_shown).map(|marker| marker.title.to_lowercase()).collect();
    if !missing.is_empty() {
        text += &format!(" This log does not show: {}.", missing.join(", "));
    }
    text
}

fn tile(marker: &Marker, day: &DayReport) -> Html {
    let departure = markers::departure(marker, day);
    let usual = markers::usual(marker).map_or("No usual range yet".into(), |range| format!("Usually {range}"));
    html! {
        <li class={classes!("tile", departure.map(|_| "unusual"))}>
            <span>{&marker.title}</span>
            <p><strong>{markers::value(marker)}</strong>{departure.map(|word| format!(" {word}"))}</p>
            <svg viewBox="0 -1 100 2" preserveAspectRatio="none" aria-hidden="true">
                {path("rail", "M0 0H100".into())}
                {marker.usual.map(|_| path("range", format!("M{USUAL_FROM:.0} 0H{USUAL_TO:.0}")))}
                {marker.value.zip(marker.usual).map(|(value, usual)| path("dot", format!("M{:.1} 0h.01", place(value, usual))))}
            </svg>
            <small>{usual}</small>
        </li>
    }
}

/// A value that is far out stays at the end of the gauge.
fn place(value: f32, [low, high]: [f32; 2]) -> f32 {
    let share = if high > low { (value - low) / (high - low) } else { 0.5 + (value - low) * f32::MAX };
    (USUAL_FROM + share * (USUAL_TO - USUAL_FROM)).clamp(0.0, 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_one_value_still_has_a_middle_and_two_sides() {
        assert_eq!([1.0, 2.0, 4.0].map(|value| place(value, [2.0, 2.0])), [0.0, 50.0, 100.0]);
        assert_eq!([2.0, 4.0, 40.0].map(|value| place(value, [2.0, 4.0])), [USUAL_FROM, USUAL_TO, 100.0]);
    }
}
