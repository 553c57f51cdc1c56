//! The frame around every screen: navigation, dropping files, progress and notices.

use std::{cell::RefCell, rc::Rc};

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{
    dropping,
    lab::{Lab, State},
    route::{Key, Route, Screen},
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
            let listeners = listen(&lab);
            lab.follow_route();
            wasm_bindgen_futures::spawn_local(async move { lab.list_library().await });
            move || drop(listeners)
        }
    });

    let screen = Route::current().screen().unwrap_or(Screen::Day);
    gloo::utils::document().set_title(&format!("{} · Hearth", screen.title()));
    use_effect_with(screen, |_| gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0));
    let left_at = use_mut_ref(Vec::new);
    html! {
        <ContextProvider<Lab> context={lab.clone()}>
            <header class="masthead">
                <a class="brand" href={Route::default().to(Screen::Day).href()}>
                    <img src="icon.svg" alt="" width="26" height="26" />
                    {"Hearth"}
                </a>
                <nav aria-label="Screens">{for Screen::ALL.map(|own| tab(own, screen, left_at.clone()))}</nav>
                {file_button("Open a log", "primary", Picks::AnyFiles, lab.on(Lab::import_files))}
            </header>
            <main>
                {status(&lab)}
                <screens::Question />
                {screens::view(screen, &lab)}
            </main>
            <footer>{"Drop log files anywhere on this page. Nothing that you open leaves this browser."}</footer>
        </ContextProvider<Lab>>
    }
}

/// A link to a screen as the user left it. `left_at` has the last address of each screen.
fn tab(screen: Screen, shown: Screen, left_at: Rc<RefCell<Vec<Route>>>) -> Html {
    let onclick = move |event: MouseEvent| {
        event.prevent_default();
        // The playhead has moved on since this was drawn.
        let now = Route::current();
        let mut left_at = left_at.borrow_mut();
        left_at.retain(|left| left.screen() != now.screen());
        let left = left_at.iter().find(|left| left.screen() == Some(screen));
        let next = left.and_then(|left| now.resume(left)).unwrap_or_else(|| now.to(screen));
        left_at.push(now);
        next.go();
    };
    html! {
        <a href={Route::current().to(screen).href()} {onclick} aria-current={(screen == shown).then_some("page")}>
            {screen.title()}
        </a>
    }
}

fn listen(lab: &Lab) -> [EventListener; 3] {
    let window = gloo::utils::window();
    let active = EventListenerOptions::enable_prevent_default();
    let (on_address, on_drop) = (lab.clone(), lab.clone());
    [
        EventListener::new(&window, "hashchange", move |_| on_address.follow_route()),
        EventListener::new_with_options(&window, "dragover", active, web_sys::Event::prevent_default),
        EventListener::new_with_options(&window, "drop", active, move |event| {
            import_drop(on_drop.clone(), event.unchecked_ref())
        }),
    ]
}

fn import_drop(lab: Lab, event: &DragEvent) {
    event.prevent_default();
    // The benchmark takes its own drops.
    if Route::current().screen() == Some(Screen::Benchmark) {
        return;
    }
    let files = dropping::files_of(event);
    wasm_bindgen_futures::spawn_local(async move {
        match files.await {
            Ok(files) => lab.import_files(files),
            Err(_) => lab.notify("The browser could not read that folder. Try Open a folder, in the Library."),
        }
    });
}

fn status(lab: &Lab) -> Html {
    let state = lab.state();
    html! {
        <div class="toasts">
            if let Some(notice) = &state.notice {
                <div class="toast notice" role="alert">
                    <p>{notice}</p>
                    <button onclick={lab.on(|lab, _| lab.update(|state| state.notice = None))}>{"Dismiss"}</button>
                </div>
            }
            if let Some(loading) = &state.loading {
                <div class="toast" role="status">
                    <p>{format!("{}…", loading.stage)}</p>
                    <progress aria-label="Progress" value={loading.share.to_string()} />
                    if loading.previous.is_some() || Route::current().get::<String>(Key::Log).is_some() {
                        <button onclick={lab.on(|lab, _| lab.cancel())}>{"Cancel"}</button>
                    }
                </div>
            }
        </div>
    }
}
