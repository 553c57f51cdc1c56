//! The script of a day: what the resident does, in what order, with what chance and for how long.

use rand::{Rng, seq::IndexedRandom};

use super::{
    habits::{HOUR_SECONDS, Habits, Schedule},
    plan::Trigger,
    resident::{DiaryEntry, Resident},
};
use crate::{
    home::{
        Date,
        FixtureKind::{self, *},
    },
    random::{around, normal},
};

/// A log-normal length of time, and how still the resident is during it.
#[derive(Clone, Copy)]
struct Stay {
    median_minutes: f64,
    spread: f64,
    /// Between bursts of stirring.
    pause_seconds: f64,
}

const ON_TOILET: Stay = Stay { median_minutes: 1.8, spread: 0.5, pause_seconds: 22.0 };
const WASHING_HANDS: Stay = Stay { median_minutes: 0.4, spread: 0.5, pause_seconds: 8.0 };
const SHOWERING: Stay = Stay { median_minutes: 7.0, spread: 0.5, pause_seconds: 14.0 };
const GROOMING: Stay = Stay { median_minutes: 3.0, spread: 0.5, pause_seconds: 11.0 };
const DRESSING: Stay = Stay { median_minutes: 3.0, spread: 0.5, pause_seconds: 14.0 };
const FETCHING_COAT: Stay = Stay { median_minutes: 0.7, spread: 0.5, pause_seconds: 14.0 };
const FINDING_PILLS: Stay = Stay { median_minutes: 1.0, spread: 0.5, pause_seconds: 12.0 };
const TAKING_PILLS: Stay = Stay { median_minutes: 0.7, spread: 0.5, pause_seconds: 10.0 };
const KITCHEN_TASK: Stay = Stay { median_minutes: 0.7, spread: 0.5, pause_seconds: 13.0 };
const EATING: Stay = Stay { median_minutes: 18.0, spread: 0.5, pause_seconds: 45.0 };
const WORKING: Stay = Stay { median_minutes: 38.0, spread: 0.55, pause_seconds: 60.0 };
const RELAXING: Stay = Stay { median_minutes: 42.0, spread: 0.6, pause_seconds: 130.0 };
const CHORE: Stay = Stay { median_minutes: 1.2, spread: 0.7, pause_seconds: 11.0 };

/// A fixed length of time, and how still the resident is during it.
#[derive(Clone, Copy)]
struct Wait {
    seconds: f64,
    pause_seconds: f64,
}

const SETTLING_IN_BED: Wait = Wait { seconds: 45.0, pause_seconds: 9.0 };
const REST_AFTER_MEAL: Wait = Wait { seconds: 900.0, pause_seconds: 150.0 };
const PUTTING_ON_SHOES: Wait = Wait { seconds: 8.0, pause_seconds: 4.0 };
const REACHING_FOR_DOOR: Wait = Wait { seconds: 4.0, pause_seconds: 2.0 };
const TAKING_OFF_SHOES: Wait = Wait { seconds: 6.0, pause_seconds: 3.0 };

struct Meal {
    chance: f64,
    cooking_minutes: f64,
}

const BREAKFAST: Meal = Meal { chance: 0.9, cooking_minutes: 5.0 };
const LUNCH: Meal = Meal { chance: 0.8, cooking_minutes: 9.0 };
const DINNER: Meal = Meal { chance: 0.97, cooking_minutes: 17.0 };

/// Factors on the chances of working and of going out.
const DAYTIME_ENERGY: f64 = 1.0;
const EVENING_ENERGY: f64 = 0.25;

/// Lives one date, from midnight to midnight.
pub(super) fn live(resident: &mut Resident, habits: &Habits, date: Date) {
    const MORNING_SHOWER_CHANCE: f64 = 0.55;
    const EVENING_SHOWER_CHANCE: f64 = 0.15;
    const MORNING_MEDICINE_CHANCE: f64 = 0.85;
    const EVENING_MEDICINE_CHANCE: f64 = 0.4;

    let schedule = habits.schedule(date, &mut resident.random);
    resident.daylight = schedule.daylight.clone();
    resident.restlessness = schedule.restlessness;
    let mut day = Day { resident, schedule: &schedule };

    day.night();
    day.wash(MORNING_SHOWER_CHANCE);
    day.dress(DRESSING);
    day.medicine(MORNING_MEDICINE_CHANCE);
    day.meal(BREAKFAST);
    day.free_time_until(schedule.lunch, DAYTIME_ENERGY);
    day.meal(LUNCH);
    day.free_time_until(schedule.dinner, DAYTIME_ENERGY);
    day.meal(DINNER);
    day.medicine(EVENING_MEDICINE_CHANCE);
    day.free_time_until(schedule.bedtime, EVENING_ENERGY);
    day.wash(EVENING_SHOWER_CHANCE);
    day.go_to_bed();
    day.sleep_until(24.0 * HOUR_SECONDS);
}

struct Day<'a, 'plan> {
    resident: &'a mut Resident<'plan>,
    schedule: &'a Schedule,
}

