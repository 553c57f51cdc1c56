//! One day, playing: the plan, the answer, the timeline, and the event under the playhead.

mod inspector;
mod labelling;

use hearth_core::home::Date;
use yew::prelude::*;

use crate::{
    messages::{Overview, Reply, Request},
    page::{
        lab::{Lab, Session, use_lab},
        route::Route,
    },
    parts::{
        activities::{legend, name_of, tag, title},
        appearing::Later,
        controls::{bare_select, checkbox},
        floorplan::{Floorplan, resident_key, sensor_key},
        player::{Move, Playhead, transport, use_playhead},
        timeline::{Same, Timeline},
    },
    wording::percent,
};

#[component]
pub fn Day() -> Html {
    let lab = use_lab();
    let Some(session) = lab.session() else { return Html::default() };
    html! { <Playing key={session.kept.project.name.clone()} {lab} /> }
}

#[derive(Properties, PartialEq)]
struct Props {
    lab: Lab,
}

fn address_time() -> Option<f64> {
    Route::current().get::<f64>("at").filter(|seconds| seconds.is_finite()).map(|seconds| seconds * 1e3)
}

#[component]
fn Playing(Props { lab }: &Props) -> Html {
    let session = lab.session().expect("the day screen needs a session");
    let (playhead, act) = use_playhead(session.day.clone(), address_time(), address_time().is_none());
    let (shows_lanes, heat_choice, activity_heat) = (use_state(|| false), use_state(String::new), use_state(Vec::new));
    let selection = use_state(|| None);
    use_address(&playhead, &act);
    use_effect_with((heat_choice.parse::<u8>().ok(), session.analysis.is_some()), {
        let (lab, set) = (lab.clone(), activity_heat.setter());
        move |(activity, _)| {
            activity.iter().for_each(|activity| {
                let set = set.clone();
                lab.ask(&Request::Heat(*activity), move |_, reply| {
                    if let Reply::Heat(firings) = reply {
                        set.set(firings)
                    }
                });
            })
        }
    });

    let (day, layout, time) = (&playhead.day, &session.layout, playhead.time);
    let heat_options = [(String::new(), "No heat map".into()), ("view".into(), "Heat: hours in view".into())];
    let by_activity = day
        .activities
        .iter()
        .enumerate()
        .map(|(index, name)| (index.to_string(), format!("Heat: {}", title(name).to_lowercase())));
    html! { <>
        {heading(&session)}
        <div class="split stage">
            <section class="card" aria-label="Floorplan">
                <Floorplan layout={layout.clone()} levels={day.levels(layout, time)} trail={day.trail(layout, time)} heat={heat(&session, &playhead, &heat_choice, &activity_heat)} />
                <div class="toolbar">
                    {sensor_key(layout, resident_key())}
                    if layout.inferred { <span class="badge">{"Inferred plan"}</span> }
                    <span class="spacer" />
                    {bare_select("Heat map", &heat_choice, heat_options.into_iter().chain(by_activity), { let set = heat_choice.setter(); Callback::from(move |choice| set.set(choice)) })}
                </div>
            </section>
            <section class="card" aria-label="Answer">
                {answer(&session, &playhead)}
                <inspector::Why day={Same(day.clone())} step={playhead.step} />
            </section>
            <section class="card" aria-label="Timeline">
                {transport(&playhead, &act)}
                <Timeline day={Same(day.clone())} window={playhead.window} {time} shows_lanes={*shows_lanes} selection={*selection} on_seek={act.reform(Move::Seek)} on_window={act.reform(Move::Show)} />
                <div class="toolbar">
                    {legend(&day.activities)}
                    <span class="spacer" />
                    {checkbox("Sensor lanes", *shows_lanes, { let set = shows_lanes.setter(); Callback::from(move |on| set.set(on)) })}
                </div>
                <p class="muted">{"Hindsight also uses later events. Gaps are spells with no events. "}<span class="keys">{"Keys: Space plays, the arrows step (by activity with Shift), M finds the next mistake, and + and - zoom."}</span></p>
            </section>
        </div>
        <Later>
            <div class="split">
                {inspector::events(&playhead, &act)}
                <labelling::Labelling date={day.date} {time} selection={selection.clone()} />
            </div>
        </Later>
    </> }
}

