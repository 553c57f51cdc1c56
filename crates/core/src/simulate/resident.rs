//! A body in the home: it walks through doors, lingers, opens things and switches lights.
//!
//! A `SPREAD` is that of a log-normal draw: the standard deviation of its log.

use std::{collections::VecDeque, ops::Range};

use rand::Rng;

use super::{
    plan::{Plan, Spot, Trigger, towards},
    sensing::{OFF, ON, Sensing},
};
use crate::{
    home::{FixtureKind, Point, Role},
    random::{Random, around, normal},
};

/// The standard deviation of a label's start: labels are a few seconds out, as those of real logs are.
const LABEL_ERROR_SECONDS: f64 = 2.0;

const STRIDE_METRES: f32 = 0.7;
const STRIDE_SECONDS: Range<f64> = 0.8..1.6;
const DOORWAY_SECONDS: f64 = 1.0;
/// A passage whose ends are further apart is the stairs.
const LONGEST_DOORWAY_METRES: f32 = 2.0;
const STAIRS_SECONDS: f64 = 9.0;
/// The part of a room's width and height that is away from its walls.
const OPEN_FLOOR: Range<f32> = 0.15..0.85;

const BATHROOM_DOOR_CHANCE: f64 = 0.35;
const BATHROOM_DOOR_SECONDS: f64 = 3.0;
const OPEN_TIME_SPREAD: f64 = 0.5;
const PAUSE_AT_DOOR_SECONDS: f64 = 3.0;

/// The chance of switching on the light in a dark room, and of dimming it if that is the living room.
const LIGHT_CHANCE: f64 = 0.8;
const DIMMING_CHANCE: f64 = 0.5;
const DIMMED: f32 = 0.6;
const SWITCH_ON_SECONDS: f64 = 0.5;
const SWITCH_OFF_SECONDS: f64 = 0.6;

/// How the pauses between bursts of stirring vary from one stay to the next, and within one.
const PAUSE_SPREAD_BETWEEN_STAYS: f64 = 0.35;
const PAUSE_SPREAD_WITHIN_STAY: f64 = 0.9;
/// The standard deviation of where a stir is, around the resident's spot.
const STIR_METRES: f64 = 0.35;
/// After each stir, the chance that the burst is over, or else the time to the next.
const BURST_END_CHANCE: f64 = 0.42;
const STIR_GAP_SECONDS: f64 = 4.5;
const STIR_GAP_SPREAD: f64 = 0.5;

/// The start of an activity.
pub(super) struct DiaryEntry {
    /// After midnight.
    pub seconds: f64,
    /// One of [`ACTIVITIES`](crate::home::ACTIVITIES), or `None` for anything else.
    pub activity: Option<&'static str>,
}

pub(super) struct Resident<'a> {
    pub random: Random,
    /// Seconds after midnight.
    pub now: f64,
    pub sensing: Sensing<'a>,
    pub diary: Vec<DiaryEntry>,
    /// How much more than usual the resident moves about today.
    pub restlessness: f64,
    /// Between these times no light is needed.
    pub daylight: Range<f64>,
    plan: &'a Plan,
    spot: Spot,
    lit_room: Option<usize>,
}

impl<'a> Resident<'a> {
    /// Asleep, at midnight.
    pub fn in_bed(plan: &'a Plan, random: Random) -> Self {
        Self {
            random,
            now: 0.0,
            sensing: Sensing::new(plan),
            diary: vec![DiaryEntry { seconds: 0.0, activity: Some("sleep") }],
            restlessness: 1.0,
            daylight: 0.0..0.0,
            plan,
            spot: plan.spots(FixtureKind::Bed).next().expect("every plan has a bed"),
            lit_room: None,
        }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.random::<f64>() < probability
    }

    /// Notes in the diary that an activity starts about now.
    pub fn begin(&mut self, activity: Option<&'static str>) {
        let earliest = self.diary.last().map_or(0.0, |entry| entry.seconds);
        let seconds = (self.now + normal(&mut self.random, 0.0, LABEL_ERROR_SECONDS)).max(earliest);
        self.diary.push(DiaryEntry { seconds, activity });
    }

    /// Walks to the plan's first fixture of a kind, or stays put if there is none.
    pub fn go_to(&mut self, kind: FixtureKind) {
        let mut spots = self.plan.spots(kind);
        let goal = match kind {
            FixtureKind::Toilet => spots.min_by_key(|spot| self.route(spot.room).len()),
            FixtureKind::Armchair => spots.next().or_else(|| self.plan.spots(FixtureKind::Sofa).next()),
            _ => spots.next(),
        };
        self.walk(goal.unwrap_or(self.spot));
    }

    pub fn is_in_room_with(&self, kind: FixtureKind) -> bool {
        self.plan.spots(kind).any(|spot| spot.room == self.spot.room)
    }

