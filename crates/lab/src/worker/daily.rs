//! Plays a log through the daily monitor, as if the home had been followed live from its first day.

use hearth_core::{
    activity::Recogniser,
    agent,
    daily::{DailyMonitor, Diary, ReplayOptions, WallTime},
    home::{DAY, Layout, Log},
};
use hearth_project::AlertId;

/// A later end comes from a mistyped address, and would take minutes to reach.
const LONGEST_RUN_ON_MICROS: i64 = 366 * DAY;

/// The monitor learns from the first days as it follows them, so those have reports too, and no alerts.
pub fn diary(
    log: &Log,
    layout: &Layout,
    recogniser: Option<&Recogniser>,
    fine: &[AlertId],
    until: Option<WallTime>,
) -> Diary {
    let mut monitor = DailyMonitor::default();
    monitor.use_layout(layout);
    let mut options = ReplayOptions::default();
    let last_event = log.events.last().map_or(0, |event| log.clock.local_micros(event.micros));
    options.until =
        until.filter(|until| (last_event..last_event + LONGEST_RUN_ON_MICROS).contains(&until.local_micros()));
    options.fine = fine.iter().map(|alert| (alert.kind, alert.at)).collect();
    // A rough guess is not good enough to count minutes by.
    agent::diary(monitor, recogniser.filter(|recogniser| !recogniser.is_rough_guess()), log, &options)
}
