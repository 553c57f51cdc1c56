//! How well recognition works, where it fails, and a way into each failure.

mod confusion;
mod raster;

use std::rc::Rc;

use hearth_core::activity::{ActivityScore, Evaluation, Scores};
use hearth_study::charts::Chart;
use yew::prelude::*;

use crate::{
    messages::{Analysis, Reply, Request},
    page::lab::use_lab,
    parts::{
        activities::{rgb, tag, title},
        appearing::Later,
        controls::{row, stat, table},
        figure::Figure,
    },
    wording::{counted, percent, thousands},
};

#[component]
pub fn Results() -> Html {
    let lab = use_lab();
    let analysis = lab.session().and_then(|session| session.analysis);
    // The window forest takes longer than the recogniser, so it waits until someone looks.
    use_effect_with(
        analysis.as_ref().map(|analysis| {
            analysis.evaluation.as_ref().map(|evaluation| (evaluation.baselines.is_empty(), evaluation.ours.macro_f1))
        }),
        {
            let lab = lab.clone();
            move |due| {
                if let Some(Some((true, _))) = due {
                    lab.ask(&Request::Baselines, |lab, reply| {
                        if let Reply::Baselines(evaluation) = reply {
                            lab.update_session(|session| {
                                _ = session
                                    .analysis
                                    .as_mut()
                                    .map(|analysis| Rc::make_mut(analysis).evaluation = Some(*evaluation))
                            });
                        }
                    });
                }
            }
        },
    );
    let Some(session) = lab.session() else { return Html::default() };
    let evaluation = analysis.as_ref().and_then(|analysis| analysis.evaluation.as_ref());
    html! { <>
        <div class="heading">
            <h1>{format!("Results: {}", session.kept.project.name)}</h1>
            if session.kept.project.is_simulated() { <span class="badge">{"Simulated: real homes score lower"}</span> }
        </div>
        <p class="lead">{analysis.as_ref().map_or("The recogniser is training.", |analysis| &analysis.note)}</p>
        {evaluation.map(headline)}
        {evaluation.and_then(confusion::commonest_mistake)}
        if analysis.as_ref().is_some_and(|analysis| analysis.has_predictions && analysis.evaluation.is_none()) {
            <p class="advice">{"There is no score yet. Label stretches on the Day screen to get one."}</p>
        }
        <Later>
            <raster::Days />
            <Later>
                if let Some(evaluation) = evaluation {
                    <div class="halves">{methods(evaluation)}{activities(evaluation)}</div>
                    <confusion::Matrix evaluation={evaluation.clone()} />
                }
                <Later>{analysis.as_deref().map(charts)}</Later>
            </Later>
        </Later>
    </> }
}

fn headline(evaluation: &Evaluation) -> Html {
    let Scores { accuracy, macro_f1, accuracy_interval, macro_f1_interval, activities, .. } = &evaluation.ours;
    let weakest = activities.iter().min_by(|a, b| a.1.f1.total_cmp(&b.1.f1));
    html! {
        <div class="stats">
            {stat(percent(*accuracy), "Accuracy", format!("{} to {} (95%)", percent(accuracy_interval[0]), percent(accuracy_interval[1])))}
            {stat(format!("{macro_f1:.3}"), "Macro-F1", format!("{:.3} to {:.3} (95%)", macro_f1_interval[0], macro_f1_interval[1]))}
            {weakest.map(|(name, score)| stat(title(name), "Weakest activity", format!("F1 {:.2} on {} events", score.f1, thousands(score.events as usize))))}
            {stat(thousands(evaluation.scored_events as usize), "Events scored", format!("{} are unscored: outside the activities", percent(evaluation.unscored_share)))}
        </div>
    }
}

fn methods(evaluation: &Evaluation) -> Html {
    let method = |(name, scores): (String, &Scores)| {
        row(
            name,
            [
                percent(scores.accuracy),
                format!("{:.3}", scores.macro_f1),
                format!("{:.3} to {:.3}", scores.macro_f1_interval[0], scores.macro_f1_interval[1]),
            ],
        )
    };
    let baselines = evaluation.baselines.iter().map(|(name, scores)| (title(name), scores));
    let rows = [("Hearth".into(), &evaluation.ours)]
        .into_iter()
        .chain(baselines)
        .chain([("With hindsight".into(), &evaluation.review)]);
    html! {
        <section class="card">
            <h2>{"Beside the baselines"}</h2>
            {table("Methods", ["Method", "Accuracy", "Macro-F1", "Its 95% interval"], rows.map(method))}
            if evaluation.baselines.is_empty() && evaluation.train_days > 0 { <p class="muted" role="status">{"Training the baselines…"}</p> }
            <p class="muted">{format!(
                "The window forest is the field's standard recogniser. Hindsight (review mode) looks ahead, so it is not comparable with the rest. Intervals come from resampling {}. Stated confidence is off by {:.1} points on average.",
                counted(evaluation.days.iter().filter(|day| day.accuracy.is_some()).count(), "labelled test day"), 100.0 * evaluation.expected_calibration_error,
            )}</p>
        </section>
    }
}

fn activities(evaluation: &Evaluation) -> Html {
    let scores = evaluation
        .activity_order
        .iter()
        .filter_map(|name| Some((name.as_str(), evaluation.ours.activities.get(name)?)));
    let activity = |(name, score): (&str, &ActivityScore)| {
        row(
            tag(name),
            [score.precision, score.recall, score.f1]
                .map(|value| format!("{value:.2}"))
                .into_iter()
                .chain([thousands(score.events as usize)]),
        )
    };
    let other = Some(("other", &evaluation.other)).filter(|(_, score)| score.events > 0);
    html! {
        <section class="card">
            <h2>{"By activity"}</h2>
            {table("Scores by activity", ["Activity", "Precision", "Recall", "F1", "Events"], scores.chain(other).map(activity))}
            if other.is_some() { <p class="muted">{"Other is a separate question: is this none of the activities? It is no part of accuracy, macro-F1 or the confusion matrix."}</p> }
        </section>
    }
}

fn charts(analysis: &Analysis) -> Html {
    let hours = analysis.activities.iter().zip(&analysis.hours_a_day).filter(|(_, hours)| **hours > 0.0);
    html! {
        <div class="thirds">
            if let Some(evaluation) = &analysis.evaluation {
                <Figure chart={Chart::accuracy_by_day(evaluation)} />
                <Figure chart={Chart::reliability(evaluation)} />
            }
            if analysis.has_predictions { <Figure chart={Chart::time_per_activity(hours.map(|(name, hours)| (title(name), *hours, rgb(name))))} /> }
        </div>
    }
}
