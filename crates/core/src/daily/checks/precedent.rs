//! What one earlier quiet spell says of how long another may last. The place matters more than the hour.

use crate::daily::{
    spells::Spell,
    time::{HOUR, later_in_day},
};

/// Spells that begin this near the same time of day are at the same hour.
const SAME_HOUR: i64 = 3 * HOUR;
/// Two sensors that fire within this many seconds of each other are side by side.
const BESIDE_SECONDS: i64 = 30;
/// The share of a spell's length that carries over to the sensor beside it, from a night to another place, and from a
/// daytime spell to another hour.
const SHARE_BESIDE: f32 = 0.8;
const SHARE_OF_NIGHT_ELSEWHERE: f32 = 0.3;
const SHARE_AT_OTHER_HOUR: f32 = 0.6;
/// A night that begins earlier may last this much longer. One that begins later may still last as long as a nap.
const EARLY_NIGHT: i64 = HOUR;
pub(super) const LONGEST_NAP: i64 = 2 * HOUR;

/// A quiet spell at home, as far as it counts as usual.
#[derive(Debug)]
pub(super) struct Precedent {
    pub spell: Spell,
    /// She was asleep, so what carries over is when it ended, and not how long it took.
    pub is_night: bool,
}

impl Precedent {
    /// How long a silence this one makes usual, for a spell that began as `new` did.
    /// `least_share` of its length carries over to any other place.
    pub fn allows(&self, new: &Spell, least_share: f32) -> i64 {
        (self.share_in_place(new).max(least_share) * self.seconds_at_hour(new)) as i64
    }

    fn share_in_place(&self, new: &Spell) -> f32 {
        let just_passed = |one: &Spell, other: &Spell| {
            one.before.iter().any(|sign| sign.slot == other.last().slot && one.start() - sign.at <= BESIDE_SECONDS)
        };
        if self.spell.last().slot == new.last().slot {
            1.0
        } else if just_passed(&self.spell, new) || just_passed(new, &self.spell) {
            SHARE_BESIDE
        } else if self.is_night {
            SHARE_OF_NIGHT_ELSEWHERE
        } else {
            0.0
        }
    }

    fn seconds_at_hour(&self, new: &Spell) -> f32 {
        let (later, seconds) = (later_in_day(new.start(), self.spell.start()), self.spell.seconds());
        if !self.is_night {
            return seconds as f32 * if later.abs() <= SAME_HOUR { 1.0 } else { SHARE_AT_OTHER_HOUR };
        }
        let is_same_night = (-SAME_HOUR..seconds.max(SAME_HOUR)).contains(&later);
        let until_same_end = (seconds - later).clamp(seconds.min(LONGEST_NAP), seconds + EARLY_NIGHT);
        if is_same_night { until_same_end as f32 } else { 0.0 }
    }
}
