//! Carries the workspace's tasks to the store, and keeps the tabs of one browser in step.

use std::sync::Once;

use gloo::events::{EventListener, EventListenerOptions};
use hearth_project::{Basis, Done, Id, Keeping, Mishap, Task};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::BroadcastChannel;

use super::{
    browser,
    lab::Lab,
    state::{Holdings, State},
    store::{Store, StoreError},
};

const WAITING_FOR_OLD_TAB: &str = "An older Hearth is open in another tab, and holds this browser's store. \
    Close or reload that tab, and this one will carry on.";

thread_local! {
    /// A tab says here that it has changed the store. It does not hear itself.
    static OTHER_TABS: BroadcastChannel = BroadcastChannel::new("hearth-store").expect("the name is not empty");
}

/// Lists the store again when another tab has changed it, and warns before the tab closes on unsaved work or
/// a waiting command.
pub fn listen(lab: &Lab) -> [EventListener; 4] {
    let refresh = || {
        let lab = lab.clone();
        move |_: &web_sys::Event| lab.update(|state| state.workspace.refresh())
    };
    let lab = lab.clone();
    let warn = move |event: &web_sys::Event| {
        browser::finish_typing();
        if lab.state().workspace.has_unsaved_work() || !lab.state().hass.waiting.is_empty() {
            event.prevent_default();
        }
    };
    let window = gloo::utils::window();
    [
        OTHER_TABS.with(|channel| EventListener::new(channel, "message", refresh())),
        // A page that Back or Forward brings back has heard nothing meanwhile.
        EventListener::new(&window, "pageshow", refresh()),
        // A phone may end a hidden page with no warning.
        EventListener::new(&gloo::utils::document(), "visibilitychange", |_| browser::finish_typing()),
        EventListener::new_with_options(&window, "beforeunload", EventListenerOptions::enable_prevent_default(), warn),
    ]
}

impl State {
    pub(super) fn follow_workspace(&mut self, lab: &Lab) {
        for mishap in self.workspace.take_mishaps() {
            self.report(mishap);
        }
        if let Some(task) = self.workspace.start_task() {
            spawn_local(run(lab.clone(), task));
        }
        self.store_new_models(lab);
    }

    fn report(&mut self, mishap: Mishap) {
        match mishap {
            Mishap::EditRefused(refusal) => self.warn(format!("A change could not be made. {refusal}")),
            Mishap::NotDeleted { cause } => self.warn(format!("The log could not be deleted: {cause}.")),
            Mishap::DeletedElsewhere { project, name } => {
                if project == self.open {
                    self.warn(format!("\"{name}\" has been deleted in another tab."));
                }
                self.let_go_of(&project);
            }
        }
    }

    /// Models wait until their project is saved, since the store takes none for a project that it lacks.
    fn store_new_models(&mut self, lab: &Lab) {
        for project in self.workspace.library().filter(|project| *project.keeping() == Keeping::Saved) {
            let models = self.holdings.get_mut(project.id()).and_then(|holdings| holdings.models.as_mut());
            let Some(models) = models.filter(|models| !models.is_stored) else { continue };
            if models.fingerprint != Basis::of(project.document()).fingerprint() {
                continue;
            }
            models.is_stored = true;
            let (store, project, models) = (store_of(lab), project.id().clone(), models.clone());
            spawn_local(async move {
                // A model that cannot be kept is trained again next time, so nothing is lost.
                if store.keep_models(&project, &models).await.is_ok() {
                    tell_other_tabs();
                }
            });
        }
    }

    fn take_in(&mut self, project: Id, listed: Holdings) {
        let basis = self.workspace.project(&project).map(|project| Basis::of(project.document()));
        let own = self.holdings.entry(project).or_default();
        own.files.extend(listed.files);
        let has_current_models = basis.is_some_and(|basis| own.models_of(&basis).is_some());
        if listed.models.is_some() && !has_current_models {
            own.models = listed.models;
        }
    }
}

fn store_of(lab: &Lab) -> Store {
    Store { on_blocked: lab.on(|lab, ()| lab.update(|state| state.warn(WAITING_FOR_OLD_TAB.into()))) }
}

fn tell_other_tabs() {
    _ = OTHER_TABS.with(|channel| channel.post_message(&JsValue::NULL));
}

async fn run(lab: Lab, task: Task) {
    let outcome = carry_out(&lab, task).await;
    lab.update(|state| {
        state.warnings.retain(|warning| warning != WAITING_FOR_OLD_TAB);
        state.workspace.finish(outcome.map_err(|cause| cause.to_string()));
    });
}

async fn carry_out(lab: &Lab, task: Task) -> Result<Done, StoreError> {
    let store = store_of(lab);
    let done = match task {
        Task::List => {
            let (listing, holdings) = store.list().await?;
            for (project, listed) in holdings {
                lab.state.borrow_mut().take_in(project, listed);
            }
            return Ok(Done::Listed(listing));
        }
        Task::Save(save) => {
            static FIRST_SAVE: Once = Once::new();
            FIRST_SAVE.call_once(|| spawn_local(async { _ = browser::ask_to_persist_storage().await }));
            let files = lab.state().holdings_of(&save.project).files;
            Done::Saved(store.save(&save, &files).await?)
        }
        Task::Delete(project) => {
            store.delete(&project).await?;
            Done::Deleted
        }
    };
    tell_other_tabs();
    Ok(done)
}
