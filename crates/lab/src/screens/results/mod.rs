//! How well recognition works, where it fails, and a way into each failure.
//!
//! The scores and charts are here. `raster` is the picture of every day, and `confusion` the matrix of mistakes.
//! `spot` follows a click on that picture. `entries` has the user's own methods.

mod confusion;
mod entries;
mod raster;
mod spot;

use std::rc::Rc;

use hearth_core::activity::{ActivityScore, Evaluation, Scores};
use hearth_study::{analysis::score_warning, charts::Chart};
use yew::prelude::*;

use crate::{
    messages::{Analysis, Model, Reply, Request, ScoredEntry},
    page::lab::{Lab, use_lab},
    parts::{
        activities::{rgb, tag, title},
        appearing::Later,
        controls::{row, stat, table},
        figure::Figure,
    },
    wording::{capitalised, counted, percent, thousands},
};

const SIMULATED: &str = "Simulated: real homes usually score lower";
/// Intervals come from drawing the test days again, and one day can only be drawn one way.
const FEWEST_DAYS_FOR_INTERVAL: usize = 2;

#[component]
pub fn Results() -> Html {
    let lab = use_lab();
    let analysis = lab.session().and_then(|session| session.analysis);
    let evaluation = analysis.as_ref().and_then(|analysis| analysis.evaluation.as_ref());
    // The window forest takes longer than the recogniser, so it waits until someone looks.
    let lacks_baselines = evaluation.is_some_and(|evaluation| evaluation.baselines.is_empty());
    use_effect_with((lacks_baselines, lab.session().map(|session| session.edition)), {
        let lab = lab.clone();
        move |_| {
            if lacks_baselines {
                lab.ask(&Request::Baselines, add_baselines);
            }
        }
    });
    let Some(session) = lab.session() else { return Html::default() };
    let is_halted = lab.state().halt().is_some_and(|halt| halt.origin.project == session.origin.project);
    let why_none =
        if is_halted { "Training was stopped, so nothing is scored." } else { "The recogniser is training." };
    let model = analysis.as_deref().map_or(Model::Main, Analysis::scored_model);
    let entries = analysis.as_ref().map_or(&[][..], |analysis| &analysis.entries);
    let can_compare = evaluation.is_some() && !session.document.is_simulated();
    html! { <>
        <div class="heading">
            <h1>{format!("Results: {}", session.document.name)}</h1>
            if session.document.is_simulated() { <span class="badge">{SIMULATED}</span> }
        </div>
        <p class="lead">{analysis.as_ref().map_or(why_none, |analysis| &analysis.note)}</p>
        if let Some(warning) = evaluation.and_then(score_warning) {
            <p class="advice">{format!("{}.", capitalised(&warning))}</p>
        } else {
            {evaluation.map(headline)}
        }
        {evaluation.and_then(confusion::commonest_mistake)}
        if analysis.as_ref().is_some_and(|analysis| analysis.has_predictions && analysis.evaluation.is_none()) {
            <p class="advice">{"There is no score yet. Label stretches on the Day screen to get one."}</p>
        }
        <Later>
            <raster::Days />
            <Later>
                if let Some(evaluation) = evaluation {
                    <div class="halves">
                        {methods(evaluation, entries)}
                        {activities(evaluation)}
                    </div>
                }
                if let Some(analysis) = analysis.as_deref().filter(|_| can_compare || !entries.is_empty()) {
                    {entries::card(&lab, &session, analysis, evaluation.is_some_and(has_intervals))}
                }
                if let Some(evaluation) = evaluation {
                    <confusion::Matrix evaluation={evaluation.clone()} {model} />
                }
                <Later>{analysis.as_deref().map(charts)}</Later>
            </Later>
        </Later>
    </> }
}

fn add_baselines(lab: &Lab, reply: Reply) {
    let Reply::Baselines(evaluation) = reply else { return };
    lab.update_session(|session| {
        if let Some(analysis) = &mut session.analysis {
            Rc::make_mut(analysis).evaluation = Some(*evaluation);
        }
    });
}

fn macro_f1_range(scores: &Scores) -> String {
    let [low, high] = scores.macro_f1_interval;
    format!("{low:.3} to {high:.3}")
}

fn labelled_days(evaluation: &Evaluation) -> usize {
    evaluation.days.iter().filter(|day| day.accuracy.is_some()).count()
}

fn has_intervals(evaluation: &Evaluation) -> bool {
    labelled_days(evaluation) >= FEWEST_DAYS_FOR_INTERVAL
}