/// The steps that activities are made of.
impl Day<'_, '_> {
    /// Goes to where an activity happens. The walk there belongs to no activity, or sometimes to this one.
    fn start(&mut self, activity: &'static str, place: FixtureKind) {
        const LABELLED_WALK_CHANCE: f64 = 0.4;

        let includes_walk = self.resident.chance(LABELLED_WALK_CHANCE);
        self.resident.begin(includes_walk.then_some(activity));
        self.resident.go_to(place);
        self.resident.begin(Some(activity));
    }

    fn draw_seconds(&mut self, median_minutes: f64, spread: f64) -> f64 {
        60.0 * around(&mut self.resident.random, median_minutes, spread)
    }

    fn stay_at(&mut self, place: FixtureKind, stay: Stay) {
        self.resident.go_to(place);
        self.stay(stay);
    }

    fn stay(&mut self, stay: Stay) {
        let seconds = self.draw_seconds(stay.median_minutes, stay.spread);
        self.resident.linger(seconds, stay.pause_seconds);
    }

    fn wait(&mut self, wait: Wait) {
        self.resident.linger(wait.seconds, wait.pause_seconds);
    }

    fn sit(&mut self, activity: &'static str, seat: FixtureKind, stay: Stay, most_seconds: f64) {
        let seconds = self.draw_seconds(stay.median_minutes, stay.spread).min(most_seconds);
        self.start(activity, seat);
        self.resident.linger(seconds, stay.pause_seconds);
    }

    /// Goes to and fro among `places`. One that is listed twice is visited twice as often.
    fn work_in_kitchen(&mut self, median_minutes: f64, places: &[FixtureKind]) {
        const LENGTH_SPREAD: f64 = 0.45;
        const OPENING_CHANCE: f64 = 0.6;
        const OPEN_SECONDS: f64 = 7.0;

        let end = self.resident.now + self.draw_seconds(median_minutes, LENGTH_SPREAD);
        while self.resident.now < end {
            let place = places.choose(&mut self.resident.random).copied().unwrap_or(Sink);
            self.resident.go_to(place);
            if matches!(place, Fridge | Cupboard) && self.resident.chance(OPENING_CHANCE) {
                self.resident.open(Trigger::Opens(place), OPEN_SECONDS);
            }
            self.stay_at(place, KITCHEN_TASK);
        }
    }
}

/// The fixed parts of the day.
impl Day<'_, '_> {
    /// Sleeps until morning, with trips to the toilet spaced roughly evenly.
    fn night(&mut self) {
        const TRIPS_DEVIATION: f64 = 0.8;
        /// As a share of the time between trips.
        const JITTER: f64 = 0.4;

        let trips = normal(&mut self.resident.random, self.schedule.night_trips, TRIPS_DEVIATION).round().max(0.0);
        for trip in 1..=trips as u32 {
            let jitter = self.resident.random.random_range(-JITTER..JITTER);
            self.sleep_until(self.schedule.wake * (f64::from(trip) + jitter) / (trips + 1.0));
            self.resident.begin(Some("bed_toilet_transition"));
            self.toilet();
            self.resident.go_to(Bed);
            self.go_to_bed();
            // This takes no time, but its random draws are part of every seed's days.
            self.sleep_until(0.0);
        }
        self.sleep_until(self.schedule.wake);
    }

    fn go_to_bed(&mut self) {
        self.start("sleep", Bed);
        self.resident.lights_out();
        self.wait(SETTLING_IN_BED);
    }

    fn sleep_until(&mut self, end: f64) {
        const PAUSE_ASLEEP_SECONDS: f64 = 900.0;

        self.resident.linger((end - self.resident.now).max(0.0), PAUSE_ASLEEP_SECONDS);
    }

    fn toilet(&mut self) {
        const HAND_WASHING_CHANCE: f64 = 0.7;

        self.stay_at(Toilet, ON_TOILET);
        if self.resident.is_in_room_with(Basin) && self.resident.chance(HAND_WASHING_CHANCE) {
            self.stay_at(Basin, WASHING_HANDS);
        }
    }

    fn wash(&mut self, shower_chance: f64) {
        self.start("personal_hygiene", Toilet);
        self.toilet();
        if self.resident.chance(shower_chance) {
            self.stay_at(Shower, SHOWERING);
        }
        self.stay_at(Basin, GROOMING);
    }

    fn dress(&mut self, stay: Stay) {
        self.resident.begin(None);
        self.stay_at(Wardrobe, stay);
    }

    fn medicine(&mut self, chance: f64) {
        const OPENING_CHANCE: f64 = 0.8;
        const OPEN_SECONDS: f64 = 20.0;

        if !self.resident.chance(chance) {
            return;
        }
        self.start("take_medicine", MedicineCabinet);
        if self.resident.chance(OPENING_CHANCE) {
            self.resident.open(Trigger::Opens(MedicineCabinet), OPEN_SECONDS);
        }
        self.stay_at(MedicineCabinet, FINDING_PILLS);
        self.stay_at(Sink, TAKING_PILLS);
    }

