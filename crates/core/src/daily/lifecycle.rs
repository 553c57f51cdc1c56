//! When a finding becomes a new alert, and when an alert ends. One cause gives one alert.

use super::{
    alert::{Alert, AlertKind},
    checks::Finding,
    history::{History, Slot},
    recorder::Recorder,
    spells::SHORTEST_SPELL,
    time::{DAY, WallTime},
};

/// She is moving again after this many signs with no spell between them. One or two may be a stir, or a stray event.
const SIGNS_OF_MOVEMENT: usize = 3;
/// A habit that stays missed for this long is over, or its sensor is silent, which is another alert.
const LONGEST_MISS: i64 = 2 * DAY;

/// `None` if its cause has an alert already.
pub(super) fn new_alert(finding: Finding, history: &History, now: i64) -> Option<Alert> {
    let Finding { kind, since, slots, message } = finding;
    let sensors: Vec<_> = slots.iter().map(|slot| history.sensor(*slot).name.clone()).collect();
    let has_same_cause = |earlier: &Alert| match kind {
        AlertKind::NoMovement => earlier.since.0 == since || earlier.ended.is_none() && !earlier.is_fine,
        _ => earlier.since.0 == since && earlier.sensors == sensors,
    };
    let is_new = !history.alerts.iter().any(|earlier| earlier.kind == kind && has_same_cause(earlier));
    is_new.then_some(Alert {
        at: WallTime(now),
        kind,
        sensors,
        message,
        since: WallTime(since),
        ended: None,
        is_fine: false,
    })
}

/// Ends those that are over, and gives them. `sign` is the sensor that has just shown a sign of life, if any has.
pub(super) fn end_alerts(history: &mut History, recorder: &Recorder, sign: Option<Slot>, now: i64) -> Vec<Alert> {
    let mut ended = Vec::new();
    for index in 0..history.alerts.len() {
        let alert = &history.alerts[index];
        if alert.ended.is_none() && is_over(alert, history, recorder, sign, now) {
            history.alerts[index].ended = Some(WallTime(now));
            ended.push(history.alerts[index].clone());
        }
    }
    ended
}

fn is_over(alert: &Alert, history: &History, recorder: &Recorder, sign: Option<Slot>, now: i64) -> bool {
    let slots = || alert.sensors.iter().filter_map(|name| history.slot_named(name));
    match alert.kind {
        AlertKind::NoMovement => {
            let mut latest = recorder.today.signs.iter().rev();
            sign.is_some() && latest.nth(SIGNS_OF_MOVEMENT - 1).is_some_and(|first| now - first.at < SHORTEST_SPELL)
        }
        AlertKind::NightExit | AlertKind::Away => sign.is_some(),
        AlertKind::SensorSilent | AlertKind::LeftOn => {
            sign.is_some_and(|slot| alert.sensors.contains(&history.sensor(slot).name))
        }
        AlertKind::MissedHabit => {
            let has_fired = |slot| recorder.last_signs.get(&slot).is_some_and(|last| last.at >= alert.at.0);
            let has_lapsed = now - alert.at.0 >= LONGEST_MISS && !slots().any(|slot| history.is_medicine(slot));
            sign.is_some() && (has_lapsed || slots().all(has_fired))
        }
        AlertKind::NoData => recorder.down_since.is_none(),
    }
}
