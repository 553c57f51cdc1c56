//! Particular orders of events, each of which once lost work or could.

use std::rc::Rc;

use hearth_core::simulate::Home;
use hearth_project::{
    Edit, Freshness, Id, Keeping, Mishap, Refusal, Travel,
    plan::{Item, Plan, PlanEdit},
};

use crate::{
    browser::{Store, Tab},
    examples::{alert, document, label},
};

fn log() -> Id {
    Id::new("log")
}

fn two_tabs() -> (Store, Tab, Tab) {
    let mut store = Store::default();
    let mut first = Tab::new();
    first.workspace.create(log(), document());
    first.settle(&mut store);
    let second = Tab::opened_on(&mut store);
    (store, first, second)
}

fn in_the_flat(change: PlanEdit) -> Edit {
    Edit::Plan { shown: Rc::new(Plan::from_log(Home::Flat.layout())), change }
}

fn first_room() -> Item {
    Plan::from_log(Home::Flat.layout()).items().next().unwrap()
}

#[test]
fn alerts_marked_fine_in_two_tabs_merge_and_leave_predictions_current() {
    let (mut store, mut first, mut second) = two_tabs();
    let origin = first.workspace.project(&log()).unwrap().origin();
    let (monday, friday) = (alert("2025-03-17T03:00"), alert("2025-03-21T03:00"));
    second.workspace.edit(&log(), Edit::MarkFine(friday)).unwrap();
    second.settle(&mut store);
    first.workspace.edit(&log(), Edit::MarkFine(monday)).unwrap();
    first.settle(&mut store);
    assert_eq!(first.document(&log()).fine_alerts, [monday, friday].into());
    assert_eq!(first.workspace.freshness(&origin), Freshness::Current);

    first.workspace.edit(&log(), Edit::UnmarkFine(friday)).unwrap();
    assert_eq!(first.document(&log()).fine_alerts, [monday].into());
    first.workspace.travel(&log(), Travel::Undo).unwrap();
    first.settle(&mut store);
    assert_eq!(Tab::opened_on(&mut store).document(&log()).fine_alerts, [monday, friday].into());
}

#[test]
fn training_waits_for_the_save_unless_that_fails() {
    let (mut store, mut tab, _) = two_tabs();
    tab.workspace.edit(&log(), Edit::AddLabel(label("cook"))).unwrap();
    assert_eq!(tab.workspace.due_job(&log(), None), None);
    tab.step(&mut store);
    tab.fail_sent_task();
    tab.settle(&mut store);
    assert_eq!(tab.workspace.project(&log()).unwrap().keeping(), &Keeping::Failed("the disk is full".into()));
    assert_eq!(tab.workspace.due_job(&log(), None).unwrap().basis.labels, [label("cook")]);

    tab.workspace.edit(&log(), Edit::AddLabel(label("eat"))).unwrap();
    tab.settle(&mut store);
    assert_eq!(store.get(&log()).unwrap().labels, [label("cook"), label("eat")]);
}

#[test]
fn an_edit_in_a_tab_that_has_not_heard_of_a_deletion_brings_nothing_back() {
    let (mut store, mut first, mut second) = two_tabs();
    first.workspace.delete(&log());
    first.settle(&mut store);
    second.workspace.edit(&log(), Edit::Rename("Mum".into())).unwrap();
    second.settle(&mut store);
    assert!(store.0.is_empty());
    assert_eq!(second.workspace.take_mishaps(), [Mishap::DeletedElsewhere { project: log(), name: "Mum".into() }]);
}

#[test]
fn an_edit_of_a_room_that_another_tab_removed_is_reported() {
    let (mut store, mut first, mut second) = two_tabs();
    first.workspace.edit(&log(), in_the_flat(PlanEdit::Remove(first_room()))).unwrap();
    first.settle(&mut store);
    second.workspace.edit(&log(), in_the_flat(PlanEdit::Rename(first_room(), "Den".into()))).unwrap();
    second.settle(&mut store);
    assert_eq!(second.workspace.take_mishaps(), [Mishap::EditRefused(Refusal::Gone)]);
    assert_eq!(second.document(&log()), first.document(&log()));
}

#[test]
fn undo_leaves_other_logs_and_other_tabs_alone() {
    let (mut store, mut first, mut second) = two_tabs();
    let other = Id::new("other");
    first.workspace.create(other.clone(), document());
    first.workspace.edit(&log(), Edit::Rename("Mum".into())).unwrap();
    first.workspace.edit(&log(), Edit::AddLabel(label("cook"))).unwrap();
    first.workspace.edit(&other, in_the_flat(PlanEdit::MarkChecked)).unwrap();
    first.settle(&mut store);
    second.workspace.edit(&log(), Edit::AddLabel(label("eat"))).unwrap();
    second.settle(&mut store);
    first.workspace.refresh();
    first.settle(&mut store);

    assert_eq!(first.workspace.travel(&log(), Travel::Undo), Err(Refusal::ChangedSince));
    first.workspace.travel(&log(), Travel::Undo).unwrap();
    let undone = first.document(&log());
    assert_eq!((undone.name.as_str(), undone.labels.len(), undone.plan.is_some()), ("log.csv", 2, false));
    assert!(first.document(&other).plan.is_some());
    first.workspace.travel(&log(), Travel::Redo).unwrap();
    assert_eq!(first.document(&log()).name, "Mum");
}

#[test]
fn results_are_old_only_when_what_they_depend_on_has_changed() {
    let (_, mut tab, _) = two_tabs();
    let origin = tab.workspace.due_job(&log(), None).unwrap();
    let mut after = |edit| {
        tab.workspace.edit(&log(), edit).unwrap();
        tab.workspace.freshness(&origin)
    };
    assert_eq!(after(Edit::Rename("Mum".into())), Freshness::Current);
    assert_eq!(after(in_the_flat(PlanEdit::AddRoom(Id::new("new")))), Freshness::Current);
    assert_eq!(after(in_the_flat(PlanEdit::Rename(first_room(), "Den".into()))), Freshness::RoomsChanged);
    assert_eq!(after(Edit::UsePlanFromLog), Freshness::Current);
    assert_eq!(after(Edit::AddLabel(label("cook"))), Freshness::Old);
}

#[test]
fn a_damaged_record_hides_no_other() {
    let (mut store, ..) = two_tabs();
    store.0.insert(Id::new("damaged"), "{".into());
    let tab = Tab::opened_on(&mut store);
    assert_eq!((tab.workspace.library().count(), tab.workspace.unreadable().len()), (1, 1));
}

#[test]
fn a_draft_is_stored_at_its_first_edit() {
    let mut store = Store::default();
    let mut tab = Tab::new();
    tab.workspace.create_draft(log(), document());
    tab.settle(&mut store);
    assert!(store.0.is_empty());
    tab.workspace.edit(&log(), Edit::Rename("Mine".into())).unwrap();
    tab.settle(&mut store);
    assert_eq!(store.get(&log()).unwrap().name, "Mine");
}
