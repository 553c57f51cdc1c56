//! The three floorplans, and the sensors and devices fitted in them.

use serde::{Deserialize, Serialize};

use crate::home::{
    Device, DeviceKind, Doorway, Fixture, FixtureKind, Layout, PlacedSensor, Point, Rect, Role, Room, Sensor,
    SensorKind,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Home {
    Studio,
    #[default]
    Flat,
    House,
}

impl Home {
    pub const ALL: [Self; 3] = [Self::Studio, Self::Flat, Self::House];

    pub fn name(self) -> &'static str {
        ["studio", "flat", "house"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|home| home.name() == name)
    }

    pub fn layout(self) -> Layout {
        Plan::new(self).layout
    }
}

/// Somewhere to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub at: Point,
    pub room: usize,
}

/// What sets a sensor off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trigger {
    Near(Spot),
    InRoom(usize),
    Opens(FixtureKind),
    BathroomDoor,
    Light(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub layout: Layout,
    pub sensors: Vec<Sensor>,
    pub triggers: Vec<Trigger>,
    /// The two sides of each doorway and of the stairs.
    pub passages: Vec<[Spot; 2]>,
}

impl Plan {
    pub fn new(home: Home) -> Self {
        let (name, drawing) = match home {
            Home::Studio => ("Simulated studio", include_str!("plans/studio.txt")),
            Home::Flat => ("Simulated two-bedroom flat", include_str!("plans/flat.txt")),
            Home::House => ("Simulated two-storey house", include_str!("plans/house.txt")),
        };
        let mut plan =
            Self { layout: draw(name, drawing), sensors: Vec::new(), triggers: Vec::new(), passages: Vec::new() };
        plan.join_rooms();
        plan.fit_sensors();
        plan.fit_devices();
        plan
    }

    fn spot_at(&self, at: Point) -> Option<Spot> {
        self.layout.rooms.iter().position(|room| room.area.contains(at)).map(|room| Spot { at, room })
    }

    /// On a seat or bed, or in front of anything else.
    fn spot_by(&self, fixture: &Fixture) -> Spot {
        use FixtureKind::{Armchair, Bed, Doormat, Shower, Sofa, Stairs, Table, Toilet};
        let Spot { at, room } = self.spot_at(fixture.area.centre()).expect("every fixture is drawn inside a room");
        let middle = self.layout.rooms[room].area.centre();
        let is_sat_on = matches!(fixture.kind, Armchair | Bed | Doormat | Shower | Sofa | Stairs | Table | Toilet);
        let step = if is_sat_on { 0.0 } else { 0.65 / at.distance(middle) };
        Spot { at: Point { x: at.x + (middle.x - at.x) * step, y: at.y + (middle.y - at.y) * step }, room }
    }

    pub fn spots(&self, kind: FixtureKind) -> impl Iterator<Item = Spot> {
        self.layout.fixtures.iter().filter(move |fixture| fixture.kind == kind).map(|fixture| self.spot_by(fixture))
    }

    pub fn role(&self, room: usize) -> Option<Role> {
        Role::in_words(&self.layout.rooms[room].name)
    }

    fn join_rooms(&mut self) {
        let sides = |doorway: &Doorway| {
            let Point { x, y } = doorway.at;
            let [a, b] = [-0.4, 0.4].map(|away| {
                self.spot_at(if doorway.horizontal { Point { x, y: y + away } } else { Point { x: x + away, y } })
            });
            Some([a?, b?])
        };
        let stairs = self.spots(FixtureKind::Stairs).collect::<Vec<_>>().try_into().ok();
        self.passages = self.layout.doorways.iter().filter_map(sides).chain(stairs).collect();
    }

    fn fit(&mut self, trigger: Trigger, at: Point, place: Option<&str>) {
        let (prefix, kind) = match trigger {
            Trigger::Near(_) => ("M", SensorKind::Motion),
            Trigger::InRoom(_) => ("MA", SensorKind::MotionArea),
            Trigger::Opens(_) | Trigger::BathroomDoor => ("D", SensorKind::Door),
            Trigger::Light(_) => ("L", SensorKind::LightSwitch),
        };
        // Where a sensor that covers the whole room is drawn does not matter, so it makes way.
        let is_free = |at: &Point| {
            self.layout.sensors.iter().all(|other| other.at.distance(*at) > 0.45)
                && self.layout.fixtures.iter().all(|fixture| !fixture.area.contains(*at))
        };
        let mut places = (0..5_u8)
            .map(|step| Point { y: at.y - 0.35 * f32::from(step), ..at })
            .filter(|moved| self.layout.room_at(*moved) == self.layout.room_at(at));
        let at =
            places.find(is_free).filter(|_| matches!(trigger, Trigger::InRoom(_) | Trigger::Light(_))).unwrap_or(at);
        let name = format!("{prefix}{:03}", self.sensors.len() + 1);
        let room = self.layout.room_at(at).map(|room| room.name.clone());
        self.sensors.push(Sensor { room, place: place.map(String::from), ..Sensor::new(&name, kind) });
        self.layout.sensors.push(PlacedSensor { name, kind, at });
        self.triggers.push(trigger);
    }

