//! The log's name, and the ways to another day.

use gloo::timers::callback::Timeout;
use hearth_core::home::{DAY, Date, SECOND};
use yew::prelude::*;

use crate::{
    messages::Overview,
    page::{
        lab::{Lab, use_lab},
        route::Key,
        session::Session,
    },
    parts::{
        appearing::Later,
        controls::bare_select,
        day_links::{day_address, model_in_address},
        home_badge::HomeBadge,
        same::Same,
    },
};

/// A day that comes sooner than this needs no word about the wait.
const UNNOTICED_WAIT_MS: u32 = 300;

fn go_to_day(lab: &Lab, index: impl ToString) {
    // The playhead stays where it is, which the address may not have caught up with.
    day_address(model_in_address()).without(&[Key::Playhead]).with(Key::Day, index).go();
    // The browser tells of the new address only later, and another press may come first.
    lab.update(|_| {});
}

fn step(lab: &Lab, days: isize) -> Callback<MouseEvent> {
    lab.on(move |lab, _| {
        let Some(session) = lab.session() else { return };
        go_to_day(lab, session.wanted_day.saturating_add_signed(days).min(session.overview.dates.len() - 1));
    })
}

fn go_to_now(lab: &Lab) -> Callback<MouseEvent> {
    lab.on(|lab, _| {
        let (Some(session), Some(now)) = (lab.session(), lab.state().hass.heard_until) else { return };
        let last = session.overview.dates.len() - 1;
        let midnight = session.overview.dates[last].midnight();
        let latest_event = session.day.steps.last().filter(|_| session.day.index == last).map_or(0, |step| step.time);
        let seconds = ((now.local_micros() - midnight).min(DAY) / SECOND).max(i64::from(latest_event) / 1_000 + 1);
        day_address(model_in_address()).with(Key::Day, last).with(Key::Playhead, seconds).go();
    })
}

pub fn heading(lab: &Lab, session: &Session) -> Html {
    let index = session.wanted_day;
    let is_last = index + 1 >= session.overview.dates.len();
    html! { <>
        <div class="heading">
            <h1>{&session.document.name}</h1>
            <HomeBadge />
            <span class="spacer" />
            if lab.state().hass.feeds(&session.origin.project) { <button onclick={go_to_now(lab)}>{"Now"}</button> }
            <button disabled={index == 0} onclick={step(lab, -1)}>{"Earlier"}</button>
            <Later><DayPicker overview={Same(session.overview.clone())} {index} /></Later>
            <button disabled={is_last} onclick={step(lab, 1)}>{"Later"}</button>
        </div>
        if index != session.day.index { <Waiting wanted={session.overview.dates[index]} shown={session.day.date} /> }
    </> }
}

#[derive(Properties, PartialEq)]
struct WaitingProps {
    wanted: Date,
    shown: Date,
}

#[component]
fn Waiting(WaitingProps { wanted, shown }: &WaitingProps) -> Html {
    let is_noticed = use_state(|| false);
    use_effect_with(is_noticed.setter(), |is_noticed| {
        let is_noticed = is_noticed.clone();
        let timer = Timeout::new(UNNOTICED_WAIT_MS, move || is_noticed.set(true));
        move || drop(timer)
    });
    let text = format!("Reading {wanted} from the log. Until it arrives, this is still {shown}.");
    html! { if *is_noticed { <p class="advice" role="status">{text}</p> } }
}

#[derive(Properties, PartialEq)]
struct PickerProps {
    overview: Same<Overview>,
    index: usize,
}

/// A component of its own, so that a year of options is not drawn again on every frame.
#[component]
fn DayPicker(PickerProps { overview, index }: &PickerProps) -> Html {
    let lab = use_lab();
    let options = overview.0.dates.iter().map(|date| format!("{:.3} {date}", date.weekday_name())).enumerate();
    bare_select("Day", &index.to_string(), options, lab.on(go_to_day))
}
