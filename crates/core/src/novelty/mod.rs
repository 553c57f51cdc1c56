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
//! Those steps find faults in the sensors and gross changes within days. Two more sources of evidence join at step 4:
//! `living` finds lasting changes in how people live, and `quiet_days` says why a day had little movement.
//!
//! `profile` learns what is normal, and `version_1` opens an old one. `watch` runs the steps above, and sets
//! `flat_batteries` and `renames` aside.
//! Sensors are known here by their *slot*: their place in the profile's table of sensors.
//!
//! Unless its comment says otherwise, each tuned number in these files was set by hand, while looking at trials in
//! simulated homes and in five recorded ones.

mod cause;
mod cusum;
mod evidence;
mod flat_batteries;
mod living;
mod normal;
mod profile;
mod quiet_days;
mod renames;
mod sentences;
mod spread;
mod statistics;
mod summariser;
mod summary;
mod verdict;
mod version_1;
mod watch;

pub use profile::{Profile, TooFewDays};
pub use quiet_days::DayKind;
pub(crate) use version_1::ProfileV1;
pub use watch::{DayVerdict, Watch};
