//! A recogniser and a profile of normal days, and the versioned file that holds them.

use std::{collections::BTreeSet, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    packing::{FileKind, Unreadable},
    transitions::{SensorPair, common_transitions},
    version_1::ModelV1,
};
use crate::{
    activity::{Recogniser, Tracker, TrainError},
    daily::{DailyMonitor, History},
    home::Log,
    novelty::{Profile, TooFewDays},
};

const FILE: FileKind = FileKind { mark: b"HEARTHMODEL", version: 2 };

// These decide when a log is taken to be from another home. All are set by hand.
/// The least share of the log's events that must come from known sensors.
const LEAST_COVERAGE: f64 = 0.5;
/// The least part of the log's transitions from sensor to sensor that must be usual in the model's home.
const LEAST_USUAL_PERCENT: u64 = 50;
/// Fewer transitions than this are too few to judge by.
const FEWEST_TRANSITIONS: u64 = 50;
/// Only the log's first days are compared, to save time.
const COMPARED_DAYS: usize = 30;
/// The most pairs of sensors that a model keeps, which bounds the size of its file.
const MAX_USUAL_PAIRS: usize = 5_000;

/// All that Hearth learns about one home: how to name its activities, and what its normal days are like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Model {
    /// `None` if the log had no labels.
    pub recogniser: Option<Recogniser>,
    /// The home's normal days, if the log had enough of them.
    pub profile: Result<Profile, TooFewDays>,
    /// Such as `Europe/Amsterdam`. `None` if the log's times were taken as written.
    pub time_zone: Option<String>,
    /// The pairs of sensors that commonly fire one after the other.
    pub(super) usual_steps: Vec<SensorPair>,
    /// The latest days, from which a monitor knows what is usual.
    pub(super) history: History,
}

/// Why a model file cannot be opened.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It is some other kind of file.
    #[error("this is not a Hearth model file")]
    NotAModel,
    /// It has this version, which a later Hearth wrote.
    #[error("this model has version {0}, and this Hearth reads up to version {latest}; update Hearth", latest = FILE.version)]
    Newer(u8),
    /// It was cut short or altered.
    #[error("this model file is damaged; train it again")]
    Damaged,
}

impl Model {
    /// Learns what it can: a log with no labels gives the profile alone, and a short one the recogniser alone.
    ///
    /// ```
    /// use hearth_core::{activity::Tracker, agent::Model, simulate::{Home, Simulator}};
    ///
    /// let log = Simulator::new(Home::Flat, 1).log(4);
    /// let file = Model::train(&log, 0..3, &mut |_| {})?.to_bytes();
    /// let recogniser = Model::from_bytes(&file)?.recogniser.expect("the log has labels");
    /// let (first_step, _) = log.steps(3..4).next().expect("the day has events");
    /// let answer = recogniser.answer(&mut Tracker::default(), &first_step);
    /// assert_eq!(recogniser.activities()[answer.activity], "sleep");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn train(log: &Log, days: Range<usize>, progress: &mut dyn FnMut(f32)) -> Result<Self, TrainError> {
        let recogniser = match Recogniser::train(log, days.clone(), progress) {
            Ok(recogniser) => Some(recogniser),
            Err(TrainError::NoLabels) => None,
            Err(error) => return Err(error),
        };
        let transitions = common_transitions(log, days.clone());
        let usual_steps = transitions.into_iter().take(MAX_USUAL_PAIRS).map(|transition| transition.sensors).collect();
        Ok(Self {
            recogniser,
            history: History::learn(log, days.clone()),
            profile: Profile::learn(log, days),
            time_zone: log.clock.zone_name().map(String::from),
            usual_steps,
        })
    }

    /// A monitor of daily life that starts from the days that this model was trained on.
    pub fn daily_monitor(&self) -> DailyMonitor {
        DailyMonitor::knowing(self.history.clone())
    }

    /// How many days that monitor knows. A model of version 1 has none.
    pub fn usual_days(&self) -> usize {
        self.history.day_count()
    }

    /// Why it can neither predict, watch nor raise alerts, if that is so.
    pub fn why_useless(&self) -> Option<String> {
        match (&self.recogniser, &self.profile) {
            (None, Err(too_few)) if self.usual_days() < DailyMonitor::FEWEST_DAYS => {
                Some(format!("{}, and {too_few}", TrainError::NoLabels))
            }
            _ => None,
        }
    }

    /// Absorbs a log's labelled events, with any new sensors and activities, without starting again.
    pub fn learn(&mut self, log: &Log) -> Result<(), TrainError> {
        if !log.has_labels(log.all_days()) {
            return Err(TrainError::NoLabels);
        }
        let Some(recogniser) = &mut self.recogniser else {
            self.recogniser = Some(Recogniser::train(log, log.all_days(), &mut |_| {})?);
            return Ok(());
        };
        let mut tracker = Tracker::default();
        for day in log.all_days() {
            for (step, activity) in log.steps(day..day + 1) {
                recogniser.follow(&mut tracker, &step);
                if let Some(activity) = activity {
                    recogniser.learn(&mut tracker, &log.activities[activity.index()]);
                }
            }
            recogniser.consolidate();
        }
        Ok(())
    }

    /// Why this model plainly belongs to another home than the log's, if it does.
    pub fn mismatch(&self, log: &Log) -> Option<String> {
        self.sensor_mismatch(log).or_else(|| self.transition_mismatch(log))
    }

    fn sensor_mismatch(&self, log: &Log) -> Option<String> {
        let coverage = self.recogniser.as_ref()?.coverage(log);
        if coverage >= LEAST_COVERAGE {
            return None;
        }
        Some(format!("only {:.0}% of the log's events come from sensors that it knows", 100.0 * coverage))
    }

    /// Homes often use the same sensor names, but their residents pass them in another order.
    fn transition_mismatch(&self, log: &Log) -> Option<String> {
        let usual_pairs: BTreeSet<_> = self.usual_steps.iter().collect();
        let mut usual = 0;
        let mut all = 0;
        for transition in common_transitions(log, 0..log.days.len().min(COMPARED_DAYS)) {
            all += transition.count;
            if usual_pairs.contains(&transition.sensors) {
                usual += transition.count;
            }
        }
        if all < FEWEST_TRANSITIONS {
            return None;
        }
        let usual_percent = 100 * usual / all;
        if usual_percent >= LEAST_USUAL_PERCENT {
            return None;
        }
        Some(format!("only {usual_percent}% of the log's steps from sensor to sensor are usual in its home"))
    }

    /// The content of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FILE.pack(self)
    }

    /// Opens what [`Model::to_bytes`] wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (version, content) = FILE.unpack(bytes).map_err(|fault| match fault {
            Unreadable::OtherKind => ModelError::NotAModel,
            Unreadable::Newer(version) => ModelError::Newer(version),
            Unreadable::Damaged => ModelError::Damaged,
        })?;
        let model = match version {
            1 => postcard::from_bytes::<ModelV1>(&content).map(Self::from),
            2 => postcard::from_bytes(&content),
            _ => return Err(ModelError::Damaged),
        };
        let model = model.map_err(|_| ModelError::Damaged)?;
        if model.is_sound() { Ok(model) } else { Err(ModelError::Damaged) }
    }

    fn is_sound(&self) -> bool {
        let recogniser_is_sound = self.recogniser.as_ref().is_none_or(Recogniser::is_sound);
        let profile_is_sound = self.profile.as_ref().map_or(true, Profile::is_sound);
        recogniser_is_sound && profile_is_sound && self.history.is_sound()
    }
}
