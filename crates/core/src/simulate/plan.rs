//! A floorplan as the simulation uses it: where one can be, how rooms join, and what sets each sensor off.

use crate::home::{Doorway, Fixture, FixtureKind, Layout, Point, Role, Sensor};

/// How far from the middle of a fixture the resident stands to use it.
const STANDING_BACK_METRES: f32 = 0.65;
/// How far inside each room a passage through a doorway ends.
const INSIDE_DOORWAY_METRES: f32 = 0.4;

/// Somewhere to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub at: Point,
    /// A place in the layout's rooms.
    pub room: usize,
}

impl Spot {
    /// A wall parts two spots however close they are.
    pub fn is_within(self, metres: f32, other: Self) -> bool {
        self.room == other.room && self.at.distance(other.at) < metres
    }
}

/// What sets a sensor off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trigger {
    /// Movement close to a spot.
    Near(Spot),
    /// Movement anywhere in a room.
    InRoom(usize),
    /// A fixture's door. The doormat stands for the front door.
    Opens(FixtureKind),
    BathroomDoor,
    /// A room's light switch.
    Light(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub layout: Layout,
    pub sensors: Vec<Sensor>,
    /// One for each sensor.
    pub triggers: Vec<Trigger>,
    /// The two sides of each doorway and of the stairs.
    pub passages: Vec<[Spot; 2]>,
}

impl Plan {
    /// With no sensors yet.
    pub fn new(layout: Layout) -> Self {
        let mut plan = Self { layout, sensors: Vec::new(), triggers: Vec::new(), passages: Vec::new() };
        plan.passages = plan.layout.doorways.iter().filter_map(|doorway| plan.sides_of(doorway)).collect();
        let stairs: Vec<_> = plan.spots(FixtureKind::Stairs).collect();
        if let [foot, head] = stairs[..] {
            plan.passages.push([foot, head]);
        }
        plan
    }

    /// Where the resident is when using a fixture: on a seat or bed, or in front of anything else.
    pub fn spot_by(&self, fixture: &Fixture) -> Spot {
        use FixtureKind::{Armchair, Bed, Doormat, Shower, Sofa, Stairs, Table, Toilet};
        let Spot { at, room } = self.spot_at(fixture.area.centre()).expect("every fixture is drawn inside a room");
        if matches!(fixture.kind, Armchair | Bed | Doormat | Shower | Sofa | Stairs | Table | Toilet) {
            return Spot { at, room };
        }
        let middle = self.layout.rooms[room].area.centre();
        Spot { at: towards(at, middle, STANDING_BACK_METRES / at.distance(middle)), room }
    }

    /// The spot by each fixture of a kind.
    pub fn spots(&self, kind: FixtureKind) -> impl Iterator<Item = Spot> {
        self.layout.fixtures.iter().filter(move |fixture| fixture.kind == kind).map(|fixture| self.spot_by(fixture))
    }

    pub fn role(&self, room: usize) -> Option<Role> {
        Role::in_words(&self.layout.rooms[room].name)
    }

    /// Only this bathroom has a sensor on its door.
    pub fn is_main_bathroom(&self, room: usize) -> bool {
        self.layout.rooms[room].name == "Bathroom"
    }

    fn spot_at(&self, at: Point) -> Option<Spot> {
        self.layout.rooms.iter().position(|room| room.area.contains(at)).map(|room| Spot { at, room })
    }

    /// `None` for a door to the outside.
    fn sides_of(&self, doorway: &Doorway) -> Option<[Spot; 2]> {
        let Point { x, y } = doorway.at;
        let side = |metres: f32| {
            self.spot_at(if doorway.horizontal { Point { x, y: y + metres } } else { Point { x: x + metres, y } })
        };
        Some([side(-INSIDE_DOORWAY_METRES)?, side(INSIDE_DOORWAY_METRES)?])
    }
}

/// The point that is `share` of the way from one point to another.
pub(super) fn towards(from: Point, to: Point, share: f32) -> Point {
    Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}
