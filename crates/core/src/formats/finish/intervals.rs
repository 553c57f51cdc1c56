//! Decides whether each interval file holds firings or activities, now that all the files are known.

use rustc_hash::FxHashSet;

use super::{labels, spans::ActivityInterval};
use crate::formats::{
    draft::{Draft, Fault, Interval, IntervalFile, LONGEST_INTERVAL_DAYS, LabelChange, Row, Time},
    report::ReadError,
    sniff::IntervalContent,
};
use crate::home::{DAY, Date};

/// Turns firings into rows, and returns the activities.
pub(super) fn unpack(draft: &mut Draft) -> Result<Vec<ActivityInterval>, ReadError> {
    let files = std::mem::take(&mut draft.interval_files);
    let has_event_file = !draft.rows.is_empty();
    let most_intervals = files.iter().map(|file| file.intervals.len()).max().unwrap_or(0);
    let mut activities = Vec::new();
    for file in files {
        // With no word on it, activities are told by their names, or by more sensor data standing beside them.
        let is_beside_sensor_data = has_event_file || file.intervals.len() < most_intervals;
        let content = match file.content {
            Some(content) => content,
            None if is_beside_sensor_data || names_an_activity(&file) => IntervalContent::Activities,
            None => IntervalContent::Firings,
        };
        if let (None, Some(first)) = (file.content, file.intervals.first()) {
            let what = if content == IntervalContent::Firings { "firings of sensors" } else { "activities" };
            let name = draft.file_name(first.place);
            draft.report.notes.push(format!("{name} does not say what its intervals are; they were taken as {what}"));
        }
        let tables = &mut draft.side_tables;
        let names =
            if content == IntervalContent::Firings { &mut tables.sensor_names } else { &mut tables.activity_names };
        names.extend(file.key.iter().cloned());
        for interval in &file.intervals {
            draft.place = interval.place;
            let name = &file.names.list[usize::from(interval.name)];
            let outcome = match content {
                IntervalContent::Activities => add_activity(interval, name, draft, &mut activities),
                IntervalContent::Firings => add_firing(interval, name, draft),
            };
            draft.handle(outcome)?;
        }
    }
    activities.extend(from_label_changes(draft));
    // Diaries may overlap, as exports do.
    let mut seen = FxHashSet::default();
    activities.retain(|activity| seen.insert((activity.start.micros, activity.end.micros, activity.label)));
    Ok(activities)
}

/// Each activity lasts until the next, and the last to the end of its day. Of several residents, the first counts.
fn from_label_changes(draft: &mut Draft) -> Vec<ActivityInterval> {
    let Some((diary, mut changes)) = draft.label_changes.pop_first() else { return Vec::new() };
    for other in draft.label_changes.keys() {
        draft.report.warnings.push(format!("the labels are those of {diary}; {other} was left out"));
    }
    changes.sort_by_key(|change| change.time.micros);
    warn_of_mixed_diaries(&changes, draft);
    let mut activities = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        let mut next_start = changes.get(index + 1).map(|next| next.time.micros);
        if let Some(far) = next_start.take_if(|next| *next - change.time.micros > LONGEST_INTERVAL_DAYS * DAY) {
            let reason = format!("the diary's next entry is on {}, so this one ends with its own day", Date::of(far));
            draft.note_repaired(change.place, reason);
        }
        let end =
            Time { micros: next_start.unwrap_or(Date::of(change.time.micros).midnight() + DAY) - 1, ..change.time };
        activities.extend(change.label.map(|label| ActivityInterval { start: change.time, end, label }));
    }
    activities
}

/// One resident's files follow each other in time. Those of two residents take turns.
fn warn_of_mixed_diaries(changes: &[LabelChange], draft: &mut Draft) {
    let runs = changes.chunk_by(|a, b| a.place.file == b.place.file || a.time.micros == b.time.micros);
    let mut seen = FxHashSet::default();
    if let Some(again) = runs.map(|run| run[0].place).find(|place| !seen.insert(place.file)) {
        let name = draft.file_name(again);
        let warning = format!("{name} overlaps another diary, and they were read as one; give only one resident's");
        draft.report.warnings.push(warning);
    }
}

fn names_an_activity(file: &IntervalFile) -> bool {
    let named_in_key = file.key.iter().map(|(_, name)| name);
    file.names.list.iter().chain(named_in_key).any(|name| labels::default_activity(name).is_some())
}

fn add_activity(
    interval: &Interval,
    name: &str,
    draft: &mut Draft,
    activities: &mut Vec<ActivityInterval>,
) -> Result<(), Fault> {
    let label = draft.label_id(name)?;
    activities.push(ActivityInterval { start: interval.start, end: interval.end, label });
    Ok(())
}

/// A firing is two rows: on at its start, and off at its end.
fn add_firing(interval: &Interval, name: &str, draft: &mut Draft) -> Result<(), Fault> {
    let sensor = draft.sensor_id(name)?;
    draft.rows.push(Row::new(interval.start, interval.place, sensor, 1.0, None));
    draft.rows.push(Row::new(interval.end, interval.place, sensor, 0.0, None));
    Ok(())
}
