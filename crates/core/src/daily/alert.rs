//! What the monitor raises.

use serde::{Deserialize, Serialize};

use super::time::WallTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AlertKind {
    /// At home, and quiet for longer than is usual in that place at that hour.
    NoMovement,
    /// Out at an hour when she does not go out, with no sign of a return.
    NightExit,
    /// What happens every day has not, by its usual latest time.
    MissedHabit,
    /// A door, fridge or cooker is on for far longer than ever.
    LeftOn,
    /// A sensor that fires every day has stopped.
    SensorSilent,
    /// The feed has stopped.
    NoData,
    /// A notice: she is out for longer than usual.
    Away,
}

impl AlertKind {
    /// A heading for a person.
    pub fn title(self) -> &'static str {
        match self {
            Self::NoMovement => "No movement",
            Self::NightExit => "Out at night",
            Self::MissedHabit => "A habit was missed",
            Self::LeftOn => "Left on",
            Self::SensorSilent => "A sensor is silent",
            Self::NoData => "No data",
            Self::Away => "Away",
        }
    }

    /// It is about the resident, as opposed to a notice or a matter for whoever keeps the system.
    pub fn is_concern(self) -> bool {
        !matches!(self, Self::SensorSilent | Self::NoData | Self::Away)
    }
}

/// One cause gives one alert. It is referred to by its `kind` and `at`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alert {
    /// When it was raised, from what came before.
    pub at: WallTime,
    pub kind: AlertKind,
    /// The names of the sensors concerned.
    pub sensors: Vec<String>,
    pub message: String,
    /// When its cause began.
    pub since: WallTime,
    /// `None` while it lasts.
    pub ended: Option<WallTime>,
    /// Someone said that it was fine, so the like is taken as usual from now on.
    pub is_fine: bool,
}
