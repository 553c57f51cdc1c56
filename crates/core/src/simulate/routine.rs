//! What a resident does with a day. Habits come from the seed, and bend with the weekday and the season.

use std::f64::consts::TAU;

use rand::{Rng, seq::IndexedRandom};

use super::{plan::Trigger, resident::Resident};
use crate::{
    home::{
        Date,
        FixtureKind::{self, *},
    },
    random::{Random, around, normal},
};

const HOUR: f64 = 3_600.0;

#[derive(Clone, Debug)]
pub(super) struct Habits {
    wake_hour: f64,
    bed_hour: f64,
    night_trips: f64,
    works: f64,
    goes_out: f64,
    eats_on_sofa: f64,
    restlessness: f64,
}

impl Habits {
    pub fn new(random: &mut Random) -> Self {
        Self {
            wake_hour: random.random_range(6.2..7.8),
            bed_hour: random.random_range(21.9..22.8),
            night_trips: random.random_range(1.0..2.4),
            works: random.random_range(0.25..0.5),
            goes_out: random.random_range(0.16..0.28),
            eats_on_sofa: random.random_range(0.1..0.35),
            restlessness: random.random_range(0.85..1.2),
        }
    }
}

pub(super) fn live(resident: &mut Resident, habits: &Habits, date: Date) {
    // 1 at midwinter and -1 at midsummer.
    let winter = libm::cos(TAU * f64::from(date.0 + 10) / 365.25);
    let weekend = f64::from(date.weekday() >= 5);
    resident.daylight = (6.3 + 1.6 * winter) * HOUR..(19.0 - 2.2 * winter) * HOUR;
    resident.restlessness = around(&mut resident.random, habits.restlessness, 0.22);
    let mut time = |hour: f64, deviation: f64| normal(&mut resident.random, hour, deviation) * HOUR;
    let wake = time(habits.wake_hour + 0.7 * weekend + 0.15 * winter, 0.4);
    let (lunch, dinner) = (time(12.6 + 0.3 * weekend, 0.5), time(18.4, 0.55));
    let bedtime = time(habits.bed_hour + 0.3 * weekend, 0.4).min(23.5 * HOUR);
    let mut day = Day {
        resident,
        habits,
        works: habits.works * (1.0 - 0.75 * weekend),
        goes_out: habits.goes_out * (1.0 - 0.12 * winter),
    };

    day.night(wake);
    day.wash(0.55);
    day.potter(Wardrobe, 3.0);
    day.medicine(0.85);
    day.meal(0.9, 5.0);
    day.spend_until(lunch, 1.0);
    day.meal(0.8, 9.0);
    day.spend_until(dinner, 1.0);
    day.meal(0.97, 17.0);
    day.medicine(0.4);
    day.spend_until(bedtime, 0.25);
    day.wash(0.15);
    day.sleep_until(24.0 * HOUR);
}

struct Day<'a, 'plan> {
    resident: &'a mut Resident<'plan>,
    habits: &'a Habits,
    works: f64,
    goes_out: f64,
}

impl Day<'_, '_> {
    /// The walk there belongs to no activity, or sometimes to this one.
    fn start(&mut self, activity: &'static str, place: FixtureKind) {
        let includes_walk = self.resident.chance(0.4);
        self.resident.begin(includes_walk.then_some(activity));
        self.resident.go_to(place);
        self.resident.begin(Some(activity));
    }

    fn stay(&mut self, place: FixtureKind, minutes: f64, pause_seconds: f64) {
        self.resident.go_to(place);
        let seconds = self.resident.minutes(minutes, 0.5);
        self.resident.linger(seconds, pause_seconds);
    }

    fn potter(&mut self, place: FixtureKind, minutes: f64) {
        self.resident.begin(None);
        self.stay(place, minutes, 14.0);
    }

    fn sleep_until(&mut self, seconds: f64) {
        self.start("sleep", Bed);
        self.resident.lights_out();
        self.resident.linger(45.0, 9.0);
        self.resident.linger((seconds - self.resident.now).max(0.0), 900.0);
    }

    fn night(&mut self, wake: f64) {
        let trips = normal(&mut self.resident.random, self.habits.night_trips, 0.8).round().max(0.0);
        for trip in 1..=trips as u32 {
            let at = wake * (f64::from(trip) + self.resident.random.random_range(-0.4..0.4)) / (trips + 1.0);
            self.resident.linger((at - self.resident.now).max(0.0), 900.0);
            self.resident.begin(Some("bed_toilet_transition"));
            self.toilet();
            self.resident.go_to(Bed);
            self.sleep_until(0.0);
        }
        self.resident.linger((wake - self.resident.now).max(0.0), 900.0);
    }

