//! No movement of another kind: a few signs spread over a day make no long spell, but are far too few.

use super::{Finding, Present};
use crate::daily::{
    alert::AlertKind,
    routine::PastDay,
    time::{HOUR, MINUTE, midnight, on_the_clock, time_of_day},
    timeline::Minute,
};

/// By this time of day, a day's movement is compared with that of the others.
const TALLY_TIME: i64 = 18 * HOUR;
/// A day on which she was at home for less of that time is not compared.
const LEAST_AT_HOME_SHARE: f32 = 0.83;
/// One day in this many is among the quietest.
const DAYS_PER_QUIET_DAY: usize = 10;
/// A day with under this share of a quiet day's movement is reported.
const TRICKLE_SHARE: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Trickle {
    quiet_moving_share: f32,
}

impl Trickle {
    pub fn learn(days: &[PastDay]) -> Self {
        let mut shares: Vec<_> = days.iter().filter_map(|day| moving_share(day.minutes)).collect();
        shares.sort_by(f32::total_cmp);
        Self { quiet_moving_share: shares.get(shares.len() / DAYS_PER_QUIET_DAY).copied().unwrap_or_default() }
    }

    pub fn check(&self, present: &Present) -> Option<Finding> {
        if time_of_day(present.now) != TALLY_TIME || present.was_still_today() {
            return None;
        }
        let record = &present.recorder.today;
        let today = present.meanings.measure_new(present.history, record, present.spell.clone(), present.now);
        if moving_share(today.own_minutes())? >= TRICKLE_SHARE * self.quiet_moving_share {
            return None;
        }
        let moved: u32 = today.movement().into_iter().map(u32::from).sum();
        let by = on_the_clock(TALLY_TIME);
        let message = format!("Hardly any movement today: {moved} min by {by}, far less than on the quietest days.");
        Some(Finding { kind: AlertKind::NoMovement, since: midnight(record.date), slots: Vec::new(), message })
    }
}

/// The share of her minutes at home in which she had moved by [`TALLY_TIME`].
fn moving_share(minutes: &[Minute]) -> Option<f32> {
    let minutes = minutes.get(..(TALLY_TIME / MINUTE) as usize)?;
    let at_home = minutes.iter().filter(|minute| matches!(minute, Minute::Home { .. })).count() as f32;
    let moving = minutes.iter().filter(|minute| matches!(minute, Minute::Home { is_moving: true, .. })).count() as f32;
    (at_home >= LEAST_AT_HOME_SHARE * minutes.len() as f32).then(|| moving / at_home)
}
