//! Decides whether each interval file holds firings or activities, now that all the files are known.

use rustc_hash::FxHashSet;

use super::{labels, spans::ActivityInterval};
use crate::formats::{
    draft::{Draft, Fault, Interval, IntervalFile, LabelChange, Row, Time},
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
    let next_starts = changes.iter().skip(1).map(|next| Some(next.time.micros)).chain([None]);
    let activity = |(change, next_start): (&LabelChange, Option<i64>)| {
        let micros = next_start.unwrap_or(Date::of(change.time.micros).midnight() + DAY) - 1;
        Some(ActivityInterval { start: change.time, end: Time { micros, ..change.time }, label: change.label? })
    };
    changes.iter().zip(next_starts).filter_map(activity).collect()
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
