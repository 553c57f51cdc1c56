//! Plays a log through the daily monitor, as if the home had been followed live from its first day.

use hearth_core::{
    activity::Recogniser,
    agent,
    daily::{DailyMonitor, Diary, ReplayOptions},
    home::{Layout, Log},
};
use hearth_project::AlertId;

/// The monitor learns from the first days as it follows them, so those have reports too, and no alerts.
pub fn diary(log: &Log, layout: &Layout, recogniser: Option<&Recogniser>, fine: &[AlertId]) -> Diary {
    let mut monitor = DailyMonitor::default();
    monitor.use_layout(layout);
    let mut options = ReplayOptions::default();
    options.fine = fine.iter().map(|alert| (alert.kind, alert.at)).collect();
    // A rough guess is not good enough to count minutes by.
    agent::diary(monitor, recogniser.filter(|recogniser| !recogniser.is_rough_guess()), log, &options)
}
