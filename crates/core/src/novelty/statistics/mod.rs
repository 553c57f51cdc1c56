//! The numbers that are measured each day. Which of them moved, and which way, is both the alarm and its explanation.
//!
//! To add one:
//!
//! 1. Write a `fn(&View) -> Option<Measure>` in the file for its subject: `sensors` (the equipment and its data),
//!    `presence` (how many people are in) or `routine` (when and where they do things).
//! 2. Add an entry for it to [`STATISTICS`], in `table`, and count it in `docs/novelty.md`.
//!
//! Its normal range, its CUSUM and its sentence follow from that. Models trained before it carry on without it.
//! A new count of a day's events goes in `summary.rs` and `summariser.rs`. What `normal.rs` learns is stored in the
//! model file, so a new field there needs a new version of that file, and a migration.
//!
//! Many statistics are logs or square roots, which keeps a busy day from lying far out in a long tail.
//!
//! `view` is what such a function may look at, and `statistic` explains the fields of an entry.

mod presence;
mod routine;
mod sensors;
mod statistic;
mod table;
mod view;

pub(super) use statistic::{Baseline, Days, Finding, LikelyCause, Measure, Statistic};
pub(super) use table::STATISTICS;
pub(super) use view::{EarlierDays, LEAST_SURPRISE, View};
