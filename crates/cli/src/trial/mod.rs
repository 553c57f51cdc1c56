//! The subcommands about novelty trials.
//!
//! `grid` is `hearth trial`. It plays a grid of trials, or a WSU `experiment`, with the agents that `entrants` names;
//! the user's own is an `external` agent, run as a `process` with its `family`, which sends a `reply`. `report` is
//! `hearth report`, which merges such runs. Both keep their files through `results`, and print through `tables`. A grid
//! first lays `claim` to its folder.

mod claim;
mod entrants;
mod experiment;
mod external;
mod family;
pub mod grid;
mod process;
mod reply;
pub mod report;
mod results;
mod tables;
