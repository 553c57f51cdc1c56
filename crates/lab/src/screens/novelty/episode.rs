//! One day of a trial, beside the same day with no novelty, under one playhead.

use std::rc::Rc;

use hearth_core::home::Layout;
use hearth_project::plan::Plan;
use yew::prelude::*;

use crate::{
    messages::DayView,
    parts::{
        activities::legend,
        floorplan::Floorplan,
        player::{transport, use_playhead},
        playhead::Move,
        same::Same,
        timeline::Timeline,
    },
};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub day: Same<DayView>,
    pub untouched: Option<Same<DayView>>,
    pub layout: Rc<Layout>,
    pub marked: Vec<String>,
}

#[component]
pub fn Episode(Props { day, untouched, layout, marked }: &Props) -> Html {
    let (playhead, act) = use_playhead(day.0.clone(), None, false);
    let plan = use_memo(layout.clone(), |layout| Plan::from_home_file(Layout::clone(layout)));
    let side = |title: &str, Same(day): &Same<DayView>| {
        html! {
            <div class="stack side">
                <h3>{format!("{title}: {}", day.date)}</h3>
                <Floorplan layout={layout.clone()} levels={day.levels(layout, playhead.time)}
                    trail={day.trail(layout, playhead.time)} />
                <Timeline day={Same(day.clone())} window={playhead.window} time={playhead.time}
                    shows_lanes=true plan={plan.clone()} marked={marked.clone()}
                    on_seek={act.reform(Move::Seek)} on_window={act.reform(Move::Show)} />
            </div>
        }
    };
    html! {
        <section class="card" aria-label="Episode">
            {transport(&playhead, &act)}
            <div class="halves">
                {side("The episode", day)}
                {untouched.as_ref().map(|untouched| side("Without the novelty", untouched))}
            </div>
            {legend(&day.0.activities)}
        </section>
    }
}
