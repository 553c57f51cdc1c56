//! Two tabs, a slow worker and a failing store, in seeded random orders.

use std::{collections::BTreeSet, rc::Rc};

use hearth_core::{
    home::SensorKind,
    random::{Random, seeded},
};
use hearth_project::{
    Basis, Document, Edit, Freshness, Id, Keeping, Origin, Reading, Task, Travel,
    plan::{Plan, PlanEdit},
};
use rand::{Rng, seq::IndexedRandom};

use crate::{
    browser::{Stage, Store, Tab},
    examples::{document, file, label},
};

const SEEDS: u64 = 300;
const STEPS: usize = 200;

/// Each edit leaves a word of its own in its project, by which it is found again.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
struct Mark {
    project: Id,
    word: String,
}

fn marking_edit(word: &str, random: &mut Random) -> Edit {
    match random.random_range(0..4) {
        0 => Edit::AddLabel(label(word)),
        1 => Edit::AddFiles(vec![file(word)]),
        2 => Edit::Read(Reading::SensorKind { sensor: word.into(), kind: SensorKind::Door }),
        _ => Edit::Plan { shown: Rc::new(Plan::default()), change: PlanEdit::AddRoom(Id::new(word)) },
    }
}

fn count_of(word: &str, document: &Document) -> usize {
    let labels = document.labels.iter().filter_map(|span| span.activity.as_deref());
    let files = document.files.iter().map(|file| file.path.as_str());
    let sensors = document.options.kinds.keys().map(String::as_str);
    let rooms = document.plan.iter().flat_map(|plan| &plan.rooms).map(|room| room.id.as_str());
    labels.chain(files).chain(sensors).chain(rooms).filter(|own| *own == word).count()
}

/// A tab, and what its user has done and seen.
struct User {
    tab: Tab,
    /// In order, and not undone.
    edits: Vec<Mark>,
    job: Option<Origin>,
    results: Option<Origin>,
}

impl User {
    fn new() -> Self {
        Self { tab: Tab::new(), edits: Vec::new(), job: None, results: None }
    }
}

#[derive(Default)]
struct World {
    store: Store,
    /// A tab has shown "Saved" after these, and they have not been undone.
    acknowledged: BTreeSet<Mark>,
    deleted: BTreeSet<Id>,
    stale_results_seen: usize,
}

impl World {
    fn act(&mut self, user: &mut User, word: String, random: &mut Random) {
        let projects: Vec<_> = user.tab.workspace.library().map(|project| project.id().clone()).collect();
        let workspace = &mut user.tab.workspace;
        match (random.random_range(0..100), projects.choose(random)) {
            (0..3, _) => workspace.create(Id::new(word), document()),
            (3..5, _) => *user = User::new(),
            (5..12, _) => workspace.refresh(),
            (12..14, _) => workspace.retry_saves(),
            (14..19, _) => user.tab.fail_sent_task(),
            (19..23, _) => user.results = user.job.take().or(user.results.take()),
            (23..25, Some(id)) => {
                workspace.delete(id);
                user.edits.retain(|mark| mark.project != *id);
            }
            (25..45, Some(id)) => {
                workspace.edit(id, marking_edit(&word, random)).unwrap();
                user.edits.push(Mark { project: id.clone(), word });
            }
            (45..49, Some(id)) => {
                let is_undone = workspace.travel(id, Travel::Undo).is_ok();
                if let Some(last) = user.edits.iter().rposition(|mark| mark.project == *id) {
                    let mark = user.edits.remove(last);
                    if is_undone {
                        self.acknowledged.remove(&mark);
                    }
                }
            }
            (49..55, Some(id)) => {
                if let Some(origin) = workspace.due_job(id, user.job.as_ref().or(user.results.as_ref())) {
                    assert_ne!(workspace.project(id).unwrap().keeping(), &Keeping::Saving, "trained before saving");
                    user.job = Some(origin);
                }
            }
            _ => _ = self.step(&mut user.tab),
        }
    }

    fn step(&mut self, tab: &mut Tab) -> bool {
        if let Stage::Sent(Task::Delete(id)) = &tab.stage {
            self.deleted.insert(id.clone());
        }
        tab.step(&mut self.store)
    }

    fn check(&mut self, user: &User) {
        let workspace = &user.tab.workspace;
        let is_saved = |id| workspace.project(id).is_some_and(|project| *project.keeping() == Keeping::Saved);
        self.acknowledged.extend(user.edits.iter().filter(|mark| is_saved(&mark.project)).cloned());

        for id in &self.deleted {
            assert!(!self.store.0.contains_key(id), "{id} was deleted, and has returned");
        }
        for id in self.store.0.keys() {
            let stored = self.store.get(id).unwrap();
            for mark in self.acknowledged.iter().filter(|mark| mark.project == *id) {
                assert_eq!(count_of(&mark.word, &stored), 1, "{mark:?} was acknowledged");
            }
        }
        let is_accounted_for =
            |mark: &Mark| self.store.0.contains_key(&mark.project) || self.deleted.contains(&mark.project);
        assert!(self.acknowledged.iter().all(is_accounted_for), "a project is lost");

        if let Some(origin) = &user.results {
            let basis = workspace.project(&origin.project).map(|project| Basis::of(project.document()));
            let is_current = basis.as_ref() == Some(&origin.basis);
            assert_eq!(workspace.freshness(origin) == Freshness::Current, is_current);
            self.stale_results_seen += usize::from(!is_current);
        }
    }

    /// Once the store works and all have caught up, every tab shows just what it holds.
    fn check_agreement(&mut self, users: &mut [User]) {
        for _ in 0..2 {
            for user in users.iter_mut() {
                while self.step(&mut user.tab) {}
                user.tab.workspace.retry_saves();
                while self.step(&mut user.tab) {}
                self.check(user);
                user.tab.workspace.refresh();
            }
        }
        for user in users {
            user.tab.settle(&mut self.store);
            let shown = user.tab.workspace.library().map(|project| (project.id(), Document::clone(project.document())));
            assert!(shown.eq(self.store.0.keys().map(|id| (id, self.store.get(id).unwrap()))));
            assert!(!user.tab.workspace.has_unsaved_work());
        }
    }
}

#[test]
fn no_acknowledged_edit_is_lost_and_nothing_deleted_returns() {
    let (mut edits, mut deletions, mut stale_results) = (0, 0, 0);
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut random = seeded(seed, 0);
        let mut world = World::default();
        let mut users = [User::new(), User::new()];
        users[0].tab.workspace.create(Id::new("first"), document());
        for step in 0..STEPS {
            let user = &mut users[random.random_range(0..2)];
            world.act(user, format!("w{step}"), &mut random);
            world.check(user);
        }
        world.check_agreement(&mut users);
        edits += world.acknowledged.len();
        deletions += world.deleted.len();
        stale_results += world.stale_results_seen;
    }
    assert!(edits > 1_000 && deletions > 100 && stale_results > 100, "{edits} {deletions} {stale_results}");
}
