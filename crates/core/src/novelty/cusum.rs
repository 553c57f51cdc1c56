//! A CUSUM (cumulative sum) adds up how far each day lies beyond the usual, so that a small change shows if it lasts.

use serde::{Deserialize, Serialize};

use super::{
    cause::Cause,
    spread::Spread,
    statistics::{Baseline, Finding, LikelyCause, Measure, Statistic},
};
use crate::home::Date;

/// In spreads. With [`MOST_FROM_ONE_DAY`], no single day can raise the alarm, and two very odd ones can. Chosen so
/// that under 5% of simulated 60-day runs give a false alarm across all the statistics.
const EVIDENCE_FOR_ALARM: f32 = 7.0;
const MOST_FROM_ONE_DAY: f32 = 3.6;
/// In spreads, taken off each day so that noise adds up to nothing. Raising it hides small changes.
const SLACK: f32 = 0.2;
/// The same for a statistic whose baseline wanders.
const SLACK_FOR_WANDERING: f32 = 0.5;

/// A sum is counted in alarms, so this one raises it.
pub(super) const ALARM_SUM: f32 = 1.0;
/// From this sum on, a statistic is said to have moved. Raising it leaves more out of an alarm's evidence.
const MOVED_SUM: f32 = 0.6;
/// The sum stops here. Raising it makes an alarm outlast its cause for longer.
const HIGHEST_SUM: f32 = 1.6;

/// Today's share in the fading means. Raising it makes the cause and the figures shown follow the last day more.
const TODAYS_WEIGHT: f32 = 0.45;
/// In spreads. A day is held to this range in the fading mean, so that one wild day cannot decide the cause.
const LOWEST_RECENT_SHIFT: f32 = -2.0;
const HIGHEST_RECENT_SHIFT: f32 = 7.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Direction {
    Rise,
    Fall,
}

/// The evidence that one statistic has moved one way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cusum {
    #[serde(with = "by_name")]
    pub statistic: &'static Statistic,
    direction: Direction,
    /// From 0 for no evidence, through [`ALARM_SUM`].
    pub sum: f32,
    /// The day on which the sum last left 0.
    pub since: Date,
    /// A fading mean of how far the statistic has moved this way, in spreads.
    pub recent_shift: f32,
    /// A fading mean of the statistic, in its own unit.
    pub recent_value: f32,
    /// The slots of the sensors involved on both of the last two days, or on the last if most of those are new.
    pub sensors: Vec<usize>,
    /// Those of the last day.
    pub latest_sensors: Vec<usize>,
}

impl Cusum {
    pub fn new(statistic: &'static Statistic, direction: Direction) -> Self {
        Self {
            statistic,
            direction,
            sum: 0.0,
            since: Date::default(),
            recent_shift: 0.0,
            recent_value: 0.0,
            sensors: Vec::new(),
            latest_sensors: Vec::new(),
        }
    }

    pub fn likely_causes(&self) -> &'static [LikelyCause] {
        match self.direction {
            Direction::Rise => self.statistic.rise_suggests,
            Direction::Fall => self.statistic.fall_suggests,
        }
    }

    pub fn suggests(&self, cause: Cause) -> bool {
        self.likely_causes().iter().any(|likely| likely.cause == cause)
    }

    pub fn has_moved(&self) -> bool {
        self.sum >= MOVED_SUM
    }

    pub fn is_alarm(&self) -> bool {
        self.sum >= ALARM_SUM
    }

    /// Takes in one day's measure.
    pub fn update(&mut self, measure: &Measure, spread: Spread, date: Date) {
        if self.sum == 0.0 {
            self.since = date;
            self.latest_sensors.clear();
            // Today alone stands for evidence that has just begun.
            self.recent_value += measure.value - self.recent_value;
        } else {
            self.recent_value += TODAYS_WEIGHT * (measure.value - self.recent_value);
        }

        let shift = self.shift(measure.value, spread);
        let evidence = (shift - self.slack(spread)).min(MOST_FROM_ONE_DAY);
        self.sum = (self.sum + evidence / EVIDENCE_FOR_ALARM).clamp(0.0, HIGHEST_SUM);
        let held_shift = shift.clamp(LOWEST_RECENT_SHIFT, HIGHEST_RECENT_SHIFT);
        self.recent_shift += TODAYS_WEIGHT * (held_shift - self.recent_shift);

        self.follow_sensors(&measure.sensors, date);
    }

    /// One sensor that was already involved must not hide the many that join it.
    fn follow_sensors(&mut self, today: &[usize], date: Date) {
        self.sensors = today.iter().copied().filter(|slot| self.latest_sensors.contains(slot)).collect();
        if 2 * self.sensors.len() < today.len() {
            self.sensors = today.to_vec();
            if self.statistic.finding == Finding::SilentSensors {
                self.since = date;
            }
        }
        self.latest_sensors = today.to_vec();
    }

    /// How far a value lies from the centre in this CUSUM's direction, in spreads.
    fn shift(&self, value: f32, spread: Spread) -> f32 {
        let distance = value - spread.centre;
        match self.direction {
            Direction::Rise => distance / spread.above,
            Direction::Fall => -distance / spread.below,
        }
    }

    fn slack(&self, spread: Spread) -> f32 {
        match self.statistic.baseline {
            Baseline::Steady => spread.drift + SLACK,
            Baseline::Wandering | Baseline::Retired => spread.drift + SLACK_FOR_WANDERING,
        }
    }
}

