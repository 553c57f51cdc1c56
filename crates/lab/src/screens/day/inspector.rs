//! The event under the playhead: its neighbours, every activity's probability, and why.

use hearth_core::{activity::Prediction, home::SensorKind};
use yew::prelude::*;

use crate::{
    messages::{DayView, Explanation, OTHER, Reply, Request},
    page::lab::use_lab,
    parts::{
        activities::{hex, name_of, rgb, tag, title},
        controls::table,
        playhead::{Move, Playhead},
        same::Same,
        time_axis::clock,
    },
    wording::without_domain,
};

const ROWS: usize = 7;
const MOST_SIGNALS: usize = 3;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub day: Same<DayView>,
    pub step: Option<usize>,
}

/// What an explanation is of. It is asked for again when the day gains its predictions.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    day: usize,
    step: usize,
    is_predicted: bool,
}

#[component]
pub fn Why(Props { day, step }: &Props) -> Html {
    let lab = use_lab();
    let explained = use_state(|| None::<(Subject, Explanation)>);
    // One question at a time: while playing, the answer follows as fast as the worker can give it.
    let busy_worker = use_mut_ref(|| None);
    let Some(step) = *step else { return Html::default() };

    let subject = Subject { day: day.0.index, step, is_predicted: !day.0.predicted.is_empty() };
    let is_explained = explained.as_ref().is_some_and(|(shown, _)| *shown == subject);
    let worker = lab.session().filter(|session| session.analysis.is_some()).map(|session| session.edition);
    let is_worker_free = worker.is_some() && *busy_worker.borrow() != worker;
    if !is_explained && is_worker_free {
        *busy_worker.borrow_mut() = worker;
        let set_explained = explained.setter();
        lab.ask(&Request::Explain { day: subject.day, step }, move |_, reply| {
            *busy_worker.borrow_mut() = None;
            if let Reply::Explanation(explanation) = reply {
                set_explained.set(Some((subject, explanation)));
            }
        });
    }
    explained.as_ref().map(|(_, explanation)| reasons(explanation)).unwrap_or_default()
}

fn reasons(Explanation { probabilities, other_probability, signals, vector }: &Explanation) -> Html {
    html! { <>
        if !probabilities.is_empty() {
            <ul class="bars" aria-label="Probability of each activity">
                {for probabilities.iter().map(|(name, probability)| bar(name, *probability))}
            </ul>
            <p class="muted">{format!("Chance that it is none of these: {:.0}%", 100.0 * other_probability)}</p>
            <h3>{"Why"}</h3>
            <ul class="signals">
                {for signals.iter().take(MOST_SIGNALS).map(|signal| html! { <li>{&signal.text}</li> })}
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

pub fn events(playhead: &Playhead, act: &Callback<Move>) -> Html {
    let steps = playhead.day.steps.len();
    let first = playhead.step.unwrap_or_default().saturating_sub(ROWS / 2).min(steps.saturating_sub(ROWS));
    let rows = (first..steps).take(ROWS).map(|at| event_row(playhead, at, act));
    html! {
        <section class="card events" aria-label="Events">
            <h2>{"Events"}</h2>
            {table("Events around the playhead", ["Time", "Sensor", "Value", "Predicted", "Label"], rows)}
        </section>
    }
}

fn event_row(playhead: &Playhead, at: usize, act: &Callback<Move>) -> Html {
    let day = &playhead.day;
    let step = &day.steps[at];
    let sensor = step.sensor.map(|id| &day.sensors[usize::from(id)]);
    let onclick = act.reform(move |_| Move::ToStep(at));
    html! {
        <tr aria-current={(Some(at) == playhead.step).then_some("true")}>
            <td><button class="quiet" {onclick}>{clock(step.time.into())}</button></td>
            <td>{sensor.map_or("", |sensor| without_domain(&sensor.name))}</td>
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
