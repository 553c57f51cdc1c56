//! Says whether the open log is simulated, or comes from a Home Assistant, and whether that is live.

use yew::prelude::*;

use crate::page::{
    hass::Phase,
    lab::use_lab,
    route::{Route, Screen},
};

#[component]
pub fn HomeBadge() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    if session.document.hass.is_none() {
        return html! { if session.document.is_simulated() { <span class="badge">{"Simulated"}</span> } };
    }
    let hass = &lab.state().hass;
    let (text, tone) = match hass.phase {
        Phase::Live if hass.feeds(&session.origin.project) => ("Live", "live"),
        Phase::Connecting | Phase::Importing(_) => ("Connecting…", ""),
        Phase::Lost => ("Connection lost", "lost"),
        _ => ("Not connected", "lost"),
    };
    html! {
        <a class="connection" href={Route::current().to(Screen::Connect).href()}>
            <span class={classes!("badge", tone)}>{text}</span>
        </a>
    }
}
