//! Gives each marker its value on one day.

use std::{collections::BTreeSet, ops::Range};

use super::{
    lie::{Lie, TOGETHER_SECONDS, WALK_SECONDS, log_seconds},
    marker::{Marker, Part},
    trail::{DAY_MINUTES, Firing, Trail},
};
use crate::{novelty::summary::pair_of, runs::heaviest_run};

/// Activity after a longer pause is a new visit, or at night a new time up.
const VISIT_GAP_MINUTES: usize = 10;
const NIGHT_TRIP_GAP_MINUTES: usize = 20;
/// A night's sleep is looked for from 18:00 on the day before, until 14:00.
const EVENING_MINUTES: usize = 6 * 60;
const LATEST_RISING_MINUTE: usize = 14 * 60;
/// A minute away from the bed undoes this many beside it, so that a trip to the toilet does not end the night.
const UP_WEIGHT: f32 = 2.0;
const SHORTEST_NIGHT_MINUTES: usize = 120;
/// Walking about that starts in these minutes of the day, and is over within the next, is a time up at night.
const SMALL_HOURS: Range<usize> = 30..5 * 60 + 30;
const LONGEST_NIGHT_TRIP_MINUTES: usize = 45;
/// Two firings this close show that someone is up.
const NIGHT_STEP_SECONDS: f32 = 120.0;
/// A silence is an outing if it lasts this long, and an exit was used within the next of its start or end.
const OUTING_SECONDS: f32 = 10.0 * 60.0;
const DOORSTEP_SECONDS: f32 = 60.0;
/// The time between two uses of an exit that makes a brief trip. A shorter one is the door swinging.
const BRIEF_TRIP_SECONDS: Range<f32> = 20.0..300.0;
/// The minutes of the day in which a silence of over the next is not sleep.
const DAYTIME: Range<usize> = 9 * 60..22 * 60;
const LONG_SILENCE_MINUTES: usize = 45;
/// Fewer walks are too few to give a pace.
const FEWEST_WALKS: usize = 10;
/// Two people set sensors off together more often than three, so a looser "together" still tells.
const TWO_PLACES_SECONDS: f32 = 5.0;
/// A step is a leap if it took less than this, on a route that is taken on under this share of the normal days.
const LEAP_SECONDS: f32 = 120.0;
const LEAP_SHARE: f32 = 0.15;
/// After a break in the log, a part of the day counts if the log resumed within this of its start.
const LATE_START_MINUTES: usize = 60;

pub(super) struct Measurer<'a> {
    lie: &'a Lie,
    trail: &'a Trail,
    /// The lie was learnt from this day too, so the day must not vouch for its own routes.
    is_learnt_from: bool,
    /// 0, or after a break in the log, the minute of the first firing.
    known_from: usize,
    whereabouts: Vec<Option<usize>>,
    /// By slot, the minutes in which it fired.
    minutes_by_slot: Vec<Vec<usize>>,
    /// From bedtime to rising, in minutes from midnight.
    night: Option<Range<isize>>,
}

impl<'a> Measurer<'a> {
    /// The trails must have only sensors that the lie knows.
    pub fn new(lie: &'a Lie, yesterday: Option<&Trail>, trail: &'a Trail, is_learnt_from: bool) -> Self {
        let whereabouts = trail.whereabouts(yesterday.and_then(Trail::last_slot));
        let mut minutes_by_slot = vec![Vec::new(); lie.slot_count];
        for cell in trail.cells(60.0) {
            for slot in cell.slots {
                minutes_by_slot[slot].push(cell.minute);
            }
        }
        Self {
            known_from: whereabouts.iter().take_while(|slot| slot.is_none()).count(),
            night: yesterday.and_then(|yesterday| night(lie, &yesterday.whereabouts(None), &whereabouts)),
            lie,
            trail,
            is_learnt_from,
            whereabouts,
            minutes_by_slot,
        }
    }

    /// `None` where the day does not show it.
    pub fn value(&self, marker: Marker) -> Option<f32> {
        let slots = || marker.slots(self.lie);
        let count = match marker {
            Marker::Bedtime => return self.night.as_ref().map(|night| night.start as f32),
            Marker::Rising => return self.night.as_ref().map(|night| night.end as f32),
            Marker::StepTime => return self.step_time(),
            Marker::MinutesOut => return Some(self.outings().sum::<f32>() / 60.0),
            Marker::TimesUp => self.times_up()?,
            Marker::Outings => self.outings().count(),
            Marker::BriefTrips => self.brief_trips(),
            Marker::Quiet => self.quiet_minutes(),
            Marker::UpAndAbout => self.minutes_up_and_about(),
            Marker::Routes => self.routes(),
            Marker::TwoPlaces => most_in_an_hour(&self.minutes_in_places(2, TWO_PLACES_SECONDS)),
            Marker::ThreePlaces => self.minutes_in_places(3, TOGETHER_SECONDS).len(),
            Marker::Leaps => most_in_an_hour(&self.leaps()),
            Marker::Active(part) => self.count_in(part, self.minutes_with_sensors(1))?,
            Marker::Moving(part) => self.count_in(part, self.minutes_with_sensors(2))?,
            Marker::TimeAt(_, part) | Marker::TimeIn(_, part) => self.minutes_near(&slots(), part)?,
            Marker::ActiveIn(_, part) => self.count_in(part, self.active_minutes(&slots()))?,
            Marker::Visits(_, part) => {
                self.count_in(part, starts(&self.active_minutes(&slots()), VISIT_GAP_MINUTES))?
            }
        };
        Some(count as f32)
    }

