//! Alerts as a list, each with when it ended and what can be done about it.

use hearth_core::{
    daily::{Alert, AlertKind, DayReport, Diary},
    home::Date,
};
use hearth_project::{AlertId, Edit};
use yew::prelude::*;

use super::{
    moments::{address_of_moment, clock_and_date, minute_of},
    source::Followed,
};
use crate::wording::with_sensor_names;

pub const NOT_A_MEDICAL_DEVICE: &str =
    "Hearth is not a medical or emergency device. It can miss an emergency, and it can raise a false alarm.";

/// Those that were open at some time from the first of these days to the last, in time order.
pub fn during<'a>(diary: &'a Diary, days: &[DayReport]) -> Vec<&'a Alert> {
    let (first, last) = (days[0].date(), days[days.len() - 1].date());
    let was_open = |alert: &&Alert| alert.at.date() <= last && last_date(alert).is_none_or(|date| date >= first);
    diary.alerts.iter().filter(was_open).collect()
}

/// Those about the resident come before notices. Being marked fine does not move one, so it stays under the pointer.
pub fn concerns_first(alerts: Vec<&Alert>) -> Vec<&Alert> {
    let (concerns, notices): (Vec<_>, Vec<_>) = alerts.into_iter().partition(|alert| alert.kind.is_concern());
    [concerns, notices].concat()
}

/// `None` while it lasts. A missed habit is no matter of the day on which it is kept again.
fn last_date(alert: &Alert) -> Option<Date> {
    let ended = alert.ended?.date();
    Some(if alert.kind == AlertKind::MissedHabit { alert.at.date().max(Date(ended.0 - 1)) } else { ended })
}

/// The class that colours it.
pub fn tone(alert: &Alert) -> &'static str {
    match alert {
        Alert { is_fine: true, .. } => "fine",
        _ if alert.kind.is_concern() => "concern",
        _ => "neutral",
    }
}

/// `Raised at 14:41, ended at 16:02`. A time has its date unless that is `known`.
pub fn times(alert: &Alert, known: Date) -> String {
    let raised = clock_and_date(alert.at, known);
    let Some(ended) = alert.ended else { return format!("Raised at {raised}, and has not ended") };
    let known = if alert.at.date() == ended.date() { ended.date() } else { known };
    format!("Raised at {raised}, ended at {}", clock_and_date(ended, known))
}

/// `known` is the date on show.
pub fn item(followed: &Followed, alert: &Alert, known: Date) -> Html {
    let Followed { lab, session, .. } = followed;
    let id = AlertId { at: alert.at, kind: alert.kind };
    // The document knows at once, and the diary only when it has been made again.
    let is_fine = session.document.fine_alerts.contains(&id);
    let toggle = lab.on_edit(&session.origin.project, move |_| match is_fine {
        true => Edit::UnmarkFine(id),
        false => Edit::MarkFine(id),
    });
    let start = address_of_moment(minute_of(alert.since), &session.overview.dates);
    html! {
        <li class={classes!("alert", if is_fine { "fine" } else { tone(alert) })}>
            <h3>{alert.kind.title()}</h3>
            <p class="muted">{times(alert, known)}</p>
            <p><span class="muted">{"When raised: "}</span>{with_sensor_names(&alert.message, &session.plan)}</p>
            if is_fine { <p class="muted">{"You marked this as fine, so Hearth learns from it."}</p> }
            <div class="toolbar">
                <button onclick={toggle}>{if is_fine { "Unmark" } else { "This was fine" }}</button>
                <a class="button quiet" href={start.href()}>{"See that moment"}</a>
            </div>
        </li>
    }
}
