//! A week on one page. It is what Today and Trends print, and is hidden on the screen.

use hearth_core::daily::{Alert, DayReport, Marker};
use yew::prelude::*;

use super::{
    alerts::{self, NOT_A_MEDICAL_DEVICE},
    markers::{self, Group},
    source::Followed,
    whereabouts::{self, Rows},
};
use crate::{
    parts::controls::{row, row_of, table},
    wording::{date_with_year, short_date, with_sensor_names},
};

pub const WEEK_DAYS: usize = 7;
/// More would not fit on the page. Those that are about the resident come first.
const MOST_ALERTS: usize = 6;

pub fn print_button() -> Html {
    html! { <button onclick={|_| _ = gloo::utils::window().print()}>{"Print the week"}</button> }
}

/// The week that ends on the diary's day number `last`.
pub fn view(followed: &Followed, last: usize) -> Html {
    let Followed { session, diary, .. } = followed;
    let days = &diary.days[(last + 1).saturating_sub(WEEK_DAYS)..=last];
    let simulated = if session.document.is_simulated() { " (simulated)" } else { "" };
    let summary = |day: &DayReport| row(short_date(day.date()), [with_sensor_names(&day.summary, &session.plan)]);
    let dates = days.iter().map(|day| short_date(day.date()));
    let header = [String::new()].into_iter().chain(dates).chain(["Usual".into()]);
    let markers = Group::MAIN.into_iter().flat_map(|group| group.markers(days)).map(|marker| marker_row(marker, days));
    html! {
        <article class="sheet">
            <h2>{format!("{}{simulated}", session.document.name)}</h2>
            <p>{format!("{} to {}", days[0].date().in_words(), date_with_year(diary.days[last].date()))}</p>
            <div class="sentences">{table("Each day", ["Day", "How it went"], days.iter().map(summary))}</div>
            <h3>{"From noon to noon"}</h3>
            {whereabouts::view(diary, Rows::noon_to_noon(days))}
            <h3>{"Each day beside the usual. Bold is outside the range that was usual then."}</h3>
            {table("Markers", header, markers)}
            <h3>{"Alerts"}</h3>
            {alert_lines(followed, days)}
            <p class="muted">{NOT_A_MEDICAL_DEVICE}</p>
        </article>
    }
}

fn marker_row(marker: &Marker, days: &[DayReport]) -> Html {
    let cell = |day: &DayReport| {
        let own = day.marker(&marker.name);
        (own.map(markers::value), own.and_then(|own| markers::departure(own, day)).map(|_| "unusual"))
    };
    let cells = days.iter().map(cell).chain([(markers::usual(marker), None)]);
    row_of(marker.title.clone(), cells.map(|(text, class)| html! { <td {class}>{text}</td> }))
}

fn alert_lines(followed: &Followed, days: &[DayReport]) -> Html {
    let all = alerts::concerns_first(alerts::during(&followed.diary, days));
    let line = |alert: &Alert| {
        let (date, fine) = (alert.at.date(), if alert.is_fine { " Marked as fine." } else { "" });
        let message = with_sensor_names(&alert.message, &followed.session.plan);
        format!("{}: {}. {}.{fine} {message}", short_date(date), alert.kind.title(), alerts::times(alert, date))
    };
    let rest = match all.len() {
        0 => Some("None.".into()),
        1..=MOST_ALERTS => None,
        count => Some(format!("And {} more, which the Trends screen lists.", count - MOST_ALERTS)),
    };
    all.into_iter().take(MOST_ALERTS).map(line).chain(rest).map(|text| html! { <p class="line">{text}</p> }).collect()
}
