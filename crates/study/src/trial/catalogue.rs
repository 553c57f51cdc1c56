//! The 19 novelties by their SmartEnv codes.

use hearth_core::protocol::{Family, Hint};
use serde::{Deserialize, Serialize};

use super::{
    impossible::Impossible,
    novelties::{Injection, Setting, inhabitant, people, sensors, time, trips},
    truth,
};

struct Entry {
    /// The hundreds give the family, and the rest the level within it.
    code: u16,
    name: &'static str,
    inject: fn(&mut Setting) -> Result<Injection, Impossible>,
}

/// Every novelty, in the order that tables show them. A new one is a function in `novelties`, an entry here, and
/// a row in `truth`.
const CATALOGUE: &[Entry] = &[
    Entry { code: 200, name: "No novelty", inject: |_| Ok(Injection::nothing()) },
    Entry { code: 201, name: "More sensors", inject: sensors::more_sensors },
    Entry { code: 202, name: "Time jumps ahead", inject: time::jump_ahead },
    Entry { code: 203, name: "Another inhabitant", inject: inhabitant::another_inhabitant },
    Entry { code: 204, name: "One room's sensors off", inject: sensors::room_off },
    Entry { code: 205, name: "Visitors", inject: people::visitors },
    Entry { code: 206, name: "Cold: motion fires more", inject: sensors::over_firing },
    Entry { code: 207, name: "Faked leaving and entering", inject: trips::faked_trips },
    Entry { code: 208, name: "Fast forward", inject: time::fast_forward },
    Entry { code: 101, name: "Some sensors off", inject: sensors::some_off },
    Entry { code: 102, name: "The same day every day", inject: time::same_each_day },
    Entry { code: 103, name: "A new activity", inject: people::new_activity },
    Entry { code: 104, name: "Sensors read the same", inject: sensors::linked_pairs },
    Entry { code: 105, name: "A second inhabitant", inject: people::second_inhabitant },
    Entry { code: 106, name: "Readings at random times", inject: time::random_times },
    Entry { code: 107, name: "Away more", inject: trips::away_more },
    Entry { code: 108, name: "Days squeezed into one", inject: time::fast_forward },
    Entry { code: 1, name: "Time jumps ahead", inject: time::jump_ahead },
    Entry { code: 2, name: "Inactive sensors wake", inject: sensors::inactive_sensors_wake },
    Entry { code: 3, name: "Areas read the same", inject: sensors::linked_areas },
];

/// A home with fewer live sensors gets no trial. Set by hand; the message in [`Novelty::inject`] spells it out.
const FEWEST_LIVE_SENSORS: usize = 4;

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
        CATALOGUE.iter().map(|entry| Self(entry.code))
    }

    fn entry(self) -> &'static Entry {
        CATALOGUE.iter().find(|entry| entry.code == self.0).expect("a novelty is only made from a listed code")
    }

    pub fn code(self) -> u16 {
        self.0
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn family(self) -> Family {
        match self.0 / 100 {
            0 => Family::Phase1,
            1 => Family::Mock,
            _ => Family::Phase2,
        }
    }

    /// Its number within its family, or 0 for no novelty.
    pub fn level(self) -> u8 {
        (self.0 % 100) as u8
    }

    /// Fits the novelty to a home.
    pub(super) fn inject(self, setting: &mut Setting) -> Result<Injection, Impossible> {
        if setting.live_sensors().len() < FEWEST_LIVE_SENSORS {
            return Err(Impossible("fewer than four on/off sensors fire daily".into()));
        }
        (self.entry().inject)(setting)
    }

    /// What a hint level gives away: -1 nothing, 0 the level, 1 the entity too, 2 the attribute, 3 the change.
    pub fn hints(self, hint_level: i8) -> Vec<Hint> {
        let trimmed = |hint: Hint| Hint {
            level: hint.level.filter(|_| hint_level >= 0),
            entity: hint.entity.filter(|_| hint_level >= 1),
            attribute: hint.attribute.filter(|_| hint_level >= 2),
            change: hint.change.filter(|_| hint_level >= 3),
        };
        let mut hints: Vec<_> = self.full_hints().into_iter().map(trimmed).collect();
        hints.dedup();
        hints
    }

    /// Each true description of the novelty.
    pub(super) fn full_hints(self) -> Vec<Hint> {
        truth::descriptions(self.0, self.level()).unwrap_or_else(|| vec![Hint { level: Some(0), ..Hint::default() }])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_novelty_has_its_own_code_and_a_hint() {
        assert_eq!(Novelty::all().collect::<BTreeSet<_>>().len(), CATALOGUE.len());
        for novelty in Novelty::all() {
            assert_eq!(novelty.full_hints()[0].entity.is_some(), novelty != Novelty::NONE, "{}", novelty.code());
        }
    }
}
