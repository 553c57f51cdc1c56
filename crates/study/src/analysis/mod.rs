//! From a user's files to predictions: the choices that the lab and the command line must make alike.
//!
//! `dataset.rs` reads the files into one log, and `split.rs` settles which days train and which test.
//! `predictions.rs` chooses the model that answers, and `run.rs` runs it over the log. `fill_in.rs` makes a handful of
//! labels enough to train, and `proposals.rs` says which to ask for. Both work on `stretches.rs`.

mod dataset;
mod fill_in;
mod predictions;
mod proposals;
mod run;
mod split;
mod stretches;

pub use dataset::{Dataset, FileRole, options_for_model};
pub use fill_in::GuessedLog;
pub use predictions::{Candidates, FEWEST_DAYS_TO_SCORE, OwnScore, Predictions, Source, Trained};
pub use run::{Progress, Run, Stage};
pub use split::{LabelledDays, first_test_day, only_days, score_warning};
pub(crate) use stretches::{commonest, reviewed_label};
