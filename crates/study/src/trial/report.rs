//! Trial records gathered into tables. Simulated homes are pooled, and each recorded home stands alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    catalogue::Novelty,
    difficulty::Difficulty,
    estimate::mean,
    metrics::{Metrics, WithBaseline},
    record::TrialRecord,
};
use crate::agents::AgentKind;

/// What [`Group::homes`] calls the pooled simulated homes.
pub const SIMULATED_HOMES: &str = "simulated";

/// The trials of one novelty at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub novelty: Novelty,
    pub difficulty: Difficulty,
    /// Those that could be run.
    pub trials: usize,
    /// Why some or all could not.
    pub impossible: Option<String>,
    pub metrics: Metrics,
}

/// One agent on one kind of home, with the novelty indicator or without.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// [`SIMULATED_HOMES`], or the name of a recorded home.
    pub homes: String,
    pub is_known: bool,
    pub agent: String,
    pub failures: usize,
    /// The share of correctly detected trials, where every cell that could be run counts alike.
    pub mean_cell_cdt: Option<f64>,
    pub overall: Metrics,
    pub cells: Vec<Cell>,
}

/// What the records of a group have in common. Groups are sorted by these fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey<'a> {
    is_recorded: bool,
    homes: &'a str,
    is_known: bool,
    /// `None` for the user's own agent, which therefore comes first.
    built_in_rank: Option<u8>,
    agent: &'a str,
}

impl<'a> GroupKey<'a> {
    fn of(record: &'a TrialRecord) -> Self {
        let trial = &record.trial;
        Self {
            is_recorded: !trial.is_simulated,
            homes: if trial.is_simulated { SIMULATED_HOMES } else { &trial.home },
            is_known: trial.is_known,
            built_in_rank: AgentKind::named(&record.agent).map(|kind| kind as u8),
            agent: &record.agent,
        }
    }
}

/// The order of the records does not matter, so shards can be merged as they come.
pub fn summarise(records: &[TrialRecord]) -> Vec<Group> {
    let baselines: BTreeMap<_, _> = records
        .iter()
        .filter(|record| record.agent == AgentKind::Frozen.name())
        .map(|record| (&record.trial, record))
        .collect();
    let mut groups = BTreeMap::<GroupKey, Vec<WithBaseline>>::new();
    for record in records {
        let baseline = baselines.get(&record.trial).copied();
        groups.entry(GroupKey::of(record)).or_default().push((record, baseline));
    }
    groups.into_iter().map(|(key, trials)| group(&key, trials)).collect()
}

fn group(key: &GroupKey, mut trials: Vec<WithBaseline>) -> Group {
    trials.sort_by_key(|(record, _)| (cell_order(record), &record.trial));
    let cells: Vec<_> = trials.chunk_by(|(a, _), (b, _)| cell_order(a) == cell_order(b)).map(cell).collect();
    let cdts: Vec<_> = cells.iter().filter_map(|cell| cell.metrics.cdt).map(|cdt| cdt.mean).collect();
    Group {
        homes: key.homes.into(),
        is_known: key.is_known,
        agent: key.agent.into(),
        failures: trials.iter().filter(|(record, _)| record.failure.is_some()).count(),
        mean_cell_cdt: mean(cdts),
        overall: Metrics::over(&without_repeats(&trials)),
        cells,
    }
}

/// "No novelty" is played at every difficulty, as WSU's analysis needs, but is one trial however often it is played.
fn without_repeats<'a>(trials: &[WithBaseline<'a>]) -> Vec<WithBaseline<'a>> {
    let mut kept: Vec<WithBaseline> = Vec::new();
    for &(record, baseline) in trials {
        let is_same = |(earlier, _): &WithBaseline| {
            let [a, b] = [&earlier.trial, &record.trial];
            (a.novelty, &a.home, a.seed) == (b.novelty, &b.home, b.seed) && earlier.episodes == record.episodes
        };
        if record.trial.novelty != Novelty::NONE || !kept.iter().any(is_same) {
            kept.push((record, baseline));
        }
    }
    kept
}

/// Cells follow the catalogue, and go from easy to hard within a novelty.
fn cell_order(record: &TrialRecord) -> impl Ord + use<> {
    (Novelty::all().position(|novelty| novelty == record.trial.novelty), record.trial.difficulty)
}

fn cell(trials: &[WithBaseline]) -> Cell {
    let (first, _) = trials[0];
    Cell {
        novelty: first.trial.novelty,
        difficulty: first.trial.difficulty,
        trials: trials.iter().filter(|(record, _)| record.impossible.is_none()).count(),
        impossible: trials.iter().find_map(|(record, _)| record.impossible.clone()),
        metrics: Metrics::over(trials),
    }
}
