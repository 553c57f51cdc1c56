//! The two sets of conventions by which a trial can be played.

use serde::{Deserialize, Serialize};

use super::player::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// The performance is withheld unless asked for, since it lets an agent score well without the sensors.
    #[default]
    Hearth,
    /// That of WSU's own runner, which gives the performance after each answer.
    Wsu,
}

impl Protocol {
    pub const ALL: [Self; 2] = [Self::Hearth, Self::Wsu];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hearth => "hearth",
            Self::Wsu => "wsu",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|protocol| protocol.name() == name)
    }

    /// What agents are told, where nothing else is asked for.
    pub fn rules(self) -> Rules {
        Rules { gives_performance: self == Self::Wsu, ..Rules::default() }
    }
}
