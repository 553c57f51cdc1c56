//! The results CSV that WSU's `analysis.py` reads.

use std::collections::BTreeMap;

use hearth_core::protocol::Verdict;

use super::{
    catalogue::Novelty,
    difficulty::Difficulty,
    record::{EpisodeRecord, TrialId, TrialRecord},
};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AgentsCell {
    agent: String,
    novelty: Novelty,
    difficulty: Difficulty,
    is_known: bool,
}

/// Gives records their rows. It numbers each agent's trials from 0 within a cell, or WSU's script takes them as missed.
#[derive(Default)]
pub struct ResultsCsv {
    trials_so_far: BTreeMap<AgentsCell, usize>,
}

impl ResultsCsv {
    pub const HEADER: &str = "trial_index,trial_id,novelty_level,novelty_difficulty,novelty_visibility,\
        episode_index,performance,novelty_initiated,novelty_probability,novelty_threshold\n";

    /// A whole file.
    pub fn of(records: &[TrialRecord]) -> String {
        let mut csv = Self::default();
        records.iter().fold(Self::HEADER.to_owned(), |text, record| text + &csv.rows(record))
    }

    /// The next record's rows. One with no episodes has none, and takes no number.
    pub fn rows(&mut self, record: &TrialRecord) -> String {
        if record.episodes.is_empty() {
            return String::new();
        }
        let TrialId { novelty, difficulty, is_known, .. } = record.trial;
        let cell = AgentsCell { agent: record.agent.clone(), novelty, difficulty, is_known };
        let count = self.trials_so_far.entry(cell).or_default();
        let index = *count;
        *count += 1;

        let cell = format!("{},{},{}", novelty.code(), difficulty.name(), u8::from(is_known));
        let episodes: Vec<_> = record.episodes.iter().enumerate().map(episode_columns).collect();
        let id = trial_id(record, &cell, &episodes);
        episodes.iter().map(|episode| format!("{index},{id},{cell},{episode}\n")).collect()
    }
}

fn episode_columns((number, episode): (usize, &EpisodeRecord)) -> String {
    let performance = episode.performance.map_or(String::new(), |performance| format!("{performance:.6}"));
    let initiated = if episode.is_novel { "True" } else { "False" };
    let Verdict { novelty_probability, novelty_threshold, .. } = episode.verdict;
    format!("{number},{performance},{initiated},{novelty_probability},{novelty_threshold}")
}

/// WSU's script merges rows that share an id, even from two runs. So the id ends in a checksum of the trial and its
/// results, which tells runs apart and is still the same wherever one run is repeated.
fn trial_id(record: &TrialRecord, cell: &str, episodes: &[String]) -> String {
    let TrialId { index, home, seed, .. } = &record.trial;
    let checksum = crc32fast::hash(format!("{home},{seed},{cell},{}", episodes.join("\n")).as_bytes());
    format!("{index}-{}-{checksum:08x}", record.plain_agent_name())
}
