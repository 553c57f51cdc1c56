//! A recorded log, played through the monitor of daily life with a recogniser beside it.

use super::model::Model;
use crate::{
    activity::{Answer, MORE_LIKELY_THAN_NOT, Recogniser, Tracker},
    daily::{DailyMonitor, Diary, ReplayOptions},
    home::{Log, Step},
};

impl Model {
    /// The alerts and the markers of each day of a log, just as a [`Monitor`](super::Monitor) would give them live.
    pub fn diary(&self, log: &Log, options: &ReplayOptions) -> Diary {
        diary(self.daily_monitor(), self.recogniser.as_ref(), log, options)
    }
}

/// With a recogniser, the markers include the minutes in each activity.
pub fn diary(monitor: DailyMonitor, recogniser: Option<&Recogniser>, log: &Log, options: &ReplayOptions) -> Diary {
    let Some(recogniser) = recogniser else { return monitor.replay(log, options) };
    let mut tracker = Tracker::default();
    monitor.replay_naming(log, options, |monitor, step| {
        answer_and_count(recogniser, &mut tracker, step, monitor);
    })
}

/// Names a step that the monitor has just taken in, and counts the time from there on towards that activity.
pub(super) fn answer_and_count(
    recogniser: &Recogniser,
    tracker: &mut Tracker,
    step: &Step,
    monitor: &mut DailyMonitor,
) -> Answer {
    let answer = recogniser.answer(tracker, step);
    let is_other = recogniser.other_probability(tracker) > MORE_LIKELY_THAN_NOT;
    monitor.name_activity((!is_other).then(|| recogniser.activities()[answer.activity].as_str()));
    answer
}
