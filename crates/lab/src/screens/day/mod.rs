//! One day, playing. This file lays the screen out, and gives its sections one playhead.
//!
//! - `heading` chooses the day, and `address` keeps the playhead in the address.
//! - `heat` is the heat map over the plan.
//! - `answer` is the prediction at the playhead, and `inspector` its reasons and the events around it.
//! - `labelling` adds the user's own labels, to a `stretch` that they mark, with an activity that `naming` settles.
//!   `suggestions` says which are worth it.
//! - `mistakes` goes on to a later day's mistakes.

mod address;
mod answer;
mod heading;
mod heat;
mod inspector;
mod labelling;
mod mistakes;
mod naming;
mod stretch;
mod suggestions;

use std::rc::Rc;

use hearth_core::home::Layout;
use heat::{HeatMap, use_heat_map};
use yew::prelude::*;

use crate::{
    messages::{DayView, Model},
    page::{
        lab::{Lab, use_lab},
        session::Session,
    },
    parts::{
        activities::legend,
        appearing::Later,
        controls::{checkbox, store_in},
        day_links::model_in_address,
        floorplan::{Floorplan, resident_key, sensor_key},
        player::{transport, use_playhead_with},
        playhead::{DeadEnd, Move, Playhead},
        same::Same,
        timeline::Timeline,
    },
};

const KEYS: &str =
    "Keys: Space plays, the arrows step (by activity with Shift), M finds the next mistake, and + and - zoom.";

#[component]
pub fn Day() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    html! { <Playing {lab} session={Same(Rc::new(session))} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    lab: Lab,
    session: Same<Session>,
}

#[component]
fn Playing(Props { lab, session: Same(session) }: &Props) -> Html {
    // A real home opens on its latest event, from which the playhead follows new ones.
    let latest = session.day.steps.last().filter(|_| session.document.hass.is_some());
    let start = address::time().or(latest.map(|step| step.time.into()));
    let (day, model) = use_answered_day(session);
    let on_dead_end = lab.on(move |lab, dead_end| match dead_end {
        DeadEnd::Mistake => mistakes::go_to_later_day(lab, model),
        _ => lab.inform(dead_end.words()),
    });
    let (playhead, act) = use_playhead_with(day, start, start.is_none(), on_dead_end);
    let shows_lanes = use_state(|| false);
    let selection = labelling::marks(lab, session).on_timeline_of(playhead.day.date);
    address::use_address(&playhead, &act);
    let heat_map = use_heat_map(lab, session);
    html! { <>
        {heading::heading(lab, session)}
        <div class="split stage">
            {plan_card(&session.layout, &playhead, &heat_map)}
            <section class="card" aria-label="Answer">
                {answer::answer(lab, session, &playhead, model)}
                <inspector::Why day={playhead.day.index} step={playhead.step} {model} />
            </section>
            {timeline_card(session, &playhead, &act, &shows_lanes, selection)}
        </div>
        <Later>
            <div class="split">
                {inspector::events(&playhead, &session.plan, &act)}
                <labelling::Labelling date={playhead.day.date} time={playhead.time} act={act.clone()} />
            </div>
        </Later>
    </> }
}

/// The day as answered by the model in the address, or by the main one where that has no answers.
#[hook]
fn use_answered_day(session: &Session) -> (Rc<DayView>, Model) {
    let by_scoring_model = use_memo(Same(session.day.clone()), |Same(day)| day.by_scoring_model.clone().map(Rc::from));
    match Option::clone(&by_scoring_model) {
        Some(day) if model_in_address() == Model::Scoring => (day, Model::Scoring),
        _ => (session.day.clone(), Model::Main),
    }
}

fn plan_card(layout: &Rc<Layout>, playhead: &Playhead, heat_map: &HeatMap) -> Html {
    let levels = playhead.day.levels(layout, playhead.time);
    let trail = playhead.day.trail(layout, playhead.time);
    html! {
        <section class="card" aria-label="Floorplan">
            <Floorplan layout={layout.clone()} {levels} {trail} heat={heat_map.shares(layout, playhead)} />
            <div class="toolbar">
                {sensor_key(layout, resident_key())}
                if layout.inferred { <span class="badge">{"Inferred plan"}</span> }
                <span class="spacer" />
                {heat_map.picker(&playhead.day.activities)}
            </div>
        </section>
    }
}

fn timeline_card(
    session: &Session,
    playhead: &Playhead,
    act: &Callback<Move>,
    shows_lanes: &UseStateHandle<bool>,
    selection: Option<(f64, f64)>,
) -> Html {
    html! {
        <section class="card" aria-label="Timeline">
            {transport(playhead, act)}
            <Timeline day={Same(playhead.day.clone())} window={playhead.window} time={playhead.time}
                shows_lanes={**shows_lanes} plan={session.plan.clone()} {selection}
                on_seek={act.reform(Move::Seek)} on_window={act.reform(Move::Show)} />
            <div class="toolbar">
                {legend(&playhead.day.activities)}
                <span class="spacer" />
                {checkbox("Sensor lanes", **shows_lanes, store_in(shows_lanes))}
            </div>
            <p class="muted">
                {"Hindsight also uses later events. Gaps are spells with no events. "}
                <span class="keys">{KEYS}</span>
            </p>
        </section>
    }
}
