//! The 19 novelties by their SmartEnv codes.

use serde::{Deserialize, Serialize};

use hearth_core::{
    novelty::Cause,
    protocol::{Family, Hint},
};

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

    pub(super) fn pick<T: Copy>(self, sizes: [T; 3]) -> T {
        sizes[self as usize]
    }
}

const NAMES: [(u16, &str); 20] = [
    (200, "No novelty"),
    (201, "More sensors"),
    (202, "Time jumps ahead"),
    (203, "Another inhabitant"),
    (204, "One room's sensors off"),
    (205, "Visitors"),
    (206, "Cold: motion fires more"),
    (207, "Faked leaving and entering"),
    (208, "Fast forward"),
    (101, "Some sensors off"),
    (102, "The same day every day"),
    (103, "A new activity"),
    (104, "Sensors read the same"),
    (105, "A second inhabitant"),
    (106, "Readings at random times"),
    (107, "Away more"),
    (108, "Days squeezed into one"),
    (1, "Time jumps ahead"),
    (2, "Inactive sensors wake"),
    (3, "Areas read the same"),
];

/// One of the 19, or none. Codes 101-108 are the mock family, 1-3 phase 1, and 201-208 phases 2 and 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Novelty(u16);

impl TryFrom<u16> for Novelty {
    type Error = String;

    fn try_from(code: u16) -> Result<Self, String> {
        Self::all()
            .find(|novelty| novelty.0 == code)
            .ok_or_else(|| format!("{code} is not a novelty; the codes are 1-3, 101-108 and 200-208"))
    }
}

impl From<Novelty> for u16 {
    fn from(novelty: Novelty) -> Self {
        novelty.0
    }
}

impl Novelty {
    pub const NONE: Self = Self(200);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMES.iter().map(|(code, _)| Self(*code))
    }

    pub fn code(self) -> u16 {
        self.0
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(code, _)| *code == self.0).map_or("", |(_, name)| name)
    }

    pub fn family(self) -> Family {
        [Family::Phase1, Family::Mock, Family::Phase2][usize::from(self.0 / 100)]
    }

    pub fn level(self) -> u8 {
        (self.0 % 100) as u8
    }

    /// What a hint level gives away: -1 nothing, 0 the level, 1 the entity too, 2 the attribute, 3 the change.
    pub fn hints(self, hint_level: i8) -> Vec<Hint> {
        let cause = self.level().checked_sub(1).map(|index| Cause::of_family(self.family())[usize::from(index)]);
        let full = cause.map_or(vec![Hint { level: Some(0), ..Hint::default() }], |cause| cause.hints(self.family()));
        let trimmed = |hint: Hint| Hint {
            level: hint.level.filter(|_| hint_level >= 0),
            entity: hint.entity.filter(|_| hint_level >= 1),
            attribute: hint.attribute.filter(|_| hint_level >= 2),
            change: hint.change.filter(|_| hint_level >= 3),
        };
        let mut hints: Vec<_> = full.into_iter().map(trimmed).collect();
        hints.dedup();
        hints
    }
}
