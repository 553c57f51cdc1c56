//! Opening, changing and saving projects. Whatever goes wrong, what was open before stays open.

use std::rc::Rc;

use hearth_core::formats::Remedy;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::{
    browser,
    lab::{Lab, Loading, Session},
    link::Link,
    route::{Key, Route, Screen},
    store::{self, Kept},
};
use crate::messages::{FileRole, MODEL_EXTENSION, Project, Reply, Request};

/// Whether opening changes what the store should hold.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Reopen,
    Change,
    Import,
}

impl Lab {
    pub fn import_files(&self, files: Vec<File>) {
        let Some(first) = files.first() else { return };
        let only_models = files.iter().all(|file| file.name().ends_with(MODEL_EXTENSION));
        if only_models && self.own_log().is_some() {
            return self.add_files(files);
        }
        let name =
            if files.len() == 1 { first.name() } else { format!("{} and {} more", first.name(), files.len() - 1) };
        let mut project = Project { name, roles: vec![FileRole::Automatic; files.len()], ..Project::default() };
        project.options.system_time_zone = browser::system_time_zone();
        self.import(Kept { id: store::new_id(), project, files, ..Kept::default() });
    }

    /// The open log, unless it is the demonstration.
    pub fn own_log(&self) -> Option<Kept> {
        self.session().map(|session| session.kept).filter(|kept| !kept.project.is_simulated())
    }

    pub fn add_files(&self, files: Vec<File>) {
        let Some(mut kept) = self.own_log().filter(|_| !files.is_empty()) else { return };
        kept.files.extend(files);
        kept.project.roles.resize(kept.files.len(), FileRole::Automatic);
        self.open(kept, Purpose::Change);
    }

    pub fn import(&self, kept: Kept) {
        self.open(kept, Purpose::Import);
    }

    /// Reads and trains again with a change to the project.
    pub fn change_project(&self, change: impl FnOnce(&mut Project)) {
        if let Some(Session { mut kept, .. }) = self.session() {
            change(&mut kept.project);
            self.open(kept, Purpose::Change);
        }
    }

    pub(super) fn open_by_id(&self, id: String) {
        let demo =
            || Kept { project: Project { name: "Simulated flat".into(), ..Project::default() }, ..Kept::default() };
        if id.is_empty() {
            return self.open(demo(), Purpose::Reopen);
        }
        let lab = self.clone();
        spawn_local(async move {
            lab.list_library().await;
            let found = lab.state().library.iter().find(|kept| kept.id == id).cloned();
            if found.is_none() {
                Route::current().without(&Key::PLACE).replace();
                lab.notify(
                    "That log is not kept in this browser, so the simulated home is shown. \
                     Drop its files to open it again.",
                );
            }
            lab.open(found.unwrap_or_else(demo), Purpose::Reopen);
        });
    }

    pub async fn list_library(&self) {
        // Where storage is blocked there is nothing to list, and saving says so.
        let library = store::list().await.unwrap_or_default();
        self.update(|state| state.library = library);
    }

    fn open(&self, kept: Kept, purpose: Purpose) {
        let (crashed, lab) = (self.clone(), self.clone());
        let link = Rc::new(Link::spawn(move || crashed.restart()));
        let day = Route::current()
            .get(Key::Day)
            .or(self.session().filter(|_| purpose == Purpose::Change).map(|session| session.day.index));
        let request =
            Request::Open { project: Box::new(kept.project.clone()), day: day.filter(|_| purpose != Purpose::Import) };
        let models: Vec<_> = self
            .state()
            .library
            .iter()
            .filter(|other| other.id != kept.id)
            .filter_map(|other| other.model.clone())
            .chain(self.state().demo_model.clone())
            .collect();
        let (files, own_link) = ([kept.files.clone(), models].concat(), Rc::downgrade(&link));
        link.ask(&request, &files, move |reply| {
            if let Some(link) = own_link.upgrade() {
                lab.hear(reply, link, &kept, purpose);
            }
        });
        self.update(|state| {
            let previous = state.loading.take().map_or(state.session.clone(), |loading| loading.previous);
            state.session.clone_from(&previous);
            (state.loading, state.question) =
                (Some(Loading { _link: link, stage: "Starting".into(), share: 0.0, previous }), None);
            state.notice.take_if(|_| purpose != Purpose::Reopen);
        });
    }

