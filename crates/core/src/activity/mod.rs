//! Activity recognition: features, then trees and a small network, then a calibrated answer; and its scores.

mod baselines;
mod calibration;
mod evaluate;
mod explain;
mod export;
mod features;
mod forest;
mod grow;
mod learn;
mod net;
mod recogniser;
mod replay;
mod review;
mod roles;
mod rows;
mod sample;
mod scores;
mod train;
// Hidden because only the reference agents of `hearth-study` need the baseline apart from `evaluate`.
#[doc(hidden)]
pub mod window_forest;

pub use evaluate::{DayScore, Evaluation, ReliabilityBin, Scores, evaluate, score, training_days};
pub use explain::Signal;
pub use export::{write_intervals, write_predictions};
pub use recogniser::{Answer, Recogniser, Tracker};
pub use replay::{Prediction, Replay};
pub use review::{Interval, intervals};
pub use scores::{ActivityScore, Confusion};
pub use train::TrainError;
pub(crate) use {recogniser::likeliest, scores::share};
