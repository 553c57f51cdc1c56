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
mod window_forest;

pub use evaluate::{DayScore, Evaluation, ReliabilityBin, Scores, evaluate, training_days};
pub use recogniser::{Answer, Recogniser, Tracker};
pub use scores::{ActivityScore, Confusion};
pub use train::TrainError;
#[doc(hidden)]
pub use {
    evaluate::score,
    explain::Signal,
    export::{write_intervals, write_predictions},
    replay::{Prediction, Replay},
    review::{Interval, intervals},
};
pub(crate) use {
    recogniser::likeliest,
    scores::share,
    window_forest::{Window, WindowForest},
};
