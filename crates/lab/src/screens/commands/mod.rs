//! Type a command, see how each word was understood, and carry it out on the plan.
//!
//! `fields` shows the parse, and `house` holds what the commands have done.

mod fields;
mod house;

use std::{cell::RefCell, rc::Rc};

use hearth_core::{
    command::{Command, Parser, Status},
    home::{Layout, Point},
};
use house::{House, Houses};
use yew::prelude::*;

use crate::{
    page::{
        browser::{copy, value_of},
        lab::use_lab,
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{floorplan::Floorplan, time_axis::clock},
};

/// The resident is placed at this time when the address has no playhead.
const NOON_SECONDS: f64 = 43_200.0;
const INSTRUCTIONS: &str = "Type a command for lights, AC, curtains or a scene. \
    Enter carries it out, and the arrow keys bring back earlier ones.";
const EXAMPLES: [&str; 6] = [
    "Set the living room lights to sky blue and 80 percent",
    "Open the bedroom curtain halfway",
    "Set the ac in the study to cool mode and turn it up a bit",
    "Dim the kitchen and hall lights by 20%",
    "Let's have party mode",
    "Turn off all the lights except the hall",
];

/// Where the resident is at the playhead. A command that names no room is meant for that one.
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

/// The line that commands are typed in.
#[derive(Clone)]
struct Prompt {
    text: String,
    command: Command,
    house: House,
    /// How far back in the history the arrow keys have gone.
    steps_back: Rc<RefCell<usize>>,
    set_text: Callback<String>,
    run: Callback<()>,
}

impl Prompt {
    /// Any key but the arrows ends the walk through the history.
    fn press(&self, event: &KeyboardEvent) {
        let history = &self.house.history;
        let steps_back = self.steps_back.take();
        match event.key().as_str() {
            "Enter" if !self.command.query.trim().is_empty() => {
                self.run.emit(());
                event.target_unchecked_into::<web_sys::HtmlInputElement>().select();
                self.steps_back.replace(1);
            }
            "ArrowUp" if !history.is_empty() => self.recall(event, (steps_back + 1).min(history.len())),
            "ArrowDown" if steps_back > 0 => self.recall(event, steps_back - 1),
            _ => {}
        }
    }

    fn recall(&self, event: &KeyboardEvent, steps_back: usize) {
        event.prevent_default();
        self.steps_back.replace(steps_back);
        let history = &self.house.history;
        self.set_text.emit(history.get(history.len() - steps_back).cloned().unwrap_or_default());
    }
}

#[component]
pub fn Commands() -> Html {
    let lab = use_lab();
    let steps_back = use_mut_ref(|| 0);
    let typed = use_state_eq(String::new);
    // The address only mirrors the text, since browsers refuse to change it on every key of a fast typist.
    let set_typed = typed.setter();
    use_effect_with(Route::current().get::<String>(Key::Command), move |linked| {
        set_typed.set(linked.clone().unwrap_or_default())
    });
    let layout: Rc<Layout> = lab.session().map(|session| session.layout).unwrap_or_default();
    let parser = use_memo(layout.clone(), |layout| Parser::for_home(layout));
    let Some(session) = lab.session() else { return Html::default() };

    let text = (*typed).clone();
    let houses = lab.remembered::<Houses>();
    let house = houses.borrow().0.get(&session.origin.project).cloned().unwrap_or_default();
    let command = parser.parse(&text, &house.context);
    let resident = Resident::at_playhead(&session);
    let set_text = Callback::from(move |text: String| {
        Route::current().with(Key::Command, &text).replace();
        typed.set(text);
    });
    let run = {
        let (house, command, room) = (house.clone(), command.clone(), resident.room.clone());
        let (project, plan) = (session.origin.project.clone(), session.plan.clone());
        lab.on(move |lab, ()| {
            houses.borrow_mut().0.insert(project.clone(), house.clone().carry_out(&command, &plan, room.as_deref()));
            lab.redraw();
        })
    };
    let prompt = Prompt { text, command, house, steps_back, set_text, run };
    let chip = |example: &'static str| {
        html! { <button class="chip" onclick={prompt.set_text.reform(move |_| example.into())}>{example}</button> }
    };
    html! { <>
        <div class="heading"><h1>{"Commands"}</h1></div>
        <div class="halves">
            {command_card(&prompt)}
            {home_card(&session, &prompt, &resident)}
        </div>
        <section class="toolbar" aria-label="Examples">
            <h2>{"Examples"}</h2>
            {for EXAMPLES.map(chip)}
        </section>
    </> }
}

fn command_card(prompt: &Prompt) -> Html {
    let command = &prompt.command;
    let oninput = prompt.set_text.reform(|event: InputEvent| value_of(&event));
    let onkeydown = {
        let prompt = prompt.clone();
        move |event| prompt.press(&event)
    };
    let lines = command.output.clone();
    let copy_link = |_| copy(&gloo::utils::window().location().href().unwrap_or_default());
    html! {
        <section class="card" aria-label="Command">
            <div class="toolbar command">
                <input type="text" aria-label="Command" placeholder="Dim the bedroom lights a bit"
                    autocomplete="off" spellcheck="false" value={prompt.text.clone()} {oninput} {onkeydown} />
                <button class="primary" disabled={command.status == Status::Declined}
                    onclick={prompt.run.reform(|_| ())}>
                    {"Run"}
                </button>
            </div>
            <p class="outcome" role="status">{prompt.house.outcome.join(" ")}</p>
            if prompt.text.trim().is_empty() {
                <p class="muted">{INSTRUCTIONS}</p>
            } else {
                <fields::Fields command={command.clone()} />
                <div class="toolbar">
                    if !lines.is_empty() { <button onclick={move |_| copy(&lines)}>{"Copy lines"}</button> }
                    <button onclick={copy_link}>{"Copy link"}</button>
                </div>
            }
        </section>
    }
}

fn home_card(session: &Session, prompt: &Prompt, resident: &Resident) -> Html {
    let in_simulated_flat = Route::default().to(Screen::Commands).with(Key::Command, &prompt.text);
    html! {
        <section class="card" aria-label="Home">
            <Floorplan layout={session.layout.clone()} devices={prompt.house.states(&session.plan)}
                trail={resident.place.as_slice().to_vec()} />
            if let Some(room) = &resident.room {
                <p class="muted">
                    {format!("At {} on {}, the resident is in the {room}.", clock(resident.time), session.day.date)}
                </p>
            }
            if session.layout.devices.is_empty() {
                <p class="advice">
                    {"This plan has no devices. Add rooms and devices on the Plan screen, or "}
                    <a href={in_simulated_flat.href()}>{"try it in the simulated flat"}</a>{"."}
                </p>
            }
        </section>
    }
}
