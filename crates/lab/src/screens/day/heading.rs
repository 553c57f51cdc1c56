//! The log's name, and the ways to another day.

use hearth_core::home::Date;
use yew::prelude::*;

use crate::{
    messages::Overview,
    page::{
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{appearing::Later, controls::bare_select, same::Same},
};

fn go_to_day(index: impl ToString) {
    Route::current().to(Screen::Day).with(Key::Day, index).go();
}

pub fn heading(session: &Session) -> Html {
    let index = session.day.index;
    let is_last = index + 1 >= session.overview.dates.len();
    html! {
        <div class="heading">
            <h1>{&session.document.name}</h1>
            if session.document.is_simulated() { <span class="badge">{"Simulated"}</span> }
            <span class="spacer" />
            <button disabled={index == 0} onclick={move |_| go_to_day(index.saturating_sub(1))}>{"Earlier"}</button>
            <Later><DayPicker overview={Same(session.overview.clone())} {index} /></Later>
            <button disabled={is_last} onclick={move |_| go_to_day(index + 1)}>{"Later"}</button>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PickerProps {
    overview: Same<Overview>,
    index: usize,
}

/// A component of its own, so that a year of options is not drawn again on every frame.
#[component]
fn DayPicker(PickerProps { overview, index }: &PickerProps) -> Html {
    let weekday = |date: &Date| ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][usize::from(date.weekday())];
    let options = overview.0.dates.iter().map(|date| format!("{} {date}", weekday(date))).enumerate();
    bare_select("Day", &index.to_string(), options, Callback::from(go_to_day))
}
