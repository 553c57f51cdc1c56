//! All that speaks for a change so far: how likely that makes one, and which cause it points to.

use super::{
    cause::Cause,
    cusum::{ALARM_SUM, Cusum, Direction},
    statistics::{Finding, STATISTICS},
};
use crate::{home::Date, protocol::Family};

/// A hint narrows the search, so the statistics that suggest its cause raise the alarm at this lower sum.
const HINTED_ALARM_SUM: f32 = 0.7;
/// A time jump counts as this many alarms' worth of evidence, which is a probability of 0.996.
const TIME_JUMP_STRENGTH: f32 = 2.0;
/// The support for a cause that is known for sure. It is above any that the statistics can give.
const CERTAIN_SUPPORT: f32 = 50.0;

/// The days on either side of a gap too long to be a break in recording.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimeJump {
    pub before: Date,
    pub after: Date,
}

impl TimeJump {
    pub fn missing_days(self) -> i32 {
        self.after.0 - self.before.0 - 1
    }
}

#[derive(Clone, Debug)]
pub(super) struct Evidence {
    /// One for each statistic and direction that suggests anything, in the order of the statistics' table.
    pub cusums: Vec<Cusum>,
    pub jump: Option<TimeJump>,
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
        Self { cusums, jump: None, family: None, hinted: None }
    }

    pub fn clear(&mut self) {
        for cusum in &mut self.cusums {
            cusum.sum = 0.0;
        }
        self.jump = None;
    }

    /// The CUSUMs whose sensors are those that have fallen silent.
    pub fn of_silence(&self) -> impl Iterator<Item = &Cusum> {
        self.cusums.iter().filter(|cusum| cusum.statistic.finding == Finding::SilentSensors)
    }

    /// One half when the strongest evidence just reaches its alarm. It orders days, and is not calibrated.
    pub fn probability(&self) -> f64 {
        let from_jump = if self.jump.is_some() { TIME_JUMP_STRENGTH } else { 0.0 };
        let strength = self.cusums.iter().map(|cusum| cusum.sum / self.alarm_sum(cusum)).fold(from_jump, f32::max);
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
        support
    }

    fn is_certain(&self, cause: Cause) -> bool {
        let has_jumped = cause == Cause::TimeJump && self.jump.is_some();
        has_jumped || self.hinted == Some(cause)
    }

    /// The best supported cause. A trial's own causes come first, but none is named with nothing to show for it.
    pub fn likeliest_cause(&self) -> Cause {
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
