//! Is something changing? Where the resident was from noon to noon, and each marker over the weeks.

mod chart;

use std::ops::Range;

use hearth_core::{
    daily::{DailyMonitor, Marker},
    home::Date,
};
use yew::prelude::*;

use self::chart::Trend;
use crate::{
    page::route::{Key, Route},
    parts::{
        controls::choice,
        daily::{
            alerts::{self, NOT_A_MEDICAL_DEVICE},
            markers::Group,
            moments::{day_in_address, step_button},
            sheet::{self, WEEK_DAYS},
            source::{Followed, use_diary},
            whereabouts::{self, Rows, key},
        },
        same::Same,
    },
    wording::{counted, date_with_year},
};

/// How much time is on show.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    /// Its name in the address.
    slug: &'static str,
    title: &'static str,
    days: usize,
}

const SPANS: [Span; 4] = [
    Span { slug: "1", title: "1 week", days: WEEK_DAYS },
    Span { slug: "4", title: "4 weeks", days: 4 * WEEK_DAYS },
    Span { slug: "12", title: "12 weeks", days: 12 * WEEK_DAYS },
    // A stray date can put decades between a log's ends, which no picture could show.
    Span { slug: "52", title: "A year", days: 52 * WEEK_DAYS },
];
const FIRST_SPAN: Span = SPANS[1];

#[component]
pub fn Trends() -> Html {
    let followed = match use_diary() {
        Ok(followed) => followed,
        Err(instead) => return instead,
    };
    let diary = &followed.diary;
    let slug: String = Route::current().get(Key::Weeks).unwrap_or_default();
    let span = SPANS.into_iter().find(|span| span.slug == slug).unwrap_or(FIRST_SPAN);
    let (wanted, note) = day_in_address(diary);
    // Near the log's start, later days fill the span.
    let end = (wanted + 1).max(span.days).min(diary.days.len());
    let shown = end.saturating_sub(span.days)..end;
    let days = &diary.days[shown.clone()];
    let [first, last] = [shown.start, end - 1].map(|index| date_with_year(diary.days[index].date()));
    html! { <>
        {followed.heading(controls(&followed, span, &shown, wanted))}
        {note}
        if diary.days[end - 1].is_learning { <p class="advice">{still_learning()}</p> }
        <section class="card" aria-label="Days and nights">
            <div class="heading">
                <h2>{"Days and nights"}</h2>
                <span class="muted period">{format!("{first} to {last}")}</span>
            </div>
            {whereabouts::view(diary, Rows::noon_to_noon(days))}
            <p class="muted">{"Each row runs from noon on its date to the next noon. Click to open that moment."}</p>
        </section>
        {alert_card(&followed, &shown)}
        {markers(&followed, &shown)}
        {sheet::view(&followed, end - 1)}
    </> }
}

fn still_learning() -> String {
    let days = DailyMonitor::FEWEST_DAYS;
    format!(
        "Hearth is still learning what is usual. It needs {days} days for alerts, and about as many for usual ranges."
    )
}

/// `wanted` is the day in the address, from which the steps are counted.
fn controls(Followed { diary, .. }: &Followed, span: Span, shown: &Range<usize>, wanted: usize) -> Html {
    let on_pick = Callback::from(|span: Span| Route::current().with(Key::Weeks, span.slug).go());
    let filled = (shown.end - 1 - wanted) as isize;
    html! { <>
        {sheet::print_button()}
        {choice("Time on show", Some(span), SPANS.map(|span| (span, span.title)), &on_pick)}
        if shown.len() < diary.days.len() {
            <div class="toolbar stepper">
                {step_button("Earlier", diary, -(span.days as isize), shown.start > 0)}
                {step_button("Later", diary, filled + span.days as isize, shown.end < diary.days.len())}
            </div>
        }
    </> }
}

fn markers(Followed { diary, .. }: &Followed, shown: &Range<usize>) -> Html {
    let days = &diary.days[shown.clone()];
    let chart = |marker: &Marker| {
        html! { <Trend diary={Same(diary.clone())} shown={shown.clone()} marker={marker.clone()} /> }
    };
    let group = |group: Group| {
        let markers = group.markers(days);
        html! {
            if !markers.is_empty() {
                <h3>{group.title()}</h3>
                <div class="trends">{for markers.into_iter().map(chart)}</div>
            }
        }
    };
    html! {
        <section class="card" aria-label="Markers">
            <div class="heading">
                <h2>{"Day by day"}</h2>
                <div class="legend">{key("band", "Usual range")}{key("unusual", "Outside it")}</div>
            </div>
            {for Group::MAIN.map(group)}
            if Group::MORE.iter().any(|group| !group.markers(days).is_empty()) {
                <details>
                    <summary>{"Rooms and activities"}</summary>
                    <div class="stack">{for Group::MORE.map(group)}</div>
                </details>
            }
        </section>
    }
}

fn alert_card(followed: &Followed, shown: &Range<usize>) -> Html {
    let alerts = alerts::during(&followed.diary, &followed.diary.days[shown.clone()]);
    let count = if alerts.is_empty() { "No alerts".into() } else { counted(alerts.len(), "alert") };
    // No one date is on show, so every alert says its own.
    let items = alerts.iter().rev().map(|alert| alerts::item(followed, alert, Date(i32::MIN)));
    html! {
        <section class="card" aria-label="Alerts">
            <h2>{format!("{count} in this time")}</h2>
            <ul class="plain alerts thirds">{for items}</ul>
            <p class="muted">{NOT_A_MEDICAL_DEVICE}</p>
        </section>
    }
}
