//! A conversation with a simulated home.
//!
//! `house` holds what has been said and done. `talk` shows that, with the line to type in from `prompt`, and `fields`
//! shows how a sentence parses.

mod fields;
mod house;
mod prompt;
mod talk;

use gloo::timers::callback::Interval;
use hearth_core::{
    command::{AnswerStatus, Parser},
    home::Point,
};
use house::{House, Houses};
use prompt::{Prompt, use_prompt};
use yew::prelude::*;

use crate::{
    page::{
        browser::{copy, now_seconds},
        lab::{Lab, use_lab},
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{
        devices::{Device, name_of},
        floorplan::Floorplan,
        time_axis::clock,
    },
};

/// The resident is placed at this time when the address has no playhead.
const NOON_SECONDS: f64 = 43_200.0;
/// Under a second, so that a countdown skips no number.
const TICK_MILLISECONDS: u32 = 500;
const EXAMPLES: [&str; 8] = [
    "Set the living room lights to sky blue and 80 percent",
    "Open the bedroom curtain halfway",
    "Turn on the coffee maker for 30 seconds",
    "Is the bedroom window open?",
    "Pause the music",
    "Turn the heating up two degrees",
    "Add eggs to the shopping list",
    "Turn off all the lights except the hall",
];

/// Where the resident is at the playhead. A sentence that names no room is said in that one.
#[derive(Clone)]
struct Resident {
    time: f64,
    place: Option<Point>,
    room: Option<String>,
}

impl Resident {
    fn at_playhead(session: &Session) -> Self {
        let time = Route::current().get(Key::Playhead).unwrap_or(NOON_SECONDS) * 1e3;
        let place = session.day.trail(&session.layout, time).pop();
        let room = place.and_then(|place| session.layout.room_at(place)).map(|room| room.name.clone());
        Self { time, place, room }
    }
}

/// What each part of the screen needs.
#[derive(Clone)]
struct Visit {
    lab: Lab,
    session: Session,
    resident: Resident,
}

impl Visit {
    /// The house is first brought up to the present, so no timer need run while the screen is away.
    fn with_house<T>(&self, work: impl FnOnce(&mut House) -> T) -> T {
        let houses = self.lab.remembered::<Houses>();
        let mut houses = houses.borrow_mut();
        let house = houses.0.entry(self.session.origin.project.clone()).or_default();
        house.catch_up(now_seconds(), &self.session.plan);
        work(house)
    }

    /// An event handler that changes the house.
    fn on<E>(&self, change: impl Fn(&Self, &mut House, E) + 'static) -> Callback<E> {
        let visit = self.clone();
        self.lab.on(move |lab, event| {
            visit.with_house(|house| change(&visit, house, event));
            lab.redraw();
        })
    }
}

#[component]
pub fn Commands() -> Html {
    let lab = use_lab();
    let prompt = use_prompt();
    let visit = lab.session().map(|session| Visit { resident: Resident::at_playhead(&session), lab, session });
    let redraw = use_force_update();
    let is_waiting = visit.as_ref().is_some_and(|visit| visit.with_house(|house| !house.waiting().is_empty()));
    use_effect_with(is_waiting, |is_waiting| {
        let ticking = is_waiting.then(|| Interval::new(TICK_MILLISECONDS, move || redraw.force_update()));
        move || drop(ticking)
    });
    let Some(visit) = visit else { return Html::default() };
    visit.with_house(|house| {
        html! { <>
            <div class="heading">
                <h1>{"Commands"}</h1>
                <span class="badge">{"Simulated: no real device is switched"}</span>
                <span class="spacer" />
            </div>
            <div class="halves conversation">
                <div class="stack">
                    {talk::card(&visit, house, &prompt)}
                    // Always one node, or Yew would make the field above anew and lose its text.
                    <div>{fields_card(&visit, house, &prompt)}</div>
                    {examples(&prompt)}
                </div>
                {home_card(&visit, house, &prompt)}
            </div>
        </> }
    })
}

/// The sentence that is being typed, or else the last one that was sent.
fn fields_card(visit: &Visit, house: &House, prompt: &Prompt) -> Option<Html> {
    let (command, heading) = if prompt.text().trim().is_empty() {
        let has_run = house.transcript.iter().rfind(|turn| turn.said.is_some())?.status == AnswerStatus::Done;
        (house.last_parse.clone()?, if has_run { "What ran" } else { "Not carried out" })
    } else {
        (Parser::for_home(&visit.session.layout).parse(prompt.text(), house.context()), "As you type")
    };
    let (lines, query) = (command.output.clone(), command.query.clone());
    let copy_link = move |_| {
        let address = gloo::utils::window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        copy(&format!("{page}{}", Route::current().with(Key::Command, &query).href()));
    };
    Some(html! {
        <section class="card" aria-label="Fields">
            <h2>{heading}{", in Domux's seven fields"}</h2>
            <fields::Fields {command} />
            <div class="toolbar">
                if !lines.is_empty() { <button onclick={move |_| copy(&lines)}>{"Copy lines"}</button> }
                <button onclick={copy_link}>{"Copy link"}</button>
            </div>
        </section>
    })
}

fn examples(prompt: &Prompt) -> Html {
    let chip = |example: &'static str| {
        let prompt = prompt.clone();
        let onclick = move |_| {
            prompt.fill(example);
            prompt.focus();
        };
        html! { <button class="chip" {onclick}>{example}</button> }
    };
    html! {
        <section class="toolbar" aria-label="Examples">
            <h2>{"Examples"}</h2>
            {for EXAMPLES.map(chip)}
        </section>
    }
}

fn home_card(Visit { session, resident, .. }: &Visit, house: &House, prompt: &Prompt) -> Html {
    let in_simulated_flat = Route::default().to(Screen::Commands).with(Key::Command, prompt.text());
    let devices = Device::all(&session.plan, house.home(&session.plan));
    html! {
        <section class="card" aria-label="Home">
            <Floorplan layout={session.layout.clone()} devices={devices.clone()}
                trail={resident.place.as_slice().to_vec()} />
            if let Some(room) = &resident.room {
                <p class="muted">
                    {format!("At {} on {}, the resident is in the {room}.", clock(resident.time), session.day.date)}
                </p>
            }
            if devices.is_empty() {
                <p class="advice">
                    {"This plan has no devices. Add rooms and devices on the Plan screen, or "}
                    <a href={in_simulated_flat.href()}>{"try it in the simulated flat"}</a>{"."}
                </p>
            } else {
                {states(&devices)}
            }
        </section>
    }
}

/// Room by room, and last what is in no room.
fn states(devices: &[Device]) -> Html {
    let rooms = devices.iter().map(|device| (device.entity.area.is_none(), device.entity.area.as_deref()));
    let rooms: std::collections::BTreeSet<_> = rooms.collect();
    let in_room = |(_, room)| devices.iter().filter(move |device| device.entity.area.as_deref() == room);
    let line = |device: &Device| {
        let class = if device.is_active() { "on" } else { "muted" };
        html! { <li>{name_of(&device.entity)}{": "}<span {class}>{device.status()}</span></li> }
    };
    html! { <ul class="plain states" aria-label="Devices">{for rooms.into_iter().flat_map(in_room).map(line)}</ul> }
}
