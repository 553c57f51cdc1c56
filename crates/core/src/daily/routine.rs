//! What is usual in the home. It is worked out from the history alone, so it need not be stored.

use std::collections::BTreeMap;

use super::{
    checks::Limits,
    exits::Exits,
    history::{DayRecord, History, Sign},
    markers::{Marker, Measured, Spots},
    nights::{BedOdds, DeadOfNight},
    report::{Coverage, HALF_HOURS},
    spells::{self, Spell},
    time::{DAY_MINUTES, MINUTE, midnight},
    timeline::{Minute, minutes_of},
};
use crate::home::Date;

/// How many days must be known before any alert is raised.
pub(super) const FEWEST_DAYS: usize = 7;
/// A marker has a usual range once it has a value on this many days.
const FEWEST_VALUES: usize = 5;
/// The share of days that lies beyond each end of a usual range.
const UNUSUAL_SHARE: f32 = 0.1;

/// What the sensors mean: which is an exit, which the bed, and what room each is in.
#[derive(Debug, Default)]
pub(super) struct Meanings {
    pub night: DeadOfNight,
    pub exits: Exits,
    pub odds: BedOdds,
    pub spots: Spots,
}

#[derive(Debug, Default)]
pub(super) struct Routine {
    pub meanings: Meanings,
    /// `None` while there are too few days.
    pub limits: Option<Limits>,
    /// By the marker's name.
    pub usual: BTreeMap<String, [f32; 2]>,
    pub usual_movement: Vec<f32>,
}

/// One of the history's days, with what the routine makes of it.
pub(super) struct PastDay<'a> {
    pub record: &'a DayRecord,
    pub minutes: &'a [Minute],
}

impl Routine {
    pub fn of(history: &History) -> Self {
        let signs: Vec<Sign> = history.days.iter().flat_map(|day| &day.signs).copied().collect();
        let spells = spells::among(&signs);
        let night = DeadOfNight::find(&signs);
        let exits = Exits::find(history, &signs, &spells, night);
        let minutes: Vec<_> = history.days.iter().map(|day| minutes_of(day, &spells, &exits)).collect();
        let odds = BedOdds::learn(history, minutes.iter().map(Vec::as_slice), night);
        let meanings = Meanings { night, exits, odds, spots: Spots::of(history) };
        let days: Vec<_> =
            history.days.iter().zip(&minutes).map(|(record, minutes)| PastDay { record, minutes }).collect();

        let measure = |day: &PastDay| {
            let yesterday = days.iter().find(|other| other.record.date.0 == day.record.date.0 - 1);
            let measured = meanings.measure(
                yesterday.map(|other| other.record),
                yesterday.map(|other| other.minutes),
                day.record,
                day.minutes,
            );
            (measured.coverage() == Coverage::Whole).then(|| (measured.markers(), measured.movement()))
        };
        let (markers, movements): (Vec<_>, Vec<_>) = days.iter().filter_map(measure).unzip();
        let mean_in = |half_hour: usize| {
            movements.iter().map(|day| f32::from(day[half_hour])).sum::<f32>() / movements.len().max(1) as f32
        };
        Self {
            limits: (days.len() >= FEWEST_DAYS).then(|| Limits::learn(history, &days, &spells, &meanings)),
            usual: usual_ranges(markers.into_iter().flatten()),
            usual_movement: (0..HALF_HOURS).map(mean_in).collect(),
            meanings,
        }
    }
}

impl Meanings {
    /// A day that is not in the history yet, up to `now`.
    pub fn measure_new<'a>(
        &'a self,
        history: &'a History,
        day: &'a DayRecord,
        present: Option<Spell>,
        now: i64,
    ) -> Measured<'a> {
        let latest = history.days.iter().filter(|earlier| earlier.date < day.date).max_by_key(|earlier| earlier.date);
        let signs: Vec<_> = latest.into_iter().chain([day]).flat_map(|day| &day.signs).copied().collect();
        let mut spells = spells::among(&signs);
        spells.extend(present);
        let yesterday = latest.filter(|latest| latest.date.0 == day.date.0 - 1);
        let empty = DayRecord { date: Date(day.date.0 - 1), ..DayRecord::default() };
        let before = minutes_of(yesterday.unwrap_or(&empty), &spells, &self.exits);
        let own = minutes_of(day, &spells, &self.exits);
        let so_far = DAY_MINUTES.min(((now - midnight(day.date)) / MINUTE) as usize + 1);
        self.measure(yesterday, Some(&before), day, &own[..so_far])
    }

    fn measure<'a>(
        &'a self,
        yesterday: Option<&'a DayRecord>,
        minutes_before: Option<&[Minute]>,
        day: &'a DayRecord,
        own: &[Minute],
    ) -> Measured<'a> {
        let mut minutes = minutes_before.map_or(vec![Minute::Unknown; DAY_MINUTES], <[_]>::to_vec);
        minutes.extend(own);
        Measured {
            yesterday,
            day,
            night: self.odds.night_in(&minutes, self.night),
            minutes,
            odds: &self.odds,
            spots: &self.spots,
            has_exit: !self.exits.slots.is_empty(),
        }
    }
}

fn usual_ranges(markers: impl Iterator<Item = Marker>) -> BTreeMap<String, [f32; 2]> {
    let mut values: BTreeMap<String, Vec<f32>> = BTreeMap::new();
    for marker in markers {
        values.entry(marker.name).or_default().extend(marker.value);
    }
    let range = |(name, mut values): (String, Vec<f32>)| {
        values.sort_by(f32::total_cmp);
        let beyond = (UNUSUAL_SHARE * values.len() as f32) as usize;
        (values.len() >= FEWEST_VALUES).then(|| (name, [values[beyond], values[values.len() - 1 - beyond]]))
    };
    values.into_iter().filter_map(range).collect()
}
