//! The event under the playhead: its neighbours, every activity's probability, and why.

use hearth_core::{activity::Prediction, home::SensorKind};
use hearth_project::plan::Plan;
use yew::prelude::*;

use crate::{
    messages::{Explanation, Model, OTHER, Reply, Request},
    page::{lab::use_lab, session::Edition},
    parts::{
        activities::{hex, name_of, rgb, tag, title},
        controls::table,
        playhead::{Move, Playhead},
        time_axis::clock,
    },
    wording::{sensor_name, with_sensor_names},
};

const ROWS: usize = 7;
const MOST_SIGNALS: usize = 3;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub day: usize,
    pub step: Option<usize>,
    pub model: Model,
}

/// Whose answers to which day. An explanation is never shown with other answers than its own.
#[derive(Clone, PartialEq)]
struct Subject {
    edition: Edition,
    model: Model,
    day: usize,
}

struct Explained {
    subject: Subject,
    step: usize,
    explanation: Explanation,
}

#[component]
pub fn Why(&Props { day, step, model }: &Props) -> Html {
    let lab = use_lab();
    let explained = use_state(|| None::<Explained>);
    // One question at a time: while playing, the answer follows as fast as the worker can give it.
    let awaited = use_mut_ref(|| None::<Edition>);
    let session = lab.session().filter(|session| session.analysis.is_some());
    let (Some(session), Some(step)) = (session, step) else { return Html::default() };

    let subject = Subject { edition: session.edition.clone(), model, day };
    let shown = explained.as_ref().filter(|explained| explained.subject == subject);
    let is_worker_free = awaited.borrow().as_ref() != Some(&session.edition);
    if shown.is_none_or(|shown| shown.step != step) && is_worker_free {
        awaited.replace(Some(session.edition.clone()));
        let set_explained = explained.setter();
        lab.ask(&Request::Explain { day, step, model }, move |_, reply| {
            awaited.take();
            if let Reply::Explanation(explanation) = reply {
                set_explained.set(Some(Explained { subject: subject.clone(), step, explanation }));
            }
        });
    }
    shown.map(|shown| reasons(&shown.explanation, &session.plan)).unwrap_or_default()
}

fn reasons(Explanation { probabilities, other_probability, signals, vector }: &Explanation, plan: &Plan) -> Html {
    let sentences = signals.iter().take(MOST_SIGNALS).map(|signal| with_sensor_names(&signal.text, plan));
    html! { <>
        if !probabilities.is_empty() {
            <ul class="bars" aria-label="Probability of each activity">
                {for probabilities.iter().map(|(name, probability)| bar(name, *probability))}
            </ul>
            <p class="muted">{format!("The bars assume one of these. Chance that it is none: {:.0}%", 100.0 * other_probability)}</p>
            <h3>{"Why, at the last event"}</h3>
            <ul class="signals">
                {for sentences.map(|sentence| html! { <li>{sentence}</li> })}
                if signals.is_empty() { <li>{"No one signal stands out; several agree."}</li> }
            </ul>
        }
        <details>
            <summary>{"SmartEnv vector"}</summary>
            <pre tabindex="0">{vector}</pre>
        </details>
    </> }
}

fn bar(name: &str, probability: f32) -> Html {
    html! {
        <li>
            <span>{title(name)}</span>
            <svg aria-hidden="true">
                <rect class="track" width="100%" height="100%" rx="3" />
                <rect width={format!("{}%", 100.0 * probability)} height="100%" rx="3" fill={hex(rgb(name))} />
            </svg>
            <span>{format!("{:.0}%", 100.0 * probability)}</span>
        </li>
    }
}

pub fn events(playhead: &Playhead, plan: &Plan, act: &Callback<Move>) -> Html {
    let steps = playhead.day.steps.len();
    let first = playhead.step.unwrap_or_default().saturating_sub(ROWS / 2).min(steps.saturating_sub(ROWS));
    let rows = (first..steps).take(ROWS).map(|at| event_row(playhead, plan, at, act));
    html! {
        <section class="card events" aria-label="Events">
            <h2>{"Events"}</h2>
            {table("Events around the playhead", ["Time", "Sensor", "Value", "Predicted", "Label"], rows)}
            {name_in_log(playhead, plan)}
        </section>
    }
}

/// The current sensor's own name, where its readable one hides that.
fn name_in_log(playhead: &Playhead, plan: &Plan) -> Option<Html> {
    let sensor = &playhead.day.sensors[usize::from(playhead.current()?.sensor?)].name;
    let name = sensor_name(sensor, plan);
    (!name.contains(sensor)).then(|| html! { <p class="muted">{format!("In the log, {name} is {sensor}.")}</p> })
}

fn event_row(playhead: &Playhead, plan: &Plan, at: usize, act: &Callback<Move>) -> Html {
    let day = &playhead.day;
    let step = &day.steps[at];
    let sensor = step.sensor.map(|id| &day.sensors[usize::from(id)]);
    let onclick = act.reform(move |_| Move::ToStep(at));
    html! {
        <tr aria-current={(Some(at) == playhead.step).then_some("true")}>
            <td><button class="quiet" {onclick}>{clock(step.time.into())}</button></td>
            <td title={sensor.map(|sensor| sensor.name.clone())}>
                {sensor.map(|sensor| sensor_name(&sensor.name, plan))}
            </td>
            <td>{sensor.map_or("no change".into(), |sensor| reading(sensor.kind, step.value))}</td>
            <td>{step.prediction.map(|prediction| predicted(prediction, &day.activities))}</td>
            <td>if step.is_label_known { {tag(name_of(&day.activities, step.truth.unwrap_or(OTHER)))} }</td>
        </tr>
    }
}

fn reading(kind: SensorKind, value: f32) -> String {
    match (kind, value) {
        (SensorKind::Numeric, _) => value.to_string(),
        (SensorKind::Door, _) if value > 0.0 => "open".into(),
        (SensorKind::Door, _) => "closed".into(),
        (_, 1.0) => "on".into(),
        (_, 0.0) => "off".into(),
        _ => value.to_string(),
    }
}

/// A scored event is marked on its likeliest activity, so that shows beside "other".
fn predicted(prediction: Prediction, activities: &[String]) -> Html {
    let likeliest = name_of(activities, prediction.activity);
    if !prediction.is_other {
        return tag(likeliest);
    }
    html! { <>
        {tag("other")}
        <span class="muted">{format!(" or {}", title(likeliest).to_lowercase())}</span>
    </> }
}
