//! Activity recognition: after each sensor event, names what the resident is doing, and says how sure that is.
//!
//! Train a [`Recogniser`] on a labelled log, then give it one step at a time, with a [`Tracker`] for each stream.
//! [`evaluate()`] does both and scores the answers.
//!
//! The recent past becomes a *row* of byte-sized features. Trees and a small network each give a probability to every
//! activity (a *class*, to them), and the blend of the two is calibrated.
//!
//! | Stage | Files, each using only those before it |
//! |---|---|
//! | Events to rows | `row_layout`, `features`, `rows` |
//! | Models of rows | `forest`, `split`, `grow`, `net`, `calibration`, `memory` |
//! | Counting | `confusion`, `scores`, `reliability` |
//! | Answering | `roles`, `tracker`, `recogniser`, `explain` |
//! | Training | `sample`, `fit`, `train`; `transfer` with no true labels; `learn` from later labels |
//! | Whole logs | `review`, `replay`, `export` |
//! | Evaluating | `last_changes`, `window_forest`, `event_forest`, `baselines`, `evaluate` |
//!
//! One setting serves every home. The design was chosen on validation days (`docs/recognition.md`). A constant that
//! says "set by hand" has no measurement of its own on record.

mod baselines;
mod calibration;
mod confusion;
mod evaluate;
mod explain;
mod export;
mod features;
mod fit;
mod forest;
mod grow;
mod last_changes;
mod learn;
mod memory;
mod net;
mod recogniser;
mod reliability;
mod replay;
mod review;
mod roles;
mod row_layout;
mod rows;
mod sample;
mod scores;
mod split;
mod tracker;
mod train;
mod transfer;
mod window_forest;
// Hidden because only the reference agents of `hearth-study` need it.
#[doc(hidden)]
pub mod event_forest;

// Hidden because only the comparisons of `hearth-study` need them apart from `evaluate`.
#[doc(hidden)]
pub use baselines::{Baseline, TrainedBaselines};
pub use confusion::{ActivityScore, Confusion};
pub use evaluate::{DayScore, Evaluation, evaluate, score, training_days};
pub use explain::Signal;
pub use export::{write_intervals, write_predictions};
pub(crate) use recogniser::likeliest;
pub use recogniser::{Answer, Recogniser};
pub use reliability::ReliabilityBin;
pub(crate) use replay::MORE_LIKELY_THAN_NOT;
pub use replay::{Prediction, Replay};
pub use review::{Interval, intervals};
// Hidden because only `hearth-study` needs them, to compare methods between homes.
#[doc(hidden)]
pub use roles::{FEWEST_CHANNELS, channel_of};
pub use scores::Scores;
pub use tracker::Tracker;
pub use train::TrainError;
