//! Notices that a home has changed, and says how. It needs no labels.
//!
//! Learn a [`Profile`] from normal days, then give it to a [`Watch`], which returns a verdict at the end of each day.
//!
//! A day passes through the files in this order:
//!
//! 1. `summariser` boils its steps down to a `summary`.
//! 2. `statistics` compares the summary with what normal days had in common (`normal`), giving a few numbers.
//!    **A new statistic is one function and one table entry there**; `statistics/mod.rs` says how.
//! 3. `cusum` adds up, day after day, how far each number lies outside its usual `spread`.
//! 4. `evidence` turns those sums into a probability and the likeliest `cause`.
//! 5. `verdict` reports both, with `sentences` that a person can check.
//!
//! `profile` learns the normal and the spreads. `watch` runs the steps above, and sets `flat_batteries` aside.
//! Sensors are known here by their *slot*: their place in the profile's table of sensors.
//!
//! Unless its comment says otherwise, each tuned number in these files was set by hand, while looking at trials in
//! simulated homes and in three recorded ones.

mod cause;
mod cusum;
mod evidence;
mod flat_batteries;
mod normal;
mod profile;
mod sentences;
mod spread;
mod statistics;
mod summariser;
mod summary;
mod verdict;
mod watch;

// Hidden because only the hints of `hearth-study` need it.
#[doc(hidden)]
pub use cause::Cause;
pub use profile::{Profile, TooFewDays};
pub use watch::{DayVerdict, Watch};
