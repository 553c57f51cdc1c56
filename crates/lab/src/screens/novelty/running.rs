//! What the trial and the grid share on screen: the job for the settings on show, its button, and notes about it.

use hearth_study::trial::{ResultsCsv, TrialRecord};
use yew::prelude::*;

use super::{
    job::{Job, Jobs, Progress, SharedJob, Status},
    settings::Refusal,
    setup::Setup,
};
use crate::page::{
    browser::download,
    lab::{Lab, use_lab},
    route::{Key, Route},
};

const OLD_RESULT: &str = "Old result: the log has changed since this was run. Press Run for a new one.";

type ReadSetup = fn(&Lab) -> Result<Setup, Refusal>;

pub struct Run<T> {
    /// The one that has the settings on show.
    pub job: Option<SharedJob<T>>,
    /// Run, or Stop.
    pub button: Html,
    /// A refused setting, a failure, an old result, or the way back to the last run.
    pub notes: Html,
    pub is_refused: bool,
}

#[hook]
pub fn use_run<T>(read_setup: ReadSetup) -> Run<T>
where
    T: Progress,
{
    let lab = use_lab();
    let setup = read_setup(&lab);
    let jobs = Jobs::<T>::of(&lab);
    let job = setup.as_ref().ok().and_then(|setup| jobs.borrow().with_settings_of(setup));
    use_effect_with(Route::current(), {
        let lab = lab.clone();
        move |_| follow_address::<T>(&lab, read_setup)
    });
    let notes = match (&setup, &job) {
        (Err(refusal), _) => refusal.view(),
        (Ok(setup), Some(job)) => job_notes(&job.borrow(), setup),
        (Ok(_), None) => jobs.borrow().latest().and_then(|job| way_back(&job.borrow())).unwrap_or_default(),
    };
    let button = match job.clone().filter(|job| job.borrow().status == Status::Running) {
        Some(job) => {
            html! { <button class="primary" onclick={lab.on(move |lab, _| stop(lab, &job))}>{"Stop"}</button> }
        }
        None => html! {
            <button class="primary" onclick={lab.on(move |lab, _| run::<T>(lab, read_setup))}>{"Run"}</button>
        },
    };
    Run { job, button, notes, is_refused: setup.is_err() }
}

/// An address with `run` is run unless its job is at hand. A job on show puts `run` there, for reloads and links.
fn follow_address<T: Progress>(lab: &Lab, read_setup: ReadSetup) {
    let Ok(setup) = read_setup(lab) else { return };
    let job = Jobs::<T>::of(lab).borrow().with_settings_of(&setup);
    let route = Route::current();
    let asks_to_run = route.get::<String>(Key::Run).is_some();
    match job {
        None if asks_to_run => run::<T>(lab, read_setup),
        Some(job) if !asks_to_run && job.borrow().status != Status::Stopped => route.with(Key::Run, 1).replace(),
        _ => {}
    }
}

/// The settings are read afresh, since the press itself may have ended the typing of one.
fn run<T: Progress>(lab: &Lab, read_setup: ReadSetup) {
    let Ok(setup) = read_setup(lab) else { return lab.inform("Nothing was run. Put the setting right first.") };
    Route::current().with(Key::Run, 1).replace();
    Jobs::<T>::of(lab).borrow_mut().start(lab, setup);
    lab.redraw();
}

fn stop<T: Progress>(lab: &Lab, job: &SharedJob<T>) {
    job.borrow_mut().stop();
    Route::current().without(&[Key::Run]).replace();
    lab.redraw();
}

fn job_notes<T>(job: &Job<T>, now: &Setup) -> Html {
    html! { <>
        if job.setup.basis() != now.basis() { <p class="advice refusal" role="status">{OLD_RESULT}</p> }
        if let Status::Failed(cause) = &job.status {
            <p class="advice refusal" role="alert">{format!("The run failed. {cause}")}</p>
        }
    </> }
}

fn way_back<T>(latest: &Job<T>) -> Option<Html> {
    let address = Route::current().resume(&latest.address)?;
    let text = match latest.status {
        Status::Running => "A run with other settings is still going. ",
        _ => "The last run had other settings. ",
    };
    Some(html! { <p class="advice">{text}<a href={address.href()}>{"Show that run"}</a></p> })
}

pub fn csv_button(label: &str, name: &'static str, records: &[TrialRecord]) -> Html {
    let records = records.to_vec();
    let onclick = move |_| download(name, ResultsCsv::of(&records));
    html! { <button {onclick}>{label}</button> }
}
