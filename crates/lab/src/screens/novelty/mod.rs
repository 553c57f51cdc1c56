//! Novelty: one trial, a grid of trials, and the same question asked of the user's own log.

mod episode;
mod grid;
mod setup;
mod trial;
mod verdicts;
mod watch;

use yew::prelude::*;

use crate::{
    page::{lab::use_lab, route::Route},
    parts::controls::choice,
};

#[component]
pub fn Novelty() -> Html {
    let _redraws_with_the_address = use_lab();
    let view: String = Route::current().get("view").unwrap_or("trial".into());
    let views = [("trial", "One trial"), ("grid", "Grid"), ("watch", "Has my home changed?")];
    html! { <>
        <div class="heading">
            <h1>{"Novelty"}</h1>
            {choice("View", &view, &views, &Callback::from(|view| Route::current().without(&["run"]).with("view", view).go()))}
        </div>
        {match view.as_str() {
            "grid" => html! { <grid::Grid /> },
            "watch" => html! { <watch::Watch /> },
            _ => html! { <trial::Trial /> },
        }}
    </> }
}
