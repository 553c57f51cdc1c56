//! A home's plan and the home file that stores it. Lengths are metres; floors lie side by side in one plane.

use serde::{Deserialize, Serialize};

use super::SensorKind;

const FILE_VERSION: u32 = 1;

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

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    #[error("not a home file: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("this home file has version {0}, and this Hearth reads up to version {FILE_VERSION}; update Hearth")]
    Newer(u32),
    #[error("the device \"{device}\" is in the room \"{room}\", which the file does not list")]
    UnknownRoom { device: String, room: String },
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    hearth_home: u32,
    #[serde(flatten)]
    content: T,
}

impl Layout {
    pub fn from_json(text: &str) -> Result<Self, LayoutError> {
        #[derive(Deserialize)]
        struct Version {
            hearth_home: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        let version = serde_json::from_str::<Version>(text)?.hearth_home;
        if version > FILE_VERSION {
            return Err(LayoutError::Newer(version));
        }
        let layout: Self = serde_json::from_str(text)?;
        match layout.devices.iter().find(|device| layout.room_named(&device.room).is_none()) {
            Some(lost) => Err(LayoutError::UnknownRoom { device: lost.name.clone(), room: lost.room.clone() }),
            None => Ok(layout),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&Versioned { hearth_home: FILE_VERSION, content: self })
            .expect("a layout has only string keys")
    }

    /// Where rooms overlap, the one drawn last.
    pub fn room_at(&self, point: Point) -> Option<&Room> {
        self.rooms.iter().rfind(|room| room.area.contains(point))
    }

    pub fn room_named(&self, name: &str) -> Option<&Room> {
        self.rooms.iter().find(|room| room.name.eq_ignore_ascii_case(name))
    }
}
