//! What each stay was for, from its room, its length, its hour and the stays around it.

use std::ops::Range;

use super::stays::{Sighting, Stay, stays};
use crate::home::{Clock, DAY, HOUR, MINUTE, Role, SECOND};

// These were chosen on the real homes of the manual, with one setting for all.
const SHORTEST_SLEEP: i64 = 10 * MINUTE;
/// A stay in the kitchen is washing up if it begins this soon after a whole meal, and is not just to put a plate down.
const SHORTEST_WHOLE_MEAL: i64 = 5 * MINUTE;
const MEAL_TO_DISHES: i64 = 2 * MINUTE;
const SHORTEST_WASHING_UP: i64 = MINUTE;
/// A shorter stay in a room for sitting is no meal, rest or work.
const SHORTEST_SITTING: i64 = 2 * MINUTE;
/// A visit to the bathroom interrupts a sleep if it begins this soon after one, is short, and is soon followed by one.
const BED_TO_TOILET: i64 = 3 * MINUTE;
const LONGEST_NIGHT_VISIT: i64 = 20 * MINUTE;
const TOILET_TO_BED: i64 = 15 * MINUTE;
/// Taking medicine begins before its sensor fires, and goes on after.
const BEFORE_MEDICINE: i64 = 30 * SECOND;
const AFTER_MEDICINE: i64 = 2 * MINUTE;
const HOURS: usize = 24;

/// A time in which the resident is taken to have done one thing.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spell {
    pub activity: &'static str,
    pub times: Range<i64>,
}

/// Where two overlap, the later one counts.
pub(super) fn indoor_spells(sightings: &[Sighting], clock: &Clock) -> Vec<Spell> {
    let stays = stays(sightings);
    let night = Night::of(&stays, clock);
    let sleeps: Vec<_> = stays.iter().copied().filter(|stay| night.is_sleep(stay)).collect();
    let is_whole_meal = |stay: &Stay| stay.room == Role::Dining && stay.length() >= SHORTEST_WHOLE_MEAL;
    let meals: Vec<_> = stays.iter().copied().filter(is_whole_meal).collect();
    let is_washing_up = |stay: &Stay| follows(stay, &meals, MEAL_TO_DISHES) && stay.length() >= SHORTEST_WASHING_UP;
    let activity = |stay: &Stay| match stay.room {
        Role::Bedroom if night.is_sleep(stay) => Some("sleep"),
        Role::Bathroom if interrupts_sleep(stay, &sleeps) => Some("bed_toilet_transition"),
        Role::Bathroom => Some("personal_hygiene"),
        Role::Kitchen if is_washing_up(stay) => Some("wash_dishes"),
        Role::Kitchen => Some("cook"),
        _ if stay.length() < SHORTEST_SITTING => None,
        Role::Dining => Some("eat"),
        Role::Living => Some("relax"),
        Role::Office => Some("work"),
        _ => None,
    };
    let in_rooms =
        stays.iter().filter_map(|stay| Some(Spell { activity: activity(stay)?, times: stay.start..stay.end }));
    let doses = sightings.iter().filter(|sighting| sighting.role == Role::Medicine).map(|sighting| Spell {
        activity: "take_medicine",
        times: sighting.micros - BEFORE_MEDICINE..sighting.micros + AFTER_MEDICINE,
    });
    in_rooms.chain(doses).collect()
}

/// Whether a stay begins soon after one of the `others`, which are in time order.
fn follows(stay: &Stay, others: &[Stay], within: i64) -> bool {
    let earlier = &others[..others.partition_point(|other| other.start < stay.start)];
    earlier.last().is_some_and(|other| stay.start - other.end < within)
}

fn interrupts_sleep(stay: &Stay, sleeps: &[Stay]) -> bool {
    let next = sleeps.get(sleeps.partition_point(|sleep| sleep.start < stay.start));
    let is_back_soon = next.is_some_and(|sleep| sleep.start - stay.end <= TOILET_TO_BED);
    follows(stay, sleeps, BED_TO_TOILET) && stay.length() < LONGEST_NIGHT_VISIT && is_back_soon
}

/// The hours that this resident tends to spend in the bedroom, which for a night worker are by day.
struct Night<'a> {
    has_hour: [bool; HOURS],
    clock: &'a Clock,
}

impl<'a> Night<'a> {
    fn of(stays: &[Stay], clock: &'a Clock) -> Self {
        let mut visits = [0; HOURS];
        for stay in stays.iter().filter(|stay| is_long_in_bedroom(stay)) {
            for hour in hours_of(stay, clock) {
                visits[hour] += 1;
            }
        }
        let most = visits.into_iter().max().unwrap_or_default();
        Self { has_hour: visits.map(|count| 2 * count >= most), clock }
    }

    fn is_sleep(&self, stay: &Stay) -> bool {
        is_long_in_bedroom(stay) && (stay.touches_bed || hours_of(stay, self.clock).any(|hour| self.has_hour[hour]))
    }
}

fn is_long_in_bedroom(stay: &Stay) -> bool {
    stay.room == Role::Bedroom && stay.length() >= SHORTEST_SLEEP
}

/// The hours of the day that it touches.
fn hours_of(stay: &Stay, clock: &Clock) -> impl Iterator<Item = usize> {
    let [first, last] = [stay.start, stay.end].map(|micros| clock.local_micros(micros).div_euclid(HOUR));
    (first..=last).take(HOURS).map(|hour| hour.rem_euclid(DAY / HOUR) as usize)
}

#[cfg(test)]
mod tests {
    use super::{super::stays::sightings_at, Role::*, *};

    fn activities(minutes: &[(i64, Role)]) -> Vec<&'static str> {
        let seconds: Vec<_> = minutes.iter().map(|&(minute, role)| (60 * minute, role)).collect();
        indoor_spells(&sightings_at(&seconds), &Clock::default()).iter().map(|spell| spell.activity).collect()
    }

    #[test]
    fn a_visit_to_the_bathroom_interrupts_a_sleep_only_if_she_goes_back_to_bed() {
        let night = [(0, Bed), (180, Bathroom), (183, Bed), (420, Bathroom), (425, Kitchen)];
        assert_eq!(activities(&night), ["sleep", "bed_toilet_transition", "sleep", "personal_hygiene", "cook"]);
    }

    #[test]
    fn the_kitchen_after_a_meal_is_for_the_dishes() {
        let lunch = [(720, Kitchen), (728, Kitchen), (730, Dining), (750, Kitchen), (755, Kitchen)];
        assert_eq!(activities(&lunch), ["cook", "eat", "wash_dishes"]);
    }

    #[test]
    fn sleep_follows_the_hours_that_the_resident_keeps() {
        let day_sleep = |day: i64| [(1_440 * day + 540, Bedroom), (1_440 * day + 960, Hall)];
        let midnight_visit = [(4_320, Bedroom), (4_350, Hall)];
        assert_eq!(activities(&[day_sleep(0), day_sleep(1), day_sleep(2), midnight_visit].concat()), ["sleep"; 3]);
    }
}
