//! The one stream type: steps in time order, each holding one or more readings.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{Sensor, SensorId};

/// An activity's place in the activity table of its log or model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActivityId(NonZeroU8);

impl ActivityId {
    /// How many activities a log or a model can have.
    pub const LIMIT: usize = 64;

    pub fn new(index: usize) -> Self {
        debug_assert!(index < Self::LIMIT);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// The sensor reported a value.
    Value,
    /// A vector lists the sensor for the first time, or first in its episode. The value is a state, not a firing.
    Appeared,
    /// A vector no longer lists the sensor.
    Vanished,
    /// A vector repeated the one before it.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    pub sensor: SensorId,
    pub value: f32,
    pub change: Change,
}

impl Reading {
    pub fn new(sensor: SensorId, value: f32, change: Change) -> Self {
        Self { sensor, value, change }
    }

    /// The sensor went on, as opposed to going off or being found on.
    pub fn is_firing(&self) -> bool {
        self.change == Change::Value && self.value > 0.0
    }
}

/// A reading as a log stores it, with its time and its true label.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub micros: i64,
    pub reading: Reading,
    pub activity: Option<ActivityId>,
    /// Nobody said what was happening, so having no activity does not mean "other".
    pub label_is_unknown: bool,
    /// The next event belongs to the same step, as the readings of one vector do.
    pub step_goes_on: bool,
}

impl Event {
    /// A reading that is a step of its own, as a log row is.
    pub fn new(micros: i64, sensor: SensorId, value: f32, activity: Option<ActivityId>) -> Self {
        Self {
            micros,
            reading: Reading { sensor, value, change: Change::Value },
            activity,
            label_is_unknown: false,
            step_goes_on: false,
        }
    }
}

/// One moment of the stream: a log row or a SmartEnv vector.
///
/// No field or method gives its true label, so a recogniser cannot use one by mistake. Its `Debug` text does show it.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub micros: i64,
    pub local_micros: i64,
    /// The table that the readings' ids point into. It may grow from step to step, and nothing in it moves.
    pub sensors: &'a [Sensor],
    pub(super) events: &'a [Event],
}

impl<'a> Step<'a> {
    pub fn readings(&self) -> impl Iterator<Item = Reading> + use<'a> {
        self.events.iter().map(|event| event.reading).filter(|reading| reading.change != Change::Nothing)
    }

    /// The reading that stands for the step in a table: the first sensor that changed, else the first listed.
    pub fn lead(&self) -> Option<Reading> {
        self.readings().find(|reading| reading.change == Change::Value).or_else(|| self.readings().next())
    }
}
