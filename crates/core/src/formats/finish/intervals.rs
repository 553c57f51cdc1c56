//! Decides whether each interval file holds firings or activities, now that all the files are known.

use super::{labels, spans::ActivityInterval};
use crate::formats::{
    draft::{Draft, Fault, Interval, IntervalFile, Row},
    report::ReadError,
    sniff::IntervalContent,
};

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
    Ok(activities)
}

fn names_an_activity(file: &IntervalFile) -> bool {
    file.names.list.iter().any(|name| labels::default_activity(name).is_some())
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
