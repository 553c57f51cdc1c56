//! Type a command, see how each word was understood, and carry it out on the plan.

mod fields;

use hearth_core::{
    command::{Command, Context, DeviceState, Parser, Status, resolve},
    home::Layout,
};
use yew::prelude::*;

use crate::{
    page::{
        browser::{copy, value_of},
        lab::use_lab,
        route::Route,
    },
    parts::{floorplan::Floorplan, timeline::clock},
};

const EXAMPLES: [&str; 6] = [
    "Set the living room lights to sky blue and 80 percent",
    "Open the bedroom curtain halfway",
    "Set the ac in the study to cool mode and turn it up a bit",
    "Dim the kitchen and hall lights by 20%",
    "Let's have party mode",
    "Turn off all the lights except the hall",
];

/// What the commands so far have done.
#[derive(Clone, Default)]
struct House {
    devices: Vec<DeviceState>,
    context: Context,
    history: Vec<String>,
    outcome: Vec<String>,
}

impl House {
    fn carry_out(mut self, command: &Command, layout: &Layout, resident_room: Option<&str>) -> Self {
        self.history.retain(|earlier| *earlier != command.query);
        self.history.push(command.query.clone());
        self.context = command.context.clone();
        let reaches: Vec<_> = command
            .instructions
            .iter()
            .map(|instruction| resolve(&instruction.target, layout, resident_room))
            .collect();
        self.outcome = reaches.iter().filter_map(|reach| reach.note.clone()).collect();
        self.outcome.dedup();
        // All of a sentence or none of it.
        if reaches.is_empty() || reaches.iter().any(|reach| reach.devices.is_empty()) {
            self.outcome.push("Nothing was changed.".into());
            return self;
        }
        let mut changed = Vec::new();
        for (instruction, index) in command
            .instructions
            .iter()
            .zip(&reaches)
            .flat_map(|(instruction, reach)| reach.devices.iter().map(move |index| (instruction, *index)))
        {
            let device = &layout.devices[index];
            self.devices[index].apply(instruction, device.kind);
            changed.extend(Some(format!("{} {}", device.room, device.name)).filter(|name| !changed.contains(name)));
        }
        self.outcome.push(if changed.len() > 4 {
            format!("Done: {} devices.", changed.len())
        } else {
            format!("Done: {}.", changed.join(", "))
        });
        self
    }
}

#[component]
pub fn Commands() -> Html {
    let lab = use_lab();
    let (house, recalled, typed) = (use_state(House::default), use_mut_ref(|| 0), use_state_eq(String::new));
    // The address only mirrors the text, since browsers refuse to change it on every key of a fast typist.
    let set_typed = typed.setter();
    use_effect_with(Route::current().get::<String>("q"), move |linked| {
        set_typed.set(linked.clone().unwrap_or_default())
    });
    let layout = lab.session().map(|session| session.layout).unwrap_or_default();
    let parser = use_memo(layout.clone(), |layout| Parser::for_home(layout));
    let Some(session) = lab.session() else { return Html::default() };

    let route = Route::current();
    let text = (*typed).clone();
    let command = parser.parse(&text, &house.context);
    let time = route.get::<f64>("at").unwrap_or(43_200.0) * 1e3;
    let here = session.day.trail(&layout, time).pop();
    let resident_room = here.and_then(|here| layout.room_at(here)).map(|room| room.name.clone());
    let mut current = (*house).clone();
    current.devices.resize(layout.devices.len(), DeviceState::default());

    let set_text = Callback::from(move |text: String| {
        Route::current().with("q", &text).replace();
        typed.set(text);
    });
    let onkeydown = {
        let (house, current, command, layout, room, set_text) =
            (house.setter(), current.clone(), command.clone(), layout.clone(), resident_room.clone(), set_text.clone());
        move |event: KeyboardEvent| {
            let steps_back: usize = *recalled.borrow();
            *recalled.borrow_mut() = match event.key().as_str() {
                "Enter" if !command.query.trim().is_empty() => {
                    house.set(current.clone().carry_out(&command, &layout, room.as_deref()));
                    event.target_unchecked_into::<web_sys::HtmlInputElement>().select();
                    return *recalled.borrow_mut() = 1;
                }
                "ArrowUp" if !current.history.is_empty() => (steps_back + 1).min(current.history.len()),
                "ArrowDown" if steps_back > 0 => steps_back - 1,
                _ => return *recalled.borrow_mut() = 0,
            };
            event.prevent_default();
            set_text.emit(current.history.get(current.history.len() - *recalled.borrow()).cloned().unwrap_or_default());
        }
    };
    let run = {
        let (house, current, command, layout, room) =
            (house.setter(), current.clone(), command.clone(), layout.clone(), resident_room.clone());
        move |_| house.set(current.clone().carry_out(&command, &layout, room.as_deref()))
    };
    let chip = |example: &'static str| html! { <button class="chip" onclick={set_text.reform(move |_| example.into())}>{example}</button> };
    html! { <>
        <div class="heading"><h1>{"Commands"}</h1></div>
        <div class="halves">
            <section class="card" aria-label="Command">
                <div class="toolbar command">
                    <input type="text" aria-label="Command" placeholder="Dim the bedroom lights a bit" autocomplete="off" spellcheck="false"
                        value={text.clone()} oninput={set_text.reform(|event: InputEvent| value_of(&event))} {onkeydown} />
                    <button class="primary" disabled={command.status == Status::Declined} onclick={run}>{"Run"}</button>
                </div>
                <p class="outcome" role="status">{current.outcome.join(" ")}</p>
                if text.trim().is_empty() { <p class="muted">{"Type a command for lights, AC, curtains or a scene. Enter carries it out, and the arrow keys bring back earlier ones."}</p> } else {
                    <fields::Fields command={command.clone()} />
                    <div class="toolbar">
                        if !command.output.is_empty() { <button onclick={let lines = command.output.clone(); move |_| copy(&lines)}>{"Copy lines"}</button> }
                        <button onclick={|_| copy(&gloo::utils::window().location().href().unwrap_or_default())}>{"Copy link"}</button>
                    </div>
                }
            </section>
            <section class="card" aria-label="Home">
                <Floorplan layout={layout.clone()} devices={current.devices.clone()} trail={here.into_iter().collect::<Vec<_>>()} />
                if let Some(room) = resident_room { <p class="muted">{format!("At {} on {}, the resident is in the {room}.", clock(time), session.day.date)}</p> }
                if layout.devices.is_empty() { <p class="advice">{"This plan has no devices. Add rooms and devices on the Plan screen, or "}<a href={Route::default().to("commands").with("q", &text).href()}>{"try it in the simulated flat"}</a>{"."}</p> }
            </section>
        </div>
        <section class="toolbar" aria-label="Examples"><h2>{"Examples"}</h2>{for EXAMPLES.map(chip)}</section>
    </> }
}
