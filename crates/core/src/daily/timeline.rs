//! Where she was in each minute.

use super::{
    exits::Exits,
    history::{DayRecord, Sign, Slot},
    spells::{SHORTEST_SPELL, Spell},
    time::{DAY, DAY_MINUTES, HOUR, MINUTE, midnight},
};
use crate::home::Date;

/// A longer silence at home is taken for a gap in the recording, and teaches nothing.
pub(super) const LONGEST_STILLNESS: i64 = 14 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Minute {
    /// Nothing was recorded.
    Unknown,
    Out,
    /// By the sensor that fired last.
    Home {
        slot: Slot,
        is_moving: bool,
    },
}

/// One day's minutes, from midnight. `signs` and `spells` may reach beyond it.
pub(super) fn minutes_of(day: &DayRecord, spells: &[Spell], exits: &Exits) -> Vec<Minute> {
    let mut minutes = vec![Minute::Unknown; DAY_MINUTES];
    let mut paint = |start: i64, end: i64, minute: Minute| minutes[minutes_between(day.date, start, end)].fill(minute);
    let still = |sign: Sign| Minute::Home { slot: sign.slot, is_moving: false };
    for spell in spells.iter().filter(|spell| spell.end > midnight(day.date)) {
        if exits.was_out(spell) {
            paint(spell.start(), spell.end, Minute::Out);
        } else if spell.seconds() <= LONGEST_STILLNESS {
            paint(spell.start(), spell.end, still(spell.last()));
        }
    }
    // A silence across midnight that is too short for a spell is painted from each side.
    if let Some(first) = day.signs.first().filter(|first| first.at - midnight(day.date) < SHORTEST_SPELL) {
        paint(midnight(day.date), first.at, still(*first));
    }
    let next_times = day.signs.iter().skip(1).map(|next| next.at).chain([midnight(day.date) + DAY]);
    for (sign, next) in day.signs.iter().zip(next_times) {
        if next - sign.at < SHORTEST_SPELL {
            paint(sign.at, next, still(*sign));
        }
    }
    for &[start, end] in &day.outages {
        paint(start, end, Minute::Unknown);
    }
    for sign in &day.signs {
        paint(sign.at, sign.at + MINUTE, Minute::Home { slot: sign.slot, is_moving: true });
    }
    minutes
}

fn minutes_between(date: Date, start: i64, end: i64) -> std::ops::Range<usize> {
    let minute = |at: i64| ((at - midnight(date)).clamp(0, DAY) / MINUTE) as usize;
    minute(start)..minute(end.max(start))
}