    fn hear(&self, reply: Reply, link: Rc<Link>, kept: &Kept, purpose: Purpose) {
        match reply {
            Reply::Progress(stage, share) => self.update(|state| {
                if let Some(loading) = &mut state.loading {
                    loading.stage = stage;
                    loading.share = share;
                }
            }),
            Reply::Read(overview, day) => {
                let layout = Rc::new(overview.layout.clone());
                self.update(|state| {
                    state.session = Some(Session {
                        link,
                        kept: kept.clone(),
                        overview: overview.into(),
                        layout,
                        analysis: None,
                        day: Rc::new(day),
                    })
                });
                if purpose == Purpose::Import {
                    Route::default().to(Screen::Log).with(Key::Log, &kept.id).go();
                }
            }
            Reply::Analysed(mut analysis, day) => {
                let bytes = std::mem::take(&mut analysis.model);
                let model = (!bytes.is_empty()).then(|| browser::file_of(&kept.project.name, &bytes));
                self.update(|state| {
                    state.loading = None;
                    if kept.id.is_empty() {
                        state.demo_model.clone_from(&model);
                    }
                });
                self.update_session(|session| {
                    (session.analysis, session.day, session.kept.model) = (Some(analysis.into()), Rc::new(day), model)
                });
                if purpose != Purpose::Reopen {
                    self.save();
                }
                self.follow_route();
            }
            Reply::Unreadable(fault) if fault.remedy == Some(Remedy::AddEvents) && self.own_log().is_none() => {
                self.fail(fault)
            }
            Reply::Unreadable(fault) if fault.remedy.is_some() => {
                self.cancel();
                self.update(|state| state.question = Some((fault, kept.clone())));
            }
            Reply::Unreadable(fault) => self.fail(fault),
            Reply::Failed(cause) => self.fail(cause),
            _ => {}
        }
    }

    fn fail(&self, cause: impl ToString) {
        self.cancel();
        self.notify(cause);
    }

    pub fn cancel(&self) {
        self.update(|state| {
            if let Some(loading) = state.loading.take() {
                state.session = loading.previous;
            }
        });
        let (route, id) = (Route::current(), self.session().map(|session| session.kept.id).unwrap_or_default());
        if route.get::<String>(Key::Log).unwrap_or_default() != id {
            let route = route.without(&Key::PLACE);
            if id.is_empty() { route } else { route.with(Key::Log, id) }.replace();
        }
        if self.session().is_none() && !std::mem::replace(&mut self.state.borrow_mut().has_restarted, true) {
            self.follow_route();
        }
    }

    /// A worker that crashes while opening would crash again, so only an open one is started afresh.
    fn restart(&self) {
        if self.state().loading.is_some() {
            return self.fail(
                "The background worker crashed while opening the log; the browser may be out of memory. \
                 What was open before is still here.",
            );
        }
        if let Some(session) = self.session() {
            self.open(session.kept, Purpose::Reopen);
        }
        self.notify("The background worker crashed, and has been restarted. Your work is still here.");
    }

    /// Saves one after another, so that this tab never conflicts with itself.
    pub fn save(&self) {
        let mut state = self.state.borrow_mut();
        let Some(session) = &mut state.session else { return };
        if session.kept.id.is_empty() {
            session.kept.id = store::new_id();
            Route::current().with(Key::Log, &session.kept.id).replace();
        }
        let (lab, kept) = (self.clone(), session.kept.clone());
        if state.saving.replace(false).is_some() {
            state.saving = Some(true);
            return;
        }
        spawn_local(async move {
            match store::save(&kept).await {
                Ok((id, revision)) if lab.session().is_some_and(|session| session.kept.id == kept.id) => {
                    if id != kept.id {
                        Route::current().with(Key::Log, &id).replace();
                        lab.notify(
                            "Another tab has changed this log, so your version was saved as a copy. \
                             Both are in the Library.",
                        );
                    }
                    lab.update_session(|session| (session.kept.id, session.kept.revision) = (id, revision));
                }
                Ok(_) => {}
                Err(cause) => lab.notify(format!(
                    "This could not be saved in the browser, and will be gone after a reload; \
                     download what you need. Storage may be full or blocked ({cause})."
                )),
            }
            let is_due_again = lab.state.borrow_mut().saving.take() == Some(true);
            if is_due_again { lab.save() } else { lab.list_library().await }
        });
    }
}
