//! A conversation with a home: a `real` one for a log that comes from Home Assistant, and else a `simulated` one.
//!
//! Both show their `talk`, with the line to type in from `prompt`, and the devices' `states`. For the simulated home,
//! `house` holds what has been said and done, and `fields` shows how a sentence parses.

mod fields;
mod house;
mod prompt;
mod real;
mod simulated;
mod states;
mod talk;

use yew::prelude::*;

use crate::page::lab::use_lab;

#[component]
pub fn Commands() -> Html {
    let is_real = use_lab().session().is_some_and(|session| session.document.hass.is_some());
    html! { if is_real { <real::RealHome /> } else { <simulated::SimulatedHome /> } }
}
