//! The frame around every screen, and what it listens to.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use hearth_project::Travel;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{
    dropping,
    hass::policy,
    lab::Lab,
    navigation::{go_to, navigation, reveal_current_tab},
    route::{Route, Screen},
    saving,
    state::State,
    status, tapping,
};
use crate::{
    parts::controls::{Picks, file_button},
    screens,
};

/// Counts changes to the state, to make the page draw again.
#[derive(Default)]
struct Version(u32);

impl Reducible for Version {
    type Action = ();

    fn reduce(self: Rc<Self>, (): ()) -> Rc<Self> {
        Self(self.0.wrapping_add(1)).into()
    }
}

#[component]
pub fn App() -> Html {
    let version = use_reducer(Version::default);
    let dispatcher = version.dispatcher();
    let lab = Lab {
        state: use_mut_ref(State::default),
        redraw: Callback::from(move |()| dispatcher.dispatch(())),
        version: version.0,
    };
    use_effect_with((), {
        let lab = lab.clone();
        move |()| {
            let listeners = (listen(&lab), saving::listen(&lab));
            lab.update(|state| state.workspace.refresh());
            lab.connect_with_kept_token();
            move || drop(listeners)
        }
    });

    let screen = Route::current().screen().unwrap_or(Screen::Day);
    gloo::utils::document().set_title(&format!("{} · Hearth", screen.title()));
    use_effect_with(screen, |_| {
        gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
        reveal_current_tab();
    });
    html! {
        <ContextProvider<Lab> context={lab.clone()}>
            <header class="masthead">
                <a class="brand" href={Route::current().to(Screen::Day).href()} onclick={go_to(&lab, Screen::Day)}>
                    <img src="icon.svg" alt="" width="26" height="26" />
                    <span>{"Hearth"}</span>
                </a>
                {navigation(&lab, screen)}
                {status::editing(&lab)}
                {file_button("Open a log", "primary", Picks::AnyFiles, lab.on(Lab::import_files))}
            </header>
            <main>
                {status::unsaved_warnings(&lab)}
                if screen == Screen::Day { {status::way_back(&lab)} }
                <screens::Trouble />
                {screens::view(screen, &lab)}
                // Last, so that they have space of their own at the end of the page.
                <div class="toasts">
                    {status::warnings(&lab)}
                    {status::notice(&lab)}
                    {screen.needs_log().then(|| status::old_results(&lab))}
                    {status::progress(&lab)}
                </div>
            </main>
            <footer>
                {"Drop log files anywhere on this page. Nothing that you open leaves this browser."}
                {policy::allowed().map(|address| format!(" It can reach only your Home Assistant, at {address}."))}
            </footer>
        </ContextProvider<Lab>>
    }
}

fn listen(lab: &Lab) -> [EventListener; 6] {
    let window = gloo::utils::window();
    let active = EventListenerOptions::enable_prevent_default();
    let (on_address, on_drop, on_key, on_tap) = (lab.clone(), lab.clone(), lab.clone(), lab.clone());
    [
        EventListener::new(&window, "hashchange", move |_| on_address.update(|_| {})),
        EventListener::new(&window, "resize", |_| reveal_current_tab()),
        EventListener::new(&window, "pointerup", move |event| {
            if let Some(tooltip) = event.dyn_ref().and_then(tapping::tooltip_under) {
                on_tap.update(|state| state.inform(tooltip));
            }
        }),
        EventListener::new_with_options(&window, "dragover", active, web_sys::Event::prevent_default),
        EventListener::new_with_options(&window, "drop", active, move |event| {
            take_drop(on_drop.clone(), event.unchecked_ref())
        }),
        EventListener::new_with_options(&window, "keydown", active, move |event| {
            if let Some(travel) = event.dyn_ref().and_then(travel_by_key) {
                event.prevent_default();
                on_key.travel(travel);
            }
        }),
    ]
}

fn take_drop(lab: Lab, event: &DragEvent) {
    event.prevent_default();
    let screen = Route::current().screen().unwrap_or(Screen::Day);
    let files = dropping::files_of(event);
    wasm_bindgen_futures::spawn_local(async move {
        match files.await {
            Ok(files) => screens::take_files(screen, &lab, files),
            Err(_) => lab.notify("The browser could not read that folder. Try Open a folder, in the Library."),
        }
    });
}

/// In a text field, these keys undo the typing.
fn travel_by_key(event: &KeyboardEvent) -> Option<Travel> {
    let is_typing = event.target_dyn_into::<web_sys::HtmlInputElement>().is_some_and(|input| input.type_() == "text");
    let is_shortcut = (event.ctrl_key() || event.meta_key()) && !is_typing;
    match event.key().to_lowercase().as_str() {
        "z" if is_shortcut && !event.shift_key() => Some(Travel::Undo),
        "z" | "y" if is_shortcut => Some(Travel::Redo),
        _ => None,
    }
}
