//! Every way in which a document can change.
//!
//! An edit names what it changes, never a place in a list, so it still makes sense after another tab's edits.

use std::rc::Rc;

use hearth_core::{
    formats::{ColumnChoice, DateOrder, ReadOptions},
    home::{LabelledSpan, SensorKind},
};
use hearth_study::analysis::FileRole;

use crate::{
    document::{AlertId, Document, FileEntry, HassSource},
    id::Id,
    plan::{Plan, PlanEdit},
    refusal::{Refusal, tidy_name},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Rename(String),
    AddFiles(Vec<FileEntry>),
    RemoveFile(Id),
    SetFileRole(Id, FileRole),
    Read(Reading),
    AddLabel(LabelledSpan),
    RemoveLabel(LabelledSpan),
    /// `shown` is the plan that the user was looking at. What the document lacks of it is taken over first.
    Plan {
        shown: Rc<Plan>,
        change: PlanEdit,
    },
    LoadPlan(Box<Plan>),
    UsePlanFromLog,
    MarkFine(AlertId),
    UnmarkFine(AlertId),
    /// What has been fetched from Home Assistant. The `dropped` sensors are no longer followed, and are left out.
    Record {
        file: Option<FileEntry>,
        source: Box<HassSource>,
        dropped: Vec<String>,
    },
    /// Undo and redo: whatever differs between the two goes from the one to the other.
    Revert {
        from: Rc<Document>,
        to: Rc<Document>,
    },
}

/// A change to how the files are read.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    SensorKind {
        sensor: String,
        kind: SensorKind,
    },
    LeaveOut {
        sensor: String,
    },
    /// No activity leaves the label unscored.
    MapLabel {
        label: String,
        activity: Option<String>,
    },
    KeepLabels(bool),
    /// `None` is the browser's own zone.
    TimeZone(Option<String>),
    DateOrder(DateOrder),
    Columns(ColumnChoice),
    /// Forgets all of the above.
    Reset,
}

impl Edit {
    /// The document after the edit.
    pub fn applied_to(&self, before: &Document) -> Result<Document, Refusal> {
        let mut document = before.clone();
        match self {
            Self::Rename(name) => document.name = tidy_name(name)?,
            Self::AddFiles(files) => document.add_files(files),
            Self::RemoveFile(id) => remove_file(&mut document.files, id)?,
            Self::SetFileRole(id, role) => {
                document.files.iter_mut().find(|file| file.id == *id).ok_or(Refusal::Gone)?.role = *role;
            }
            Self::Read(change) => change.clone().apply(&mut document.options),
            Self::AddLabel(span) => {
                // A stretch that is labelled twice alike is listed once, and counts as the latest.
                document.labels.retain(|other| other != span);
                document.labels.push(span.clone());
            }
            Self::RemoveLabel(span) => document.labels.retain(|other| other != span),
            Self::Plan { shown, change } => {
                let plan = document.plan.get_or_insert_with(|| Plan::clone(shown));
                plan.take_over_sensors_of(shown);
                change.apply(plan)?;
            }
            Self::LoadPlan(plan) => document.plan = Some(Plan::clone(plan)),
            Self::UsePlanFromLog => document.plan = None,
            Self::MarkFine(alert) => _ = document.fine_alerts.insert(*alert),
            Self::UnmarkFine(alert) => _ = document.fine_alerts.remove(alert),
            Self::Record { file, source, dropped } => {
                let follows = |source: &HassSource, name: &String| source.feed.sensors().any(|own| own.name == *name);
                let was_followed = |name: &String| before.hass.as_ref().is_some_and(|old| follows(old, name));
                // A sensor that is ticked again comes back into the log.
                document.options.left_out.retain(|name| was_followed(name) || !follows(source, name));
                document.options.left_out.extend_from_slice(dropped);
                document.add_files(file.as_slice());
                document.hass = Some(HassSource::clone(source));
            }
            Self::Revert { from, to } => {
                revert(&mut document.name, &from.name, &to.name)?;
                revert(&mut document.files, &from.files, &to.files)?;
                revert(&mut document.options, &from.options, &to.options)?;
                revert(&mut document.labels, &from.labels, &to.labels)?;
                revert(&mut document.plan, &from.plan, &to.plan)?;
                revert(&mut document.fine_alerts, &from.fine_alerts, &to.fine_alerts)?;
            }
        }
        Ok(document)
    }

    /// Words that follow "Undo".
    pub fn description(&self) -> &'static str {
        match self {
            Self::Rename(_) => "renaming the log",
            Self::AddFiles(_) => "adding files",
            Self::RemoveFile(_) => "removing a file",
            Self::SetFileRole(..) => "changing a file's role",
            Self::Read(Reading::SensorKind { .. }) => "changing a sensor's kind",
            Self::Read(Reading::LeaveOut { .. }) => "leaving a sensor out",
            Self::Read(Reading::Columns(_)) => "choosing the columns",
            Self::Read(Reading::DateOrder(_)) => "choosing the order of dates",
            Self::Read(_) => "changing how the log is read",
            Self::AddLabel(_) => "adding a label",
            Self::RemoveLabel(_) => "removing a label",
            Self::Plan { change, .. } => change.description(),
            Self::LoadPlan(_) => "loading a home file",
            Self::UsePlanFromLog => "resetting the plan",
            Self::MarkFine(_) => "marking an alert as fine",
            Self::UnmarkFine(_) => "taking the mark off an alert",
            Self::Record { .. } => "fetching the history",
            Self::Revert { .. } => "going back",
        }
    }
}

impl Reading {
    fn apply(self, options: &mut ReadOptions) {
        match self {
            Self::SensorKind { sensor, kind } => {
                options.left_out.retain(|other| *other != sensor);
                options.kinds.insert(sensor, kind);
            }
            Self::LeaveOut { sensor } => {
                if !options.left_out.contains(&sensor) {
                    options.left_out.push(sensor);
                }
            }
            Self::MapLabel { label, activity } => _ = options.label_map.insert(label, activity),
            Self::KeepLabels(keep) => options.keep_labels = keep,
            Self::TimeZone(zone) => options.time_zone = zone,
            Self::DateOrder(order) => options.date_order = Some(order),
            Self::Columns(columns) => options.columns = Some(columns),
            Self::Reset => options.system_time_zone = std::mem::take(options).system_time_zone,
        }
    }
}

fn remove_file(files: &mut Vec<FileEntry>, id: &Id) -> Result<(), Refusal> {
    files.retain(|file| file.id != *id);
    if files.is_empty() { Err(Refusal::LastFile) } else { Ok(()) }
}

/// Refuses a part that another tab has changed since, as setting it would lose that tab's edit.
fn revert<T: Clone + PartialEq>(part: &mut T, from: &T, to: &T) -> Result<(), Refusal> {
    if from == to {
        return Ok(());
    }
    if part != from {
        return Err(Refusal::ChangedSince);
    }
    part.clone_from(to);
    Ok(())
}
