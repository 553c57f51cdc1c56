//! Experiments on the Hearth core, shared by the lab and the command line. This crate promises no stable interface.
//!
//! - [`analysis`] chooses the days to train and test on, and the model that predicts a log.
//! - [`compare`] scores several recognisers side by side, under a choice of protocols.
//! - [`few_labels`] measures the guess, and what a few answers to the lab's suggestions add.
//! - [`trial`] puts a novelty into a stream of days, lets [`agents`] play it, and scores them.
//! - [`care`] tries falls, night exits and missed habits on the monitor of daily life.
//! - [`domux`] scores a command parser on the Domux benchmark.
//! - [`charts`] draws the results as SVG.
//! - [`text`] shortens what a message quotes.

pub mod agents;
pub mod analysis;
pub mod care;
pub mod charts;
pub mod compare;
pub mod domux;
pub mod few_labels;
pub mod text;
pub mod trial;
