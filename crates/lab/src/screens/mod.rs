//! A folder for each screen.

mod benchmark;
mod commands;
mod day;
mod library;
mod log;
mod novelty;
mod plan;
mod results;

pub use benchmark::Benchmark;
pub use commands::Commands;
pub use day::Day;
pub use library::Library;
pub use log::{Log, Question};
pub use novelty::Novelty;
pub use plan::Plan;
pub use results::Results;
