//! The lie of a home, as its normal days show it. No sensor need have a telling name.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use super::trail::Trail;
use crate::{
    home::Sensor,
    novelty::summary::{Pair, pair_of},
};

/// Sensors that fire within a stretch this long fired together.
pub(super) const TOGETHER_SECONDS: f32 = 3.0;
/// Two sensors are far apart if they fire together this many times less than chance would have it.
const FAR_MARGIN: f32 = 2.0;
/// A quicker step from one sensor to another was walked without a stop.
pub(super) const WALK_SECONDS: f32 = 15.0;
/// Added to a step's time before its log is taken, since some logs keep whole seconds.
const STEP_FLOOR_SECONDS: f32 = 0.5;
/// A sensor that is active for fewer minutes of a normal day says too little of how people move.
const BUSY_MINUTES: f32 = 3.0;
/// A mainstay is by the bed, or fires in this share of the home's active minutes.
const MAINSTAY_SHARE: f32 = 0.25;
/// Where no room is named, sensors make an area if they share this much of their active minutes.
const AREA_OVERLAP: f32 = 0.25;
const MOST_SENSORS_IN_AREA: usize = 5;
/// The minutes of the day that are taken as surely night, and as surely day.
const DEAD_OF_NIGHT: Range<usize> = 60..5 * 60;
const BROAD_DAY: Range<usize> = 10 * 60..20 * 60;
/// A sensor is by the bed if it is the last to have fired for this share of the night, and for less of the day.
const BEDSIDE_SHARE: f32 = 0.02;

/// A room, or sensors that mostly fire together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Area {
    pub room: Option<String>,
    pub slots: Vec<usize>,
}

/// The way between two sensors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Route {
    /// On how many of the normal days it was taken.
    pub days: u32,
    /// How often it was walked without a stop, and the summed [`log_seconds`] of those walks.
    pub walks: u32,
    pub log_seconds: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lie {
    pub slot_count: usize,
    pub days: u32,
    pub areas: Vec<Area>,
    /// Pairs that one person does not set off together.
    pub far: BTreeSet<Pair>,
    pub routes: BTreeMap<Pair, Route>,
    pub busy: BTreeSet<usize>,
    /// The sensors without which the whole home would look different.
    pub mainstays: BTreeSet<usize>,
    pub bedside: BTreeSet<usize>,
    pub exits: Vec<usize>,
}

impl Lie {
    pub fn learn(trails: &[&Trail], sensors: &[Sensor], exits: Vec<usize>) -> Self {
        let by_minute = Together::count(trails, 60.0);
        let active_for = |minutes: f32| -> BTreeSet<usize> {
            by_minute.each.iter().filter(|(_, own)| **own >= minutes).map(|(slot, _)| *slot).collect()
        };
        let bedside = bedside(trails);
        Self {
            slot_count: sensors.len(),
            days: trails.len() as u32,
            areas: areas(&by_minute, sensors),
            far: Together::count(trails, TOGETHER_SECONDS).far_pairs(),
            routes: routes(trails),
            busy: active_for(BUSY_MINUTES * trails.len() as f32),
            mainstays: &active_for(MAINSTAY_SHARE * by_minute.any) | &bedside,
            bedside,
            exits,
        }
    }

    /// Whether people step between the two on most days.
    pub fn are_neighbours(&self, a: usize, b: usize) -> bool {
        self.routes.get(&pair_of(a, b)).is_some_and(|route| 2 * route.days > self.days)
    }

    pub fn is_sound(&self) -> bool {
        let in_areas = self.areas.iter().flat_map(|area| &area.slots);
        in_areas.chain(&self.exits).chain(&self.bedside).all(|slot| *slot < self.slot_count)
    }
}

pub(super) fn log_seconds(seconds: f32) -> f32 {
    libm::logf(seconds + STEP_FLOOR_SECONDS)
}

/// In how many stretches of some length any sensor fired, each did, and each pair did.
#[derive(Default)]
struct Together {
    any: f32,
    each: BTreeMap<usize, f32>,
    pairs: BTreeMap<Pair, f32>,
}

impl Together {
    /// More sensors at once are a hub that repeats its states, and their pairs would be slow to count.
    const MOST_AT_ONCE: usize = 40;

