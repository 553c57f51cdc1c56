//! The trained model, and how it answers. `train`, `transfer`, `learn` and `explain` add its other methods.

use serde::{Deserialize, Serialize};

use super::{
    calibration::Calibration,
    confusion::share,
    forest::Forest,
    memory::Memory,
    net::{Inputs, Net},
    roles, row_layout,
    tracker::Tracker,
};
use crate::home::{ActivityId, Change, Log, Sensor, SensorKind, Step};

/// The network's part in an answer; the trees have the rest. Set by hand. On validation days a blend scored better
/// than either alone.
const NET_SHARE: f32 = 0.3;
/// To answer faster, only this many trees are asked at first. That settles most events, and lost nothing on
/// validation days.
pub(super) const FIRST_TREES: usize = 12;
/// The share of their votes that one activity needs to settle it. Set by hand; higher asks the whole model more often.
const AGREEMENT_TO_SETTLE: f32 = 0.8;
/// The classes of `Recogniser::other_forest`.
pub(super) const ACTIVITY_CLASS: u8 = 0;
pub(super) const OTHER_CLASS: u8 = 1;

/// Names the resident's activity after each step, from that step and earlier ones only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recogniser {
    /// A sensor's place here is its slot in a row of features.
    pub(super) sensors: Vec<String>,
    /// An activity's place here is its class.
    pub(super) activities: Vec<String>,
    pub(super) forest: Forest,
    pub(super) net: Net,
    pub(super) calibration: Calibration,
    /// Tells the activities from everything else. Empty when there was nothing else to learn from.
    pub(super) other_forest: Forest,
    pub(super) memory: Memory,
    /// It has seen no true label. If it learnt from other homes, `sensors` are the channels of `roles`, such as
    /// `Kitchen/door`, that several real sensors may share.
    pub(super) is_rough: bool,
}

/// The likeliest activity at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// A place in [`Recogniser::activities`].
    pub activity: usize,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
}

impl Recogniser {
    /// The names of the activities that it can answer with.
    pub fn activities(&self) -> &[String] {
        &self.activities
    }

    /// The names of the sensors that it uses; in a guess from other homes, of their roles.
    pub fn sensors(&self) -> &[String] {
        &self.sensors
    }

    /// Whether it was made without any true label of this home.
    pub fn is_rough_guess(&self) -> bool {
        self.is_rough
    }

    /// The length of its rows.
    pub(super) fn width(&self) -> usize {
        row_layout::width(self.sensors.len())
    }

    pub(super) fn slot_of(&self, sensor: &Sensor) -> Option<usize> {
        let by_role = || self.is_rough.then(|| roles::slot(&self.sensors, sensor)).flatten();
        self.slot_named(&sensor.name).or_else(by_role)
    }

    pub(super) fn slot_named(&self, name: &str) -> Option<usize> {
        self.sensors.iter().position(|known| known.eq_ignore_ascii_case(name))
    }

    /// Takes in a step without answering. Sensors that the recogniser does not know are passed over.
    pub fn follow(&self, tracker: &mut Tracker, step: &Step) {
        tracker.match_sensors(step.sensors, self.sensors.len(), |sensor| self.slot_of(sensor));
        tracker.take_in(step);
    }

    /// Takes in a step and names the likeliest activity. Nothing is allocated after the first call.
    pub fn answer(&self, tracker: &mut Tracker, step: &Step) -> Answer {
        self.follow(tracker, step);
        tracker.update_row(self.width());
        tracker.chances.resize(self.activities.len(), 0.0);
        let activity = self.classify(&tracker.row, &mut tracker.inputs, &mut tracker.chances);
        self.calibration.apply(&mut tracker.chances, activity);
        Answer { activity, confidence: tracker.chances[activity] }
    }

    /// The chance that the step just answered is none of the activities.
    pub fn other_probability(&self, tracker: &Tracker) -> f32 {
        let mut shares = [0.0; 2];
        self.other_forest.vote(&tracker.row, &mut shares);
        shares[usize::from(OTHER_CLASS)]
    }

    /// Overwrites `chances` with raw probabilities, and gives the likeliest class.
    pub(super) fn classify(&self, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) -> usize {
        self.ask_first_trees(row, chances);
        let first_answer = likeliest(chances);
        if chances[first_answer] >= AGREEMENT_TO_SETTLE {
            return first_answer;
        }
        self.blend_in_the_rest(row, inputs, chances);
        likeliest(chances)
    }

    /// Overwrites `chances` with the raw probabilities of the whole model, however well the first trees agree.
    pub(super) fn ask_whole_model(&self, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) {
        self.ask_first_trees(row, chances);
        self.blend_in_the_rest(row, inputs, chances);
    }

    /// How many trees are not among those asked first, which are the newest.
    fn older_trees(&self) -> usize {
        self.forest.trees().saturating_sub(FIRST_TREES)
    }

    fn ask_first_trees(&self, row: &[u8], chances: &mut [f32]) {
        chances.fill(0.0);
        self.forest.vote_among(self.older_trees()..self.forest.trees(), row, 1.0, chances);
    }

    /// Adds the network and the older trees to the first trees' `chances`, so that every tree counts the same.
    fn blend_in_the_rest(&self, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) {
        let from_net = &mut [0.0; ActivityId::LIMIT][..chances.len()];
        self.net.predict(row, inputs, from_net);
        let older_share = (1.0 - NET_SHARE) * self.older_trees() as f32 / self.forest.trees().max(1) as f32;
        let first_share = 1.0 - NET_SHARE - older_share;
        for (chance, from_net) in chances.iter_mut().zip(from_net) {
            *chance = *chance * first_share + *from_net * NET_SHARE;
        }
        self.forest.vote_among(0..self.older_trees(), row, older_share, chances);
    }

    /// The share of a log's on/off events that come from sensors this recogniser knows.
    pub(crate) fn coverage(&self, log: &Log) -> f64 {
        let is_known: Vec<_> = log.sensors.iter().map(|sensor| self.slot_of(sensor).is_some()).collect();
        let mut covered = 0_u32;
        let mut all = 0_u32;
        for event in &log.events {
            let id = event.reading.sensor.index();
            if event.reading.change == Change::Value && log.sensors[id].kind != SensorKind::Numeric {
                covered += u32::from(is_known[id]);
                all += 1;
            }
        }
        share(covered, all)
    }

    /// Whether its parts fit each other, as those of a damaged file may not.
    pub(crate) fn is_sound(&self) -> bool {
        let width = self.width();
        let classes = self.activities.len();
        (1..=ActivityId::LIMIT).contains(&classes)
            && self.forest.is_sound(width)
            && self.other_forest.is_sound(width)
            && self.net.is_sound(width, classes)
            && self.memory.is_sound(width, classes)
    }
}

/// The place of the highest value; of equals, the first.
pub(crate) fn likeliest(chances: &[f32]) -> usize {
    (0..chances.len()).fold(0, |best, index| if chances[index] > chances[best] { index } else { best })
}
