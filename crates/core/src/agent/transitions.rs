//! Which sensors fire one after the other. That follows from a home's floor plan, so it tells homes apart.

use std::{cmp::Reverse, ops::Range};

use rustc_hash::FxHashMap;

use crate::home::{Log, SensorId};

/// The commonest pairs are kept until they make up this much of all transitions, which leaves out chance ones.
/// Set by hand.
const COMMON_PERCENT: u64 = 95;

/// Two sensors' names, in lower case and sorted.
pub(super) type SensorPair = (String, String);

/// How often one of two sensors fired straight after the other.
pub(super) struct Transition {
    pub sensors: SensorPair,
    pub count: u64,
}

/// The common transitions of some days, the commonest first.
pub(super) fn common_transitions(log: &Log, days: Range<usize>) -> Vec<Transition> {
    let mut counts: Vec<_> = count_pairs(log, days).into_iter().collect();
    counts.sort_by_key(|(pair, count)| (Reverse(*count), *pair));
    let wanted = counts.iter().map(|(_, count)| count).sum::<u64>() * COMMON_PERCENT / 100;
    let mut covered = 0;
    let mut common = Vec::new();
    for (pair, count) in counts {
        if covered >= wanted {
            break;
        }
        covered += count;
        common.push(Transition { sensors: names(log, pair), count });
    }
    common
}

/// By pair of distinct sensors, the lower id first.
fn count_pairs(log: &Log, days: Range<usize>) -> FxHashMap<(SensorId, SensorId), u64> {
    let readings = log.events_of(days).iter().map(|event| event.reading);
    // A value above 1 is a measurement, and no sign of someone passing.
    let fired = readings.filter(|reading| reading.is_firing() && reading.value <= 1.0).map(|reading| reading.sensor);
    let mut counts = FxHashMap::default();
    for (from, to) in fired.clone().zip(fired.skip(1)) {
        if from != to {
            *counts.entry((from.min(to), from.max(to))).or_default() += 1;
        }
    }
    counts
}

fn names(log: &Log, (a, b): (SensorId, SensorId)) -> SensorPair {
    let a = log.sensors[a.index()].name.to_ascii_lowercase();
    let b = log.sensors[b.index()].name.to_ascii_lowercase();
    if a < b { (a, b) } else { (b, a) }
}
