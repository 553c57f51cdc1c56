//! Runs trials in a worker of their own, for as long as the address says to.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use hearth_study::trial::{RESULTS_HEADER, TrialRecord};
use yew::prelude::*;

use super::setup::Setup;
use crate::{
    messages::{Reply, Request},
    page::{
        browser::download,
        link::Link,
        route::{Key, Route},
    },
};

const CRASHED: &str = "The background worker crashed. Run it again, perhaps with fewer days.";

/// A job in a worker of its own, and what has come back from it so far.
#[derive(Default)]
pub struct Job<T> {
    pub link: Option<Rc<Link>>,
    pub is_running: bool,
    pub failure: Option<String>,
    pub progress: T,
}

/// Runs `request` whenever the address says to, and stops it when the screen goes.
///
/// `take` adds a reply to the progress. Gives the job, and its button for Run and Stop.
#[hook]
pub fn use_job<T>(setup: Setup, request: Request, take: fn(&mut T, Reply)) -> (Rc<RefCell<Job<T>>>, Html)
where
    T: Default + 'static,
{
    let job = use_mut_ref(Job::<T>::default);
    let redraw = use_force_update();
    use_effect_with((setup, Route::current().get::<String>(Key::Run)), {
        let (job, redraw) = (job.clone(), redraw.clone());
        move |(setup, run)| {
            if run.is_some() {
                let hear = listener(Rc::downgrade(&job), take, redraw.clone());
                let crashed = hear.clone();
                let link = Link::spawn(move || crashed(Reply::Failed(CRASHED.into())));
                link.ask(&request, &setup.files, hear);
                *job.borrow_mut() = Job { link: Some(Rc::new(link)), is_running: true, ..Job::default() };
                redraw.force_update();
            }
            move || {
                let mut job = job.borrow_mut();
                job.link = None;
                job.is_running = false;
            }
        }
    });
    let button = run_button(job.clone(), redraw);
    (job, button)
}

/// It holds the job weakly, since the job's link holds it.
fn listener<T>(
    job: Weak<RefCell<Job<T>>>,
    take: fn(&mut T, Reply),
    redraw: UseForceUpdateHandle,
) -> impl Fn(Reply) + Clone {
    move |reply: Reply| {
        let Some(job) = job.upgrade() else { return };
        let mut own = job.borrow_mut();
        own.is_running = !reply.is_last();
        match reply {
            Reply::Failed(cause) => own.failure = Some(cause),
            Reply::Unreadable(fault) => own.failure = Some(fault.to_string()),
            reply => take(&mut own.progress, reply),
        }
        drop(own);
        redraw.force_update();
    }
}

/// It only changes the address, which the job follows.
fn run_button<T: 'static>(job: Rc<RefCell<Job<T>>>, redraw: UseForceUpdateHandle) -> Html {
    let label = if job.borrow().is_running { "Stop" } else { "Run" };
    let onclick = move |_| {
        let route = Route::current();
        let was_running = std::mem::take(&mut job.borrow_mut().is_running);
        if was_running {
            route.without(&[Key::Run]).go();
        } else {
            let next = route.get::<u32>(Key::Run).unwrap_or(0).wrapping_add(1);
            route.with(Key::Run, next).go();
        }
        redraw.force_update();
    };
    html! { <button class="primary" {onclick}>{label}</button> }
}

pub fn csv_button(label: &str, name: &'static str, records: &[TrialRecord]) -> Html {
    let records = records.to_vec();
    let onclick = move |_| {
        download(name, records.iter().fold(RESULTS_HEADER.to_owned(), |csv, record| csv + &record.results_rows()))
    };
    html! { <button {onclick}>{label}</button> }
}
