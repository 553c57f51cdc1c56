//! What the frame says about the state: whether work is saved, whether results are old, progress, and notices.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use hearth_project::{Freshness, Keeping, Project, Travel};
use yew::prelude::*;

use super::{
    jobs::Cause,
    lab::{Lab, use_lab},
    route::{Key, Route, Screen},
    state::{Notice, Tone},
};
use crate::parts::{controls::with_commands, same::Same};

const PASSING_NOTICE_MS: u32 = 5_000;

/// Undo, Redo, and whether the open log is saved. An untouched demonstration has none of these.
pub fn editing(lab: &Lab) -> Html {
    let state = lab.state();
    let Some(project) = state.open_project() else { return Html::default() };
    let keeping = match project.keeping() {
        Keeping::Draft => return Html::default(),
        Keeping::Saving => "Saving…",
        Keeping::Saved => "Saved",
        Keeping::Failed(_) => "Not saved",
    };
    html! {
        <div class="editing">
            <span class="keeping" role="status">{keeping}</span>
            {travel_button(lab, project, Travel::Undo)}
            {travel_button(lab, project, Travel::Redo)}
        </div>
    }
}

fn travel_button(lab: &Lab, project: &Project, travel: Travel) -> Html {
    let (name, arrow) = match travel {
        Travel::Undo => ("Undo", "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7"),
        Travel::Redo => ("Redo", "M10 3l3 3l-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9"),
    };
    let step = project.next_step(travel);
    html! {
        <button class="icon" aria-label={name} title={step.map(|step| format!("{name} {step}"))}
            disabled={step.is_none()} onclick={lab.on(move |lab, _| lab.travel(travel))}>
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d={arrow} /></svg>
        </button>
    }
}

/// On the untouched demonstration: the way back to the user's newest log.
pub fn way_back(lab: &Lab) -> Option<Html> {
    let state = lab.state();
    state.open_project().filter(|project| *project.keeping() == Keeping::Draft)?;
    let newest = state.workspace.library().next_back().filter(|project| !state.is_importing(project.id()))?;
    let address = Route::default().to(Screen::Day).with(Key::Log, newest.id());
    Some(html! {
        <div class="advice toolbar banner">
            <p>{"This is the simulated home. Your own work is in the Library."}</p>
            <a class="button" href={address.href()}>{format!("Go on with {}", newest.document().name)}</a>
        </div>
    })
}

/// One for each log whose last save failed.
pub fn unsaved_warnings(lab: &Lab) -> Html {
    let warning = |project: &Project| {
        let Keeping::Failed(cause) = project.keeping() else { return None };
        let (id, name) = (project.id().clone(), &project.document().name);
        let text = format!("\"{name}\" could not be saved in the browser: {cause}. Your changes are only in this tab.");
        let retry = lab.on(|lab, _| lab.update(|state| state.workspace.retry_saves()));
        Some(html! {
            <div class="advice refusal toolbar banner" role="alert">
                <p>{text}</p>
                <button onclick={retry}>{"Try again"}</button>
                <button onclick={lab.on(move |lab, _| lab.download_project(&id))}>{"Download everything"}</button>
            </div>
        })
    };
    lab.state().workspace.library().filter_map(warning).collect()
}

/// Says so when the results on show are not those of the log as it now stands.
pub fn old_results(lab: &Lab) -> Html {
    let state = lab.state();
    let was_cancelled = state.halts.get(&state.open).is_some_and(|halt| matches!(halt.cause, Cause::Cancelled));
    let session = lab.session();
    let text = match session.as_ref().map(|session| session.freshness) {
        Some(Freshness::Old) => "Old results: they are from before your last change.",
        Some(Freshness::RoomsChanged) => "Old predictions: sensors have changed rooms on the plan since.",
        Some(_) if was_cancelled && session.as_ref().is_some_and(|session| session.analysis.is_none()) => {
            "Training was stopped, so there are no predictions."
        }
        None if was_cancelled => "Opening this log was stopped.",
        _ => return Html::default(),
    };
    let is_only_by_rooms = session.as_ref().is_some_and(|session| session.freshness == Freshness::RoomsChanged);
    html! {
        <div class="toast old" role="status">
            <p>{text}</p>
            if state.job.is_none() && (was_cancelled || is_only_by_rooms) {
                <button class="primary" onclick={lab.on(|lab, _| lab.predict_again())}>
                    {if session.is_some() { "Predict again" } else { "Open it" }}
                </button>
            }
        </div>
    }
}

pub fn progress(lab: &Lab) -> Html {
    let state = lab.state();
    let is_saving_import = state.importing.as_ref().is_some_and(|new| !state.halts.contains_key(new));
    let (stage, share) = match (&state.job, state.chores.last()) {
        (_, Some(chore)) => (*chore, None),
        (Some(job), None) => (job.stage.as_str(), Some(job.share.to_string())),
        (None, None) if is_saving_import => ("Saving the files", None),
        (None, None) => return Html::default(),
    };
    // With the untouched demonstration, there is nothing to go back to and little to wait for.
    let project = state.job.as_ref().and_then(|job| state.workspace.project(&job.origin.project));
    let is_cancellable = share.is_some() && project.is_some_and(|project| *project.keeping() != Keeping::Draft);
    html! {
        <div class="toast" role="status">
            <p>{format!("{stage}…")}</p>
            if let Some(value) = share {
                <progress aria-label="Progress" {value} />
            } else {
                <progress aria-label="Progress" />
            }
            if is_cancellable { <button onclick={lab.on(|lab, _| lab.cancel_job())}>{"Cancel"}</button> }
        </div>
    }
}

pub fn warnings(lab: &Lab) -> Html {
    let warning = |text: &String| {
        let own = text.clone();
        let dismiss = lab.on(move |lab, _| lab.update(|state| state.warnings.retain(|other| *other != own)));
        problem(text, dismiss)
    };
    lab.state().warnings.iter().map(warning).collect()
}

fn problem(text: &str, dismiss: Callback<MouseEvent>) -> Html {
    html! {
        <div class="toast notice" role="alert">
            <p>{with_commands(text)}</p>
            <button onclick={dismiss}>{"Dismiss"}</button>
        </div>
    }
}

pub fn notice(lab: &Lab) -> Html {
    lab.state().notice.clone().map(|notice| html! { <NoticeToast notice={Same(notice)} /> }).unwrap_or_default()
}

#[derive(Properties, PartialEq)]
struct NoticeProps {
    notice: Same<Notice>,
}

#[component]
fn NoticeToast(NoticeProps { notice: Same(notice) }: &NoticeProps) -> Html {
    let dismiss = use_lab().on(|lab, ()| lab.update(|state| state.notice = None));
    use_effect_with(Same(Rc::clone(notice)), {
        let dismiss = dismiss.clone();
        move |Same(notice)| {
            let timer =
                (notice.tone == Tone::Passing).then(|| Timeout::new(PASSING_NOTICE_MS, move || dismiss.emit(())));
            move || drop(timer)
        }
    });
    match notice.tone {
        Tone::Passing => html! { <div class="toast passing" role="status"><p>{&notice.text}</p></div> },
        Tone::Problem => problem(&notice.text, dismiss.reform(|_| ())),
    }
}
