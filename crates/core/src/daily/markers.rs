//! The markers of a day: the few figures that say how it went.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    history::{DayRecord, History, Purpose, Slot},
    nights::BedOdds,
    time::{DAY_MINUTES, MINUTE, midnight, on_the_clock},
    timeline::Minute,
};
use crate::home::Role;

/// Minutes up at night that are further apart than this are separate times.
const NIGHT_TRIP_GAP_MINUTES: usize = 20;
/// A meal is this many minutes of movement in the kitchen, or any use of a cooker, with no longer gap than the next.
const MEAL_MINUTES: usize = 4;
const MEAL_GAP_MINUTES: usize = 45;
/// A wash is this many minutes of movement in a bathroom, or any use of a shower, with no longer gap than the next.
const WASH_MINUTES: usize = 5;
const WASH_GAP_MINUTES: usize = 15;
const WASHING_WORDS: [&str; 3] = ["shower", "bathtub", "bath "];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarkerUnit {
    /// Hours from the day's midnight, so that 23:00 on the evening before is -1.
    ClockTime,
    Hours,
    Minutes,
    Count,
}

impl MarkerUnit {
    /// `23:10`, `7.5` or `3`.
    pub fn write(self, value: f32) -> String {
        match self {
            Self::ClockTime => on_the_clock((value * 60.0).round() as i64 * MINUTE),
            Self::Hours => format!("{value:.2}"),
            Self::Minutes | Self::Count => format!("{value:.0}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marker {
    /// Such as `hours_in_bed`, `hours_in_kitchen` or `minutes_of_cook`.
    pub name: String,
    /// The same for a person: `Hours in bed`.
    pub title: String,
    pub unit: MarkerUnit,
    /// `None` where the sensors cannot show it.
    pub value: Option<f32>,
    /// The range of four in five of the days before it. `None` until there are enough of those.
    pub usual: Option<[f32; 2]>,
}

impl Marker {
    fn new(name: &str, title: &str, unit: MarkerUnit, value: Option<f32>) -> Self {
        let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_");
        Self { name, title: title.into(), unit, value, usual: None }
    }
}

/// What the sensors are for, by slot. It is read once, since reading names is slow.
#[derive(Clone, Debug, Default)]
pub(super) struct Spots {
    pub rooms: Vec<Option<String>>,
    bathroom: Vec<Use>,
    kitchen: Vec<Use>,
}

/// What one sensor shows of washing, or of cooking.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Use {
    Nothing,
    /// She is in the room.
    Presence,
    /// It is the shower or the cooker itself.
    Certainty,
}

impl Spots {
    pub fn of(history: &History) -> Self {
        let mut spots = Self::default();
        for known in &history.sensors {
            let words =
                format!("{} {} ", known.sensor.name, known.sensor.place.as_deref().unwrap_or_default()).to_lowercase();
            let is_appliance = !known.sensor.kind.is_motion()
                && ["stove", "oven", "cooker", "hob", "microwave"].iter().any(|word| words.contains(word));
            let using = |role, is_certain| match known.role() {
                _ if is_certain => Use::Certainty,
                Some(own) if own == role => Use::Presence,
                _ => Use::Nothing,
            };
            spots.rooms.push(known.sensor.likely_room().map(String::from));
            spots.bathroom.push(using(Role::Bathroom, WASHING_WORDS.iter().any(|word| words.contains(word))));
            spots.kitchen.push(using(Role::Kitchen, is_appliance || known.purpose == Some(Purpose::Cooker)));
        }
        spots
    }

    pub fn room(&self, slot: Slot) -> Option<&str> {
        self.rooms.get(usize::from(slot))?.as_deref()
    }
}

/// A day with the one before it, since a night belongs to the morning that ends it.
pub(super) struct Measured<'a> {
    pub yesterday: Option<&'a DayRecord>,
    pub day: &'a DayRecord,
    /// Of both days. They stop at the present on a day that is not over.
    pub minutes: Vec<Minute>,
    /// As places in `minutes`.
    pub night: Option<Range<usize>>,
    pub odds: &'a BedOdds,
    pub spots: &'a Spots,
    pub has_exit: bool,
}

impl Measured<'_> {
    pub fn own_minutes(&self) -> &[Minute] {
        &self.minutes[DAY_MINUTES..]
    }

    pub fn is_in_bed(&self, at: usize) -> bool {
        self.night.as_ref().is_some_and(|night| night.contains(&at)) && self.minutes[at] != Minute::Out
    }

