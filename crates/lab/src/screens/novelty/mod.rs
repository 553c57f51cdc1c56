//! Novelty: one trial, a grid of trials, and the same question asked of the user's own log.
//!
//! The three views (`view`) are `trial`, `grid` and `watch`. The first two read their `settings` into a `setup`, run it
//! as a `job`, and show it through `running`. `outcome` sums a trial up, and `episode` plays one of its days. `watch`
//! compares days with the `normal_days`. `verdicts` shows what the agent said of each day.

mod episode;
mod grid;
mod job;
mod normal_days;
mod outcome;
mod running;
mod settings;
mod setup;
mod trial;
mod verdicts;
mod view;
mod watch;

use view::View;
use yew::prelude::*;

use crate::{
    page::{
        lab::use_lab,
        route::{Key, Route},
    },
    parts::controls::choice,
};

#[component]
pub fn Novelty() -> Html {
    let _redraws_with_the_address = use_lab();
    let view = View::in_address();
    let views = View::ALL.map(|view| (view, view.title()));
    let open = Callback::from(|view: View| Route::current().without(&[Key::Run]).with(Key::View, view.slug()).go());
    html! { <>
        <div class="heading">
            <h1>{"Novelty"}</h1>
            {choice("View", view, views, &open)}
        </div>
        {match view {
            Some(View::Trial) | None => html! { <trial::Trial /> },
            Some(View::Grid) => html! { <grid::Grid /> },
            Some(View::Watch) => html! { <watch::Watch /> },
        }}
    </> }
}
