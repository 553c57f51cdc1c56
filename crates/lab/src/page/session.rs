//! The results that are on show, and the way to ask for more of them.

use std::{
    cell::Cell,
    rc::{Rc, Weak},
};

use hearth_core::home::{HomeFile, Layout};
use hearth_hass::Entry;
use hearth_project::{Document, Freshness, Id, Origin, plan::Plan};
use yew::platform::pinned::oneshot;

use super::{
    browser,
    jobs::{Loan, is_same_worker, spawn_worker},
    lab::Lab,
    link::Link,
    route::{Key, Route, Screen},
    state::State,
};
use crate::messages::{Analysis, DEMO_HOME, DayView, Export, Grown, Overview, Reply, Request};

/// A log that has been read.
#[derive(Clone)]
pub struct Session {
    /// What the results were derived from.
    pub origin: Origin,
    pub freshness: Freshness,
    /// As it stands now, which may be later than `origin`.
    pub document: Rc<Document>,
    /// The document's plan as it is shown, and the same for drawing.
    pub plan: Rc<Plan>,
    pub layout: Rc<Layout>,
    pub overview: Rc<Overview>,
    /// `None` while the recogniser trains, or if that was stopped.
    pub analysis: Option<Rc<Analysis>>,
    pub day: Rc<DayView>,
    pub edition: Edition,
    /// The day that was last asked for. It differs from `day` until that arrives.
    pub wanted_day: usize,
    /// Where the predictions are by another log's model: the models that it was chosen from.
    pub(super) loans: Vec<Loan>,
    /// A worker that holds the log, and is free to answer.
    link: Option<Rc<Link>>,
    /// How many live entries that worker has been given, and how many of them the results on show have.
    live_lent: usize,
    live_shown: usize,
}

/// Is equal to itself only. Whatever a screen has asked a worker for holds for one edition of the results.
#[derive(Clone, Default)]
pub struct Edition(Rc<()>);

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Session {
    pub(super) fn new(origin: Origin, document: Rc<Document>, mut overview: Overview, day: DayView) -> Self {
        if document.hass.is_some() {
            overview.opening_day = overview.dates.len() - 1;
        }
        let mut session = Self {
            origin,
            freshness: Freshness::Current,
            document,
            plan: Rc::default(),
            layout: Rc::default(),
            overview: overview.into(),
            analysis: None,
            wanted_day: day.index,
            day: day.into(),
            edition: Edition::default(),
            loans: Vec::new(),
            link: None,
            live_lent: 0,
            live_shown: 0,
        };
        session.redo_plan();
        session
    }

    pub(super) fn finish(&mut self, link: Rc<Link>, analysis: Analysis, day: DayView) {
        self.link = Some(link);
        self.show(analysis, day);
    }

    fn grow(&mut self, Grown { dates, truth, layout, analysis, day }: Grown) {
        let overview = Rc::make_mut(&mut self.overview);
        (overview.opening_day, overview.dates, overview.truth) = (dates.len() - 1, dates, truth);
        overview.layout = layout;
        self.live_shown = self.live_lent;
        self.redo_plan();
        self.show(analysis, day);
    }

    fn show(&mut self, analysis: Analysis, day: DayView) {
        self.analysis = Some(analysis.into());
        self.edition = Edition::default();
        // If the user has moved on to another day, that one is asked for again, now with its predictions.
        if std::mem::replace(&mut self.wanted_day, day.index) == day.index {
            self.day = day.into();
        }
    }

    pub(super) fn is_served_by(&self, worker: &Weak<Link>) -> bool {
        self.link.as_ref().is_some_and(|link| is_same_worker(link, worker))
    }

    pub(super) fn lose_worker(&mut self) {
        (self.link, self.analysis, self.edition) = (None, None, Edition::default());
    }

    /// New sensors have been put in the user's own rooms, but that is only shown, and is not yet in the document.
    pub(super) fn has_unconfirmed_rooms(&self) -> bool {
        let Some(own) = &self.document.plan else { return false };
        self.plan.corrected_rooms().keys().any(|sensor| own.sensor(sensor).is_none())
    }

    fn redo_plan(&mut self) {
        let mut home = HomeFile::from(self.overview.layout.clone());
        if self.origin.basis.files.is_empty() {
            home.devices = DEMO_HOME.home_file().devices;
        }
        let plan = self.document.shown_plan(&Plan::from_log(home));
        if plan != *self.plan {
            self.layout = plan.to_layout().into();
            self.plan = plan.into();
        }
    }
}