    pub fn markers(&self) -> Vec<Marker> {
        use MarkerUnit::{ClockTime, Count, Hours, Minutes};
        let own = self.own_minutes();
        let is_recorded = own.iter().any(|minute| *minute != Minute::Unknown);
        let count = |test: &dyn Fn(&Minute) -> bool| {
            is_recorded.then(|| own.iter().filter(|minute| test(minute)).count() as f32)
        };
        let clock_time = |at: usize| (at as f32 - DAY_MINUTES as f32) / 60.0;
        let night = self.night.clone();
        let has_risen = night.as_ref().is_some_and(|night| night.end < self.minutes.len());
        let outings =
            self.minutes[DAY_MINUTES - 1..].windows(2).filter(|pair| pair[0] != Minute::Out && pair[1] == Minute::Out);
        let today = DAY_MINUTES..self.minutes.len();
        let mut markers = vec![
            Marker::new("bedtime", "Bedtime", ClockTime, night.as_ref().map(|night| clock_time(night.start))),
            Marker::new(
                "rising_time",
                "Rising time",
                ClockTime,
                night.as_ref().filter(|_| has_risen).map(|night| clock_time(night.end)),
            ),
            Marker::new(
                "hours_in_bed",
                "Hours in bed",
                Hours,
                night.clone().map(|night| night.filter(|at| self.is_in_bed(*at)).count() as f32 / 60.0),
            ),
            Marker::new(
                "times_up_at_night",
                "Times up at night",
                Count,
                night.clone().map(|night| self.times_up(night)),
            ),
            Marker::new(
                "night_bathroom_visits",
                "Night bathroom visits",
                Count,
                night.and_then(|night| self.visits(&self.spots.bathroom, night, 1, NIGHT_TRIP_GAP_MINUTES)),
            ),
            Marker::new("outings", "Outings", Count, (is_recorded && self.has_exit).then(|| outings.count() as f32)),
            Marker::new(
                "hours_out",
                "Hours out",
                Hours,
                count(&|minute| *minute == Minute::Out).filter(|_| self.has_exit).map(|minutes| minutes / 60.0),
            ),
            Marker::new(
                "meals_prepared",
                "Meals prepared",
                Count,
                self.visits(&self.spots.kitchen, today.clone(), MEAL_MINUTES, MEAL_GAP_MINUTES).filter(|_| is_recorded),
            ),
            Marker::new(
                "washes",
                "Washes",
                Count,
                self.visits(&self.spots.bathroom, today, WASH_MINUTES, WASH_GAP_MINUTES).filter(|_| is_recorded),
            ),
            Marker::new(
                "movement",
                "Minutes of movement",
                Minutes,
                count(&|minute| matches!(minute, Minute::Home { is_moving: true, .. })),
            ),
            Marker::new(
                "hours_with_company",
                "Hours with company",
                Hours,
                self.day.company_hours.filter(|_| is_recorded),
            ),
        ];
        for (room, minutes) in self.minutes_by_room() {
            let title = format!("Hours in the {room}");
            // `hours_in_bed` is taken.
            let room = if room == "bed" { "bed_room" } else { &room };
            markers.push(Marker::new(
                &format!("hours_in_{room}"),
                &title,
                Hours,
                is_recorded.then_some(minutes as f32 / 60.0),
            ));
        }
        for (activity, minutes) in &self.day.activity_minutes {
            let title = format!("Minutes: {}", activity.replace('_', " "));
            markers.push(Marker::new(
                &format!("minutes_of_{activity}"),
                &title,
                Minutes,
                is_recorded.then_some(*minutes),
            ));
        }
        markers
    }

    fn minutes_by_room(&self) -> BTreeMap<String, usize> {
        let mut by_room: BTreeMap<_, _> =
            self.spots.rooms.iter().flatten().map(|room| (room.to_lowercase(), 0)).collect();
        for run in self.own_minutes().chunk_by(|a, b| a == b) {
            if let Minute::Home { slot, .. } = run[0]
                && let Some(room) = self.spots.room(slot)
            {
                *by_room.entry(room.to_lowercase()).or_default() += run.len();
            }
        }
        by_room
    }

    /// The signs in some of the two days' minutes, each as its minute and its slot.
    fn signs_in(&self, minutes: Range<usize>) -> impl Iterator<Item = (usize, Slot)> {
        let signs = self.yesterday.into_iter().chain([self.day]).flat_map(|day| &day.signs);
        let minute = |at: i64| ((at - midnight(self.day.date)).div_euclid(MINUTE) + DAY_MINUTES as i64) as usize;
        signs.map(move |sign| (minute(sign.at), sign.slot)).filter(move |(at, _)| minutes.contains(at))
    }

    /// She was up where a sensor fired beside which she never lies, or in a bathroom.
    fn times_up(&self, night: Range<usize>) -> f32 {
        let is_away_from_bed =
            |slot: Slot| [false, true].iter().all(|&is_moving| self.odds.of(Minute::Home { slot, is_moving }) < 0.0);
        let is_bathroom =
            |slot: Slot| self.spots.bathroom.get(usize::from(slot)).is_some_and(|own| *own != Use::Nothing);
        let is_up = |slot: Slot| is_away_from_bed(slot) || is_bathroom(slot);
        let up: Vec<_> = self.signs_in(night).filter(|(_, slot)| is_up(*slot)).map(|(at, _)| at).collect();
        up.chunk_by(|a, b| b - a <= NIGHT_TRIP_GAP_MINUTES).count() as f32
    }

    /// `None` if no sensor shows such visits.
    fn visits(&self, uses: &[Use], minutes: Range<usize>, fewest_minutes: usize, longest_gap: usize) -> Option<f32> {
        let use_of = |slot: Slot| uses.get(usize::from(slot)).copied().unwrap_or(Use::Nothing);
        let signs: Vec<_> = self.signs_in(minutes).filter(|(_, slot)| use_of(*slot) != Use::Nothing).collect();
        let counts = |visit: &&[(usize, Slot)]| {
            visit.chunk_by(|a, b| a.0 == b.0).count() >= fewest_minutes
                || visit.iter().any(|(_, slot)| use_of(*slot) == Use::Certainty)
        };
        let visits = signs.chunk_by(|a, b| b.0 - a.0 <= longest_gap).filter(counts);
        uses.iter().any(|own| *own != Use::Nothing).then(|| visits.count() as f32)
    }
}
