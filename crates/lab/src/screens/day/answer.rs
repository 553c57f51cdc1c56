//! The prediction at the playhead beside its label, or why there is none.

use hearth_core::activity::Prediction;
use yew::prelude::*;

use crate::{
    messages::{Analysis, OTHER, StepView},
    page::{
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{
        activities::{name_of, tag, title},
        playhead::Playhead,
    },
    wording::percent,
};

pub fn answer(session: &Session, playhead: &Playhead) -> Html {
    let step = playhead.current();
    let activities = &playhead.day.activities;
    let analysis = session.analysis.as_deref();
    html! { <>
        <div class="heading">
            <h2>{"Predicted now"}</h2>
            if analysis.is_some_and(|analysis| analysis.is_rough_guess) { <span class="badge">{"Rough guess"}</span> }
            if let Some(evaluation) = analysis.and_then(|analysis| analysis.evaluation.as_ref()) {
                <a href={Route::current().to(Screen::Results).without(&[Key::Playhead]).href()}>
                    {format!("{} right on test days", percent(evaluation.ours.accuracy))}
                </a>
            }
        </div>
        if let Some(prediction) = step.and_then(|step| step.prediction) {
            {predicted(prediction, activities)}
        } else {
            {why_none(analysis, step)}
        }
        if !playhead.day.truth.is_empty() { {label(step, activities)} }
    </> }
}

fn predicted(prediction: Prediction, activities: &[String]) -> Html {
    let likeliest = name_of(activities, prediction.activity);
    let chance = format!("{:.0}%", 100.0 * prediction.confidence);
    let confidence = if prediction.is_other {
        format!("Of the activities, {} is likeliest ({chance})", title(likeliest).to_lowercase())
    } else {
        format!("{chance} confident")
    };
    html! { <>
        <p class="answer">{tag(if prediction.is_other { "other" } else { likeliest })}</p>
        <p class="confidence">{confidence}</p>
    </> }
}

fn why_none(analysis: Option<&Analysis>, step: Option<&StepView>) -> Html {
    let muted = |text: &str| html! { <p class="muted">{text}</p> };
    match analysis {
        None => muted("The recogniser is training. The day plays meanwhile."),
        Some(_) if step.is_none() => muted("Nothing has happened yet on this day."),
        Some(analysis) if analysis.has_predictions => {
            muted("This is a training day, so it is not predicted. Pick a later one.")
        }
        Some(analysis) => html! { <p class="advice">{&analysis.note}</p> },
    }
}

fn label(step: Option<&StepView>, activities: &[String]) -> Html {
    html! {
        <p class="truth">
            {"Label: "}
            if let Some(step) = step.filter(|step| step.is_label_known) {
                {tag(name_of(activities, step.truth.unwrap_or(OTHER)))}
            } else {
                {"none here"}
            }
            if step.is_some_and(StepView::is_mistake) { <span class="badge wrong">{"Mistake"}</span> }
        </p>
    }
}
