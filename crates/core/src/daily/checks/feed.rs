//! Tells an outage from a silent home. That takes a live connection, or meters that report whatever she does.

use super::{Finding, Present};
use crate::daily::{
    alert::AlertKind,
    history::History,
    recorder::SHORTEST_OUTAGE,
    time::{HOUR, on_the_clock},
};

/// Meters that keep a longer silence on many days say nothing of the feed.
const LONGEST_HEARTBEAT: i64 = HOUR;
/// The share of days on which the meters may have kept a longer silence than their heartbeat.
const DAYS_PER_EXCEPTION: usize = 5;
const MISSED_HEARTBEATS: i64 = 2;

#[derive(Debug)]
pub(super) struct Feed {
    /// The longest that the meters are usually silent.
    heartbeat: Option<i64>,
}

impl Feed {
    pub fn learn(history: &History) -> Self {
        let mut gaps: Vec<_> = history.days.iter().map(|day| day.longest_meter_gap.unwrap_or(i64::MAX)).collect();
        gaps.sort_unstable();
        let usual = gaps.iter().rev().nth(gaps.len() / DAYS_PER_EXCEPTION);
        Self { heartbeat: usual.copied().filter(|gap| *gap <= LONGEST_HEARTBEAT) }
    }

    pub fn down_since(&self, present: &Present) -> Option<i64> {
        let by_meters = || {
            let (heartbeat, last_meter) = (self.heartbeat?, present.recorder.meter_heard?);
            let last_sign = present.spell.as_ref()?.start();
            // If there was life after a meter should have reported, it is only the meter that has stopped.
            let stopped_together = last_sign <= last_meter + heartbeat;
            let since = last_meter.max(last_sign);
            (stopped_together && present.now - since > MISSED_HEARTBEATS * heartbeat).then_some(since)
        };
        present.recorder.down_since.or_else(by_meters)
    }
}

pub(super) fn finding(present: &Present, since: i64) -> Option<Finding> {
    let evidence =
        if present.recorder.down_since.is_some() { "The connection is down" } else { "Even the meters have stopped" };
    let message = format!(
        "No data since {}. {evidence}, so this is a fault in the system, and says nothing of the resident.",
        on_the_clock(since)
    );
    (present.now - since >= SHORTEST_OUTAGE).then_some(Finding {
        kind: AlertKind::NoData,
        since,
        slots: Vec::new(),
        message,
    })
}