    fn fit_sensors(&mut self) {
        let Layout { fixtures, rooms, .. } = self.layout.clone();
        let by_fixtures =
            fixtures.iter().map(|fixture| (self.spot_by(fixture), (fixture.kind == FixtureKind::Bed).then_some("Bed")));
        let candidates: Vec<_> = by_fixtures.chain(self.passages.iter().flatten().map(|spot| (*spot, None))).collect();
        for (spot, place) in candidates {
            let is_covered = |trigger: &Trigger| matches!(trigger, Trigger::Near(other) if other.room == spot.room && other.at.distance(spot.at) < 1.15);
            if !self.triggers.iter().any(is_covered) {
                self.fit(Trigger::Near(spot), spot.at, place);
            }
        }
        for (room, Room { area, .. }) in rooms.iter().enumerate() {
            let is_passage = matches!(self.role(room), Some(Role::Hall | Role::Entrance));
            if !is_passage && area.width * area.height > 6.0 {
                self.fit(
                    Trigger::InRoom(room),
                    Point { x: area.x + area.width - 0.4, y: area.y + area.height * 0.42 },
                    None,
                );
                self.fit(Trigger::Light(room), Point { x: area.x + 0.35, y: area.y + area.height - 0.35 }, None);
            }
            if rooms[room].name == "Bathroom" {
                let door = self
                    .passages
                    .iter()
                    .flatten()
                    .find(|spot| spot.room == room)
                    .map(|spot| spot.at)
                    .unwrap_or_default();
                self.fit(Trigger::BathroomDoor, Point { x: door.x + 0.4, y: door.y + 0.2 }, None);
            }
        }
        for fixture in &fixtures {
            let centre = fixture.area.centre();
            match fixture.kind {
                FixtureKind::Doormat => self.fit(
                    Trigger::Opens(fixture.kind),
                    Point { x: centre.x + 0.55, y: centre.y + 0.3 },
                    Some("FrontDoor"),
                ),
                FixtureKind::MedicineCabinet => self.fit(Trigger::Opens(fixture.kind), centre, Some("MedCabinet")),
                FixtureKind::Fridge | FixtureKind::Cupboard => self.fit(Trigger::Opens(fixture.kind), centre, None),
                _ => {}
            }
        }
    }

    fn fit_devices(&mut self) {
        let mut devices = Vec::new();
        for (index, Room { name: room, area, .. }) in self.layout.rooms.iter().enumerate() {
            let mut add = |name: &str, kind, x, y| {
                devices.push(Device {
                    name: name.into(),
                    kind,
                    room: room.clone(),
                    aliases: Vec::new(),
                    at: Point { x, y },
                })
            };
            add("Ceiling Light", DeviceKind::Light, area.x + area.width * 0.6, area.y + area.height * 0.62);
            for Fixture { kind, area } in
                self.layout.fixtures.iter().filter(|fixture| area.contains(fixture.area.centre()))
            {
                match kind {
                    FixtureKind::Bed => add(
                        "Bedside Lamp",
                        DeviceKind::Light,
                        area.x + if area.y < 0.5 { -0.3 } else { 0.25 },
                        area.y + if area.y < 0.5 { 0.25 } else { -0.3 },
                    ),
                    FixtureKind::Sofa => add("Floor Lamp", DeviceKind::Light, area.x + 0.3, area.y - 0.35),
                    FixtureKind::Desk => add("Desk Lamp", DeviceKind::Light, area.x + 0.25, area.y + 0.3),
                    _ => {}
                }
            }
            if matches!(self.role(index), Some(Role::Bedroom | Role::Living | Role::Office | Role::Dining)) {
                let (outer_wall, inwards) = if area.y == 0.0 { (0.0, 1.0) } else { (area.y + area.height, -1.0) };
                add("Curtain", DeviceKind::Curtain, area.x + area.width * 0.36, outer_wall);
                add(
                    "AC",
                    DeviceKind::Ac,
                    area.x + area.width - 0.65,
                    outer_wall + inwards * if area.y == 0.0 { 1.0 } else { 1.1 },
                );
            }
        }
        self.layout.devices = devices;
    }
}

fn draw(name: &str, drawing: &str) -> Layout {
    let mut layout = Layout { name: name.into(), ..Layout::default() };
    for line in drawing.lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split(' ').collect();
        let [x, y, width, height] =
            [1, 2, 3, 4].map(|index| words[index].parse().expect("plans have four numbers a line"));
        let area = Rect { x, y, width, height };
        match words[0] {
            "room" => {
                let floor = Some(if words[5] == "0" { "Ground Floor" } else { "First Floor" }.into());
                layout.rooms.push(Room { name: words[6..].join(" "), aliases: Vec::new(), floor, area });
            }
            "door" => layout.doorways.push(Doorway {
                at: Point { x, y },
                horizontal: words[3] == "1",
                has_leaf: words[4] == "1",
            }),
            kind => layout
                .fixtures
                .push(Fixture { kind: serde_json::from_value(kind.into()).expect("plans name known fixtures"), area }),
        }
    }
    layout
}
