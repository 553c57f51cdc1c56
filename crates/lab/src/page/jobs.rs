//! Has a worker read and predict a project. A job only derives: nothing that it gives is written to the document.

use std::rc::{Rc, Weak};

use hearth_core::formats::{ReadError, ReadOptions, Remedy};
use hearth_project::{Id, Origin, plan::PlanEdit};

use super::{
    browser,
    lab::Lab,
    link::Link,
    route::{Key, Route, Screen},
    session::Session,
    state::{KeptModels, State},
};
use crate::messages::{Analysis, DayView, Offer, Overview, Reply, Request};

const CRASHED_WHILE_OPENING: &str =
    "The background worker crashed while opening the log; the browser may be out of memory";
const CRASHED_AGAIN: &str = "The background worker has crashed twice on this log; the browser may be out of memory";

/// A worker takes any day beyond the last for the last.
const LAST_DAY: usize = usize::MAX;

/// Another log's model, by that log and the model's fingerprint.
pub(super) type Loan = (Id, String);

pub(super) struct Job {
    link: Rc<Link>,
    /// The models that it was offered, in case its log gives none.
    loans: Vec<Loan>,
    pub origin: Origin,
    pub stage: String,
    pub share: f32,
}

/// A job that gave no predictions. It is not tried again until the document changes, or the user asks.
#[derive(Clone)]
pub struct Halt {
    pub origin: Origin,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum Cause {
    Cancelled,
    Unreadable(ReadError),
    Failed(String),
}

impl State {
    /// The new log that waits for an answer, or else why the open one has no current results.
    pub fn halt(&self) -> Option<&Halt> {
        self.importing.iter().chain([&self.open]).find_map(|project| self.halts.get(project))
    }

    /// Whether a project is new, and has yet to be read.
    pub fn is_importing(&self, project: &Id) -> bool {
        self.importing.as_ref() == Some(project)
    }

    /// Keeps one job at most: for the log that is being imported, or else for the open one.
    pub(super) fn schedule_job(&mut self, lab: &Lab) {
        let is_of_use = |origin: &Origin| !self.workspace.freshness(origin).is_superseded();
        self.halts.retain(|_, halt| is_of_use(&halt.origin));
        let project = self.importing.as_ref().filter(|new| !self.halts.contains_key(new)).unwrap_or(&self.open);
        self.job.take_if(|job| job.origin.project != *project || !is_of_use(&job.origin));

        let running = self.job.as_ref().map(|job| &job.origin);
        let halted = self.halts.get(project).map(|halt| &halt.origin);
        let finished = self.session.as_ref().filter(|session| session.analysis.is_some());
        let finished = finished.filter(|session| session.loans.iter().all(|loan| self.still_stands(loan)));
        let latest = running.or(halted).or(finished.map(|session| &session.origin));
        let is_rerun = self.rerun.as_ref() == Some(project);
        if let Some(origin) = self.workspace.due_job(project, latest.filter(|_| !is_rerun)) {
            self.rerun = None;
            self.start_job(origin, lab);
        }
    }

    fn still_stands(&self, (lender, fingerprint): &Loan) -> bool {
        let models = self.holdings.get(lender).and_then(|holdings| holdings.models.as_ref());
        models.is_some_and(|models| models.fingerprint == *fingerprint)
    }

    fn start_job(&mut self, origin: Origin, lab: &Lab) {
        let link = spawn_worker(lab);
        let holdings = self.holdings_of(&origin.project);
        let mut blobs = holdings.files_of(&origin.basis);
        let mut attach = |blob| {
            blobs.push(blob);
            blobs.len() - 1
        };
        let kept = holdings.models_of(&origin.basis).cloned().map(|models| models.map(&mut attach));
        let (mut of_other_logs, mut loans) = (Vec::new(), Vec::new());
        for (project, holdings) in self.holdings.iter().rev().filter(|(project, _)| **project != origin.project) {
            if let (Some(project), Some(models)) = (self.workspace.project(project), &holdings.models) {
                of_other_logs.push((project.document().name.clone(), attach(models.files.shown.clone())));
                loans.push((project.id().clone(), models.fingerprint.clone()));
            }
        }
        let day = Route::current().get(Key::Day).filter(|_| origin.project == self.open);
        let is_from_hass = self.workspace.project(&origin.project).is_some_and(|own| own.document().hass.is_some());
        let day = day.or(is_from_hass.then_some(LAST_DAY));
        let request = Request::Open { basis: (*origin.basis).clone(), day, offer: Offer { kept, of_other_logs } };
        let (lab, sender) = (lab.clone(), Rc::downgrade(&link));
        link.ask(&request, &blobs, move |reply| lab.update(|state| state.hear(&sender, reply)));
        self.job = Some(Job { link, loans, origin, stage: "Starting".into(), share: 0.0 });
    }

