//! The prediction at the playhead beside its label, or why there is none.

use hearth_core::activity::Prediction;
use yew::prelude::*;

use crate::{
    messages::{Model, OTHER, StepView},
    page::{
        lab::Lab,
        route::{Key, Route, Screen},
        session::Session,
    },
    parts::{
        activities::{name_of, tag, title},
        day_links::{day_address, model_in_address},
        playhead::Playhead,
    },
    wording::percent,
};

const SCORING_MODEL: &str = "These are the scoring model's answers, as in Results. It never saw this day's labels.";

pub fn answer(lab: &Lab, session: &Session, playhead: &Playhead, model: Model) -> Html {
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
            {why_none(lab, session, step)}
        }
        if !playhead.day.truth.is_empty() { {label(step, activities)} }
        {which_model(lab, session, model)}
    </> }
}

/// Where there are two models, says whose answers these are, and offers the other's.
fn which_model(lab: &Lab, session: &Session, model: Model) -> Option<Html> {
    let scoring = session.analysis.as_ref()?.scoring.as_ref()?;
    let switch = |model: Model, name: &str| {
        let onclick = lab.on(move |lab, _| {
            day_address(model).replace();
            lab.redraw();
        });
        html! { <div class="toolbar"><button {onclick}>{format!("Show the {name} model")}</button></div> }
    };
    if model == Model::Scoring {
        Some(html! { <>
            <p class="advice">{SCORING_MODEL}</p>
            {switch(Model::Main, "main")}
        </> })
    } else if session.day.index >= scoring.first_day {
        Some(html! { <>
            <p class="muted">{"The main model has learnt this day's labels, so Results scores another."}</p>
            {switch(Model::Scoring, "scoring")}
        </> })
    } else {
        let text = "These are the main model's answers. The scoring model only answers later days.";
        (model_in_address() == Model::Scoring).then(|| html! { <p class="muted">{text}</p> })
    }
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

fn why_none(lab: &Lab, session: &Session, step: Option<&StepView>) -> Html {
    let muted = |text: &str| html! { <p class="muted">{text}</p> };
    let is_halted = lab.state().halt().is_some_and(|halt| halt.origin.project == session.origin.project);
    match &session.analysis {
        None if is_halted => muted("Training was stopped, so nothing is predicted."),
        None => muted("The recogniser is training. The day plays meanwhile."),
        Some(_) if step.is_none() => muted("Nothing has happened yet on this day."),
        Some(analysis) if analysis.has_predictions && session.day.index >= analysis.main.first_day => {
            muted("This day's predictions are on their way.")
        }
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
