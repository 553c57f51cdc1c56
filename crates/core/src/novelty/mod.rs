//! Has the home changed? Day summaries, then statistics against normal days, then an alarm and its cause.

mod cause;
mod normal;
mod profile;
mod statistics;
mod summary;
mod track;
mod verdict;
mod watch;

// Hidden because only the hints of `hearth-study` need it.
#[doc(hidden)]
pub use cause::Cause;
pub use profile::{Profile, TooFewDays};
pub use watch::{DayVerdict, Watch};
