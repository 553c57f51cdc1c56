//! The built-in agents by name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A built-in agent. Tables list them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AgentKind {
    /// Ours.
    Hearth,
    /// Ours, never adapting: the baseline of the metrics.
    Frozen,
    /// Our novelty detector alone. It names no activities, and is quick.
    Watch,
    /// WSU's reference agent, watching its error rate with the drift detection method.
    Ddm,
    /// WSU's reference agent, watching its features with Kolmogorov-Smirnov tests.
    Ks,
    /// Always names the commonest activity.
    BlindMajority,
    /// Guesses from feedback alone.
    BlindFeedback,
}

impl AgentKind {
    pub const ALL: [Self; 7] =
        [Self::Hearth, Self::Frozen, Self::Watch, Self::Ddm, Self::Ks, Self::BlindMajority, Self::BlindFeedback];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hearth => "hearth",
            Self::Frozen => "frozen",
            Self::Watch => "watch",
            Self::Ddm => "ddm",
            Self::Ks => "ks",
            Self::BlindMajority => "blind-majority",
            Self::BlindFeedback => "blind-feedback",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

impl FromStr for AgentKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::named(name).ok_or_else(|| format!("expected one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}