    fn hear(&mut self, sender: &Weak<Link>, reply: Reply) {
        let Some(job) = self.job.as_mut().filter(|job| is_same_worker(&job.link, sender)) else { return };
        match reply {
            Reply::Progress(stage, share) => (job.stage, job.share) = (stage, share),
            Reply::Read(overview, day) => {
                let origin = job.origin.clone();
                self.show_log(origin, *overview, day);
            }
            Reply::Analysed(analysis, day) => self.show_analysis(*analysis, day),
            Reply::Unreadable(fault) => self.halt_job(Cause::Unreadable(fault)),
            Reply::Failed(cause) => self.halt_job(Cause::Failed(cause)),
            _ => {}
        }
    }

    fn show_log(&mut self, origin: Origin, overview: Overview, day: DayView) {
        let Some(project) = self.workspace.project(&origin.project) else { return };
        if self.importing.take_if(|new| *new == origin.project).is_some() {
            Route::default().to(Screen::Log).with(Key::Log, &origin.project).go();
        }
        self.session = Some(Session::new(origin, project.document().clone(), overview, day));
    }

    fn show_analysis(&mut self, mut analysis: Analysis, day: DayView) {
        let (Some(job), Some(session)) = (self.job.take(), &mut self.session) else { return };
        if let Some(models) = analysis.new_models.take() {
            let files = models.map(|bytes| browser::blob_of(&bytes));
            let kept = KeptModels { fingerprint: job.origin.basis.fingerprint(), files, is_stored: false };
            self.holdings.entry(job.origin.project).or_default().models = Some(kept);
        }
        if analysis.is_borrowed {
            session.loans = job.loans;
        }
        session.finish(job.link, analysis, day);
    }

    fn halt_job(&mut self, cause: Cause) {
        let Some(Job { origin, .. }) = self.job.take() else { return };
        if self.is_importing(&origin.project) && !self.can_be_answered(&origin, &cause) {
            self.delete(&origin.project);
            match cause {
                Cause::Cancelled => {}
                Cause::Unreadable(fault) => self.notify(fault),
                Cause::Failed(cause) => self.notify(cause),
            }
        } else {
            self.halts.insert(origin.project.clone(), Halt { origin, cause });
        }
    }

    fn can_be_answered(&self, origin: &Origin, cause: &Cause) -> bool {
        let Cause::Unreadable(fault) = cause else { return false };
        let has_log_to_add_to = self.open_project().is_some_and(|project| !project.document().is_simulated());
        let is_question = fault.remedy.as_ref().is_some_and(|remedy| *remedy != Remedy::AddEvents || has_log_to_add_to);
        // An earlier answer may be what is wrong.
        is_question || has_answers(&origin.basis.options)
    }

    /// A worker that crashes while opening would crash again, so only one that had finished is started afresh.
    fn survive_crash(&mut self, crashed: &Weak<Link>) {
        if self.job.as_ref().is_some_and(|job| is_same_worker(&job.link, crashed)) {
            self.halt_job(Cause::Failed(CRASHED_WHILE_OPENING.into()));
        } else if let Some(session) = self.session.as_mut().filter(|session| session.is_served_by(crashed)) {
            session.lose_worker();
            let origin = session.origin.clone();
            // A screen asks its question again after a restart, and that may be what crashed.
            if self.restarted.replace(origin.clone()).as_ref() == Some(&origin) {
                self.halts.insert(origin.project.clone(), Halt { origin, cause: Cause::Failed(CRASHED_AGAIN.into()) });
            } else {
                self.notify("The background worker crashed, and has been restarted. Your work is still here.");
            }
        }
    }
}

impl Lab {
    pub fn cancel_job(&self) {
        self.update(|state| state.halt_job(Cause::Cancelled));
    }

    /// Reads and predicts the open log as it now stands.
    pub fn predict_again(&self) {
        if let Some(session) = self.session().filter(Session::has_unconfirmed_rooms) {
            self.edit_plan(&session, PlanEdit::Confirm);
        }
        self.update(|state| {
            state.halts.remove(&state.open);
            state.rerun = Some(state.open.clone());
        });
    }
}

/// Whether the user has said what the columns hold, or how dates are written.
pub fn has_answers(options: &ReadOptions) -> bool {
    options.columns.is_some() || options.date_order.is_some()
}

pub(super) fn spawn_worker(lab: &Lab) -> Rc<Link> {
    Rc::new_cyclic(|link| {
        let (lab, link) = (lab.clone(), link.clone());
        Link::spawn(move || lab.update(|state| state.survive_crash(&link)))
    })
}

pub(super) fn is_same_worker(link: &Rc<Link>, other: &Weak<Link>) -> bool {
    Rc::as_ptr(link) == other.as_ptr()
}
