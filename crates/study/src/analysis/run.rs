//! A recogniser's answers to a log, kept so that they can be scored, drawn and explained.

use hearth_core::{
    activity::{self, Evaluation, Prediction, Recogniser, Replay, Tracker},
    home::Log,
};

/// Reporting after every day would flood whoever listens.
const DAYS_PER_REPORT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Guessing,
    Training,
    Predicting,
}

/// Is told the stage, and the share of that stage that is done.
pub type Progress<'a> = &'a dyn Fn(Stage, f32);

pub struct Run {
    pub recogniser: Recogniser,
    pub first_day: usize,
    /// The log's activities, then any that only the recogniser has.
    pub activities: Vec<String>,
    pub days: Vec<Vec<Prediction>>,
    /// At the start of each day, so that any step can be explained quickly.
    pub trackers: Vec<Tracker>,
}

impl Run {
    /// Answers every step from `first_day` on.
    pub fn new(recogniser: Recogniser, log: &Log, first_day: usize, progress: Progress) -> Self {
        let mut replay = Replay::new(&recogniser, log, first_day);
        let activities = replay.activities().to_vec();
        let mut days = Vec::new();
        let mut trackers = Vec::new();
        let count = log.days.len() - first_day;
        for done in 0..count {
            if done.is_multiple_of(DAYS_PER_REPORT) {
                progress(Stage::Predicting, done as f32 / count as f32);
            }
            trackers.push(replay.tracker().clone());
            days.extend(replay.next());
        }
        Self { recogniser, first_day, activities, days, trackers }
    }

    /// Answers the last day again, and any after it, once the log has grown at its end.
    pub fn catch_up(&mut self, log: &Log) {
        self.days.pop();
        self.trackers.pop();
        let next_day = self.first_day + self.days.len();
        let mut replay = Replay::new(&self.recogniser, log, next_day);
        for _ in next_day..log.days.len() {
            self.trackers.push(replay.tracker().clone());
            self.days.extend(replay.next());
        }
    }

    /// By the day's place in the log. `None` before the first day.
    pub fn day(&self, day: usize) -> Option<&[Prediction]> {
        self.days.get(day.checked_sub(self.first_day)?).map(Vec::as_slice)
    }

    /// `None` if its days have no labels.
    pub fn score(&self, log: &Log) -> Option<Evaluation> {
        activity::score(log, self.first_day, self.activities.clone(), self.days.iter())
    }
}
