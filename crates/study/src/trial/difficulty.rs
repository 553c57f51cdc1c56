//! The three sizes that each novelty comes in.

use serde::{Deserialize, Serialize};

/// SmartEnv's names for a novelty's sizes. A harder novelty is a bigger change, so it is often easier to detect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        self.pick(["easy", "medium", "hard"])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|difficulty| difficulty.name().eq_ignore_ascii_case(name))
    }

    /// Chooses from the easy, medium and hard sizes, in that order.
    pub(super) fn pick<T: Copy>(self, sizes: [T; 3]) -> T {
        sizes[self as usize]
    }
}
