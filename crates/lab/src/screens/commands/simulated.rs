//! A conversation with a simulated home.

use hearth_core::{
    command::{AnswerStatus, Call, Parser},
    home::Point,
};
use yew::prelude::*;

use super::{
    fields,
    house::{House, Houses, call_in_words},
    prompt::{Prompt, use_prompt},
    states, talk,
};
use crate::{
    page::{
        browser::{copy, now_seconds},
        lab::{Lab, use_lab},
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{devices::Device, floorplan::Floorplan, time_axis::clock},
};

/// The resident is placed at this time when the address has no playhead.
const NOON_SECONDS: f64 = 43_200.0;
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
pub fn SimulatedHome() -> Html {
    let lab = use_lab();
    let prompt = use_prompt();
    let visit = lab.session().map(|session| Visit { resident: Resident::at_playhead(&session), lab, session });
    let is_waiting = visit.as_ref().is_some_and(|visit| visit.with_house(|house| !house.waiting().is_empty()));
    talk::use_countdown(is_waiting);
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
                    {conversation(&visit, house, &prompt)}
                    // Always one node, or Yew would make the field above anew and lose its text.
                    <div>{fields_card(&visit, house, &prompt)}</div>
                    {examples(&prompt)}
                </div>
                {home_card(&visit, house, &prompt)}
            </div>
        </> }
    })
}

fn conversation(visit: &Visit, house: &House, prompt: &Prompt) -> Html {
    let say =
        visit.on(|visit, house, text: String| house.say(&text, visit.resident.room.as_deref(), &visit.session.plan));
    let undo = visit.on(|visit, house, _| house.undo(&visit.session.plan));
    let waiting = |call: &Call| {
        let own = call.clone();
        let cancel = visit.on(move |visit, house, _| house.cancel(&own, &visit.session.plan));
        talk::waiting(call_in_words(call, &house.home(&visit.session.plan)), call.after_seconds.unwrap_or(0), cancel)
    };
    let below = html! { <>
        <div class="toolbar">
            <button disabled={!house.can_undo()} onclick={undo}>{"Undo last command"}</button>
        </div>
        <div class="stack">{for house.waiting().iter().map(waiting)}</div>
    </> };
    talk::card(&house.transcript, prompt, say, below)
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
                {states::list(&devices)}
            }
        </section>
    }
}
