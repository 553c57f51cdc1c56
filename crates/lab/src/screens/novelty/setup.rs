//! A trial's settings, which live in the address so that a link reproduces it, and the worker that runs it.

use std::{cell::RefCell, rc::Rc};

use hearth_core::simulate::Home;
use hearth_study::trial::{Difficulty, Novelty, RESULTS_HEADER, Rules, TrialPlan, TrialRecord};
use web_sys::File;
use yew::prelude::*;

use crate::{
    messages::{Reply, Request, TrialHome},
    page::{browser::download, lab::Lab, link::Link, route::Route},
    parts::controls::{input, select},
};

const OPEN_LOG: &str = "log";

#[derive(Clone, PartialEq)]
pub struct Setup {
    pub home: TrialHome,
    pub files: Vec<File>,
    pub plan: TrialPlan,
    pub rules: Rules,
}

/// Puts a value in the address. Changed settings are not yet a run.
pub fn set(key: &'static str) -> Callback<String> {
    Callback::from(move |value: String| Route::current().without(&["run"]).with(key, value).go())
}

impl Setup {
    pub fn from_address(lab: &Lab) -> Self {
        let route = Route::current();
        let name: String = route.get("home").unwrap_or_default();
        let own = lab.own_log().filter(|_| name == OPEN_LOG);
        let plan = TrialPlan {
            novelty: route.get::<u16>("novelty").unwrap_or(204).try_into().unwrap_or(Novelty::NONE),
            difficulty: route.get::<String>("difficulty").and_then(|name| Difficulty::named(&name)).unwrap_or_default(),
            seed: route.get::<u32>("seed").unwrap_or(1).into(),
            training_days: 60,
            episodes: route.get("days").unwrap_or(60).clamp(8, 400),
        };
        let budget = route.get::<f64>("budget").filter(|budget| (0.0..=1.0).contains(budget)).unwrap_or(0.5);
        let rules = Rules { hint_level: route.get("hint").unwrap_or(-1), budget, ..Rules::default() };
        match own {
            Some(kept) => Self { home: TrialHome::Project(Box::new(kept.project)), files: kept.files, plan, rules },
            None => Self {
                home: TrialHome::Simulated(Home::named(&name).unwrap_or_default()),
                files: Vec::new(),
                plan,
                rules,
            },
        }
    }

    pub fn is_simulated(&self) -> bool {
        matches!(self.home, TrialHome::Simulated(_))
    }

    pub fn home_fields(&self, lab: &Lab) -> Html {
        let own = lab.own_log().map(|kept| (OPEN_LOG, kept.project.name));
        let homes = Home::ALL.map(|home| (home.name(), format!("Simulated {}", home.name()))).into_iter().chain(own);
        let current = if let TrialHome::Simulated(home) = &self.home { home.name() } else { OPEN_LOG };
        html! { <>
            {select("Home", current, homes, set("home"))}
            {input("Seed", "number", self.plan.seed, set("seed"))}
            if self.is_simulated() { {input("Days", "number", self.plan.episodes, set("days"))} }
        </> }
    }
}

/// A job in a worker of its own, and what has come back from it so far.
pub struct Job<T> {
    pub link: Option<Rc<Link>>,
    pub is_running: bool,
    pub failure: Option<String>,
    pub progress: T,
}

impl<T: Default> Default for Job<T> {
    fn default() -> Self {
        Self { link: None, is_running: false, failure: None, progress: T::default() }
    }
}

/// Runs `request` whenever the address says to, and stops it when the screen goes.
#[hook]
pub fn use_job<T>(
    key: (Setup, Option<String>),
    request: Request,
    take: fn(&mut T, Reply),
) -> (Rc<RefCell<Job<T>>>, Html)
where
    T: Default + 'static,
{
    let (job, redraw) = (use_mut_ref(Job::<T>::default), use_force_update());
    use_effect_with(key, {
        let (job, redraw) = (job.clone(), redraw.clone());
        move |(setup, run)| {
            let hear = {
                let job = Rc::downgrade(&job);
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
            };
            if run.is_some() {
                let crashed = hear.clone();
                let link = Link::spawn(move || {
                    crashed(Reply::Failed(
                        "The background worker crashed. Run it again, perhaps with fewer days.".into(),
                    ))
                });
                link.ask(&request, &setup.files, hear.clone());
                *job.borrow_mut() = Job { link: Some(Rc::new(link)), ..Job::default() };
                hear(Reply::Progress(String::new(), 0.0));
            }
            move || {
                let mut job = job.borrow_mut();
                (job.link, job.is_running) = (None, false);
            }
        }
    });
    let onclick = {
        let job = job.clone();
        move |_| {
            let route = Route::current();
            if std::mem::take(&mut job.borrow_mut().is_running) {
                route.without(&["run"]).go();
            } else {
                let next = route.get::<u32>("run").unwrap_or(0).wrapping_add(1);
                route.with("run", next).go();
            }
            redraw.force_update();
        }
    };
    let button =
        html! { <button class="primary" {onclick}>{if job.borrow().is_running { "Stop" } else { "Run" }}</button> };
    (job, button)
}

pub fn csv_button(label: &str, name: &'static str, records: &[TrialRecord]) -> Html {
    let records = records.to_vec();
    let onclick = move |_| {
        download(name, records.iter().fold(RESULTS_HEADER.to_owned(), |csv, record| csv + &record.results_rows()))
    };
    html! { <button {onclick}>{label}</button> }
}
