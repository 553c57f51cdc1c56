//! Turns a draft into a log and its report, in the same way for every format. [`finish`] runs the steps:
//!
//! 1. `intervals` turns interval files into rows and activities.
//! 2. `strays` sets aside rows with a wrong date, and `zone` chooses the home's clock.
//! 3. `order` sorts the rows. `restated` and `overlaps` take out those that say nothing new.
//! 4. `spans` labels the rows, from begin/end marks and from those activities.
//! 5. `sensors` makes the log's table of sensors, with `kinds` to guess what each is.
//! 6. `events` fills the log, with `labels` to say which activity each label means.
//! 7. `summary` completes the report, or says why there is no log.

mod events;
mod intervals;
mod kinds;
mod labels;
mod order;
mod overlaps;
mod restated;
mod sensors;
mod spans;
mod strays;
mod summary;
mod zone;

use self::{overlaps::Exports, spans::ActivityInterval};
use super::{
    draft::{Draft, Row},
    report::{Import, ReadError},
};
use crate::home::{Clock, Log};

/// `log_name` stands in an error that no one file is to blame for.
pub(super) fn finish(mut draft: Draft, log_name: &str) -> Result<Import, ReadError> {
    let refuse = |cause: String| ReadError::new(log_name, None, cause);
    let mut activities = intervals::unpack(&mut draft)?;
    strays::set_aside(&mut draft);
    let clock = zone::home_clock(&mut draft, &mut activities);
    order_and_label_rows(&mut draft, &activities, &clock)?;

    let mut log = Log::new(Vec::new(), clock);
    let sensors = sensors::add_to_log(&mut draft, &mut log);
    events::add_to_log(&mut draft, &sensors, &mut log).map_err(refuse)?;

    let times = || log.events.iter().map(|event| event.micros);
    let (Some(first_micros), Some(last_micros)) = (times().min(), times().max()) else {
        return Err(summary::why_no_events(&draft, &activities, log_name));
    };
    // The rows were checked alone, but vectors may lie far from them or from each other.
    order::check_years(first_micros, last_micros).map_err(refuse)?;
    let report = summary::complete_report(draft, &activities, &log, first_micros..=last_micros);
    Ok(Import { log, report })
}

/// Leaves only rows with values, at their instants, in time order, and each with its own label.
fn order_and_label_rows(draft: &mut Draft, activities: &[ActivityInterval], clock: &Clock) -> Result<(), ReadError> {
    let exports = Exports::find(&draft.rows);
    restated::skip_in_exports(draft);
    let written_times = order::sort(draft);
    exports.drop_repeated(draft);
    restated::keep_changes(draft);
    draft.report.intervals += spans::apply_marks(draft);
    order::restore_repeated_hours(&mut draft.rows, &written_times);
    order::report_repeats(draft);
    if *clock != Clock::default() {
        for row in &mut draft.rows {
            row.micros = row.time().instant_micros(clock);
        }
        Row::sort_by_time(&mut draft.rows);
    }
    draft.rows.retain(Row::has_value);
    order::check_years_of_rows(draft)?;
    spans::apply_intervals(&mut draft.rows, activities, clock);
    draft.report.intervals += activities.len();
    Ok(())
}
