//! A body in the home: it walks through doors, lingers, opens things and switches lights.

use std::collections::VecDeque;

use rand::Rng;

use super::{
    plan::{Plan, Spot, Trigger},
    sensing::Sensing,
};
use crate::{
    home::{FixtureKind, Point, Role},
    random::{Random, around, normal},
};

const STRIDE_METRES: f32 = 0.7;

pub(super) struct Resident<'a> {
    pub plan: &'a Plan,
    pub random: Random,
    /// Seconds after midnight.
    pub now: f64,
    pub sensing: Sensing<'a>,
    /// When each activity began; `None` is anything outside the 11.
    pub diary: Vec<(f64, Option<&'static str>)>,
    /// How much more than usual the resident moves about today.
    pub restlessness: f64,
    /// Between these times no light is needed.
    pub daylight: std::ops::Range<f64>,
    spot: Spot,
    lit_room: Option<usize>,
}

impl<'a> Resident<'a> {
    pub fn in_bed(plan: &'a Plan, random: Random) -> Self {
        let spot = plan.spots(FixtureKind::Bed).next().expect("every plan has a bed");
        let diary = vec![(0.0, Some("sleep"))];
        Self {
            plan,
            random,
            now: 0.0,
            sensing: Sensing::new(plan),
            diary,
            restlessness: 1.0,
            daylight: 0.0..0.0,
            spot,
            lit_room: None,
        }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.random::<f64>() < probability
    }

    pub fn minutes(&mut self, median: f64, spread: f64) -> f64 {
        60.0 * around(&mut self.random, median, spread)
    }

    /// Labels are a few seconds out, as those of real logs are.
    pub fn begin(&mut self, activity: Option<&'static str>) {
        let earliest = self.diary.last().map_or(0.0, |(seconds, _)| *seconds);
        self.diary.push(((self.now + normal(&mut self.random, 0.0, 2.0)).max(earliest), activity));
    }

    /// The plan's first fixture of a kind, or its sofa if it has none. For a toilet, the nearest.
    pub fn go_to(&mut self, kind: FixtureKind) {
        let mut spots =
            self.plan.spots(kind).chain(self.plan.spots(FixtureKind::Sofa).filter(|_| kind == FixtureKind::Armchair));
        let goal = match kind {
            FixtureKind::Toilet => spots.min_by_key(|spot| self.route(spot.room).len()),
            _ => spots.next(),
        };
        self.walk(goal.unwrap_or(self.spot));
    }

    pub fn is_with(&self, kind: FixtureKind) -> bool {
        self.plan.spots(kind).any(|spot| spot.room == self.spot.room)
    }

    pub fn wander(&mut self) {
        let room = self.random.random_range(0..self.plan.layout.rooms.len());
        let area = self.plan.layout.rooms[room].area;
        let [across, down] = [(); 2].map(|()| self.random.random_range(0.15..0.85));
        self.walk(Spot { at: Point { x: area.x + area.width * across, y: area.y + area.height * down }, room });
    }

    /// The passages to go through, each as its near side and its far side.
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
        let changes_room = goal.room != self.spot.room;
        if changes_room {
            self.lights_out();
        }
        for [near, far] in self.route(goal.room) {
            self.cross_room(near.at);
            let is_stairs = near.at.distance(far.at) > 2.0;
            self.now += if is_stairs { 9.0 } else { 1.0 };
            if [near, far].iter().any(|side| self.plan.layout.rooms[side.room].name == "Bathroom") && self.chance(0.35)
            {
                self.open(Trigger::BathroomDoor, 3.0);
            }
            self.spot = far;
            self.sensing.movement(self.now, far, &mut self.random);
        }
        let needs_light = !self.daylight.contains(&self.now) || self.plan.role(goal.room) == Some(Role::Bathroom);
        if changes_room && needs_light && self.chance(0.8) {
            let is_dimmed = self.plan.role(goal.room) == Some(Role::Living) && self.chance(0.5);
            self.sensing.set(Trigger::Light(goal.room), self.now + 0.5, if is_dimmed { 0.6 } else { 1.0 });
            self.lit_room = Some(goal.room);
        }
        self.cross_room(goal.at);
    }

    pub fn lights_out(&mut self) {
        if let Some(room) = self.lit_room.take() {
            self.sensing.set(Trigger::Light(room), self.now + 0.6, 0.0);
        }
    }

    fn cross_room(&mut self, goal: Point) {
        let from = self.spot.at;
        let strides = (from.distance(goal) / STRIDE_METRES).ceil();
        for stride in 1..=strides as u32 {
            let share = stride as f32 / strides;
            self.spot.at = Point { x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share };
            self.now += self.random.random_range(0.8..1.6);
            self.sensing.movement(self.now, self.spot, &mut self.random);
        }
    }

    /// Stays put, stirring in short bursts about every `pause_seconds`.
    pub fn linger(&mut self, seconds: f64, pause_seconds: f64) {
        let end = self.now + seconds;
        let pause_seconds = around(&mut self.random, pause_seconds / self.restlessness, 0.35);
        loop {
            self.now += around(&mut self.random, pause_seconds, 0.9);
            while self.now < end {
                let [x, y] =
                    [self.spot.at.x, self.spot.at.y].map(|at| normal(&mut self.random, at.into(), 0.35) as f32);
                self.sensing.movement(self.now, Spot { at: Point { x, y }, ..self.spot }, &mut self.random);
                if self.chance(0.42) {
                    break;
                }
                self.now += around(&mut self.random, 4.5, 0.5);
            }
            if self.now >= end {
                return self.now = end;
            }
        }
    }

    pub fn open(&mut self, door: Trigger, seconds: f64) {
        self.sensing.set(door, self.now, 1.0);
        let seconds = around(&mut self.random, seconds, 0.5);
        self.linger(seconds, 3.0);
        self.sensing.set(door, self.now, 0.0);
    }
}
