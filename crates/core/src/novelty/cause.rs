//! The kinds of change that can be told apart, in words and in SmartEnv's vocabulary.

use serde::{Deserialize, Serialize};

use crate::protocol::Family;

/// A way in which a home can change. [`Cause::in_words`] describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Cause {
    SensorsOff,
    SameEachDay,
    NewActivity,
    LinkedSensors,
    MorePeople,
    RandomTimes,
    AwayMore,
    FastForward,
    TimeJump,
    MoreSensors,
    OtherResident,
    OverFiring,
    FakedTrips,
    /// No family of trials has this one.
    Stillness,
}

use Cause::*;

impl Cause {
    /// The causes that a family of trials can have, in the order of their levels, from 1.
    pub fn of_family(family: Family) -> &'static [Self] {
        match family {
            Family::Mock => {
                &[SensorsOff, SameEachDay, NewActivity, LinkedSensors, MorePeople, RandomTimes, AwayMore, FastForward]
            }
            Family::Phase1 => &[TimeJump, MoreSensors, LinkedSensors],
            Family::Phase2 => {
                &[MoreSensors, TimeJump, OtherResident, SensorsOff, MorePeople, OverFiring, FakedTrips, FastForward]
            }
        }
    }

    /// SmartEnv's number for this cause, if the family has it.
    pub fn level(self, family: Family) -> Option<u8> {
        Self::of_family(family).iter().position(|cause| *cause == self).map(|index| index as u8 + 1)
    }

    /// Its entity, attribute and change, in SmartEnv's terms.
    pub fn terms(self, family: Family) -> [&'static str; 3] {
        match self {
            SensorsOff => ["sensor", "quantity", "decrease"],
            SameEachDay => ["sensor", "variance", "decrease"],
            NewActivity => ["activity", "distribution", "shift"],
            LinkedSensors => ["sensor", "correlation", "increase"],
            MorePeople => ["inhabitant", "quantity", "increase"],
            RandomTimes => ["sensor", "frequency", "shift"],
            AwayMore => ["leave_home", "quantity", "increase"],
            FastForward => ["sensor", "frequency", if family == Family::Mock { "decrease" } else { "increase" }],
            TimeJump => ["month", "variance", "increase"],
            MoreSensors => ["sensor", "quantity", "increase"],
            OtherResident => ["inhabitant", "variance", "increase"],
            OverFiring => ["motion", "frequency", "increase"],
            FakedTrips => ["leave_home", "frequency", "increase"],
            Stillness => ["sensor", "frequency", "decrease"],
        }
    }

    /// A sentence for a person, without its full stop.
    pub fn in_words(self) -> &'static str {
        match self {
            SensorsOff => "Some sensors have stopped reporting",
            SameEachDay => "The days have become copies of each other",
            NewActivity => "Part of the home is being used in a new way",
            LinkedSensors => "Some sensors now read the same as each other",
            MorePeople => "More people seem to be in the home",
            RandomTimes => "Readings are arriving at the wrong times",
            AwayMore => "The resident is away more",
            FastForward => "Time is running fast",
            TimeJump => "The clock has jumped forward",
            MoreSensors => "New sensors are reporting",
            OtherResident => "The daily routine has changed",
            OverFiring => "Motion sensors are firing more readily",
            FakedTrips => "The front door is being used without anyone going out",
            Stillness => "There is hardly any movement, and no sign that anyone left",
        }
    }
}