    fn meal(&mut self, meal: Meal) {
        const DISHES_CHANCE: f64 = 0.6;
        const REST_FIRST_CHANCE: f64 = 0.3;
        const DISHES_MINUTES: f64 = 5.0;

        if !self.resident.chance(meal.chance) {
            return;
        }
        self.start("cook", Fridge);
        self.work_in_kitchen(meal.cooking_minutes, &[Stove, Stove, Sink, Fridge, Cupboard]);
        let seat = if self.resident.chance(self.schedule.sofa_meal_chance) { Sofa } else { Table };
        self.start("eat", seat);
        self.stay_at(seat, EATING);
        if self.resident.chance(DISHES_CHANCE) {
            if self.resident.chance(REST_FIRST_CHANCE) {
                self.start("relax", Sofa);
                self.wait(REST_AFTER_MEAL);
            }
            self.start("wash_dishes", Sink);
            self.work_in_kitchen(DISHES_MINUTES, &[Sink, Sink, Sink, Cupboard, Stove]);
        }
    }
}

/// The time between them.
impl Day<'_, '_> {
    fn free_time_until(&mut self, end: f64, energy: f64) {
        const SHORTEST_PASTIME_SECONDS: f64 = 600.0;

        while end - self.resident.now > SHORTEST_PASTIME_SECONDS {
            self.pastime(end - self.resident.now, energy);
            self.short_break();
        }
    }

    /// Goes out, or else works, or else does chores, or else relaxes.
    fn pastime(&mut self, seconds_left: f64, energy: f64) {
        const SECONDS_NEEDED_FOR_OUTING: f64 = 0.7 * HOUR_SECONDS;
        /// Factors on every resident's own chances.
        const OUTING_APPEAL: f64 = 1.6;
        const WORK_APPEAL: f64 = 1.3;
        const WORK_AT_TABLE_CHANCE: f64 = 0.15;
        const CHORES_CHANCE: f64 = 0.2;
        const SEATS: [FixtureKind; 9] = [Sofa, Sofa, Sofa, Sofa, Armchair, Armchair, Armchair, Table, Desk];

        let has_time_to_go_out = seconds_left > SECONDS_NEEDED_FOR_OUTING;
        if has_time_to_go_out && self.resident.chance(self.schedule.outing_chance * OUTING_APPEAL * energy) {
            self.go_out(seconds_left);
        } else if self.resident.chance(self.schedule.work_chance * WORK_APPEAL * energy) {
            let seat = if self.resident.chance(WORK_AT_TABLE_CHANCE) { Table } else { Desk };
            self.sit("work", seat, WORKING, seconds_left);
        } else if self.resident.chance(CHORES_CHANCE) {
            self.chores();
        } else {
            let seat = SEATS.choose(&mut self.resident.random).copied().unwrap_or(Sofa);
            self.sit("relax", seat, RELAXING, seconds_left);
        }
    }

    fn short_break(&mut self) {
        const TOILET_CHANCE: f64 = 0.42;
        const SNACK_CHANCE: f64 = 0.4;
        const SNACK_MINUTES: f64 = 1.0;

        if self.resident.chance(TOILET_CHANCE) {
            self.start("personal_hygiene", Toilet);
            self.toilet();
        } else if self.resident.chance(SNACK_CHANCE) {
            self.resident.begin(None);
            self.work_in_kitchen(SNACK_MINUTES, &[Sink, Fridge, Cupboard]);
        }
    }

    fn chores(&mut self) {
        self.resident.begin(None);
        let chores = self.resident.random.random_range(2..9);
        for _ in 0..chores {
            self.resident.wander();
            self.stay(CHORE);
        }
    }

    fn go_out(&mut self, most_seconds: f64) {
        const AWAY_MINUTES: f64 = 65.0;
        const AWAY_SPREAD: f64 = 0.7;
        const OPEN_TO_LEAVE_SECONDS: f64 = 5.0;
        const OPEN_TO_ENTER_SECONDS: f64 = 6.0;

        let away_seconds = self.draw_seconds(AWAY_MINUTES, AWAY_SPREAD).min(most_seconds);
        self.dress(FETCHING_COAT);
        self.resident.go_to(Doormat);
        self.wait(PUTTING_ON_SHOES);
        self.resident.begin(Some("leave_home"));
        self.wait(REACHING_FOR_DOOR);
        self.resident.open(Trigger::Opens(Doormat), OPEN_TO_LEAVE_SECONDS);
        self.resident.now += away_seconds;
        // Exactly a second early, so that the door's opening always has this label.
        self.resident.diary.push(DiaryEntry { seconds: self.resident.now - 1.0, activity: Some("enter_home") });
        self.resident.open(Trigger::Opens(Doormat), OPEN_TO_ENTER_SECONDS);
        self.wait(TAKING_OFF_SHOES);
    }
}
