//! A recogniser and a profile of normal days, and the versioned file that holds them.

use std::{
    io::{Read, Write},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use crate::{
    activity::{Recogniser, Tracker, TrainError},
    home::Log,
    novelty::{Profile, TooFewDays},
};

/// The file is this, a version byte, then the model as gzipped postcard. Gzip's checksum finds damage.
const MAGIC: &[u8] = b"HEARTHMODEL";
const VERSION: u8 = 1;
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// Below this share of a log's events from known sensors, the model is for another home.
const LEAST_COVERAGE: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Model {
    /// `None` if the log had no labels.
    pub recogniser: Option<Recogniser>,
    pub profile: Result<Profile, TooFewDays>,
    pub time_zone: Option<String>,
    /// The pairs of sensors that commonly fire one after the other.
    usual_steps: Vec<(String, String)>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    #[error("this is not a Hearth model file")]
    NotAModel,
    #[error("this model has version {0}, and this Hearth reads up to version {VERSION}; update Hearth")]
    Newer(u8),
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
            Err(TrainError::NoLabels) => None,
            outcome => Some(outcome?),
        };
        let usual_steps =
            steps_between_sensors(log, days.clone()).into_iter().take(5_000).map(|(pair, _)| pair).collect();
        Ok(Self {
            recogniser,
            profile: Profile::learn(log, days),
            time_zone: log.clock.zone_name().map(String::from),
            usual_steps,
        })
    }

    /// Why it can neither predict nor watch, if that is so.
    pub fn why_useless(&self) -> Option<String> {
        self.profile
            .as_ref()
            .err()
            .filter(|_| self.recogniser.is_none())
            .map(|too_few| format!("{}, and {too_few}", TrainError::NoLabels))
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
                activity
                    .into_iter()
                    .for_each(|activity| recogniser.learn(&mut tracker, &log.activities[activity.index()]));
            }
            recogniser.consolidate();
        }
        Ok(())
    }

    /// Why this model plainly belongs to another home, if it does. Homes often share ids, so this also compares paths.
    pub fn mismatch(&self, log: &Log) -> Option<String> {
        let coverage = self.recogniser.as_ref().map_or(1.0, |recogniser| recogniser.coverage(log));
        if coverage < LEAST_COVERAGE {
            return Some(format!("only {:.0}% of the log's events come from sensors that it knows", 100.0 * coverage));
        }
        let usual: std::collections::BTreeSet<_> = self.usual_steps.iter().collect();
        let steps = steps_between_sensors(log, 0..log.days.len().min(30));
        let (seen, all) = steps.iter().fold((0, 0), |(seen, all), (pair, count)| {
            (seen + if usual.contains(pair) { *count } else { 0 }, all + count)
        });
        (all >= 50 && seen * 2 < all).then(|| {
            format!("only {}% of the log's steps from sensor to sensor are usual in its home", 100 * seen / all)
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let content = postcard::to_stdvec(self).expect("a model is plain data");
        let mut packer = flate2::write::GzEncoder::new([MAGIC, &[VERSION]].concat(), flate2::Compression::fast());
        packer.write_all(&content).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (version, packed) =
            bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?.split_first().ok_or(ModelError::Damaged)?;
        if *version > VERSION {
            return Err(ModelError::Newer(*version));
        }
        let mut content = Vec::new();
        flate2::read::GzDecoder::new(packed)
            .take(MAX_UNPACKED_BYTES)
            .read_to_end(&mut content)
            .map_err(|_| ModelError::Damaged)?;
        let is_sound = |model: &Self| {
            model.recogniser.iter().all(Recogniser::is_sound) && model.profile.iter().all(Profile::is_sound)
        };
        postcard::from_bytes(&content).ok().filter(is_sound).ok_or(ModelError::Damaged)
    }
}

/// The commonest first, leaving out the rarest that together make up a twentieth.
fn steps_between_sensors(log: &Log, days: Range<usize>) -> Vec<((String, String), u64)> {
    let mut counts = rustc_hash::FxHashMap::<_, u64>::default();
    let firings = log
        .events_of(days)
        .iter()
        .map(|event| event.reading)
        .filter(|reading| reading.is_firing() && reading.value <= 1.0);
    for (from, to) in firings.clone().zip(firings.skip(1)).filter(|(from, to)| from.sensor != to.sensor) {
        *counts.entry((from.sensor.min(to.sensor), from.sensor.max(to.sensor))).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(pair, count)| (std::cmp::Reverse(*count), *pair));
    let mut left = counts.iter().map(|(_, count)| count).sum::<u64>() * 19 / 20;
    let common = counts.into_iter().take_while(|(_, count)| {
        let before = left;
        left = left.saturating_sub(*count);
        before > 0
    });
    let named = |((a, b), count): ((crate::home::SensorId, crate::home::SensorId), u64)| {
        let [a, b] = [a, b].map(|sensor| log.sensors[sensor.index()].name.to_ascii_lowercase());
        (if a < b { (a, b) } else { (b, a) }, count)
    };
    common.map(named).collect()
}
