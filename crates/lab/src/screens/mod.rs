//! A folder for each screen. Its `mod.rs` has the screen's component, and its other files are the screen's sections.
//!
//! To add a screen:
//! 1. Give it a folder and a `mod` line here, with a component that gets the shared state from `use_lab`. `library` is
//!    a small example. Its styles go in `www`. What it needs computed is a request in `messages.rs`, for `worker`.
//! 2. In `page/route.rs`, add a variant to [`Screen`], with its slug, its title and its place in `Screen::ALL`, which
//!    makes its tab. Whatever it keeps in the address is a `Key` there.
//! 3. Add its line to [`view`]: below the guard, if it needs an open log.
//! 4. List it in `tests/browser/access.test.js`, which checks each screen's accessibility, and in `docs/lab.md`.
//!
//! Screens do not use each other. What two of them need goes in `parts`.

mod benchmark;
mod commands;
mod day;
mod library;
mod log;
mod novelty;
mod plan;
mod results;

pub use log::Question;
use yew::prelude::*;

use crate::page::{lab::Lab, route::Screen};

pub fn view(screen: Screen, lab: &Lab) -> Html {
    match screen {
        Screen::Benchmark => html! { <benchmark::Benchmark /> },
        Screen::Library => html! { <library::Library /> },
        // The rest need an open log.
        _ if lab.session().is_none() => html! { <p class="empty">{"Opening the log…"}</p> },
        Screen::Day => html! { <day::Day /> },
        Screen::Results => html! { <results::Results /> },
        Screen::Novelty => html! { <novelty::Novelty /> },
        Screen::Log => html! { <log::Log /> },
        Screen::Plan => html! { <plan::Plan /> },
        Screen::Commands => html! { <commands::Commands /> },
    }
}
