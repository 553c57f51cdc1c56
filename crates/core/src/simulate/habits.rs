//! What sets one resident apart from another, and how that bends with the weekday and the season.

use std::{f64::consts::TAU, ops::Range};

use rand::Rng;

use crate::{
    home::Date,
    random::{Random, around, normal},
};

pub(super) const HOUR_SECONDS: f64 = 3_600.0;

/// Dates are counted from a 1 January, which comes this long after midwinter.
const MIDWINTER_TO_NEW_YEAR_DAYS: i32 = 10;
const YEAR_DAYS: f64 = 365.25;
/// Counting from Monday as 0.
const SATURDAY: u8 = 5;
const LATEST_BED_HOUR: f64 = 23.5;
/// The log-normal spread of restlessness from day to day.
const RESTLESSNESS_SPREAD: f64 = 0.22;

/// Drawn once, from the seed.
#[derive(Clone, Debug)]
pub(super) struct Habits {
    wake_hour: f64,
    bed_hour: f64,
    /// To the toilet, in a mean night.
    night_trips: f64,
    work_chance: f64,
    outing_chance: f64,
    sofa_meal_chance: f64,
    /// How much more than most the resident stirs.
    restlessness: f64,
}

/// The habits as they fall on one date. Times are in seconds after midnight.
pub(super) struct Schedule {
    pub daylight: Range<f64>,
    pub restlessness: f64,
    pub wake: f64,
    pub lunch: f64,
    pub dinner: f64,
    pub bedtime: f64,
    pub night_trips: f64,
    pub work_chance: f64,
    pub outing_chance: f64,
    pub sofa_meal_chance: f64,
}

impl Habits {
    pub fn new(random: &mut Random) -> Self {
        Self {
            wake_hour: random.random_range(6.2..7.8),
            bed_hour: random.random_range(21.9..22.8),
            night_trips: random.random_range(1.0..2.4),
            work_chance: random.random_range(0.25..0.5),
            outing_chance: random.random_range(0.16..0.28),
            sofa_meal_chance: random.random_range(0.1..0.35),
            restlessness: random.random_range(0.85..1.2),
        }
    }

    /// Weekends run later and have less work. Winter has shorter days, later mornings and fewer outings.
    pub fn schedule(&self, date: Date, random: &mut Random) -> Schedule {
        // 1 at midwinter and -1 at midsummer.
        let winter = libm::cos(TAU * f64::from(date.0 + MIDWINTER_TO_NEW_YEAR_DAYS) / YEAR_DAYS);
        // 1 at the weekend and 0 otherwise.
        let weekend = f64::from(date.weekday() >= SATURDAY);
        let sunrise_hour = 6.3 + 1.6 * winter;
        let sunset_hour = 19.0 - 2.2 * winter;
        let restlessness = around(random, self.restlessness, RESTLESSNESS_SPREAD);
        let mut about = |hour: f64, deviation_hours: f64| normal(random, hour, deviation_hours) * HOUR_SECONDS;
        Schedule {
            daylight: sunrise_hour * HOUR_SECONDS..sunset_hour * HOUR_SECONDS,
            restlessness,
            wake: about(self.wake_hour + 0.7 * weekend + 0.15 * winter, 0.4),
            lunch: about(12.6 + 0.3 * weekend, 0.5),
            dinner: about(18.4, 0.55),
            bedtime: about(self.bed_hour + 0.3 * weekend, 0.4).min(LATEST_BED_HOUR * HOUR_SECONDS),
            night_trips: self.night_trips,
            work_chance: self.work_chance * (1.0 - 0.75 * weekend),
            outing_chance: self.outing_chance * (1.0 - 0.12 * winter),
            sofa_meal_chance: self.sofa_meal_chance,
        }
    }
}
