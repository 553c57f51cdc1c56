//! Runs of trials, each in a worker of its own. They go on, and keep their results, while other screens are shown.

use std::{cell::RefCell, rc::Rc};

use super::setup::Setup;
use crate::{
    messages::Reply,
    page::{
        lab::Lab,
        link::Link,
        route::{Route, Screen},
    },
};

/// Of each kind, for Back to return to. A finished trial holds a worker and its log, so they are few.
const MOST_JOBS_KEPT: usize = 4;

/// What has come back from a job so far.
pub trait Progress: Default + 'static {
    /// Whether the worker has more to tell once it has finished.
    const KEEPS_WORKER: bool;

    fn take(&mut self, reply: Reply);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running,
    Finished,
    Stopped,
    Failed(String),
}

impl Status {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Running => "Running",
            Self::Finished => "Finished",
            Self::Stopped => "Stopped",
            Self::Failed(_) => "Failed",
        }
    }
}

pub struct Job<T> {
    /// Tells one run from another with the same setup.
    pub serial: u32,
    /// What the results come from.
    pub setup: Setup,
    /// Where it was started.
    pub address: Route,
    pub status: Status,
    pub progress: T,
    pub link: Option<Link>,
}

pub type SharedJob<T> = Rc<RefCell<Job<T>>>;

impl<T: Progress> Job<T> {
    pub fn stop(&mut self) {
        if self.status == Status::Running {
            self.end(Status::Stopped);
        }
    }

    fn end(&mut self, status: Status) {
        if status != Status::Finished || !T::KEEPS_WORKER {
            self.link = None;
        }
        self.status = status;
    }

    fn hear(&mut self, reply: Reply) {
        match reply {
            Reply::Finished => self.end(Status::Finished),
            Reply::Failed(cause) => self.end(Status::Failed(cause)),
            Reply::Unreadable(fault) => self.end(Status::Failed(fault.to_string())),
            reply => self.progress.take(reply),
        }
    }
}

/// The tab's jobs of one kind, oldest first. Only the last can be running.
#[derive(Default)]
pub struct Jobs<T>(Vec<SharedJob<T>>);

impl<T: Progress> Jobs<T> {
    /// Without those whose log has been deleted.
    pub fn of(lab: &Lab) -> Rc<RefCell<Self>> {
        let jobs = lab.remembered::<Self>();
        let is_deleted = |project| lab.state().workspace.project(&project).is_none();
        jobs.borrow_mut().0.retain(|job| !job.borrow().setup.project().cloned().is_some_and(is_deleted));
        jobs
    }

    pub fn latest(&self) -> Option<SharedJob<T>> {
        self.0.last().cloned()
    }

    pub fn with_settings_of(&self, setup: &Setup) -> Option<SharedJob<T>> {
        self.0.iter().find(|job| job.borrow().setup.has_settings_of(setup)).cloned()
    }

    /// Stops the running job, and takes the place of any with the same settings.
    pub fn start(&mut self, lab: &Lab, setup: Setup) {
        let mut serial = 0;
        if let Some(latest) = self.latest() {
            latest.borrow_mut().stop();
            serial = latest.borrow().serial + 1;
        }
        self.0.retain(|job| !job.borrow().setup.has_settings_of(&setup));
        if self.0.len() == MOST_JOBS_KEPT {
            self.0.remove(0);
        }
        let (address, progress) = (Route::current(), T::default());
        let job = Rc::new(RefCell::new(Job { serial, setup, address, status: Status::Running, progress, link: None }));
        let link = start_worker(lab, &job);
        job.borrow_mut().link = Some(link);
        self.0.push(job);
    }
}

/// Its listener holds the job weakly, since the job holds the link.
fn start_worker<T: Progress>(lab: &Lab, job: &SharedJob<T>) -> Link {
    let (request, files) = job.borrow().setup.request(lab);
    let (lab, job) = (lab.clone(), Rc::downgrade(job));
    let link = Link::spawn(|| {});
    link.ask(&request, &files, move |reply| {
        // Ends this job too, if its log has been deleted meanwhile.
        Jobs::<T>::of(&lab);
        let Some(job) = job.upgrade() else { return };
        job.borrow_mut().hear(reply);
        if Route::current().screen() == Some(Screen::Novelty) {
            lab.redraw();
        }
    });
    link
}
