//! The event under the playhead: its neighbours, every activity's probability, and why.

use hearth_core::home::SensorKind;
use yew::prelude::*;

use crate::{
    messages::{DayView, Explanation, OTHER, Reply, Request},
    page::lab::use_lab,
    parts::{
        activities::{hex, name_of, rgb, tag, title},
        controls::table,
        player::{Move, Playhead},
        timeline::{Same, clock},
    },
    wording::without_domain,
};

const ROWS: usize = 7;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub day: Same<DayView>,
    pub step: Option<usize>,
}

#[component]
pub fn Why(Props { day, step }: &Props) -> Html {
    let lab = use_lab();
    let (explained, is_asking) = (use_state(|| None::<((usize, usize, bool), Explanation)>), use_mut_ref(|| None));
    // One question at a time: while playing, the answer follows as fast as the worker can give it.
    let worker =
        lab.session().filter(|session| session.analysis.is_some()).map(|session| std::rc::Rc::as_ptr(&session.link));
    let wanted = step
        .map(|step| (day.0.index, step, day.0.predicted.is_empty()))
        .filter(|wanted| explained.as_ref().is_none_or(|(shown, _)| shown != wanted));
    if let Some(wanted) = wanted.filter(|_| worker.is_some() && *is_asking.borrow() != worker) {
        *is_asking.borrow_mut() = worker;
        let (set, is_asking) = (explained.setter(), is_asking.clone());
        lab.ask(&Request::Explain { day: wanted.0, step: wanted.1 }, move |_, reply| {
            *is_asking.borrow_mut() = None;
            if let Reply::Explanation(explanation) = reply {
                set.set(Some((wanted, explanation)));
            }
        });
    }
    let Some((_, Explanation { probabilities, other_probability, signals, vector })) =
        explained.as_ref().filter(|_| step.is_some())
    else {
        return Html::default();
    };
    let bar = |(name, probability): &(String, f32)| {
        html! {
            <li>
                <span>{title(name)}</span>
                <svg aria-hidden="true"><rect class="track" width="100%" height="100%" rx="3" /><rect width={format!("{}%", 100.0 * probability)} height="100%" rx="3" fill={hex(rgb(name))} /></svg>
                <span>{format!("{:.0}%", 100.0 * probability)}</span>
            </li>
        }
    };
    html! { <>
        if !probabilities.is_empty() {
            <ul class="bars" aria-label="Probability of each activity">{for probabilities.iter().map(bar)}</ul>
            <p class="muted">{format!("Chance that it is none of these: {:.0}%", 100.0 * other_probability)}</p>
            <h3>{"Why"}</h3>
            <ul class="signals">
                {for signals.iter().take(3).map(|signal| html! { <li>{&signal.text}</li> })}
                if signals.is_empty() { <li>{"No one signal stands out; several agree."}</li> }
            </ul>
        }
        <details><summary>{"SmartEnv vector"}</summary><pre tabindex="0">{vector}</pre></details>
    </> }
}

pub fn events(playhead: &Playhead, act: &Callback<Move>) -> Html {
    let day = &playhead.day;
    let first = playhead.step.unwrap_or_default().saturating_sub(ROWS / 2).min(day.steps.len().saturating_sub(ROWS));
    // A scored event is marked on its likeliest activity, so that shows beside "other".
    let predicted = |prediction: hearth_core::activity::Prediction| match name_of(&day.activities, prediction.activity)
    {
        likeliest if prediction.is_other => {
            html! { <>{tag("other")}<span class="muted">{format!(" or {}", title(likeliest).to_lowercase())}</span></> }
        }
        likeliest => tag(likeliest),
    };
    let row = |(at, step): (usize, &crate::messages::StepView)| {
        let sensor = step.sensor.map(|id| &day.sensors[usize::from(id)]);
        let value = match (sensor.map(|sensor| sensor.kind), step.value) {
            (None, _) => "no change".into(),
            (Some(SensorKind::Numeric), value) => value.to_string(),
            (Some(SensorKind::Door), value) => if value > 0.0 { "open" } else { "closed" }.into(),
            (_, 1.0) => "on".into(),
            (_, 0.0) => "off".into(),
            (_, value) => value.to_string(),
        };
        html! {
            <tr aria-current={(Some(at) == playhead.step).then_some("true")}>
                <td><button class="quiet" onclick={act.reform(move |_| Move::ToStep(at))}>{clock(step.time.into())}</button></td>
                <td>{sensor.map_or("", |sensor| without_domain(&sensor.name))}</td>
                <td>{value}</td>
                <td>{step.prediction.map(predicted)}</td>
                <td>if step.is_label_known { {tag(name_of(&day.activities, step.truth.unwrap_or(OTHER)))} }</td>
            </tr>
        }
    };
    html! {
        <section class="card events" aria-label="Events">
            <h2>{"Events"}</h2>
            {table("Events around the playhead", ["Time", "Sensor", "Value", "Predicted", "Label"], day.steps.iter().enumerate().skip(first).take(ROWS).map(row))}
        </section>
    }
}