/// A saved CUSUM names its statistic.
mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::novelty::statistics::{STATISTICS, Statistic};

    pub fn serialize<S: Serializer>(statistic: &Statistic, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(statistic.name)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Statistic, D::Error> {
        let name = String::deserialize(deserializer)?;
        let statistic = STATISTICS.iter().find(|statistic| statistic.name == name);
        statistic.ok_or_else(|| Error::custom(format!("there is no statistic called {name}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::novelty::statistics::STATISTICS;

    const UNIT: Spread = Spread { centre: 0.0, below: 1.0, above: 1.0, drift: 0.0 };

    /// A CUSUM that has seen these values, on days 0, 1, 2 and so on.
    fn after(baseline: Baseline, direction: Direction, values: &[f32]) -> Cusum {
        let statistic = STATISTICS.iter().find(|statistic| statistic.baseline == baseline).unwrap();
        let mut cusum = Cusum::new(statistic, direction);
        for (day, value) in (0..).zip(values) {
            cusum.update(&Measure::plain(*value), UNIT, Date(day));
        }
        cusum
    }

    fn rising(values: &[f32]) -> Cusum {
        after(Baseline::Steady, Direction::Rise, values)
    }

    #[test]
    fn one_wild_day_is_no_alarm_but_two_are() {
        assert!(!rising(&[100.0]).is_alarm());
        assert!(rising(&[100.0; 2]).is_alarm());
    }

    #[test]
    fn a_small_change_is_an_alarm_if_it_lasts() {
        // 1.1 spreads a day beyond the slack, towards 7.
        assert!(!rising(&[1.3; 6]).is_alarm());
        assert!(rising(&[1.3; 7]).is_alarm());
    }

    #[test]
    fn only_its_own_direction_counts() {
        assert_eq!(rising(&[-100.0; 2]).sum, 0.0);
        assert!(after(Baseline::Steady, Direction::Fall, &[-100.0; 2]).is_alarm());
    }

    #[test]
    fn a_wandering_statistic_gets_more_slack() {
        assert!(rising(&[0.4; 60]).is_alarm());
        assert_eq!(after(Baseline::Wandering, Direction::Rise, &[0.4; 60]).sum, 0.0);
    }

    #[test]
    fn evidence_dates_from_the_day_that_the_sum_last_left_zero() {
        assert_eq!(rising(&[2.0, -5.0, 2.0, 2.0]).since, Date(2));
    }

    #[test]
    fn it_names_the_sensors_that_were_involved_throughout() {
        let mut cusum = rising(&[]);
        cusum.update(&Measure { value: 3.0, sensors: vec![1, 2] }, UNIT, Date(0));
        cusum.update(&Measure { value: 3.0, sensors: vec![2, 3] }, UNIT, Date(1));
        assert_eq!(cusum.sensors, [2]);
    }

    #[test]
    fn many_sensors_are_not_hidden_by_one_that_came_before() {
        let mut cusum = rising(&[]);
        cusum.update(&Measure { value: 3.0, sensors: vec![1] }, UNIT, Date(0));
        cusum.update(&Measure { value: 9.0, sensors: vec![1, 2, 3] }, UNIT, Date(1));
        assert_eq!(cusum.sensors, [1, 2, 3]);
    }
}