/// Keeps the playhead in the address, and follows the address when Back or Forward changes it.
#[hook]
fn use_address(playhead: &Playhead, act: &Callback<Move>) {
    let latest = use_mut_ref(|| None);
    *latest.borrow_mut() = Some((playhead.day.index, playhead.time));
    use_effect_with(act.clone(), move |act| {
        if let Some(factor) = Route::current().get::<f64>("zoom").filter(|times| *times >= 1.0) {
            act.emit(Move::Zoom(1.0 / factor));
        }
        let act = act.clone();
        let on_address = gloo::events::EventListener::new(&gloo::utils::window(), "hashchange", move |_| {
            address_time().into_iter().for_each(|time| act.emit(Move::Seek(time)))
        });
        // Browsers limit how often the address may change.
        let writer = gloo::timers::callback::Interval::new(350, move || {
            let route = Route::current();
            let is_shown = |(day, _): &(usize, f64)| {
                ["", "day"].contains(&route.screen.as_str())
                    && route.get("day").is_none_or(|wanted: usize| wanted == *day)
            };
            if let Some((day, time)) = latest.borrow_mut().take().filter(is_shown) {
                route.to("day").with("day", day).with("at", time.floor() / 1e3).replace();
            }
        });
        move || drop((on_address, writer))
    });
}

fn heading(session: &Session) -> Html {
    let (dates, index) = (&session.overview.dates, session.day.index);
    let go = Callback::from(|day: usize| Route::current().to("day").with("day", day).go());
    html! {
        <div class="heading">
            <h1>{&session.kept.project.name}</h1>
            if session.kept.project.is_simulated() { <span class="badge">{"Simulated"}</span> }
            <span class="spacer" />
            <button disabled={index == 0} onclick={go.reform(move |_| index.saturating_sub(1))}>{"Earlier"}</button>
            <Later><DayPicker overview={Same(session.overview.clone())} {index} /></Later>
            <button disabled={index + 1 >= dates.len()} onclick={go.reform(move |_| index + 1)}>{"Later"}</button>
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
    bare_select(
        "Day",
        &index.to_string(),
        options,
        Callback::from(|day| Route::current().to("day").with("day", day).go()),
    )
}

fn heat(session: &Session, playhead: &Playhead, choice: &str, by_activity: &[u32]) -> Vec<f32> {
    let (day, layout, window) = (&playhead.day, &session.layout, playhead.window);
    let firings: Vec<f32> = match choice {
        "" => Vec::new(),
        "view" => {
            let is_in_view = |(time, value): &&(u32, f32)| *value > 0.0 && window.contains(f64::from(*time));
            day.readings_on(layout).map(|readings| readings.iter().filter(is_in_view).count() as f32).collect()
        }
        _ => {
            let firings =
                |name: &str| by_activity.get(day.sensors.iter().position(|sensor| sensor.name == name)?).copied();
            layout.sensors.iter().map(|placed| firings(&placed.name).unwrap_or_default() as f32).collect()
        }
    };
    let most = firings.iter().copied().fold(1.0, f32::max);
    firings.iter().map(|count| count / most).collect()
}

fn answer(session: &Session, playhead: &Playhead) -> Html {
    let (step, activities) = (playhead.current(), &playhead.day.activities);
    let truth = step.and_then(|step| step.truth).map(|truth| name_of(activities, truth));
    let verdict = match (step.and_then(|step| step.prediction), &session.analysis) {
        (Some(prediction), _) => {
            let likeliest = name_of(activities, prediction.activity);
            html! { <>
                <p class="answer">{tag(if prediction.is_other { "other" } else { likeliest })}</p>
                <p class="confidence">{match prediction.is_other {
                    true => format!("Of the activities, {} is likeliest ({:.0}%)", title(likeliest).to_lowercase(), 100.0 * prediction.confidence),
                    false => format!("{:.0}% confident", 100.0 * prediction.confidence),
                }}</p>
            </> }
        }
        (None, None) => html! { <p class="muted">{"The recogniser is training. The day plays meanwhile."}</p> },
        (None, Some(_)) if step.is_none() => html! { <p class="muted">{"Nothing has happened yet on this day."}</p> },
        (None, Some(analysis)) if analysis.has_predictions => {
            html! { <p class="muted">{"This is a training day, so it is not predicted. Pick a later one."}</p> }
        }
        (None, Some(analysis)) => html! { <p class="advice">{&analysis.note}</p> },
    };
    let accuracy = session.analysis.as_ref().and_then(|analysis| Some(analysis.evaluation.as_ref()?.ours.accuracy));
    html! { <>
        <div class="heading">
            <h2>{"Predicted now"}</h2>
            if session.analysis.as_ref().is_some_and(|analysis| analysis.is_rough_guess) { <span class="badge">{"Rough guess"}</span> }
            if let Some(accuracy) = accuracy { <a href={Route::current().to("results").without(&["at"]).href()}>{format!("{} right on test days", percent(accuracy))}</a> }
        </div>
        {verdict}
        if !playhead.day.truth.is_empty() {
            <p class="truth">{"Label: "}if step.is_some_and(|step| step.is_label_known) { {tag(truth.unwrap_or("other"))} } else { {"none here"} } if step.is_some_and(|step| step.is_mistake()) { <span class="badge wrong">{"Mistake"}</span> }</p>
        }
    </> }
}
