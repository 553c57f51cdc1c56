//! Which sensors show the resident.

use std::collections::BTreeSet;

use hearth_core::home::SensorKind;
use hearth_hass::Candidate;
use yew::prelude::*;

use crate::{
    page::{
        hass::{Hass, Order, Phase},
        lab::use_lab,
    },
    parts::controls::checkbox,
    wording::counted,
};

const ADVICE: &str = "Tick what she sets off herself. Leave out what a pet, the weather or an automation sets off, \
    since that would hide a fall.";

/// What is followed already, or else what is likely.
fn chosen_at_first(hass: &Hass) -> BTreeSet<String> {
    match &hass.recording {
        Some(recording) => recording.source.feed.entity_ids().into_iter().map(String::from).collect(),
        None => hass.candidates.iter().filter(|own| own.is_likely).map(|own| own.entity_id.clone()).collect(),
    }
}

#[component]
pub fn Sensors() -> Html {
    let lab = use_lab();
    let edited = use_state(|| None::<BTreeSet<String>>);
    let hass = &lab.state().hass;
    let at_first = chosen_at_first(hass);
    let chosen = edited.as_ref().unwrap_or(&at_first);
    let tick = |candidate: &Candidate| {
        let (id, chosen_now, edited) = (candidate.entity_id.clone(), chosen.clone(), edited.setter());
        let on_change = Callback::from(move |is_ticked| {
            let mut chosen = chosen_now.clone();
            _ = if is_ticked { chosen.insert(id.clone()) } else { chosen.remove(&id) };
            edited.set(Some(chosen));
        });
        let label = checkbox(&label(candidate), chosen.contains(&candidate.entity_id), on_change);
        html! { <li key={candidate.entity_id.clone()} title={candidate.entity_id.clone()}>{label}</li> }
    };
    let (likely, others): (Vec<_>, Vec<_>) =
        hass.candidates.iter().partition(|own| own.is_likely || at_first.contains(&own.entity_id));
    let is_new = hass.recording.is_none();
    let can_follow = hass.phase == Phase::Live && (is_new || *chosen != at_first);
    let entities: Vec<_> = chosen.iter().cloned().collect();
    html! {
        <section class="card" aria-label="Sensors">
            <h2>{if is_new { "Step 3 of 3: which sensors show the resident?" } else { "The sensors that show the resident" }}</h2>
            <p class="muted">{if likely.is_empty() { "No indoor motion or door sensor was found." } else { ADVICE }}</p>
            <ul class="plain ticks">{for likely.into_iter().map(tick)}</ul>
            if !others.is_empty() {
                <details>
                    <summary>{format!("{} that can be on or off", counted(others.len(), "other"))}</summary>
                    <ul class="plain ticks">{for others.into_iter().map(tick)}</ul>
                </details>
            }
            <div class="toolbar">
                <button class={classes!(is_new.then_some("primary"))} disabled={!can_follow}
                    onclick={lab.on(move |lab, _| lab.order(Order::Follow(entities.clone())))}>
                    {format!("Follow {}", counted(chosen.len(), "sensor"))}
                </button>
            </div>
        </section>
    }
}

/// `Den motion · motion, Den`
fn label(Candidate { name, room, kind, .. }: &Candidate) -> String {
    let kind = match kind {
        SensorKind::Motion => "motion",
        SensorKind::MotionArea => "presence",
        SensorKind::Door => "door or window",
        _ => "on or off",
    };
    format!("{name} · {kind}, {}", room.as_deref().unwrap_or("no room"))
}