    /// The part's minutes, if they were recorded.
    fn recorded(&self, part: Part) -> Option<Range<usize>> {
        let is_recorded = part == Part::AllDay || self.known_from <= part.minutes().start + LATE_START_MINUTES;
        is_recorded.then(|| part.minutes())
    }

    fn count_in(&self, part: Part, minutes: impl IntoIterator<Item = usize>) -> Option<usize> {
        let part = self.recorded(part)?;
        Some(minutes.into_iter().filter(|minute| part.contains(minute)).count())
    }

    fn minutes_near(&self, slots: &[usize], part: Part) -> Option<usize> {
        Some(self.whereabouts[self.recorded(part)?].iter().flatten().filter(|slot| slots.contains(slot)).count())
    }

    fn active_minutes(&self, slots: &[usize]) -> Vec<usize> {
        let mut minutes: Vec<_> = slots.iter().flat_map(|slot| &self.minutes_by_slot[*slot]).copied().collect();
        minutes.sort_unstable();
        minutes.dedup();
        minutes
    }

    fn minutes_with_sensors(&self, fewest: usize) -> impl Iterator<Item = usize> {
        let mut sensors = [0; DAY_MINUTES];
        for minute in self.minutes_by_slot.iter().flatten() {
            sensors[*minute] += 1;
        }
        (0..DAY_MINUTES).filter(move |minute| sensors[*minute] >= fewest)
    }

    fn times_up(&self) -> Option<usize> {
        self.recorded(Part::Night)?;
        let is_night_trip =
            |run: &&[usize]| SMALL_HOURS.contains(&run[0]) && run[run.len() - 1] - run[0] <= LONGEST_NIGHT_TRIP_MINUTES;
        Some(self.minutes_out_of_bed().chunk_by(|a, b| b - a <= NIGHT_TRIP_GAP_MINUTES).filter(is_night_trip).count())
    }

    /// One sensor alone may fire by itself, so it takes two, neither of them by the bed.
    fn minutes_out_of_bed(&self) -> Vec<usize> {
        let elsewhere: Vec<_> =
            self.trail.firings.iter().filter(|firing| !self.lie.bedside.contains(&firing.slot)).collect();
        let steps =
            elsewhere.array_windows().filter(|[a, b]| a.slot != b.slot && b.seconds - a.seconds <= NIGHT_STEP_SECONDS);
        steps.map(|[_, second]| second.minute()).collect()
    }

    fn exit_seconds(&self) -> Vec<f32> {
        let at_exit = self.trail.firings.iter().filter(|firing| self.lie.exits.contains(&firing.slot));
        at_exit.map(|firing| firing.seconds).collect()
    }

    /// The length of each, in seconds.
    fn outings(&self) -> impl Iterator<Item = f32> {
        let exits = self.exit_seconds();
        let is_by_exit = move |firing: &Firing| exits.iter().any(|at| (at - firing.seconds).abs() <= DOORSTEP_SECONDS);
        let silences = self.trail.firings.array_windows().filter(|[a, b]| b.seconds - a.seconds >= OUTING_SECONDS);
        silences.filter(move |ends| ends.iter().any(&is_by_exit)).map(|[a, b]| b.seconds - a.seconds)
    }

    fn brief_trips(&self) -> usize {
        self.exit_seconds().array_windows().filter(|[out, back]| BRIEF_TRIP_SECONDS.contains(&(back - out))).count()
    }

    fn quiet_minutes(&self) -> usize {
        let in_daytime =
            |[a, b]: &[Firing; 2]| b.minute().min(DAYTIME.end).saturating_sub(a.minute().max(DAYTIME.start));
        self.trail.firings.array_windows().map(in_daytime).filter(|minutes| *minutes > LONG_SILENCE_MINUTES).sum()
    }

    /// Shifting in a chair sets off the same sensor or two, so walking about takes a third.
    fn minutes_up_and_about(&self) -> usize {
        let walks = self.trail.firings.array_windows().filter(|[a, b, c]| c.slot != a.slot && c.slot != b.slot);
        10 * walks.map(|[.., last]| last.minute() / 10).collect::<BTreeSet<_>>().len()
    }

    fn walks(&self) -> impl Iterator<Item = [Firing; 2]> {
        self.trail.steps().filter(|[from, to]| to.seconds - from.seconds < WALK_SECONDS)
    }

    fn routes(&self) -> usize {
        self.walks().map(|[from, to]| (from.slot, to.slot)).collect::<BTreeSet<_>>().len()
    }