impl State {
    pub(super) fn follow_document(&mut self) {
        let Some(session) = &mut self.session else { return };
        let Some(project) = self.workspace.project(&session.origin.project) else { return };
        if !Rc::ptr_eq(&session.document, project.document()) {
            session.document = project.document().clone();
            session.redo_plan();
        }
        session.freshness = match self.workspace.freshness(&session.origin) {
            Freshness::Current if session.has_unconfirmed_rooms() => Freshness::RoomsChanged,
            freshness => freshness,
        };
    }

    /// Asks for the day in the address.
    pub(super) fn fetch_day(&mut self, lab: &Lab) {
        let Some(session) = self.session.as_mut().filter(|session| session.origin.project == self.open) else { return };
        let last = session.overview.dates.len() - 1;
        let wanted = Route::current().get(Key::Day).unwrap_or(session.overview.opening_day).min(last);
        if std::mem::replace(&mut session.wanted_day, wanted) != wanted {
            self.ask(lab, &Request::Day(wanted), |lab, reply| {
                if let Reply::Day(day) = reply {
                    lab.update_session(|session| session.day = day.into());
                }
            });
        }
    }

    /// Has the worker add the live entries that it lacks, one batch at a time. Other screens would lose their place.
    pub(super) fn lend_live_entries(&mut self, lab: &Lab, project: &Id, entries: &[Entry]) {
        let is_followed =
            matches!(Route::current().screen(), None | Some(Screen::Day | Screen::Today | Screen::Trends));
        let Some(session) = self.session.as_mut().filter(|session| session.origin.project == *project) else { return };
        let is_ready = session.analysis.is_some() && !session.freshness.is_superseded();
        if !is_followed || !is_ready || session.live_shown != session.live_lent || session.live_lent >= entries.len() {
            return;
        }
        let entries = entries[std::mem::replace(&mut session.live_lent, entries.len())..].to_vec();
        let request = Request::Grow { entries, day: session.wanted_day };
        self.ask(lab, &request, |lab, reply| {
            if let Reply::Grown(grown) = reply {
                lab.update_session(|session| session.grow(*grown));
            }
        });
    }

    /// The job's worker cannot answer while it trains, so then a second one reads the log, only for questions.
    fn answering_worker(&mut self, lab: &Lab) -> Option<Rc<Link>> {
        let session = self.session.as_ref()?;
        if let Some(link) = &session.link {
            return Some(link.clone());
        }
        let Origin { project, basis, .. } = &session.origin;
        let link = spawn_worker(lab);
        link.ask(&Request::Read((**basis).clone()), &self.holdings_of(project).files_of(basis), |_| {});
        Some(self.session.as_mut()?.link.insert(link).clone())
    }

    fn ask(&mut self, lab: &Lab, request: &Request, listener: impl Fn(&Lab, Reply) + 'static) {
        let Some(link) = self.answering_worker(lab) else { return };
        let edition = |state: &State| state.session.as_ref().map(|session| session.edition.clone());
        let (lab, asked_of) = (lab.clone(), edition(self));
        link.ask(request, &[], move |reply| {
            let is_current = edition(&lab.state()) == asked_of;
            match reply {
                _ if !is_current => {}
                Reply::Failed(cause) => lab.notify(cause),
                reply => listener(&lab, reply),
            }
        });
    }
}

impl Lab {
    /// Asks about the results on show. A failure becomes a notice, and an answer about an earlier edition is dropped.
    pub fn ask(&self, request: &Request, listener: impl Fn(&Lab, Reply) + 'static) {
        self.state.borrow_mut().ask(self, request, listener);
    }

    /// Asks, and waits for the reply that `pick` takes. `None` if that was dropped, or the worker failed.
    pub async fn answer_to<T: 'static>(&self, request: &Request, pick: fn(Reply) -> Option<T>) -> Option<T> {
        let (sender, receiver) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        self.ask(request, move |_, reply| {
            if let Some(answer) = pick(reply)
                && let Some(sender) = sender.take()
            {
                _ = sender.send(answer);
            }
        });
        receiver.await.ok()
    }

    pub fn update_session(&self, change: impl FnOnce(&mut Session)) {
        self.update(|state| {
            if let Some(session) = &mut state.session {
                change(session);
            }
        });
    }

    /// Downloads what was on show at the click, even if newer results arrive meanwhile.
    pub fn export(&self, export: Export, file_name: &'static str) {
        let Some(link) = self.state.borrow_mut().answering_worker(self) else { return };
        let lab = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            match link.answer(&Request::Export(export), &[]).await {
                Reply::File(bytes) => browser::download(file_name, bytes),
                Reply::Failed(cause) => lab.notify(cause),
                _ => {}
            }
        });
    }
}