    fn count(trails: &[&Trail], seconds: f32) -> Self {
        let mut counts = Self::default();
        let cells = trails.iter().flat_map(|trail| trail.cells(seconds));
        for cell in cells.filter(|cell| cell.slots.len() <= Self::MOST_AT_ONCE) {
            counts.any += 1.0;
            for (index, slot) in cell.slots.iter().enumerate() {
                *counts.each.entry(*slot).or_default() += 1.0;
                for other in &cell.slots[..index] {
                    *counts.pairs.entry(pair_of(*other, *slot)).or_default() += 1.0;
                }
            }
        }
        counts
    }

    fn far_pairs(&self) -> BTreeSet<Pair> {
        let mut far = BTreeSet::new();
        for (a, a_times) in &self.each {
            for (b, b_times) in self.each.range(..a) {
                let pair = pair_of(*a, *b);
                let by_chance = a_times * b_times / self.any;
                if self.pairs.get(&pair).unwrap_or(&0.0) + FAR_MARGIN < by_chance {
                    far.insert(pair);
                }
            }
        }
        far
    }

    /// Each pair with the share of either's stretches in which both fired, the closest first.
    fn overlaps(&self) -> Vec<([usize; 2], f32)> {
        let overlap = |(&(a, b), both): (&Pair, &f32)| {
            let [a, b] = [a, b].map(usize::from);
            ([a, b], both / (self.each[&a] + self.each[&b] - both))
        };
        let mut overlaps: Vec<_> = self.pairs.iter().map(overlap).collect();
        overlaps.sort_by(|a, b| b.1.total_cmp(&a.1));
        overlaps
    }
}

/// The named rooms, and the other sensors joined to those that they overlap most.
fn areas(by_minute: &Together, sensors: &[Sensor]) -> Vec<Area> {
    let mut areas: Vec<Area> = Vec::new();
    for &slot in by_minute.each.keys() {
        let room = sensors[slot].likely_room().map(String::from);
        match areas.iter_mut().find(|area| room.is_some() && area.room == room) {
            Some(area) => area.slots.push(slot),
            None => areas.push(Area { room, slots: vec![slot] }),
        }
    }
    for (slots, _) in by_minute.overlaps().into_iter().take_while(|(_, overlap)| *overlap >= AREA_OVERLAP) {
        let unnamed = |slot| areas.iter().position(|area| area.room.is_none() && area.slots.contains(&slot));
        if let [Some(a), Some(b)] = slots.map(unnamed)
            && a != b
            && areas[a].slots.len() + areas[b].slots.len() <= MOST_SENSORS_IN_AREA
        {
            let joined = areas.remove(a.max(b));
            areas[a.min(b)].slots.extend(joined.slots);
        }
    }
    areas
}

fn routes(trails: &[&Trail]) -> BTreeMap<Pair, Route> {
    let mut routes = BTreeMap::<Pair, Route>::new();
    for trail in trails {
        let mut taken_today = BTreeSet::new();
        for [from, to] in trail.steps() {
            let pair = pair_of(from.slot, to.slot);
            let route = routes.entry(pair).or_default();
            route.days += u32::from(taken_today.insert(pair));
            if to.seconds - from.seconds < WALK_SECONDS {
                route.walks += 1;
                route.log_seconds += log_seconds(to.seconds - from.seconds);
            }
        }
    }
    routes
}

fn bedside(trails: &[&Trail]) -> BTreeSet<usize> {
    // By slot: its share of the night, and of the day.
    let mut shares = BTreeMap::<usize, [f32; 2]>::new();
    let mut start = None;
    for trail in trails {
        let whereabouts = trail.whereabouts(start);
        start = trail.last_slot();
        for (index, minutes) in [DEAD_OF_NIGHT, BROAD_DAY].into_iter().enumerate() {
            let weight = 1.0 / (minutes.len() * trails.len()) as f32;
            for slot in whereabouts[minutes].iter().flatten() {
                shares.entry(*slot).or_default()[index] += weight;
            }
        }
    }
    shares.into_iter().filter(|(_, [night, day])| *night > day.max(BEDSIDE_SHARE)).map(|(slot, _)| slot).collect()
}
