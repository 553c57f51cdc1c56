//! The subcommands about novelty trials.
//!
//! `grid` is `hearth trial`. It plays a grid of trials, or a WSU `experiment`, with the agents that `entrants` names;
//! the user's own is an `external` agent, run as a `process`. `report` is `hearth report`, which merges such runs.
//! Both keep their files through `results`, and print through `tables`.

mod entrants;
mod experiment;
mod external;
pub mod grid;
mod process;
pub mod report;
mod results;
mod tables;
