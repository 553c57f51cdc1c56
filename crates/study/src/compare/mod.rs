//! Several ways of naming activities, scored side by side on the same events.
//!
//! `homes` tells which logs belong together. `folds` divides their days by a protocol; between homes, sensors are
//! matched by `places`. `sheet` holds every method's answer to every test event: Hearth's, the baselines', and those
//! that `entry` reads from a user's file and `line_up` matches to events. `standing` scores them, with the help of
//! `segments`.

mod entry;
mod folds;
mod homes;
mod line_up;
mod places;
mod segments;
mod sheet;
mod standing;

pub use entry::{AnswerColumn, Entry, EntryError, unused_name};
pub use folds::{CompareError, Protocol};
pub use homes::group_by_home;
pub use line_up::{LinedUp, Misfit, Mismatch};
pub use segments::Segments;
pub use sheet::{Method, Sheet, TestEvent};
pub use standing::{Lead, Standing, TimeScores, standings};
