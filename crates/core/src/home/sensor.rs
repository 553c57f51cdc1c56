//! Sensors, their kinds and their ids.

use serde::{Deserialize, Serialize};

/// A sensor's place in the sensor table of its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SensorId(pub u16);

impl SensorId {
    /// How many sensors a home can have.
    pub const LIMIT: usize = 2_000;

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SensorKind {
    Motion,
    MotionArea,
    Door,
    LightSwitch,
    /// Anything else that is on or off: a pressure mat, a plug, an item on a shelf.
    Item,
    /// A measurement. It is kept, but never counts as activity.
    Numeric,
}

impl SensorKind {
    pub const ALL: [Self; 6] =
        [Self::Motion, Self::MotionArea, Self::Door, Self::LightSwitch, Self::Item, Self::Numeric];

    pub fn name(self) -> &'static str {
        match self {
            Self::Motion => "motion",
            Self::MotionArea => "motion_area",
            Self::Door => "door",
            Self::LightSwitch => "light_switch",
            Self::Item => "item",
            Self::Numeric => "numeric",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn is_motion(self) -> bool {
        matches!(self, Self::Motion | Self::MotionArea)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sensor {
    pub name: String,
    pub kind: SensorKind,
    pub room: Option<String>,
    /// Where in the room it is: `Bed`, `MedCabinet`.
    pub place: Option<String>,
}

impl Sensor {
    /// The name of the measurement by which a log records its own outages: 0 when its feed goes down, and 1 when it is
    /// back. Time in between is never taken for stillness.
    pub const FEED: &str = "hearth.feed";

    pub fn new(name: impl Into<String>, kind: SensorKind) -> Self {
        Self { name: name.into(), kind, room: None, place: None }
    }
}
