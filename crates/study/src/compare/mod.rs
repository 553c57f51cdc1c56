//! Several ways of naming activities, scored side by side on the same events.
//!
//! `homes` tells which logs belong together. `folds` divides their days by a protocol; between homes, sensors are
//! matched by `places`. `sheet` holds every method's answer to every test event: Hearth's, the baselines', and those
//! that `predictions_file` reads and `line_up` matches to events. `standing` scores them, with the help of
//! `segments`.

mod folds;
mod homes;
mod line_up;
mod places;
mod predictions_file;
mod segments;
mod sheet;
mod standing;

pub use folds::{CompareError, Protocol};
pub use homes::group_by_home;
pub use line_up::{LinedUp, Misfit, Mismatch};
pub use predictions_file::{AnswerColumn, PredictionsError, PredictionsFile, unused_name};
pub use segments::Segments;
pub use sheet::{FEWEST_DAYS_TO_TRUST, Method, Sheet, TestEvent};
pub use standing::{Lead, Standing, TimeScores, standings};
