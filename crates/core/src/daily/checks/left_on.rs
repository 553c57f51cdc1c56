//! A door, a fridge or a cooker is on for far longer than ever.

use std::collections::BTreeMap;

use super::{Finding, Present};
use crate::{
    daily::{
        alert::AlertKind,
        history::{History, Purpose, Slot},
        routine::Meanings,
        time::{HOUR, MINUTE, length_in_words},
    },
    home::{Role, SensorKind},
};

/// A sensor must have been used on this many days, for its longest use to mean something.
const FEWEST_DAYS_USED: usize = 4;
/// A sensor that has been on for longer than this is one that is left on as a matter of course.
const LONGEST_WATCHED: i64 = 2 * HOUR;
/// It is reported at this many times its longest use, and not before the shortest time.
const TIMES_LONGEST: i64 = 3;
const SHORTEST_REPORTED: i64 = HOUR;

/// For each sensor that is watched, its longest time on.
#[derive(Debug)]
pub(super) struct LongestOn(BTreeMap<Slot, i64>);

impl LongestOn {
    pub fn learn(history: &History, meanings: &Meanings) -> Self {
        let mut lengths: BTreeMap<Slot, Vec<i64>> = BTreeMap::new();
        for period in history.days.iter().flat_map(|day| &day.on_periods) {
            if history.doubt(AlertKind::LeftOn, period.start).is_none() {
                lengths.entry(period.slot).or_default().push(period.seconds);
            }
        }
        let watched = |(slot, lengths): (Slot, Vec<i64>)| {
            let known = &history.sensors[usize::from(slot)];
            let matters = meanings.exits.slots.contains(&slot)
                || known.purpose == Some(Purpose::Cooker)
                || known.role() == Some(Role::Kitchen)
                || known.sensor.kind == SensorKind::Door && matches!(known.role(), None | Some(Role::Entrance));
            let longest = lengths.iter().copied().max()?;
            (matters && lengths.len() >= FEWEST_DAYS_USED && longest <= LONGEST_WATCHED).then_some((slot, longest))
        };
        Self(lengths.into_iter().filter_map(watched).collect())
    }

    pub fn check(&self, present: &Present) -> impl Iterator<Item = Finding> {
        present.recorder.on_since.iter().filter_map(|(&slot, &since)| {
            let (longest, seconds) = (*self.0.get(&slot)?, present.now - since);
            if seconds < (TIMES_LONGEST * longest).max(SHORTEST_REPORTED) {
                return None;
            }
            let state = if present.history.sensor(slot).kind == SensorKind::Door { "open" } else { "on" };
            let (so_far, longest) = (length_in_words(seconds), length_in_words(longest.max(MINUTE)));
            let message =
                format!("{} has been {state} for {so_far}. The longest before was {longest}.", present.name(slot));
            Some(Finding { kind: AlertKind::LeftOn, since, slots: vec![slot], message })
        })
    }
}
