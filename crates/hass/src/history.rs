//! Brings a feed up to the present from Home Assistant's recorder, after which live changes carry on.

use hearth_core::home::{DAY, HOUR, SECOND};
use serde_json::{Value, json};

use crate::{
    entry::Entry,
    feed::{Change, Feed},
    link::Link,
    socket::{Fault, Socket},
    wire::History,
};

/// How far back a first visit looks. Home Assistant keeps ten days, unless it is told to keep more.
const LONGEST_MICROS: i64 = 90 * DAY;
const SURELY_KEPT_MICROS: i64 = 10 * DAY;
/// The log's last hour is asked for again, since our clock and Home Assistant's may differ.
const OVERLAP_MICROS: i64 = HOUR;
/// A stream of history sends what is stored, has the recorder store the rest, and sends a second message then.
const MESSAGES_UNTIL_STORED: usize = 2;

/// Gives `take` the new entries in time order, a day at a time, with the share that is done.
///
/// `absent_since` is when Home Assistant was last known to be up.
pub async fn catch_up<S: Socket>(
    link: &mut Link<S>,
    feed: &mut Feed,
    absent_since: Option<i64>,
    now_micros: i64,
    take: &mut dyn FnMut(Vec<Entry>, f32),
) -> Result<(), Fault> {
    let first = feed.history_wanted_from().map_or(0, |from| from - OVERLAP_MICROS).max(now_micros - LONGEST_MICROS);
    let mut gaps = Gaps::after(absent_since, link.home.started_micros, now_micros);
    let logged_before = feed.logged_until();
    let has_history = !feed.entity_ids().is_empty() && wait_for_recorder(link, now_micros).await?;
    let days = if has_history { (now_micros - first).max(0) / DAY + 1 } else { 0 };
    for day in 0..days {
        let start = first.min(now_micros) + day * DAY;
        let end = Some(start + DAY).filter(|end| *end <= now_micros);
        let mut entries = Vec::new();
        for change in changes_between(link, &feed.entity_ids(), start, end).await? {
            entries.extend(gaps.log_before(change.micros, feed));
            entries.extend(feed.take(&change));
        }
        take(entries, day as f32 / days as f32);
    }
    let has_history_told_nothing = feed.logged_until() == logged_before;
    let mut entries = gaps.log_before(now_micros, feed);
    // A sensor may have been renamed meanwhile.
    link.refresh().await?;
    feed.follow_renames(&link.home);
    let changes = link.home.take_changes();
    // A change that the history lacks shows that these sensors are not recorded, so the silence before it says nothing.
    if let Some(since) = absent_since.filter(|_| has_history_told_nothing)
        && let Some(first) = feed.clone().take_all(&changes).first()
    {
        entries.extend(feed.log_outage(since, first.micros));
    }
    entries.extend(feed.take_all(&changes));
    entries.extend(feed.take_missing(&link.home));
    entries.extend(feed.finish_catching_up(now_micros));
    take(entries, 1.0);
    Ok(())
}

/// The silences in the history that are Home Assistant's, and not the resident's.
struct Gaps {
    absent_since: i64,
    /// The start of the absence is older than what the recorder keeps.
    is_purged: bool,
    restart_micros: Option<i64>,
}

impl Gaps {
    fn after(absent_since: Option<i64>, started_micros: i64, now_micros: i64) -> Self {
        Self {
            absent_since: absent_since.unwrap_or(now_micros),
            is_purged: absent_since.is_some_and(|since| now_micros - since > SURELY_KEPT_MICROS),
            restart_micros: absent_since.filter(|since| *since < started_micros).map(|_| started_micros),
        }
    }

    fn log_before(&mut self, micros: i64, feed: &mut Feed) -> Vec<Entry> {
        let ends_purge = micros > self.absent_since && std::mem::take(&mut self.is_purged);
        let end = if ends_purge { Some(micros) } else { self.restart_micros.take_if(|restart| *restart <= micros) };
        end.map_or_else(Vec::new, |end| feed.log_outage(self.absent_since, end))
    }
}

/// The recorder stores changes some seconds late, so those from just before we subscribed would be in neither the
/// history nor the events. False if this Home Assistant keeps no history.
async fn wait_for_recorder<S: Socket>(link: &mut Link<S>, now_micros: i64) -> Result<bool, Fault> {
    let start = link.home.clock.write(now_micros - DAY);
    match link.request(request("history/stream", &["sensor.hearth_nothing"], start)).await {
        Err(Fault::Refused(_)) => return Ok(false),
        other => other?,
    };
    link.end_subscription_after(MESSAGES_UNTIL_STORED).await.map(|()| true)
}

async fn changes_between<S: Socket>(
    link: &mut Link<S>,
    entity_ids: &[&str],
    start_micros: i64,
    end_micros: Option<i64>,
) -> Result<Vec<Change>, Fault> {
    // Home Assistant leaves out a row that lies exactly on either end.
    let start = link.home.clock.write(start_micros - SECOND);
    let mut request = request("history/history_during_period", entity_ids, start);
    if let Some(end) = end_micros {
        request["end_time"] = link.home.clock.write(end).into();
    }
    let mut changes = Vec::new();
    for (entity_id, rows) in link.ask::<History>(request).await? {
        for row in rows {
            changes.push(Change::new(&entity_id, (row.seconds * SECOND as f64).round() as i64, row.state.as_deref()));
        }
    }
    Change::sort(&mut changes);
    Ok(changes)
}

fn request(kind: &str, entity_ids: &[&str], start: String) -> Value {
    json!({
        "type": kind,
        "entity_ids": entity_ids,
        "start_time": start,
        "include_start_time_state": false,
        "minimal_response": true,
        "no_attributes": true,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outage(absent_since: i64, started: i64, changes: &[i64]) -> Vec<i64> {
        let (mut gaps, mut feed) = (Gaps::after(Some(absent_since), started, 30 * DAY), Feed::default());
        changes.iter().flat_map(|at| gaps.log_before(*at, &mut feed)).map(|entry| entry.micros / DAY).collect()
    }

    #[test]
    fn the_time_before_a_restart_and_what_was_purged_are_outages() {
        assert_eq!(outage(25 * DAY, 0, &[28 * DAY]), [0; 0]);
        assert_eq!(outage(25 * DAY, 27 * DAY, &[28 * DAY, 29 * DAY]), [25, 27]);
        assert_eq!(outage(5 * DAY, 0, &[20 * DAY, 22 * DAY]), [5, 20]);
    }
}
