//! Tells when more than one person is at home: sensors fire together that one person does not set off together.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    history::Slot,
    time::{HOUR, MINUTE},
};

/// Two firings this close came from one step, or from two people.
const TOGETHER_SECONDS: i64 = 2;
const BIN_SECONDS: i64 = 15 * MINUTE;
/// A bin with this many pairs of sensors that are no neighbours had company.
const FEWEST_ODD_PAIRS: usize = 3;
/// A pair is of neighbours if it fires together on this share of days.
const NEIGHBOURLY_SHARE: f32 = 0.25;
/// A pair that is rarer than this is forgotten, which bounds the memory.
const FORGOTTEN_SHARE: f32 = 0.02;
/// The shares are those of about this many days.
const REMEMBERED_DAYS: u32 = 28;
const FEWEST_DAYS: u32 = 5;
/// With fewer neighbours, the sensors are too sparse or too slow to show company.
const FEWEST_NEIGHBOURS: usize = 8;

/// The lower slot first.
type Pair = (Slot, Slot);

/// For each pair of sensors, the share of days on which they fired together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Neighbours {
    shares: BTreeMap<Pair, f32>,
    days: u32,
}

/// The pairs that fired together today, each with its bin of the day.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Together {
    pairs: BTreeSet<(i64, Pair)>,
    last: Option<(i64, Slot)>,
}

impl Together {
    pub fn add_firing(&mut self, at: i64, slot: Slot) {
        if let Some((last_at, last)) = self.last.replace((at, slot))
            && last != slot
            && at - last_at <= TOGETHER_SECONDS
        {
            self.pairs.insert((at / BIN_SECONDS, (last.min(slot), last.max(slot))));
        }
    }
}

impl Neighbours {
    pub fn company_hours(&self, today: &Together) -> Option<f32> {
        let are_neighbours = |pair: &Pair| self.shares.get(pair).is_some_and(|share| *share >= NEIGHBOURLY_SHARE);
        if self.days < FEWEST_DAYS || self.shares.keys().filter(|pair| are_neighbours(pair)).count() < FEWEST_NEIGHBOURS
        {
            return None;
        }
        let odd: Vec<_> = today.pairs.iter().filter(|(_, pair)| !are_neighbours(pair)).map(|(bin, _)| *bin).collect();
        let bins = odd.chunk_by(|a, b| a == b).filter(|bin| bin.len() >= FEWEST_ODD_PAIRS).count();
        Some((bins as i64 * BIN_SECONDS) as f32 / HOUR as f32)
    }

    pub fn learn(&mut self, today: &Together) {
        if today.pairs.is_empty() {
            return;
        }
        self.days = REMEMBERED_DAYS.min(self.days + 1);
        let weight = 1.0 / self.days as f32;
        self.shares.retain(|_, share| {
            *share *= 1.0 - weight;
            *share > FORGOTTEN_SHARE
        });
        for pair in today.pairs.iter().map(|(_, pair)| *pair).collect::<BTreeSet<_>>() {
            *self.shares.entry(pair).or_default() += weight;
        }
    }
}