fn headline(evaluation: &Evaluation) -> Html {
    let ours = &evaluation.ours;
    let [low, high] = ours.accuracy_interval.map(percent);
    let interval = |range: String| {
        if has_intervals(evaluation) { format!("{range} (95%)") } else { "No interval from one test day".into() }
    };
    let weakest = ours.activities.iter().min_by(|a, b| a.1.f1.total_cmp(&b.1.f1)).map(|(name, score)| {
        let detail = format!("F1 {:.2} on {} events", score.f1, thousands(score.events as usize));
        stat(title(name), "Weakest activity", detail)
    });
    let unscored = format!("{} are unscored: unlabelled, or some other activity", percent(evaluation.unscored_share));
    html! {
        <div class="stats">
            {stat(percent(ours.accuracy), "Accuracy", interval(format!("{low} to {high}")))}
            {stat(format!("{:.3}", ours.macro_f1), "Macro-F1", interval(macro_f1_range(ours)))}
            {weakest}
            {stat(thousands(evaluation.scored_events as usize), "Events scored", unscored)}
        </div>
    }
}

fn methods(evaluation: &Evaluation, entries: &[ScoredEntry]) -> Html {
    let method = |name: &str, scores: &Scores| {
        let range = if has_intervals(evaluation) { macro_f1_range(scores) } else { "none".into() };
        row(name, [percent(scores.accuracy), format!("{:.3}", scores.macro_f1), range])
    };
    let mut rows = vec![method("Hearth", &evaluation.ours)];
    let standings = entries.iter().filter_map(|entry| entry.standing.as_ref().ok());
    rows.extend(standings.map(|standing| method(&standing.method, &standing.by_event)));
    rows.extend(evaluation.baselines.iter().map(|(name, scores)| method(&title(name), scores)));
    rows.push(method("With hindsight", &evaluation.review));
    let intervals = if has_intervals(evaluation) {
        format!("Intervals come from resampling {}.", counted(labelled_days(evaluation), "labelled test day"))
    } else {
        "Intervals show how scores vary from day to day, so they need two labelled test days or more.".into()
    };
    let note = format!(
        "The window forest is the field's standard recogniser. \
         Hindsight (review mode) looks ahead, so it is not comparable with the rest. \
         {intervals} Stated confidence is off by {:.1} points on average.",
        100.0 * evaluation.expected_calibration_error,
    );
    html! {
        <section class="card">
            <h2>{"Beside the baselines"}</h2>
            {table("Methods", ["Method", "Accuracy", "Macro-F1", "Its 95% interval"], rows)}
            if evaluation.baselines.is_empty() && evaluation.train_days > 0 {
                <p class="muted" role="status">{"Training the baselines…"}</p>
            }
            <p class="muted">{note}</p>
        </section>
    }
}

fn activities(evaluation: &Evaluation) -> Html {
    const ABOUT_OTHER: &str = "Other is a separate question: is this none of the activities? \
        It is no part of accuracy, macro-F1 or the confusion matrix.";
    let activity = |name: &str, score: &ActivityScore| {
        let [precision, recall, f1] = [score.precision, score.recall, score.f1].map(|value| format!("{value:.2}"));
        row(tag(name), [precision, recall, f1, thousands(score.events as usize)])
    };
    let mut rows = Vec::new();
    for name in &evaluation.activity_order {
        if let Some(score) = evaluation.ours.activities.get(name) {
            rows.push(activity(name, score));
        }
    }
    let has_other = evaluation.other.events > 0;
    if has_other {
        rows.push(activity("other", &evaluation.other));
    }
    html! {
        <section class="card">
            <h2>{"By activity"}</h2>
            {table("Scores by activity", ["Activity", "Precision", "Recall", "F1", "Events"], rows)}
            if has_other { <p class="muted">{ABOUT_OTHER}</p> }
        </section>
    }
}

fn charts(analysis: &Analysis) -> Html {
    let hours = analysis.activities.iter().zip(&analysis.hours_a_day).filter(|(_, hours)| **hours > 0.0);
    let bars = hours.map(|(name, hours)| (title(name), *hours, rgb(name)));
    html! {
        <div class="thirds">
            if let Some(evaluation) = &analysis.evaluation {
                <Figure chart={Chart::accuracy_by_day(evaluation)} />
                <Figure chart={Chart::reliability(evaluation)} />
            }
            if analysis.has_predictions { <Figure chart={Chart::time_per_activity(bars)} /> }
        </div>
    }
}
