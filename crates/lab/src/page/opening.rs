//! Follows the address to a project.

use hearth_project::{Document, Id, Keeping};

use super::{
    browser,
    route::{Key, Route},
    state::State,
};

const DEMONSTRATION_NAME: &str = "Simulated flat";

impl State {
    pub(super) fn follow_address(&mut self) {
        self.renew_demonstration();
        if let Some(wanted) = log_in_address()
            && let Some(reason) = self.why_it_cannot_open(&wanted)
        {
            self.leave(&wanted);
            self.notify(format!("{reason}, so the simulated home is shown."));
        }
        self.open = log_in_address().unwrap_or_else(|| self.demonstration.clone());
    }

    /// Takes a project out of the address, if it is there.
    pub(super) fn leave(&self, project: &Id) {
        if log_in_address().as_ref() == Some(project) {
            Route::current().without(&Key::PLACE).replace();
        }
    }

    /// Once it is edited, the demonstration is a log like any other, and the address names it so that a reload finds it.
    fn renew_demonstration(&mut self) {
        match self.workspace.project(&self.demonstration) {
            Some(project) if *project.keeping() != Keeping::Draft && log_in_address().is_none() => {
                Route::current().with(Key::Log, &self.demonstration).replace();
            }
            Some(_) => {}
            None => {
                self.demonstration = browser::new_id();
                let document = Document { name: DEMONSTRATION_NAME.into(), ..Document::default() };
                self.workspace.create_draft(self.demonstration.clone(), document);
            }
        }
    }

    /// `None` also while the store has yet to answer.
    fn why_it_cannot_open(&self, project: &Id) -> Option<String> {
        if self.workspace.project(project).is_some() {
            return None;
        }
        let cause = self.workspace.listed()?.as_ref().err().or(self.workspace.unreadable().get(project));
        Some(match cause {
            Some(cause) => format!("That log cannot be opened: {cause}"),
            None => "That log is not kept in this browser".into(),
        })
    }
}

fn log_in_address() -> Option<Id> {
    Route::current().get::<String>(Key::Log).filter(|id| !id.is_empty()).map(Id::new)
}
