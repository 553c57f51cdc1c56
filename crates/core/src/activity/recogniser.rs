use serde::{Deserialize, Serialize};

use super::{
    calibration::Calibration,
    features::{self, Features},
    forest::Forest,
    learn::Memory,
    net::{Inputs, Net},
    roles,
    scores::share,
};
use crate::home::{ActivityId, Change, Log, Sensor, SensorKind, Step};

/// The network's part in an answer; the trees have the rest.
const NET_SHARE: f32 = 0.3;
/// Most events are plain. Where this many trees agree this well, the rest of the model would not change the answer.
pub(super) const FIRST_TREES: usize = 12;
const AGREEMENT: f32 = 0.8;

/// A trained, causal recogniser.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recogniser {
    /// A sensor's place here is its slot in a row of features.
    pub(super) sensors: Vec<String>,
    pub(super) activities: Vec<String>,
    pub(super) forest: Forest,
    pub(super) net: Net,
    pub(super) calibration: Calibration,
    /// Tells the activities (class 0) from everything else (class 1). Empty when there was nothing else to learn from.
    pub(super) other_forest: Forest,
    pub(super) memory: Memory,
    /// `sensors` are roles, such as `Kitchen/door`, that several real sensors may share.
    pub(super) by_role: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// A place in [`Recogniser::activities`].
    pub activity: usize,
    pub confidence: f32,
}

/// What a recogniser remembers of one stream.
#[derive(Clone, Debug)]
pub struct Tracker {
    pub(super) features: Features,
    /// By sensor id; `None` for a sensor that the recogniser does not use.
    pub(super) slots: Vec<Option<usize>>,
    /// How many sensors the recogniser had when `slots` was made.
    slots_for: usize,
    pub(super) local_micros: i64,
    /// An unknown sensor that has fired, to be taken on at the next lesson.
    pub(super) stranger: Option<Sensor>,
    pub(super) row: Vec<u8>,
    pub(super) inputs: Inputs,
    chances: Vec<f32>,
}

impl Default for Tracker {
    fn default() -> Self {
        Self {
            features: Features::new(),
            slots: Vec::new(),
            slots_for: 0,
            local_micros: 0,
            stranger: None,
            row: Vec::new(),
            inputs: Inputs::default(),
            chances: Vec::new(),
        }
    }
}

impl Tracker {
    /// The probability of each activity at the last answer.
    pub fn probabilities(&self) -> &[f32] {
        &self.chances
    }

    pub(super) fn write_row(&self, row: &mut [u8]) {
        self.features.write(self.local_micros, row);
    }
}

impl Recogniser {
    pub fn activities(&self) -> &[String] {
        &self.activities
    }

    pub fn sensors(&self) -> &[String] {
        &self.sensors
    }

    pub(super) fn width(&self) -> usize {
        features::width(self.sensors.len())
    }

    pub(super) fn slot_of(&self, sensor: &Sensor) -> Option<usize> {
        match self.by_role {
            true => roles::slot(&self.sensors, sensor),
            false => self.sensors.iter().position(|known| known.eq_ignore_ascii_case(&sensor.name)),
        }
    }

    /// Takes in a step without answering. Sensors that the recogniser does not know are passed over.
    pub fn follow(&self, tracker: &mut Tracker, step: &Step) {
        if std::mem::replace(&mut tracker.slots_for, self.sensors.len()) != self.sensors.len() {
            tracker.slots.clear();
        }
        let unmatched = step.sensors.iter().skip(tracker.slots.len());
        tracker.slots.extend(unmatched.map(|sensor| self.slot_of(sensor)));
        tracker.local_micros = step.local_micros;
        for reading in step.readings() {
            let sensor = &step.sensors[reading.sensor.index()];
            match tracker.slots[reading.sensor.index()] {
                Some(slot) => tracker.features.take_in(step.micros, slot, reading),
                None if reading.is_firing() && sensor.kind != SensorKind::Numeric && tracker.stranger.is_none() => {
                    tracker.stranger = Some(sensor.clone())
                }
                None => {}
            }
        }
    }

    /// Takes in a step and names the likeliest activity. Nothing is allocated after the first call.
    pub fn answer(&self, tracker: &mut Tracker, step: &Step) -> Answer {
        self.follow(tracker, step);
        tracker.row.resize(self.width(), 0);
        tracker.chances.resize(self.activities.len(), 0.0);
        tracker.features.write(step.local_micros, &mut tracker.row);
        let activity = self.classify(&tracker.row, &mut tracker.inputs, &mut tracker.chances);
        self.calibration.apply(&mut tracker.chances, activity);
        Answer { activity, confidence: tracker.chances[activity] }
    }

    /// The chance that the step just answered is none of the activities.
    pub fn other_probability(&self, tracker: &Tracker) -> f32 {
        let mut shares = [0.0; 2];
        self.other_forest.vote(&tracker.row, &mut shares);
        shares[1]
    }

    pub(super) fn classify(&self, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) -> usize {
        self.classify_until(AGREEMENT, row, inputs, chances)
    }

    /// Asks the newest trees, and the rest of the model only if they agree less than `agreement`.
    pub(super) fn classify_until(&self, agreement: f32, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) -> usize {
        let trees = self.forest.trees();
        let older = trees.saturating_sub(FIRST_TREES);
        chances.fill(0.0);
        self.forest.vote_among(older..trees, row, 1.0, chances);
        let first_answer = likeliest(chances);
        if chances[first_answer] >= agreement {
            return first_answer;
        }
        let from_net = &mut [0.0; ActivityId::LIMIT][..chances.len()];
        self.net.predict(row, inputs, from_net);
        let older_share = (1.0 - NET_SHARE) * older as f32 / trees.max(1) as f32;
        for (chance, from_net) in chances.iter_mut().zip(from_net) {
            *chance = *chance * (1.0 - NET_SHARE - older_share) + *from_net * NET_SHARE;
        }
        self.forest.vote_among(0..older, row, older_share, chances);
        likeliest(chances)
    }

    /// The share of a log's on/off events that come from sensors this recogniser knows.
    pub(crate) fn coverage(&self, log: &Log) -> f64 {
        let known: Vec<_> = log
            .sensors
            .iter()
            .map(|sensor| (sensor.kind != SensorKind::Numeric).then(|| self.slot_of(sensor).is_some()))
            .collect();
        let readings = log.events.iter().map(|event| event.reading).filter(|reading| reading.change == Change::Value);
        let (covered, all) = readings
            .filter_map(|reading| known[reading.sensor.index()])
            .fold((0, 0), |(covered, all), is_known| (covered + u32::from(is_known), all + 1));
        share(covered, all)
    }

    /// Whether its parts fit each other, as those of a damaged file may not.
    pub(crate) fn is_sound(&self) -> bool {
        let (width, classes) = (self.width(), self.activities.len());
        (1..=ActivityId::LIMIT).contains(&classes)
            && self.forest.is_sound(width)
            && self.other_forest.is_sound(width)
            && self.net.is_sound(width, classes)
            && self.memory.is_sound(width, classes)
    }
}

/// The first of the highest.
pub(crate) fn likeliest(chances: &[f32]) -> usize {
    (0..chances.len()).fold(0, |best, index| if chances[index] > chances[best] { index } else { best })
}
