//! SmartEnv trials: how well does an agent notice that a home has changed, and cope with the change?
//!
//! A trial is some labelled training days, then a run of *episodes* of one day each. At one episode, the *onset*, a
//! *novelty* (a change to the home) begins, and stays. After each episode an agent says whether it has begun.
//!
//! - **The days.** `days` gives them untouched. `catalogue` lists the novelties, and `novelties` holds how each one
//!   changes a day at each `difficulty`, unless it is `impossible` in that home. `stream` joins these into episodes.
//! - **The play.** A `player` feeds episodes to one agent by a `protocol`, and keeps a `record`. `run` does so for
//!   several at once.
//! - **The scores.** `measures` judges one record against the `truth`, `metrics` averages those with an `estimate` of
//!   the error, and `report` gathers the metrics into tables. `results_csv` is what WSU's own analysis reads.

mod catalogue;
mod days;
mod difficulty;
mod estimate;
mod impossible;
mod measures;
mod metrics;
mod novelties;
mod player;
mod protocol;
mod record;
mod report;
mod results_csv;
mod run;
mod stream;
mod truth;

pub use catalogue::Novelty;
pub use days::Testbed;
pub use difficulty::Difficulty;
pub use estimate::Estimate;
pub use impossible::Impossible;
pub use metrics::Metrics;
pub use player::{LabelRegime, Player, Rules};
pub use protocol::Protocol;
pub use record::{EpisodeRecord, TrialId, TrialRecord};
pub use report::{Cell, Group, SIMULATED_HOMES, summarise};
pub use results_csv::ResultsCsv;
pub use run::{Trial, player_for};
pub use stream::{Stream, TrialPlan};
