//! The markers of a day, and how far each must move to be a change.
//!
//! To add one, add a variant here, and follow the compiler to `measure` and `words`. Markers are stored in the model
//! file, so a new variant goes last.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{lie::Lie, trail::DAY_MINUTES};
use crate::novelty::cause::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Part {
    AllDay,
    Night,
    Morning,
    Afternoon,
    Evening,
}

impl Part {
    const ALL: [Self; 5] = [Self::AllDay, Self::Night, Self::Morning, Self::Afternoon, Self::Evening];

    pub fn minutes(self) -> Range<usize> {
        match self {
            Self::AllDay => 0..DAY_MINUTES,
            Self::Night => 0..6 * 60,
            Self::Morning => 6 * 60..12 * 60,
            Self::Afternoon => 12 * 60..18 * 60,
            Self::Evening => 18 * 60..DAY_MINUTES,
        }
    }
}

/// A place in [`Lie::areas`].
pub(super) type AreaIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Marker {
    /// In minutes from midnight, so below 0 on the evening before.
    Bedtime,
    Rising,
    TimesUp,
    MinutesOut,
    Outings,
    /// Uses of the front door with a return within minutes.
    BriefTrips,
    /// Minutes of long silence in the daytime.
    Quiet,
    /// Minutes of the day, counted in tens, in which someone walked about.
    UpAndAbout,
    /// How long steps take, as a multiple of the usual for each.
    StepTime,
    /// How many different steps from one sensor to another were taken.
    Routes,
    /// Minutes with movement in two far places at once, in the hour that has most.
    TwoPlaces,
    /// Minutes with movement in three far places at once.
    ThreePlaces,
    /// Steps that are hardly ever taken, in the hour that has most.
    Leaps,
    /// Minutes in which any sensor fired.
    Active(Part),
    /// Minutes in which several did.
    Moving(Part),
    /// Minutes for which this slot's sensor was the last to have fired.
    TimeAt(usize, Part),
    TimeIn(AreaIndex, Part),
    ActiveIn(AreaIndex, Part),
    Visits(AreaIndex, Part),
}

use Marker::*;

/// The scale on which a marker's days are compared, chosen so that busy days lie no further out than quiet ones.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    Plain,
    Root,
    /// The log of the value plus this.
    Log(f32),
}

impl Scale {
    pub fn apply(self, value: f32) -> f32 {
        match self {
            Self::Plain => value,
            Self::Root => (value + 0.5).sqrt(),
            Self::Log(floor) => libm::logf(value + floor),
        }
    }

    pub fn undo(self, scaled: f32) -> f32 {
        match self {
            Self::Plain => scaled,
            Self::Root => (scaled * scaled - 0.5).max(0.0),
            Self::Log(floor) => (libm::expf(scaled) - floor).max(0.0),
        }
    }
}

impl Marker {
    /// Those that a home can show.
    pub fn all_in(lie: &Lie) -> Vec<Self> {
        let mut markers = vec![Quiet, UpAndAbout, StepTime, Routes, TwoPlaces, ThreePlaces, Leaps];
        if !lie.bedside.is_empty() {
            markers.extend([Bedtime, Rising, TimesUp]);
        }
        if !lie.exits.is_empty() {
            markers.extend([MinutesOut, Outings, BriefTrips]);
        }
        for part in Part::ALL {
            markers.extend([Active(part), Moving(part)]);
            for (index, area) in lie.areas.iter().enumerate() {
                markers.extend([TimeIn(index, part), ActiveIn(index, part), Visits(index, part)]);
                if area.slots.len() > 1 {
                    markers.extend(area.slots.iter().map(|slot| TimeAt(*slot, part)));
                }
            }
        }
        markers
    }

    pub fn is_sound(self, lie: &Lie) -> bool {
        match self {
            TimeAt(slot, _) => slot < lie.slot_count,
            TimeIn(area, _) | ActiveIn(area, _) | Visits(area, _) => area < lie.areas.len(),
            _ => true,
        }
    }

