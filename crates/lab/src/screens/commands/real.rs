//! A conversation with a real home, through Home Assistant.

use hearth_core::home::{Entity, Point, SECOND};
use hearth_hass::{ENTITY_ID, Exposure, Waiting, kind_of};
use hearth_project::plan::PlanDevice;
use yew::prelude::*;

use super::{house::call_in_words, prompt::use_prompt, states, talk};
use crate::{
    page::{
        browser::now_micros,
        hass::{Hass, Order},
        lab::{Lab, use_lab},
        route::{Route, Screen},
        session::Session,
    },
    parts::{controls::select, devices::Device, floorplan::Floorplan, home_badge::HomeBadge},
};

/// The room that the user says they are in. The resident's is only a guess, and must not choose a real device.
#[derive(Default)]
struct SpeakersRoom(Option<String>);

#[component]
pub fn RealHome() -> Html {
    let (lab, prompt) = (use_lab(), use_prompt());
    let room = lab.remembered::<SpeakersRoom>().borrow().0.clone();
    let hass = &lab.state().hass;
    talk::use_countdown(!hass.waiting.is_empty());
    let Some(session) = lab.session() else { return Html::default() };
    let from = room.clone();
    let say = lab.on(move |lab, text| lab.order(Order::Say { text, room: from.clone(), said_micros: now_micros() }));
    html! { <>
        <div class="heading">
            <h1>{"Commands"}</h1>
            <span class="badge real">{"Real home: these devices are switched"}</span>
            <HomeBadge />
            <span class="spacer" />
        </div>
        if hass.feeds(&session.origin.project) {
            if hass.is_unlisted { <p class="advice">{Exposure::UNLISTED}</p> }
            <div class="halves conversation">
                <div class="stack">{talk::card(&hass.transcript, &prompt, say, below(&lab, hass, room))}</div>
                {home_card(&session, hass)}
            </div>
        } else {
            <p class="empty">
                <a href={Route::current().to(Screen::Connect).href()}>{"Connect to Home Assistant"}</a>
                {" to command this home, or "}
                <a href={Route::default().to(Screen::Commands).href()}>{"try the simulated flat"}</a>{"."}
            </p>
        }
    </> }
}

fn below(lab: &Lab, hass: &Hass, room: Option<String>) -> Html {
    let rooms = hass.devices.areas.iter().map(|area| (area.name.as_str(), area.name.as_str()));
    let on_pick = lab.on(|lab, room: String| {
        lab.remembered().replace(SpeakersRoom(Some(room).filter(|room| !room.is_empty())));
        lab.redraw();
    });
    let waiting = |waiting: &Waiting| {
        let (own, left) = (waiting.clone(), (waiting.due_seconds - now_micros() / SECOND).max(0) as u32);
        let cancel = lab.on(move |lab, _| lab.order(Order::Cancel(own.clone())));
        talk::waiting(call_in_words(&waiting.call, &hass.devices), left, cancel)
    };
    html! { <>
        <div class="toolbar">
            {select("You are in", room.unwrap_or_default(), [("", "No room")].into_iter().chain(rooms), on_pick)}
        </div>
        <div class="stack">{for hass.waiting.iter().map(waiting)}</div>
        if !hass.waiting.is_empty() { <p class="muted">{"These run only while this page stays open."}</p> }
    </> }
}

fn home_card(session: &Session, hass: &Hass) -> Html {
    let device = |entity: &Entity, at| Some(Device { kind: kind_of(entity)?, at, entity: entity.clone() });
    let drawn = |placed: &PlanDevice| {
        let id = placed.attributes.0.get(ENTITY_ID)?;
        device(hass.devices.entities.iter().find(|entity| *id == entity.entity_id.as_str())?, placed.at)
    };
    let on_plan: Vec<_> = session.plan.devices.iter().filter_map(drawn).collect();
    let all: Vec<_> = hass.devices.entities.iter().filter_map(|entity| device(entity, Point::default())).collect();
    html! {
        <section class={classes!("card", (!hass.is_live(&session.origin.project)).then_some("stale"))} aria-label="Home">
            if !session.plan.rooms.is_empty() { <Floorplan layout={session.layout.clone()} devices={on_plan} /> }
            if all.is_empty() {
                <p class="advice">{"Nothing is exposed to Assist. Choose devices in Home Assistant's Voice assistants."}</p>
            }
            {states::list(&all)}
        </section>
    }
}
