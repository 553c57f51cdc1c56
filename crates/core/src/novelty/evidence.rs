//! All that speaks for a change so far: how likely that makes one, and which cause it points to.

use serde::{Deserialize, Serialize};

use super::{
    cause::Cause,
    cusum::{ALARM_SUM, Cusum, Direction},
    living::{Follower, Shift},
    profile::Profile,
    quiet_days::QuietDays,
    statistics::{Finding, STATISTICS},
};
use crate::{home::Date, protocol::Family};

/// A hint narrows the search, so the statistics that suggest its cause raise the alarm at this lower sum.
const HINTED_ALARM_SUM: f32 = 0.7;
/// A time jump counts as this many alarms' worth of evidence, which is a probability of 0.996.
const TIME_JUMP_STRENGTH: f32 = 2.0;
/// The support for a cause that is known for sure. It is above any that the statistics can give.
const CERTAIN_SUPPORT: f32 = 50.0;

/// The support for a shift's likeliest cause when it just raises the alarm, and the most times that it can grow.
const SHIFT_SUPPORT: f32 = 3.5;
const MOST_SHIFT_STRENGTH: f32 = 1.5;

/// The days on either side of a gap too long to be a break in recording.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TimeJump {
    pub before: Date,
    pub after: Date,
}

impl TimeJump {
    pub fn missing_days(self) -> i32 {
        self.after.0 - self.before.0 - 1
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Evidence {
    /// One for each statistic and direction that suggests anything, in the order of the statistics' table.
    pub cusums: Vec<Cusum>,
    pub jump: Option<TimeJump>,
    /// The markers of how people live. `None` with a model of version 1.
    pub living: Option<Follower>,
    pub quiet_days: QuietDays,
    /// In a trial, the family that its novelty comes from.
    pub family: Option<Family>,
    /// In a trial, the cause that a hint has named.
    pub hinted: Option<Cause>,
}

impl Evidence {
    pub fn none() -> Self {
        let cusums = STATISTICS
            .iter()
            .flat_map(|statistic| [Cusum::new(statistic, Direction::Rise), Cusum::new(statistic, Direction::Fall)])
            .filter(|cusum| !cusum.likely_causes().is_empty())
            .collect();
        Self { cusums, jump: None, living: None, quiet_days: QuietDays::default(), family: None, hinted: None }
    }

    pub fn clear(&mut self) {
        for cusum in &mut self.cusums {
            cusum.sum = 0.0;
        }
        self.jump = None;
        if let Some(living) = &mut self.living {
            living.clear();
        }
    }

    /// Whether one that was read from a file can be put into words.
    pub fn is_sound(&self, profile: &Profile, slot_count: usize) -> bool {
        self.living.as_ref().is_none_or(|living| living.is_sound(profile.sensors.len()))
            && self.cusums.iter().all(|cusum| {
                let has_spread = profile.spreads.contains_key(cusum.statistic.name);
                (has_spread || cusum.sum == 0.0)
                    && cusum.sensors.iter().chain(&cusum.latest_sensors).all(|slot| *slot < slot_count)
            })
    }

    /// The CUSUMs whose sensors are those that have fallen silent.
    pub fn of_silence(&self) -> impl Iterator<Item = &Cusum> {
        self.cusums.iter().filter(|cusum| cusum.statistic.finding == Finding::SilentSensors)
    }

    /// One half when the strongest evidence just reaches its alarm. It orders days, and is not calibrated.
    pub fn probability(&self) -> f64 {
        let from_jump = if self.jump.is_some() { TIME_JUMP_STRENGTH } else { 0.0 };
        // The strongest of many markers is never near 0 on an ordinary day, so weak evidence is squared once more.
        let from_living = self.living.as_ref().map_or(0.0, |living| living.strength() * living.strength().min(1.0));
        let from_cusums = self.cusums.iter().map(|cusum| cusum.sum / self.alarm_sum(cusum));
        let strength = from_cusums.chain([from_jump, from_living, self.quiet_days.strength()]).fold(0.0, f32::max);
        // Cubed, so that the weak evidence of ordinary days stays near 0.
        1.0 - libm::pow(0.5, f64::from(strength * strength * strength))
    }

    fn alarm_sum(&self, cusum: &Cusum) -> f32 {
        if self.hinted.is_some_and(|cause| cusum.suggests(cause)) { HINTED_ALARM_SUM } else { ALARM_SUM }
    }

    /// How strongly the recent days point to a cause: the most that any one statistic says for it.
    pub fn support(&self, cause: Cause) -> f32 {
        let mut support = if self.is_certain(cause) { CERTAIN_SUPPORT } else { 0.0 };
        for cusum in &self.cusums {
            for likely in cusum.likely_causes().iter().filter(|likely| likely.cause == cause) {
                support = support.max(likely.weight * cusum.recent_shift * cusum.sum.min(ALARM_SUM));
            }
        }
        support.max(self.support_from_living(cause))
    }

    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        self.living.iter().flat_map(Follower::shifts)
    }

    /// A fault in the sensors moves the markers too, so they never give as much support as its statistic does.
    fn support_from_living(&self, cause: Cause) -> f32 {
        let support = |shift: &Shift| {
            let rank = shift.causes().iter().position(|suggested| *suggested == cause)?;
            Some(SHIFT_SUPPORT * shift.strength.min(MOST_SHIFT_STRENGTH) / (rank + 1) as f32)
        };
        self.shifts().filter_map(support).fold(0.0, f32::max)
    }

    fn is_certain(&self, cause: Cause) -> bool {
        let has_jumped = cause == Cause::TimeJump && self.jump.is_some();
        has_jumped || self.hinted == Some(cause)
    }

    /// The best supported cause. A trial's own causes come first, but none is named with nothing to show for it.
    pub fn likeliest_cause(&self) -> Cause {
        if self.quiet_days.strength() >= ALARM_SUM && self.hinted.is_none() {
            return Cause::Stillness;
        }
        let own_causes = Cause::of_family(self.family.unwrap_or_default());
        let fits_family = self.family.is_some() && own_causes.iter().any(|cause| self.support(*cause) > 0.0);
        let mut candidates = Vec::new();
        if !fits_family {
            // Between them, these two families have every cause.
            candidates.extend_from_slice(Cause::of_family(Family::Mock));
            candidates.extend_from_slice(Cause::of_family(Family::Phase2));
        }
        // The last of equals wins, so a tie goes to the family's lowest level.
        candidates.extend(own_causes.iter().rev());
        let likeliest = candidates.into_iter().max_by(|a, b| self.support(*a).total_cmp(&self.support(*b)));
        likeliest.unwrap_or(Cause::OtherResident)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn silence_with_sum(sum: f32) -> Evidence {
        let mut evidence = Evidence::none();
        let cusum = evidence.cusums.iter_mut().find(|cusum| cusum.suggests(Cause::SensorsOff)).unwrap();
        cusum.sum = sum;
        cusum.recent_shift = 3.0;
        evidence
    }

    #[test]
    fn the_probability_reaches_one_half_with_the_alarm() {
        assert_eq!(Evidence::none().probability(), 0.0);
        assert_eq!(silence_with_sum(ALARM_SUM).probability(), 0.5);
    }

    #[test]
    fn a_hint_lowers_the_bar_for_its_own_cause_alone() {
        let hinted = |cause| Evidence { hinted: Some(cause), ..silence_with_sum(0.8) }.probability();
        assert!(hinted(Cause::SensorsOff) > 0.5);
        assert!(hinted(Cause::MorePeople) < 0.5);
    }

    #[test]
    fn a_cause_from_outside_the_family_beats_one_with_no_support() {
        let evidence = Evidence { family: Some(Family::Phase1), ..silence_with_sum(ALARM_SUM) };
        assert_eq!(evidence.likeliest_cause(), Cause::SensorsOff);
    }
}