    /// The sensors that it is about, or none for the whole home.
    pub fn slots(self, lie: &Lie) -> Vec<usize> {
        match self {
            TimeAt(slot, _) => vec![slot],
            TimeIn(area, _) | ActiveIn(area, _) | Visits(area, _) => lie.areas[area].slots.clone(),
            MinutesOut | Outings | BriefTrips => lie.exits.clone(),
            Bedtime | Rising | TimesUp => lie.bedside.iter().copied().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it would move if that sensor stopped.
    pub fn leans_on(self, slot: usize, lie: &Lie) -> bool {
        match self {
            TimeAt(..) | TimeIn(..) => self.slots(lie).iter().any(|own| *own == slot || lie.are_neighbours(*own, slot)),
            ActiveIn(..) | Visits(..) | MinutesOut | Outings | BriefTrips => self.slots(lie).contains(&slot),
            _ => lie.mainstays.contains(&slot),
        }
    }

    pub fn scale(self) -> Scale {
        match self {
            Bedtime | Rising | TimesUp => Scale::Plain,
            StepTime => Scale::Log(0.0),
            Routes | TwoPlaces | ThreePlaces | Leaps => Scale::Log(2.0),
            _ => Scale::Root,
        }
    }

    /// On its scale: the narrowest day-to-day spread that is believed. It keeps a trifling change from raising the
    /// alarm in a very regular home.
    pub fn least_spread(self) -> f32 {
        match self {
            Bedtime | Rising => 15.0,
            StepTime => 0.03,
            Routes => 0.05,
            Outings | BriefTrips => 0.12,
            TimesUp => 0.4,
            TwoPlaces | ThreePlaces | Leaps => 0.15,
            Visits(..) => 0.2,
            Active(_) | Moving(_) | ActiveIn(..) | UpAndAbout => 0.4,
            MinutesOut | Quiet | TimeAt(..) | TimeIn(..) => 1.0,
        }
    }

    /// On its scale: a smaller move is no change, however sure. One more trip a night comes and goes in real homes.
    pub fn least_change(self) -> f32 {
        if self == TimesUp { 1.3 } else { 0.0 }
    }

    /// The score that makes a change, or `None` if a move that way is not watched. Each bar lies a little above the
    /// scores of its markers in the recorded homes, untouched, and above nearly all those in simulated ones.
    pub fn bar(self, is_rise: bool) -> Option<f32> {
        /// More times up at night hardly ever come by chance, and matter most.
        const NIGHT_TRIPS: f32 = 2.9;
        /// For what stays much the same in a real home, month after month.
        const STEADY: f32 = 3.3;
        /// For what follows a lively or a dull week.
        const MOODY: f32 = 3.7;
        /// A home has hundreds of markers of places, so some stray far by chance. So does what a guest sets off.
        const STRAYING: f32 = 4.6;
        /// People take to a new seat, and a sensor that was knocked sees more, with no change that matters.
        const TIME_GAINED: f32 = 6.0;
        const USE_GAINED: f32 = 10.0;
        Some(match (self, is_rise) {
            (TwoPlaces | ThreePlaces | Leaps | StepTime | BriefTrips, false) => return None,
            (TimesUp, true) => NIGHT_TRIPS,
            // A broken night is sometimes measured as its longer half.
            (Bedtime, true) | (Rising, false) => STRAYING,
            (TimeAt(..) | TimeIn(..), true) => TIME_GAINED,
            (ActiveIn(..) | Visits(..), true) => USE_GAINED,
            (TimeAt(..) | TimeIn(..) | ActiveIn(..) | Visits(..) | Leaps, _) | (Routes, true) => STRAYING,
            (Active(_) | BriefTrips | Quiet, _) => MOODY,
            _ => STEADY,
        })
    }

    /// What a move suggests, the likeliest first.
    pub fn causes(self, is_rise: bool) -> &'static [Cause] {
        match (self, is_rise) {
            (TwoPlaces | ThreePlaces | Leaps, _) => &[Cause::MorePeople],
            (Active(_) | Moving(_) | UpAndAbout | Routes, true) | (Quiet, false) => {
                &[Cause::MorePeople, Cause::OtherResident]
            }
            (BriefTrips, _) => &[Cause::FakedTrips],
            (MinutesOut | Outings, true) => &[Cause::AwayMore, Cause::OtherResident],
            (Active(_) | Moving(_) | UpAndAbout | Routes, false) | (Quiet, true) => {
                &[Cause::OtherResident, Cause::AwayMore]
            }
            _ => &[Cause::OtherResident, Cause::NewActivity],
        }
    }
}
