//! The subcommands about novelty trials.
//!
//! `grid` is `hearth trial`. It plays a grid of trials, or a WSU `experiment`, with the agents that `entrants` names;
//! the user's own runs as a `process` with its `family`, and is spoken to through `pipes`. `report` is
//! `hearth report`, which merges such runs. Both keep their files through `results`, and print through `tables`. A grid
//! first lays `claim` to its folder.

mod claim;
mod entrants;
mod experiment;
mod family;
pub mod grid;
mod pipes;
mod process;
pub mod report;
mod results;
mod tables;
