//! A folder for each screen. Its `mod.rs` has the screen's component, and its other files are the screen's sections.
//!
//! To add a screen:
//! 1. Give it a folder and a `mod` line here, with a component that gets the shared state from `use_lab`. `library` is
//!    a small example. Its styles go in `www`. What it needs computed is a request in `messages.rs`, for `worker`.
//! 2. In `page/route.rs`, add a variant to [`Screen`], with its slug, title, group and place in `Screen::ALL`, which
//!    makes its tab. Whatever it keeps in the address is a `Key` there.
//! 3. Add its line to [`view`]. Unless `Screen::needs_log` says otherwise, it is drawn once a log is open.
//! 4. List it in `tests/browser/access.test.js`, which checks each screen's accessibility, and in `docs/lab.md`.
//!
//! Screens do not use each other. What two of them need goes in `parts`.

mod benchmark;
mod commands;
mod connect;
mod day;
mod library;
mod log;
mod novelty;
mod plan;
mod results;
mod today;
mod trends;

use hearth_project::Freshness;
pub use log::Trouble;
use web_sys::File;
use yew::prelude::*;

use crate::page::{lab::Lab, route::Screen};

pub fn view(screen: Screen, lab: &Lab) -> Html {
    let log = lab.session().map(|session| session.origin.project).filter(|_| screen.needs_log());
    let content = match screen {
        _ if screen.needs_log() && log.is_none() => return waiting(lab),
        Screen::Today => html! { <today::Today /> },
        Screen::Trends => html! { <trends::Trends /> },
        Screen::Day => html! { <day::Day /> },
        Screen::Results => html! { <results::Results /> },
        Screen::Novelty => html! { <novelty::Novelty /> },
        Screen::Log => html! { <log::Log /> },
        Screen::Plan => html! { <plan::Plan /> },
        Screen::Commands => html! { <commands::Commands /> },
        Screen::Benchmark => html! { <benchmark::Benchmark /> },
        Screen::Library => html! { <library::Library /> },
        Screen::Connect => html! { <connect::Connect /> },
    };
    let is_old = lab.session().is_some_and(|session| session.freshness != Freshness::Current);
    let class =
        classes!("stack", "screen", (is_old && matches!(screen, Screen::Day | Screen::Results)).then_some("old"));
    // The key makes a screen start afresh with another log, so that nothing of the last one lingers.
    html! { <div {class} key={log.unwrap_or_default().to_string()}>{content}</div> }
}

fn waiting(lab: &Lab) -> Html {
    html! { if lab.state().halt().is_none() { <p class="empty">{"Opening the log…"}</p> } }
}

/// Files that were dropped anywhere on the page.
pub fn take_files(screen: Screen, lab: &Lab, files: Vec<File>) {
    match screen {
        Screen::Benchmark => benchmark::take_files(lab, files),
        _ => lab.import_files(files),
    }
}
