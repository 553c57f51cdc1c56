//! SmartEnv trials: a stream of days with a novelty in it, agents that play it, and the metrics.

mod catalogue;
mod days;
mod metrics;
mod novelties;
mod player;
mod record;
mod report;
mod run;
mod stream;

pub use catalogue::{Difficulty, Novelty};
pub use days::Testbed;
pub use metrics::{Estimate, Metrics};
pub use player::{LabelRegime, Player, Rules};
pub use record::{EpisodeRecord, RESULTS_HEADER, TrialId, TrialRecord};
pub use report::{Cell, Group, summarise};
pub use run::{Trial, player_for};
pub use stream::{Impossible, Stream, TrialPlan};
