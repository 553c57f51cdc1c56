//! Connecting to Home Assistant: `login` asks for its address and a token, and `sensors` which of them to follow.

mod login;
mod sensors;

use hearth_hass::{Address, Exposure};
use yew::prelude::*;

use crate::{
    page::{
        hass::{Order, Phase, policy},
        lab::{Lab, use_lab},
        route::{Key, Route, Screen},
    },
    wording::counted,
};

const LEAD: &str = "Follow your own home as it happens, keep its history beyond Home Assistant's ten days, and \
    command its devices. This page then reaches that one address, and still no other.";

#[component]
pub fn Connect() -> Html {
    let lab = use_lab();
    let phase = lab.state().hass.phase.clone();
    let has_sensors = !lab.state().hass.candidates.is_empty() || phase == Phase::Live;
    let content = match (policy::allowed(), phase) {
        (None, _) => html! { <login::AddressForm /> },
        (Some(address), Phase::Unconnected) => html! { <login::TokenForm {address} /> },
        (Some(address), Phase::Failed(fault)) => html! { <login::TokenForm {address} {fault} /> },
        (Some(address), phase) => html! { <>
            {connection(&lab, &address, &phase)}
            if has_sensors { <sensors::Sensors /> }
        </> },
    };
    html! {
        <div class="stack connect">
            <div class="heading"><h1>{"Home Assistant"}</h1></div>
            <p class="lead">{LEAD}</p>
            {content}
        </div>
    }
}

fn connection(lab: &Lab, address: &Address, phase: &Phase) -> Html {
    let hass = &lab.state().hass;
    let title = match phase {
        Phase::Live => format!("Connected to {address}"),
        Phase::Importing(_) => "Fetching the history…".into(),
        Phase::Lost => format!("The connection to {address} is lost. Trying again…"),
        _ => format!("Connecting to {address}…"),
    };
    let found = format!(
        "It has {} and {} that Hearth may command or ask about.",
        counted(hass.devices.areas.len(), "room"),
        counted(hass.devices.entities.len(), "device")
    );
    let token = match policy::kept_token(address) {
        Some(_) => "The token is kept in this browser until you disconnect.",
        None => "The token is not kept: it is gone when this page is closed or reloaded.",
    };
    let log = hass.recording.as_ref().map(|recording| Route::default().with(Key::Log, &recording.project));
    html! {
        <section class="card" aria-label="Connection">
            <h2 role="status">{title}</h2>
            if let Phase::Importing(share) = phase { <progress aria-label="History" value={share.to_string()} /> }
            if *phase == Phase::Live { <p>{found}{" "}<span class="muted">{token}</span></p> }
            if hass.is_unlisted { <p class="advice">{Exposure::UNLISTED}</p> }
            <div class="toolbar">
                if let Some(log) = log {
                    <a class="button primary" href={log.to(Screen::Today).href()}>{"Open Today"}</a>
                    <button disabled={*phase != Phase::Live} onclick={lab.on(|lab, _| lab.order(Order::DrawPlan))}>
                        {"Draw the plan again"}
                    </button>
                }
                <button onclick={lab.on(|lab, _| lab.disconnect())}>{"Disconnect"}</button>
            </div>
        </section>
    }
}
