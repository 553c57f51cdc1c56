//! A home's plan. Lengths are metres; floors lie side by side in one plane.

use serde::{Deserialize, Serialize};

use super::SensorKind;

/// On the plan, in metres from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn distance(self, other: Self) -> f32 {
        let (across, down) = (self.x - other.x, self.y - other.y);
        (across * across + down * down).sqrt()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn contains(&self, point: Point) -> bool {
        (self.x..=self.x + self.width).contains(&point.x) && (self.y..=self.y + self.height).contains(&point.y)
    }

    pub fn centre(&self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    /// As commands name it: `Ground Floor`, `First Floor`.
    #[serde(default)]
    pub floor: Option<String>,
    #[serde(default)]
    pub area: Rect,
}

/// An opening in a wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doorway {
    pub at: Point,
    /// The wall runs left to right on the plan.
    pub horizontal: bool,
    /// An archway has no leaf, and is drawn wider.
    pub has_leaf: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FixtureKind {
    Bed,
    Wardrobe,
    Toilet,
    Basin,
    Shower,
    Stove,
    Sink,
    Fridge,
    Cupboard,
    MedicineCabinet,
    Table,
    Sofa,
    Armchair,
    Desk,
    Stairs,
    Doormat,
}

/// A piece of furniture, which is only drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub area: Rect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedSensor {
    pub name: String,
    pub kind: SensorKind,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceKind {
    Light,
    Ac,
    Curtain,
}

/// Something that commands can reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Device {
    pub name: String,
    pub kind: DeviceKind,
    pub room: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub at: Point,
}

/// A home's plan: its rooms, and where its sensors and devices are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub name: String,
    /// Worked out from a log, not drawn by someone who knows the home.
    pub inferred: bool,
    pub rooms: Vec<Room>,
    pub doorways: Vec<Doorway>,
    pub fixtures: Vec<Fixture>,
    pub sensors: Vec<PlacedSensor>,
    pub devices: Vec<Device>,
    /// A picture to trace over, as a `data:` URL.
    pub backdrop: Option<String>,
}

impl Layout {
    /// Where rooms overlap, the one drawn last.
    pub fn room_at(&self, point: Point) -> Option<&Room> {
        self.rooms.iter().rfind(|room| room.area.contains(point))
    }

    pub fn room_named(&self, name: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| room.name.eq_ignore_ascii_case(name))
    }
}