    fn toilet(&mut self) {
        self.stay(Toilet, 1.8, 22.0);
        if self.resident.is_with(Basin) && self.resident.chance(0.7) {
            self.stay(Basin, 0.4, 8.0);
        }
    }

    fn wash(&mut self, showers: f64) {
        self.start("personal_hygiene", Toilet);
        self.toilet();
        if self.resident.chance(showers) {
            self.stay(Shower, 7.0, 14.0);
        }
        self.stay(Basin, 3.0, 11.0);
    }

    fn medicine(&mut self, remembers: f64) {
        if self.resident.chance(remembers) {
            self.start("take_medicine", MedicineCabinet);
            if self.resident.chance(0.8) {
                self.resident.open(Trigger::Opens(MedicineCabinet), 20.0);
            }
            self.stay(MedicineCabinet, 1.0, 12.0);
            self.stay(Sink, 0.7, 10.0);
        }
    }

    fn work_in_kitchen(&mut self, minutes: f64, places: &[FixtureKind]) {
        let end = self.resident.now + self.resident.minutes(minutes, 0.45);
        while self.resident.now < end {
            let place = places.choose(&mut self.resident.random).copied().unwrap_or(Sink);
            self.resident.go_to(place);
            if matches!(place, Fridge | Cupboard) && self.resident.chance(0.6) {
                self.resident.open(Trigger::Opens(place), 7.0);
            }
            self.stay(place, 0.7, 13.0);
        }
    }

    fn meal(&mut self, eats: f64, cooking_minutes: f64) {
        if !self.resident.chance(eats) {
            return;
        }
        self.start("cook", Fridge);
        self.work_in_kitchen(cooking_minutes, &[Stove, Stove, Sink, Fridge, Cupboard]);
        let seat = if self.resident.chance(self.habits.eats_on_sofa) { Sofa } else { Table };
        self.start("eat", seat);
        self.stay(seat, 18.0, 45.0);
        if self.resident.chance(0.6) {
            if self.resident.chance(0.3) {
                self.sit("relax", Sofa, 900.0, 150.0);
            }
            self.start("wash_dishes", Sink);
            self.work_in_kitchen(5.0, &[Sink, Sink, Sink, Cupboard, Stove]);
        }
    }

    fn sit(&mut self, activity: &'static str, seat: FixtureKind, seconds: f64, pause_seconds: f64) {
        self.start(activity, seat);
        self.resident.linger(seconds, pause_seconds);
    }

    /// `energy` scales the chances of working and of going out.
    fn spend_until(&mut self, end: f64, energy: f64) {
        while end - self.resident.now > 600.0 {
            let left = end - self.resident.now;
            if left > 0.7 * HOUR && self.resident.chance(self.goes_out * 1.6 * energy) {
                let away = self.resident.minutes(65.0, 0.7).min(left);
                self.go_out(away);
            } else if self.resident.chance(self.works * 1.3 * energy) {
                let seat = if self.resident.chance(0.15) { Table } else { Desk };
                let seconds = self.resident.minutes(38.0, 0.55).min(left);
                self.sit("work", seat, seconds, 60.0);
            } else if self.resident.chance(0.2) {
                self.chores();
            } else {
                let seat = [Sofa, Sofa, Sofa, Sofa, Armchair, Armchair, Armchair, Table, Desk]
                    .choose(&mut self.resident.random);
                let seconds = self.resident.minutes(42.0, 0.6).min(left);
                self.sit("relax", seat.copied().unwrap_or(Sofa), seconds, 130.0);
            }
            if self.resident.chance(0.42) {
                self.start("personal_hygiene", Toilet);
                self.toilet();
            } else if self.resident.chance(0.4) {
                self.resident.begin(None);
                self.work_in_kitchen(1.0, &[Sink, Fridge, Cupboard]);
            }
        }
    }

    fn chores(&mut self) {
        self.resident.begin(None);
        for _ in 0..self.resident.random.random_range(2..9) {
            self.resident.wander();
            let seconds = self.resident.minutes(1.2, 0.7);
            self.resident.linger(seconds, 11.0);
        }
    }

    fn go_out(&mut self, seconds: f64) {
        self.potter(Wardrobe, 0.7);
        self.resident.go_to(Doormat);
        self.resident.linger(8.0, 4.0);
        self.resident.begin(Some("leave_home"));
        self.resident.linger(4.0, 2.0);
        self.resident.open(Trigger::Opens(Doormat), 5.0);
        self.resident.now += seconds;
        self.resident.diary.push((self.resident.now - 1.0, Some("enter_home")));
        self.resident.open(Trigger::Opens(Doormat), 6.0);
        self.resident.linger(6.0, 3.0);
    }
}
