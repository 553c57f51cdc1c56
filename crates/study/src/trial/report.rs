//! Trial records gathered into tables. Simulated homes are pooled, and each recorded home stands alone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Difficulty, Metrics, Novelty, TrialRecord};
use crate::agents::AgentKind;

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
    /// `simulated`, or the name of a recorded home.
    pub homes: String,
    pub is_known: bool,
    pub agent: String,
    pub failures: usize,
    /// Every cell that could be run counts alike.
    pub mean_cell_cdt: Option<f64>,
    pub overall: Metrics,
    pub cells: Vec<Cell>,
}

/// The order of the records does not matter, so shards can be merged as they come.
pub fn summarise(records: &[TrialRecord]) -> Vec<Group> {
    let baselines: BTreeMap<_, _> = records
        .iter()
        .filter(|record| record.agent == AgentKind::Frozen.name())
        .map(|record| (&record.trial, record))
        .collect();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for record in records {
        let trial = &record.trial;
        let homes = if trial.is_simulated { "simulated" } else { &trial.home };
        let rank = AgentKind::named(&record.agent).map(|kind| kind as u8);
        groups
            .entry((!trial.is_simulated, homes, trial.is_known, rank, &record.agent))
            .or_default()
            .push((record, baselines.get(trial).copied()));
    }
    let group = |((_, homes, is_known, _, agent), mut trials): ((_, &str, _, _, &String), Vec<(&TrialRecord, _)>)| {
        let cell_of = |record: &TrialRecord| {
            (Novelty::all().position(|novelty| novelty == record.trial.novelty), record.trial.difficulty)
        };
        trials.sort_by_key(|(record, _)| (cell_of(record), &record.trial));
        let cell = |trials: &[(&TrialRecord, Option<&TrialRecord>)]| Cell {
            novelty: trials[0].0.trial.novelty,
            difficulty: trials[0].0.trial.difficulty,
            trials: trials.iter().filter(|(record, _)| record.impossible.is_none()).count(),
            impossible: trials.iter().find_map(|(record, _)| record.impossible.clone()),
            metrics: Metrics::over(trials),
        };
        let cells: Vec<_> = trials.chunk_by(|a, b| cell_of(a.0) == cell_of(b.0)).map(cell).collect();
        let cdts: Vec<_> = cells.iter().filter_map(|cell| Some(cell.metrics.cdt?.mean)).collect();
        Group {
            homes: homes.into(),
            is_known,
            agent: agent.clone(),
            failures: trials.iter().filter(|(record, _)| record.failure.is_some()).count(),
            mean_cell_cdt: (!cdts.is_empty()).then(|| cdts.iter().sum::<f64>() / cdts.len() as f64),
            overall: Metrics::over(&trials),
            cells,
        }
    };
    groups.into_iter().map(group).collect()
}
