//! The handle by which screens read the shared state, and change it.

use std::{
    any::TypeId,
    cell::{Ref, RefCell},
    rc::Rc,
};

use hearth_project::{Edit, Id, Travel, plan::PlanEdit};
use yew::prelude::*;

use super::{session::Session, state::State};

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

    /// The log that the address names, once it has been read.
    pub fn session(&self) -> Option<Session> {
        let state = self.state();
        state.session.clone().filter(|session| session.origin.project == state.open)
    }

    /// Every change goes through here, so nothing that follows from one can be forgotten.
    pub fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.borrow_mut();
        change(&mut state);
        state.follow_workspace(self);
        state.follow_address();
        state.follow_document();
        state.schedule_job(self);
        state.fetch_day(self);
        drop(state);
        self.redraw();
    }

    pub fn redraw(&self) {
        self.redraw.emit(());
    }

    /// An event handler that is given the lab.
    pub fn on<E>(&self, handler: impl Fn(&Lab, E) + 'static) -> Callback<E> {
        let lab = self.clone();
        Callback::from(move |event| handler(&lab, event))
    }

    /// Tells why something that the user just did has failed.
    pub fn notify(&self, text: impl ToString) {
        self.update(|state| state.notify(text));
    }

    /// Tells, for a few seconds, what a press did or why it did nothing.
    pub fn inform(&self, text: impl ToString) {
        self.update(|state| state.inform(text));
    }

    /// The tab's one value of a type, which lasts while the user visits other screens. Redraw after changing it.
    pub fn remembered<T: Default + 'static>(&self) -> Rc<RefCell<T>> {
        let memory = &mut self.state.borrow_mut().memory;
        let value = memory.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(RefCell::new(T::default())));
        value.clone().downcast().expect("each value is kept under its own type")
    }

    /// The edit is shown at once, and saved before anything is derived from it. A refusal becomes a notice.
    ///
    /// The project is named, since another may be open by the time that a handler or a file read gets here.
    pub fn edit(&self, project: &Id, edit: Edit) {
        self.update(|state| match state.workspace.edit(project, edit) {
            Ok(()) => state.notice = None,
            Err(refusal) => state.notify(refusal),
        });
    }

    pub fn edit_plan(&self, session: &Session, change: PlanEdit) {
        self.edit(&session.origin.project, Edit::Plan { shown: session.plan.clone(), change });
    }

    /// An event handler that edits a project.
    pub fn on_edit<E>(&self, project: &Id, edit: impl Fn(E) -> Edit + 'static) -> Callback<E> {
        let project = project.clone();
        self.on(move |lab, event| lab.edit(&project, edit(event)))
    }

    /// Undoes or redoes the open project's last edit, and says which, since it may be on another screen.
    pub fn travel(&self, travel: Travel) {
        self.update(|state| {
            let Some(step) = state.open_project().and_then(|project| project.next_step(travel)) else { return };
            match state.workspace.travel(&state.open, travel) {
                Ok(()) if travel == Travel::Undo => state.inform(format!("Undid {step}.")),
                Ok(()) => state.inform(format!("Redid {step}.")),
                Err(refusal) => state.notify(refusal),
            }
        });
    }
}
