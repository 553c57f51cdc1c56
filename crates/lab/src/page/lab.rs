//! The state that screens share.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

use hearth_core::{formats::ReadError, home::Layout};
use web_sys::File;
use yew::prelude::*;

use super::{
    link::Link,
    route::{Key, Route},
    store::Kept,
};
use crate::messages::{Analysis, DayView, Overview, Reply, Request};

/// A project whose log has been read. Clones share one worker.
#[derive(Clone)]
pub struct Session {
    pub link: Rc<Link>,
    pub kept: Kept,
    pub overview: Rc<Overview>,
    pub layout: Rc<Layout>,
    /// `None` while the recogniser trains.
    pub analysis: Option<Rc<Analysis>>,
    pub day: Rc<DayView>,
}

pub struct Loading {
    pub _link: Rc<Link>,
    pub stage: String,
    pub share: f32,
    /// What to go back to on cancel or failure.
    pub previous: Option<Session>,
}

#[derive(Default)]
pub struct State {
    pub session: Option<Session>,
    pub loading: Option<Loading>,
    pub notice: Option<String>,
    /// Files that will open once the user has answered.
    pub question: Option<(ReadError, Kept)>,
    pub library: Vec<Kept>,
    pub demo_model: Option<File>,
    /// A save is under way, and whether another is due after it.
    pub saving: Option<bool>,
    pub has_restarted: bool,
}

#[derive(Clone)]
pub struct Lab {
    pub(super) state: Rc<RefCell<State>>,
    pub(super) redraw: Callback<()>,
    /// Changes with every update, which is what makes screens draw again.
    pub(super) version: u32,
}

impl PartialEq for Lab {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

#[hook]
pub fn use_lab() -> Lab {
    use_context().expect("the app provides the lab")
}

impl Lab {
    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    pub fn session(&self) -> Option<Session> {
        self.state().session.clone()
    }

    pub fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.borrow_mut());
        self.redraw.emit(());
    }

    pub fn update_session(&self, change: impl FnOnce(&mut Session)) {
        self.update(|state| {
            if let Some(session) = &mut state.session {
                change(session);
            }
        });
    }

    pub fn notify(&self, notice: impl ToString) {
        self.update(|state| state.notice = Some(notice.to_string()));
    }

    /// An event handler that is given the lab.
    pub fn on<E>(&self, handler: impl Fn(&Lab, E) + 'static) -> Callback<E> {
        let lab = self.clone();
        Callback::from(move |event| handler(&lab, event))
    }

    /// Asks the open log's worker. Failures become a notice, and answers about a log that has since closed are dropped.
    pub fn ask(&self, request: &Request, listener: impl Fn(&Lab, Reply) + 'static) {
        let Some(Session { link, .. }) = self.session() else { return };
        let (lab, asked) = (self.clone(), Rc::downgrade(&link));
        link.ask(request, &[], move |reply| match reply {
            Reply::Failed(cause) => lab.notify(cause),
            _ if lab.session().is_none_or(|session| Rc::as_ptr(&session.link) != asked.as_ptr()) => {}
            reply => listener(&lab, reply),
        });
    }

    /// Brings the open log and day into line with the address.
    pub fn follow_route(&self) {
        let route = Route::current();
        let wanted: String = route.get(Key::Log).unwrap_or_default();
        match self.session() {
            _ if self.state().loading.is_some() => {}
            Some(session) if session.kept.id == wanted => {
                if let Some(day) = route.get::<usize>(Key::Day).filter(|day| *day != session.day.index) {
                    self.ask(&Request::Day(day), |lab, reply| {
                        if let Reply::Day(day) = reply {
                            lab.update_session(|session| session.day = Rc::new(day));
                        }
                    });
                }
            }
            _ => self.open_by_id(wanted),
        }
        self.redraw.emit(());
    }
}