    /// Walks to anywhere in any room.
    pub fn wander(&mut self) {
        let room = self.random.random_range(0..self.plan.layout.rooms.len());
        let area = self.plan.layout.rooms[room].area;
        let x = area.x + area.width * self.random.random_range(OPEN_FLOOR);
        let y = area.y + area.height * self.random.random_range(OPEN_FLOOR);
        self.walk(Spot { at: Point { x, y }, room });
    }

    /// Stays put, stirring in short bursts about every `pause_seconds`.
    pub fn linger(&mut self, seconds: f64, pause_seconds: f64) {
        let end = self.now + seconds;
        let pause_seconds = around(&mut self.random, pause_seconds / self.restlessness, PAUSE_SPREAD_BETWEEN_STAYS);
        loop {
            self.now += around(&mut self.random, pause_seconds, PAUSE_SPREAD_WITHIN_STAY);
            self.stir_in_a_burst(end);
            if self.now >= end {
                break;
            }
        }
        self.now = end;
    }

    /// Opens a door for about `seconds`, and shuts it.
    pub fn open(&mut self, door: Trigger, seconds: f64) {
        self.sensing.set(door, self.now, ON);
        let seconds = around(&mut self.random, seconds, OPEN_TIME_SPREAD);
        self.linger(seconds, PAUSE_AT_DOOR_SECONDS);
        self.sensing.set(door, self.now, OFF);
    }

    pub fn lights_out(&mut self) {
        if let Some(room) = self.lit_room.take() {
            self.sensing.set(Trigger::Light(room), self.now + SWITCH_OFF_SECONDS, OFF);
        }
    }

    fn stir_in_a_burst(&mut self, end: f64) {
        while self.now < end {
            let x = normal(&mut self.random, self.spot.at.x.into(), STIR_METRES) as f32;
            let y = normal(&mut self.random, self.spot.at.y.into(), STIR_METRES) as f32;
            self.sensing.movement(self.now, Spot { at: Point { x, y }, ..self.spot }, &mut self.random);
            if self.chance(BURST_END_CHANCE) {
                break;
            }
            self.now += around(&mut self.random, STIR_GAP_SECONDS, STIR_GAP_SPREAD);
        }
    }

    /// The fewest passages that lead to a room, each as its near side and its far side.
    fn route(&self, goal_room: usize) -> Vec<[Spot; 2]> {
        let mut waiting = VecDeque::from([(self.spot.room, Vec::new())]);
        let mut seen = vec![self.spot.room];
        while let Some((room, route)) = waiting.pop_front() {
            if room == goal_room {
                return route;
            }
            for [near, far] in self.plan.passages.iter().flat_map(|[a, b]| [[*a, *b], [*b, *a]]) {
                if near.room == room && !seen.contains(&far.room) {
                    seen.push(far.room);
                    waiting.push_back((far.room, [&route[..], &[[near, far]]].concat()));
                }
            }
        }
        Vec::new()
    }

    fn walk(&mut self, goal: Spot) {
        if goal.room != self.spot.room {
            self.lights_out();
            for [near, far] in self.route(goal.room) {
                self.cross_room(near.at);
                self.pass_through(near, far);
            }
            self.light_if_dark(goal.room);
        }
        self.cross_room(goal.at);
    }

    fn cross_room(&mut self, goal: Point) {
        let from = self.spot.at;
        let strides = (from.distance(goal) / STRIDE_METRES).ceil();
        for stride in 1..=strides as u32 {
            self.spot.at = towards(from, goal, stride as f32 / strides);
            self.now += self.random.random_range(STRIDE_SECONDS);
            self.sensing.movement(self.now, self.spot, &mut self.random);
        }
    }

    fn pass_through(&mut self, near: Spot, far: Spot) {
        let is_stairs = near.at.distance(far.at) > LONGEST_DOORWAY_METRES;
        self.now += if is_stairs { STAIRS_SECONDS } else { DOORWAY_SECONDS };
        let is_bathroom_door = self.plan.is_main_bathroom(near.room) || self.plan.is_main_bathroom(far.room);
        if is_bathroom_door && self.chance(BATHROOM_DOOR_CHANCE) {
            self.open(Trigger::BathroomDoor, BATHROOM_DOOR_SECONDS);
        }
        self.spot = far;
        self.sensing.movement(self.now, far, &mut self.random);
    }

    fn light_if_dark(&mut self, room: usize) {
        let role = self.plan.role(room);
        let is_dark = !self.daylight.contains(&self.now) || role == Some(Role::Bathroom);
        if is_dark && self.chance(LIGHT_CHANCE) {
            let is_dimmed = role == Some(Role::Living) && self.chance(DIMMING_CHANCE);
            self.sensing.set(Trigger::Light(room), self.now + SWITCH_ON_SECONDS, if is_dimmed { DIMMED } else { ON });
            self.lit_room = Some(room);
        }
    }
}
