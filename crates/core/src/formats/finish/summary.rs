//! What the user is told at the end: the report's counts and warnings, or why there is no log.

use std::ops::RangeInclusive;

use super::spans::ActivityInterval;
use crate::{
    formats::{
        draft::{Draft, PassedLines},
        options::ReadOptions,
        report::{Gap, ReadError, Remedy, Report, quoted},
    },
    home::Log,
};

/// `micros` runs from the log's earliest event to its latest.
pub(super) fn complete_report(
    draft: Draft,
    activities: &[ActivityInterval],
    log: &Log,
    micros: RangeInclusive<i64>,
) -> Report {
    let passed = passed_lines(&draft);
    let mut report = draft.report;
    report.notes.extend(passed);
    report.formats = draft.formats.iter().map(ToString::to_string).collect();
    report.skipped.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    // A firing is one line, but two rows.
    report.skipped.dedup();
    report.first = log.clock.write(*micros.start());
    report.last = log.clock.write(*micros.end());
    report.time_zone = log.clock.zone_name().map(String::from);
    report.days = log.days.len();
    report.sensors = log.sensors.len();
    report.gaps = gaps(log);
    count_steps(log, &mut report);
    warn_of_unused_settings(&draft.options, &mut report);
    warn_of_misreading(log, activities, &mut report);
    report
}

fn passed_lines(draft: &Draft) -> Vec<String> {
    let note = |PassedLines { what, count, first }: &PassedLines| {
        format!(
            "{count} line(s) are no readings, but {what}; the first is {}, line {}",
            draft.file_name(*first),
            first.line
        )
    };
    draft.passed.iter().map(note).collect()
}

fn gaps(log: &Log) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for pair in log.days.windows(2) {
        let days_between = pair[1].date.0 - pair[0].date.0 - 1;
        if days_between > 0 {
            gaps.push(Gap { after: pair[0].date.to_string(), days: days_between as u32 });
        }
    }
    gaps
}

fn count_steps(log: &Log, report: &mut Report) {
    let mut by_activity = vec![0; log.activities.len()];
    for event in log.events.iter().filter(|event| !event.step_goes_on) {
        report.events += 1;
        match event.activity {
            Some(activity) => by_activity[activity.index()] += 1,
            None => report.unscored += 1,
        }
    }
    report.labels = log.activities.iter().cloned().zip(by_activity).filter(|(_, count)| *count > 0).collect();
}

fn warn_of_unused_settings(options: &ReadOptions, report: &mut Report) {
    for name in options.left_out.iter().chain(options.kinds.keys()) {
        if !report.sensor_list.iter().any(|sensor| sensor.name.eq_ignore_ascii_case(name)) {
            report.warnings.push(format!("a setting names the sensor {}, which is not in the log", quoted(name)));
        }
    }
    for name in options.label_map.keys() {
        if !report.label_mapping.iter().any(|used| used.label.eq_ignore_ascii_case(name)) {
            report.warnings.push(format!("a setting names the label {}, which is not in the log", quoted(name)));
        }
    }
}

fn warn_of_misreading(log: &Log, activities: &[ActivityInterval], report: &mut Report) {
    let sensors = report.sensor_list.iter().map(|sensor| &sensor.name);
    let labels = report.label_mapping.iter().map(|used| &used.label);
    if let Some(name) = sensors.chain(labels).find(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        report.warnings.push(format!(
            "{} has letters that are not UTF-8, so names may have merged; save the file as UTF-8",
            quoted(name)
        ));
    }
    if !activities.is_empty() && report.label_mapping.iter().all(|used| used.events == 0) {
        report.warnings.push("no event falls within any activity interval; are the files from the same days?".into());
    }
    if log.has_only_measurements() {
        report.warnings.push("every sensor is a meter; recognition needs motion, door or other on/off sensors".into());
    }
}

/// The likeliest reason that the files gave no event.
pub(super) fn why_no_events(draft: &Draft, activities: &[ActivityInterval], log_name: &str) -> ReadError {
    let report = &draft.report;
    if !report.sensor_list.is_empty() {
        return ReadError::new(log_name, None, "every sensor is left out");
    }
    if !activities.is_empty() || draft.side_tables.entry_count() > 0 && draft.sensors.list.is_empty() {
        let cause = "there are labels or names but no sensor events; add the sensor file";
        return ReadError { remedy: Some(Remedy::AddEvents), ..ReadError::new(log_name, None, cause) };
    }
    if let Some(first) = report.skipped.first() {
        let cause = format!("{}, and no other line holds a reading", first.reason);
        return ReadError::new(&first.file, Some(first.line), cause);
    }
    match report.warnings.first().or(passed_lines(draft).first()) {
        Some(warning) => ReadError::new(log_name, None, format!("there are no sensor events ({warning})")),
        None => ReadError::new(log_name, None, "there are no sensor events"),
    }
}
