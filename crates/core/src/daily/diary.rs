//! A recorded log, played through a monitor just as a live home would be.

use serde::{Deserialize, Serialize};

use super::{
    alert::{Alert, AlertKind},
    monitor::{DailyMonitor, News},
    report::DayReport,
    time::WallTime,
};
use crate::home::{Log, Step};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// As counted in [`Log::days`].
    pub first_day: usize,
    /// How long the recording ran on after its last event. Steps after it are left out.
    pub until: Option<WallTime>,
    /// The alerts that someone said were fine. Each is learnt from as soon as it is raised.
    pub fine: Vec<(AlertKind, WallTime)>,
}

/// All that a monitor said of a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diary {
    /// In time order.
    pub alerts: Vec<Alert>,
    /// Every calendar day, with or without events. The last runs up to the end of the recording.
    pub days: Vec<DayReport>,
}

impl DailyMonitor {
    pub fn replay(self, log: &Log, options: &ReplayOptions) -> Diary {
        self.replay_naming(log, options, |_, _| {})
    }

    /// `name_activity` is called after each step.
    pub(crate) fn replay_naming(
        mut self,
        log: &Log,
        options: &ReplayOptions,
        mut name_activity: impl FnMut(&mut Self, &Step),
    ) -> Diary {
        let mut diary = Diary::default();
        let steps = log.steps(options.first_day.min(log.days.len())..log.days.len()).map(|(step, _)| step);
        let is_recorded =
            |step: &Step| options.until.is_none_or(|until| WallTime::from_local_micros(step.local_micros) <= until);
        for step in steps.take_while(is_recorded) {
            diary.add(self.take_in(&step), &mut self, options);
            name_activity(&mut self, &step);
        }
        if let Some(until) = options.until.filter(|_| self.now().is_some()) {
            diary.add(self.tick(until.local_micros()), &mut self, options);
        }
        diary.days.extend(self.today().filter(|today| today.end > today.start || diary.days.is_empty()));
        diary
    }
}

impl Diary {
    fn add(&mut self, news: Vec<News>, monitor: &mut DailyMonitor, options: &ReplayOptions) {
        for news in news {
            match news {
                News::Raised(mut alert) => {
                    alert.is_fine =
                        options.fine.contains(&(alert.kind, alert.at)) && monitor.mark_fine(alert.kind, alert.at);
                    self.alerts.push(alert);
                }
                News::Ended(ended) => {
                    let is_same =
                        |own: &&mut Alert| (own.kind, own.at, &own.sensors) == (ended.kind, ended.at, &ended.sensors);
                    if let Some(own) = self.alerts.iter_mut().rfind(is_same) {
                        own.ended = ended.ended;
                    }
                }
                News::Day(day) => self.days.push(day),
            }
        }
    }
}
