//! Finds the ways out of the home, and so which quiet spells were spent out.
//!
//! An exit is a sensor that often stands at both ends of a quiet spell in the daytime, and seldom fires otherwise.

use std::collections::BTreeSet;

use super::{
    history::{History, Purpose, Sign, Slot},
    nights::DeadOfNight,
    spells::Spell,
    time::MINUTE,
};
use crate::home::{Role, SensorKind};

/// Signs of one sensor that are further apart than this are separate uses of it.
const USE_GAP: i64 = 5 * MINUTE;
/// Outings for each use that make a door an exit. Since an outing is two uses, the most possible is a half.
const DOOR_OUTING_SHARE: f32 = 0.1;
/// The same for any other sensor. A lower share will do, as when two people share the door, if it is this many times
/// the next best.
const SURE_OUTING_SHARE: f32 = 0.18;
const LIKELY_OUTING_SHARE: f32 = 0.07;
const CLEAR_LEAD: f32 = 2.0;
/// Uses that are imagined beside those seen, so that one chance outing makes no exit.
const IMAGINED_USES: f32 = 6.0;
/// A seat or a bed is on while little else happens: for under this share of the other sensors' signs.
const SEAT_SIGN_SHARE: f32 = 0.5;
/// Any sensor may still fire this long after the exit, as she leaves.
const LEAVING_SECONDS: i64 = 15;

#[derive(Clone, Debug, Default)]
pub(super) struct Exits {
    pub slots: BTreeSet<Slot>,
    /// Sensors that have fired after the exit as she left, such as one in the porch.
    on_the_way: BTreeSet<Slot>,
}

impl Exits {
    pub fn find(history: &History, signs: &[Sign], spells: &[Spell], night: DeadOfNight) -> Self {
        let shares = outing_shares(history, signs, spells, night);
        let is_exit_door = |slot: &Slot| {
            let known = &history.sensors[usize::from(*slot)];
            let by_use = shares[usize::from(*slot)] >= DOOR_OUTING_SHARE;
            known.sensor.kind == SensorKind::Door
                && (by_use || known.role() == Some(Role::Entrance) && is_named_as_way_out(&known.sensor.name))
        };
        let is_drawn_as_exit = |slot: &Slot| history.sensors[usize::from(*slot)].purpose == Some(Purpose::Exit);
        let mut slots: BTreeSet<_> = history.slots().filter(is_drawn_as_exit).collect();
        if slots.is_empty() {
            slots.extend(history.slots().filter(is_exit_door));
        }
        if slots.is_empty() {
            slots.extend(clear_favourite(&shares));
        }
        let mut exits = Self { slots, on_the_way: BTreeSet::new() };
        for spell in spells
            .iter()
            .filter(|spell| exits.slots.iter().any(|exit| spell.starts_with(*exit) && spell.after[0].slot == *exit))
        {
            exits
                .on_the_way
                .extend(spell.before.iter().map(|sign| sign.slot).take_while(|slot| !exits.slots.contains(slot)));
        }
        exits
    }

    /// The exit by which she left, judged only by how the spell began.
    pub fn left_by(&self, spell: &Spell) -> Option<Slot> {
        let exit_at = spell.before.iter().position(|sign| self.slots.contains(&sign.slot))?;
        let exit = spell.before[exit_at];
        let is_leaving = |sign: &Sign| sign.at - exit.at <= LEAVING_SECONDS || self.on_the_way.contains(&sign.slot);
        let was_out_before = spell.before_previous.iter().any(|sign| self.slots.contains(&sign.slot));
        let has_come_in = was_out_before && exit_at > 0;
        (!has_come_in && spell.before[..exit_at].iter().all(is_leaving)).then_some(exit.slot)
    }

    /// Judged by both its ends, where it has ended.
    pub fn was_out(&self, spell: &Spell) -> bool {
        let comes_in = self.slots.iter().any(|exit| spell.ends_with(*exit));
        let goes_out = self.slots.iter().any(|exit| spell.starts_with(*exit));
        match spell.after.first() {
            None => self.left_by(spell).is_some(),
            Some(first) => {
                comes_in && (goes_out || self.slots.contains(&first.slot))
                    || self.left_by(spell).is_some() && spell.after.len() == 1
            }
        }
    }
}

/// In a home in which no door is an exit: the one sensor that stands out for its share of outings.
fn clear_favourite(shares: &[f32]) -> Option<Slot> {
    let mut ranked: Vec<(Slot, f32)> = (0..).zip(shares.iter().copied()).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (best, share) = *ranked.first()?;
    let runner_up = ranked.get(1).map_or(0.0, |(_, share)| *share);
    (share >= SURE_OUTING_SHARE || share >= LIKELY_OUTING_SHARE.max(CLEAR_LEAD * runner_up)).then_some(best)
}

/// A door in the hall may be a cupboard's.
fn is_named_as_way_out(name: &str) -> bool {
    Role::in_words(name).is_none_or(|role| role == Role::Entrance) && !name.to_ascii_lowercase().contains("window")
}

/// By slot: its outings for each of its uses.
fn outing_shares(history: &History, signs: &[Sign], spells: &[Spell], night: DeadOfNight) -> Vec<f32> {
    let mut uses = vec![IMAGINED_USES; history.sensors.len()];
    let mut last_signs = vec![None::<Sign>; history.sensors.len()];
    // By slot: how many signs had been seen when it last went on, and how many fell while it was on.
    let mut while_on = vec![(0, 0); history.sensors.len()];
    for (index, sign) in signs.iter().enumerate() {
        let slot = usize::from(sign.slot);
        let last = last_signs[slot].replace(*sign);
        if last.is_none_or(|last| (sign.at - last.at).abs() > USE_GAP) {
            uses[slot] += 1.0;
        }
        let (since, count) = while_on[slot];
        while_on[slot] = (index, count + if last.is_some_and(|last| last.is_on) { index - since } else { 0 });
    }
    let share = |slot: Slot| {
        let known = &history.sensors[usize::from(slot)];
        let could_be_seat = known.sensor.kind == SensorKind::Item
            && (while_on[usize::from(slot)].1 as f32) < SEAT_SIGN_SHARE * signs.len() as f32;
        let is_outing = |spell: &&Spell| {
            let last = spell.before.iter().find(|sign| sign.slot == slot);
            last.is_some_and(|last| !(could_be_seat && last.is_on)) && spell.ends_with(slot) && !night.touches(spell)
        };
        let is_indoors = matches!(known.role(), Some(Role::Bed | Role::Bedroom | Role::Bathroom | Role::Medicine))
            || known.sensor.kind != SensorKind::Door
                && known.role().is_some_and(|role| !matches!(role, Role::Entrance | Role::Hall));
        if is_indoors { 0.0 } else { spells.iter().filter(is_outing).count() as f32 / uses[usize::from(slot)] }
    };
    history.slots().map(share).collect()
}