    /// Over the routes that are walked daily.
    fn step_time(&self) -> Option<f32> {
        let log_ratio = |[from, to]: [Firing; 2]| {
            let route =
                self.lie.routes.get(&pair_of(from.slot, to.slot)).filter(|route| route.walks >= self.lie.days)?;
            Some(log_seconds(to.seconds - from.seconds) - route.log_seconds / route.walks as f32)
        };
        let ratios: Vec<_> = self.walks().filter_map(log_ratio).collect();
        (ratios.len() >= FEWEST_WALKS).then(|| libm::expf(ratios.iter().sum::<f32>() / ratios.len() as f32))
    }

    /// The minutes in which this many sensors fired together, each far from the others.
    fn minutes_in_places(&self, places: usize, together_seconds: f32) -> Vec<usize> {
        let cells = self.trail.cells(together_seconds).filter(|cell| self.are_in_places(&cell.slots, places));
        let mut minutes: Vec<_> = cells.map(|cell| cell.minute).collect();
        minutes.dedup();
        minutes
    }

    fn are_in_places(&self, slots: &[usize], places: usize) -> bool {
        if slots.len() < places || places == 1 {
            return slots.len() >= places;
        }
        slots.iter().enumerate().any(|(index, slot)| {
            let is_far = |other: &usize| self.lie.far.contains(&pair_of(*slot, *other));
            let far: Vec<_> = slots[..index].iter().copied().filter(is_far).collect();
            self.are_in_places(&far, places - 1)
        })
    }

    /// The minute of each.
    fn leaps(&self) -> Vec<usize> {
        let own = u32::from(self.is_learnt_from);
        let is_leap = |[from, to]: &[Firing; 2]| {
            let days_taken = self.lie.routes.get(&pair_of(from.slot, to.slot)).map_or(0, |route| route.days);
            to.seconds - from.seconds <= LEAP_SECONDS
                && (days_taken.saturating_sub(own) as f32) < LEAP_SHARE * self.lie.days.saturating_sub(own) as f32
                && [from, to].iter().all(|firing| self.lie.busy.contains(&firing.slot))
        };
        self.trail.steps().filter(is_leap).map(|[from, _]| from.minute()).collect()
    }
}

/// The stretch around midnight in which time by the bed most outweighs time elsewhere.
fn night(lie: &Lie, yesterday: &[Option<usize>], today: &[Option<usize>]) -> Option<Range<isize>> {
    let minutes = yesterday[DAY_MINUTES - EVENING_MINUTES..].iter().chain(&today[..LATEST_RISING_MINUTE]);
    let is_by_bed = |slot: &Option<usize>| slot.is_some_and(|slot| lie.bedside.contains(&slot));
    let best = heaviest_run(minutes.map(|slot| if is_by_bed(slot) { 1.0 } else { -UP_WEIGHT }));
    let from_midnight = |minute: usize| minute as isize - EVENING_MINUTES as isize;
    (best.len() >= SHORTEST_NIGHT_MINUTES).then(|| from_midnight(best.start)..from_midnight(best.end))
}

/// The first of each run of minutes with no longer gap.
fn starts(minutes: &[usize], longest_gap: usize) -> impl Iterator<Item = usize> {
    minutes.chunk_by(move |a, b| b - a <= longest_gap).map(|run| run[0])
}

fn most_in_an_hour(minutes: &[usize]) -> usize {
    let in_hour_from = |first: usize| minutes[first..].partition_point(|minute| *minute < minutes[first] + 60);
    (0..minutes.len()).map(in_hour_from).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::{MINUTE, Sensor, SensorKind};

    const BED: usize = 0;
    const TOILET: usize = 1;
    const SOFA: usize = 2;
    const DOOR: usize = 3;

    /// Up at 03:00 for a few minutes, up for good at 07:30, out from 10:00 to 12:00, and in bed at 23:00.
    fn value(marker: Marker) -> Option<f32> {
        let mut trail = Trail::default();
        let day =
            [(179, SOFA), (180, TOILET), (183, BED), (450, SOFA), (598, SOFA), (600, DOOR), (720, DOOR), (721, SOFA)];
        for (minute, slot) in day.into_iter().chain([(725, SOFA), (1380, BED)]) {
            trail.push(minute * MINUTE, slot);
        }
        let sensors = ["a", "b", "c", "d"].map(|name| Sensor::new(name, SensorKind::Motion));
        let lie = Lie::learn(&[&trail; 7], &sensors, vec![DOOR]);
        Measurer::new(&lie, Some(&trail), &trail, false).value(marker)
    }

    #[test]
    fn a_trip_to_the_toilet_does_not_end_the_night() {
        assert_eq!([Marker::Bedtime, Marker::Rising, Marker::TimesUp].map(value), [-60.0, 450.0, 1.0].map(Some));
    }

    #[test]
    fn a_silence_is_an_outing_only_beside_the_door() {
        assert_eq!(value(Marker::TimeAt(DOOR, Part::AllDay)), Some(121.0));
        assert_eq!([Marker::Outings, Marker::MinutesOut].map(value), [1.0, 120.0].map(Some));
    }
}
