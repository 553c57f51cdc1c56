//! Measures the alerts and markers of daily life on a labelled log. The monitor itself never sees a label.
//!
//! A monitor learns from the first days and follows the rest. At moments that `labels` picks, `emergencies` gives a
//! copy of it a different future, built from the home's own events. `hour_rule` is the rival for falls, and `labels`
//! also has the true hours in bed and out.

mod emergencies;
mod hour_rule;
mod labels;

use std::collections::BTreeMap;

use hearth_core::{
    daily::{Alert, AlertKind, Coverage, DailyMonitor, DayReport, ReplayOptions, WallTime},
    home::Log,
};
use hour_rule::HourRule;
use serde::Serialize;

/// How a monitor did in one home.
#[derive(Debug, Default, Serialize)]
pub struct CareScores {
    /// Those with events, after the days that were learnt from.
    pub days: usize,
    /// Those on the untouched log, without `away` and those in gaps.
    pub false_alerts: BTreeMap<AlertKind, usize>,
    /// Alerts for no movement in a gap in the recording, which no log can tell from a fall.
    pub gap_alerts: usize,
    /// For each fall, the hours until its alert. One that gave none within a day counts as a day.
    pub fall_hours: Vec<f32>,
    /// The same for the hour-of-day rule, set to raise as many false alarms as we raise for no movement.
    pub hour_rule_fall_hours: Vec<f32>,
    /// For each night exit, whether it was reported within half an hour.
    pub night_exits: Vec<bool>,
    /// For each habit on each day, whether its absence was reported that day, with its sensor.
    pub missed_habits: Vec<bool>,
    /// For each day, by how many minutes the marker differs from the labels.
    pub bed_errors: Vec<f32>,
    pub out_errors: Vec<f32>,
}

pub fn score(log: &Log, training_days: usize) -> CareScores {
    let monitor = DailyMonitor::learn(log, 0..training_days);
    let mut options = ReplayOptions::default();
    options.first_day = training_days;
    let diary = monitor.clone().replay(log, &options);
    let mut scores = CareScores { days: log.days.len() - training_days, ..CareScores::default() };
    for alert in diary.alerts.iter().filter(|alert| alert.kind != AlertKind::Away) {
        if is_in_gap(alert) {
            scores.gap_alerts += 1;
        } else {
            *scores.false_alerts.entry(alert.kind).or_default() += 1;
        }
    }
    let false_falls = scores.false_alerts.get(&AlertKind::NoMovement).copied().unwrap_or_default();
    scores.hour_rule_fall_hours = HourRule::new(log, training_days).fall_hours(false_falls);
    let (in_bed, out) = (labels::hours_in_bed(log), labels::hours_out(log));
    for day in diary.days.iter().filter(|day| day.coverage == Coverage::Whole) {
        scores.bed_errors.extend(error_minutes(day, "hours_in_bed", in_bed.get(&day.date()).copied()));
        let hours_out = (!out.is_empty()).then(|| out.get(&day.date()).copied().unwrap_or_default());
        scores.out_errors.extend(error_minutes(day, "hours_out", hours_out));
    }
    emergencies::try_all(monitor, log, training_days, &mut scores);
    scores
}

fn is_in_gap(alert: &Alert) -> bool {
    let is_gap = |ended: WallTime| ended.local_micros() - alert.since.local_micros() > labels::LONGEST_SILENCE_MICROS;
    alert.kind == AlertKind::NoMovement && alert.ended.is_some_and(is_gap)
}

fn error_minutes(day: &DayReport, marker: &str, true_hours: Option<f32>) -> Option<f32> {
    Some((day.marker(marker)?.value? - true_hours?).abs() * 60.0)
}
