//! Turns a draft into a log and its report, in the same way for every format. [`finish`] runs the steps:
//!
//! 1. `intervals` turns interval files into rows and activities.
//! 2. `order` sorts the rows, and `spans` labels them from begin/end marks and from those activities.
//! 3. `sensors` makes the log's table of sensors, with `kinds` to guess what each is.
//! 4. `events` fills the log, with `labels` to say which activity each label means.
//! 5. `summary` completes the report, or says why there is no log.

mod events;
mod intervals;
mod kinds;
mod labels;
mod order;
mod sensors;
mod spans;
mod summary;

use self::spans::ActivityInterval;
use super::{
    draft::{Draft, Row, TimeKind},
    report::{Import, ReadError},
};
use crate::home::{Clock, Log};

/// `log_name` stands in an error that no one file is to blame for.
pub(super) fn finish(mut draft: Draft, log_name: &str) -> Result<Import, ReadError> {
    let refuse = |cause: String| ReadError::new(log_name, None, cause);
    let activities = intervals::unpack(&mut draft)?;
    let clock = home_clock(&draft);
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

/// A log needs a zone only if some of its times are instants. Wall-clock times alone are taken as written.
fn home_clock(draft: &Draft) -> Clock {
    let has_instants =
        !draft.episodes.events.is_empty() || draft.rows.iter().any(|row| row.time_kind == TimeKind::Instant);
    match (&draft.options.time_zone, &draft.options.system_time_zone) {
        (Some(_), _) if has_instants => draft.zone.clone(),
        (None, Some(system)) if draft.times.has_zoned_times => Clock::in_zone(system).unwrap_or_default(),
        _ => Clock::default(),
    }
}

/// Leaves only rows with values, at their instants, in time order, and each with its own label.
fn order_and_label_rows(draft: &mut Draft, activities: &[ActivityInterval], clock: &Clock) -> Result<(), ReadError> {
    order::sort_and_apply_marks(draft);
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
