//! Is she all right today? One sentence, the alerts, and the day beside the usual.

mod figures;
mod movement;

use hearth_core::{
    daily::{Alert, Coverage, DailyMonitor, DayReport, Diary},
    home::Date,
};
use yew::prelude::*;

use crate::{
    page::{
        browser::wall_time,
        lab::Lab,
        route::{Key, Route},
        session::Session,
    },
    parts::{
        controls::bare_select,
        daily::{
            alerts::{self, NOT_A_MEDICAL_DEVICE},
            moments::{address_of_date, clock, day_in_address, go_to_day, minute_of, step_button},
            sheet,
            source::{Followed, use_diary},
        },
    },
    wording::{counted, date_with_year, short_date, with_sensor_names},
};

/// So many other days with alerts get a link. The list of days marks them all.
const MOST_LINKED_DAYS: usize = 4;
/// A log that ended longer ago than this is a record, and says nothing of the present.
const RECENT_DAYS: i32 = 7;

#[component]
pub fn Today() -> Html {
    let followed = match use_diary() {
        Ok(followed) => followed,
        Err(instead) => return instead,
    };
    let (index, note) = day_in_address(&followed.diary);
    let alerts = alerts::concerns_first(alerts::during(&followed.diary, &followed.diary.days[index..=index]));
    html! { <>
        {followed.heading(controls(&followed, index))}
        {note}
        {verdict(&followed, index, &alerts)}
        <div class="halves">
            {alert_card(&followed, index, &alerts)}
            {movement::card(&followed.diary, index)}
        </div>
        {figures::card(&followed.diary, index)}
        {sheet::view(&followed, index)}
    </> }
}

fn raised_on(diary: &Diary, date: Date) -> impl Iterator<Item = &Alert> {
    diary.alerts.iter().filter(move |alert| alert.at.date() == date)
}

fn controls(Followed { diary, .. }: &Followed, index: usize) -> Html {
    let name = |day: &DayReport| {
        let alerts = match raised_on(diary, day.date()).count() {
            0 => String::new(),
            count => format!(" · {}", counted(count, "alert")),
        };
        format!("{:.3} {}{alerts}", day.date().weekday_name(), day.date())
    };
    let on_pick = {
        let diary = diary.clone();
        Callback::from(move |index: String| go_to_day(&diary, index.parse().unwrap_or(usize::MAX)))
    };
    html! { <>
        {sheet::print_button()}
        <div class="toolbar stepper">
            {step_button("Earlier", diary, -1, index > 0)}
            {bare_select("Date", &index.to_string(), diary.days.iter().map(name).enumerate(), on_pick)}
            {step_button("Later", diary, 1, index + 1 < diary.days.len())}
        </div>
    </> }
}

fn verdict(Followed { lab, session, diary, .. }: &Followed, index: usize, alerts: &[&Alert]) -> Html {
    let day = &diary.days[index];
    let concerns = || alerts.iter().filter(|alert| alert.kind.is_concern() && !alert.is_fine);
    let tone = if concerns().any(|alert| alert.ended.is_none_or(|ended| ended > day.end)) {
        "concern"
    } else if concerns().next().is_some() {
        "passed"
    } else if day.is_learning || day.coverage != Coverage::Whole {
        "neutral"
    } else {
        "fine"
    };
    let until = if day.is_over() { String::new() } else { format!(", up to {}", clock(minute_of(day.end))) };
    html! {
        <section class={classes!("card", "verdict", tone)} aria-label="Summary">
            <h2>{format!("{} {}{until}", day.date().weekday_name(), date_with_year(day.date()))}</h2>
            <p class="summary" aria-live="polite">{with_sensor_names(&day.summary, &session.plan)}</p>
            if day.is_learning { <p class="muted">{learning(&diary.days[..=index])}</p> }
            if !day.is_over() { {end_of_log(lab, session, day)} }
        </section>
    }
}

/// An export that was made after a fall ends at the fall, and would look like a good day.
fn end_of_log(lab: &Lab, session: &Session, day: &DayReport) -> Html {
    if session.document.hass.is_some() {
        let since = clock(minute_of(day.end));
        return html! {
            if !lab.state().hass.is_live(&session.origin.project) {
                <p class="muted">{format!("Home Assistant is not connected, so nothing is known since {since}.")}</p>
            }
        };
    }
    let (route, now) = (Route::current(), wall_time());
    if route.get::<String>(Key::Until).is_some() {
        let back = route.without(&[Key::Until, Key::Date]);
        return html! {
            <p class="muted">
                {"The silence since the log's last event is counted. "}<a href={back.href()}>{"Stop at that event"}</a>
            </p>
        };
    }
    let is_recent = now > day.end && now.date().0 - day.date().0 <= RECENT_DAYS;
    html! {
        <p class="muted">
            {format!("The log ends at {}, and says nothing of the time since. ", clock(minute_of(day.end)))}
            if is_recent { <a href={route.with(Key::Until, now).href()}>{"It was recording until now"}</a> }
        </p>
    }
}

/// `days` run up to the one on show. One with no sign of life teaches nothing.
fn learning(days: &[DayReport]) -> String {
    let seen = days.iter().filter(|day| matches!(day.coverage, Coverage::Whole | Coverage::Partial)).count();
    let needed = DailyMonitor::FEWEST_DAYS;
    format!("Alerts begin once Hearth has seen {needed} days. So far it has {}.", seen.min(needed))
}

fn alert_card(followed: &Followed, index: usize, alerts: &[&Alert]) -> Html {
    let day = &followed.diary.days[index];
    let none = if day.is_learning { "None while Hearth is learning." } else { "None on this day." };
    html! {
        <section class="card" aria-label="Alerts">
            <h2>{"Alerts"}</h2>
            if alerts.is_empty() {
                <p class="lead">{none}</p>
            } else {
                <ul class="plain alerts">{for alerts.iter().map(|alert| alerts::item(followed, alert, day.date()))}</ul>
            }
            {other_days(&followed.diary, day.date())}
            <p class="muted small-print">{NOT_A_MEDICAL_DEVICE}</p>
        </section>
    }
}

/// Links to the days with alerts that are nearest before and after the one on show.
fn other_days(diary: &Diary, shown: Date) -> Html {
    let by_day = diary.alerts.chunk_by(|a, b| a.at.date() == b.at.date());
    let others: Vec<_> = by_day.filter(|alerts| alerts[0].at.date() != shown).collect();
    let earlier = others.partition_point(|alerts| alerts[0].at.date() < shown);
    let first = earlier.saturating_sub(MOST_LINKED_DAYS / 2).min(others.len().saturating_sub(MOST_LINKED_DAYS));
    let link = |alerts: &&[Alert]| {
        let date = alerts[0].at.date();
        let what = if let [only] = alerts { only.kind.title().into() } else { counted(alerts.len(), "alert") };
        let text = format!("{}: {what}", short_date(date));
        html! { <a class="button chip" href={address_of_date(date).href()}>{text}</a> }
    };
    let title = match others.len() {
        0 => return Html::default(),
        1..=MOST_LINKED_DAYS => "Other days with alerts".into(),
        count => format!("The nearest of {count} other days with alerts"),
    };
    html! { <>
        <h3>{title}</h3>
        <div class="toolbar day-links">{for others[first..].iter().take(MOST_LINKED_DAYS).map(link)}</div>
    </> }
}
