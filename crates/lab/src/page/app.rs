//! The frame around every screen: navigation, dropping files, progress and notices.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::{
    dropping,
    lab::{Lab, State},
    route::Route,
};
use crate::{parts::controls::file_button, screens};

const SCREENS: [(&str, &str); 8] = [
    ("day", "Day"),
    ("results", "Results"),
    ("novelty", "Novelty"),
    ("log", "Log"),
    ("plan", "Plan"),
    ("commands", "Commands"),
    ("benchmark", "Benchmark"),
    ("library", "Library"),
];

#[derive(Default)]
struct Version(u32);

impl Reducible for Version {
    type Action = ();

    fn reduce(self: std::rc::Rc<Self>, (): ()) -> std::rc::Rc<Self> {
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

    let route = Route::current();
    let (screen, title) = SCREENS.into_iter().find(|(screen, _)| *screen == route.screen).unwrap_or(SCREENS[0]);
    gloo::utils::document().set_title(&format!("{title} · Hearth"));
    use_effect_with(screen, |_| gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0));
    let left_at = use_mut_ref(Vec::<Route>::new);
    let tab = |(own, title): (&'static str, &'static str)| {
        let left_at = left_at.clone();
        let onclick = move |event: MouseEvent| {
            event.prevent_default();
            // The playhead has moved on since this was drawn.
            let (now, mut left_at) = (Route::current(), left_at.borrow_mut());
            left_at.retain(|left| left.screen != now.screen);
            let next = left_at
                .iter()
                .find_map(|left| now.resume(left).filter(|_| left.screen == own))
                .unwrap_or_else(|| now.to(own));
            left_at.push(now);
            next.go();
        };
        html! { <a href={route.to(own).href()} {onclick} aria-current={(own == screen).then_some("page")}>{title}</a> }
    };
    let content = match screen {
        "benchmark" => html! { <screens::Benchmark /> },
        "library" => html! { <screens::Library /> },
        _ if lab.session().is_none() => html! { <p class="empty">{"Opening the log…"}</p> },
        "results" => html! { <screens::Results /> },
        "novelty" => html! { <screens::Novelty /> },
        "log" => html! { <screens::Log /> },
        "plan" => html! { <screens::Plan /> },
        "commands" => html! { <screens::Commands /> },
        _ => html! { <screens::Day /> },
    };
    html! {
        <ContextProvider<Lab> context={lab.clone()}>
            <header class="masthead">
                <a class="brand" href="#/day"><img src="icon.svg" alt="" width="26" height="26" />{"Hearth"}</a>
                <nav aria-label="Screens">{for SCREENS.map(tab)}</nav>
                {file_button("Open a log", "primary", "", lab.on(Lab::import_files))}
            </header>
            <main>
                {status(&lab)}
                <screens::Question />
                {content}
            </main>
            <footer>{"Drop log files anywhere on this page. Nothing that you open leaves this browser."}</footer>
        </ContextProvider<Lab>>
    }
}

fn listen(lab: &Lab) -> [EventListener; 3] {
    let (window, active) = (gloo::utils::window(), EventListenerOptions::enable_prevent_default());
    let (on_address, on_drop) = (lab.clone(), lab.clone());
    [
        EventListener::new(&window, "hashchange", move |_| on_address.follow_route()),
        EventListener::new_with_options(&window, "dragover", active, web_sys::Event::prevent_default),
        EventListener::new_with_options(&window, "drop", active, move |event| {
            event.prevent_default();
            // The benchmark takes its own drops.
            if Route::current().screen != "benchmark" {
                let (lab, files) = (on_drop.clone(), dropping::files_of(event.unchecked_ref()));
                wasm_bindgen_futures::spawn_local(async move {
                    match files.await {
                        Ok(files) => lab.import_files(files),
                        Err(_) => {
                            lab.notify("The browser could not read that folder. Try Open a folder, in the Library.")
                        }
                    }
                });
            }
        }),
    ]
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
                    if loading.previous.is_some() || Route::current().get::<String>("log").is_some() {
                        <button onclick={lab.on(|lab, _| lab.cancel())}>{"Cancel"}</button>
                    }
                </div>
            }
        </div>
    }
}
