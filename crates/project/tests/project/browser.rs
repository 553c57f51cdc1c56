//! A stand-in for the browser: one store, and tabs whose tasks can be held up at each stage.

use std::collections::BTreeMap;

use hearth_project::{Document, Done, Id, Saved, Task, Workspace, record};

/// It holds JSON, as the real one does.
#[derive(Default)]
pub struct Store(pub BTreeMap<Id, String>);

impl Store {
    pub fn get(&self, id: &Id) -> Option<Document> {
        self.0.get(id).map(|json| record::from_json(json).unwrap())
    }

    fn carry_out(&mut self, task: &Task) -> Done {
        match task {
            Task::List => {
                let read = |json: &str| record::from_json(json).map_err(|cause| cause.to_string());
                Done::Listed(self.0.iter().map(|(id, json)| (id.clone(), read(json))).collect())
            }
            Task::Save(save) => {
                let saved = save.applied_to(self.get(&save.project));
                if let Saved::Written { document, .. } = &saved {
                    self.0.insert(save.project.clone(), record::to_json(document));
                }
                Done::Saved(saved)
            }
            Task::Delete(id) => {
                self.0.remove(id);
                Done::Deleted
            }
        }
    }
}

#[derive(Default)]
pub enum Stage {
    #[default]
    Idle,
    Sent(Task),
    /// The transaction has ended, and the tab has yet to hear of it.
    Ended(Result<Done, String>),
}

pub struct Tab {
    pub workspace: Workspace,
    pub stage: Stage,
}

impl Tab {
    pub fn new() -> Self {
        let mut workspace = Workspace::default();
        workspace.refresh();
        Self { workspace, stage: Stage::Idle }
    }

    pub fn opened_on(store: &mut Store) -> Self {
        let mut tab = Self::new();
        tab.settle(store);
        tab
    }

    /// Moves the tab's task on by one stage. Gives false if there is nothing to do.
    pub fn step(&mut self, store: &mut Store) -> bool {
        self.stage = match std::mem::take(&mut self.stage) {
            Stage::Idle => match self.workspace.start_task() {
                Some(task) => Stage::Sent(task),
                None => return false,
            },
            Stage::Sent(task) => Stage::Ended(Ok(store.carry_out(&task))),
            Stage::Ended(outcome) => {
                self.workspace.finish(outcome);
                Stage::Idle
            }
        };
        true
    }

    pub fn fail_sent_task(&mut self) {
        if matches!(self.stage, Stage::Sent(_)) {
            self.stage = Stage::Ended(Err("the disk is full".into()));
        }
    }

    pub fn settle(&mut self, store: &mut Store) {
        while self.step(store) {}
    }

    pub fn document(&self, id: &Id) -> &Document {
        self.workspace.project(id).unwrap().document()
    }
}
