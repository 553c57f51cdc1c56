//! The subcommands about novelty trials.

mod entrants;
mod experiment;
mod external;
pub mod grid;
pub mod report;
mod results;
