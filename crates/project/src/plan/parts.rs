//! A plan's parts, and ways to find them.

use std::rc::Rc;

use hearth_core::home::{Doorway, EntityKind, Fixture, Point, Rect, SensorKind};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::id::Id;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub name: String,
    /// Worked out from a log, and not yet checked by someone who knows the home.
    pub is_inferred: bool,
    /// Later ones are drawn on top.
    pub rooms: Vec<PlanRoom>,
    pub sensors: Vec<PlanSensor>,
    pub devices: Vec<PlanDevice>,
    pub fixtures: Vec<PlanFixture>,
    pub doorways: Vec<Doorway>,
    /// To trace the plan over.
    pub backdrop: Option<Picture>,
    #[serde(default)]
    pub temperature_unit: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanRoom {
    pub id: Id,
    pub name: String,
    pub aliases: Vec<String>,
    pub floor: Option<String>,
    pub area: Rect,
}

/// It is known by its name in the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanSensor {
    pub name: String,
    pub kind: SensorKind,
    pub at: Point,
    pub room: Option<Id>,
    /// The name of the room that the log alone puts it in, if that is known.
    pub room_in_log: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanDevice {
    pub id: Id,
    pub name: String,
    pub kind: EntityKind,
    pub aliases: Vec<String>,
    pub at: Point,
    /// `None` for what belongs to the whole home, as a scene or a list may.
    pub room: Option<Id>,
    /// How a home file said that it starts out.
    #[serde(default)]
    pub state: Option<String>,
    #[serde(default)]
    pub attributes: Attributes,
}

/// Stored as JSON text, since a plan also travels in postcard, which cannot read values of unknown shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Attributes(pub Map<String, Value>);

impl TryFrom<String> for Attributes {
    type Error = serde_json::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        serde_json::from_str(&text).map(Self)
    }
}

impl From<Attributes> for String {
    fn from(attributes: Attributes) -> Self {
        Value::Object(attributes.0).to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanFixture {
    pub fixture: Fixture,
    pub room: Option<Id>,
}

/// A `data:` URL. It may be megabytes long, so every step of the history shares one copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Picture(Rc<str>);

impl From<String> for Picture {
    fn from(url: String) -> Self {
        Self(url.into())
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        picture.0.as_ref().into()
    }
}

/// Something on a plan that can be selected.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Room(Id),
    Sensor(String),
    Device(Id),
}

impl Plan {
    pub fn room(&self, id: &Id) -> Option<&PlanRoom> {
        self.rooms.iter().find(|room| room.id == *id)
    }

    pub fn device(&self, id: &Id) -> Option<&PlanDevice> {
        self.devices.iter().find(|device| device.id == *id)
    }

    /// Logs do not tell sensors apart by the case of their letters, so this does not either.
    pub fn sensor(&self, name: &str) -> Option<&PlanSensor> {
        self.sensors.iter().find(|sensor| sensor.name.eq_ignore_ascii_case(name))
    }

    pub fn room_of_sensor(&self, name: &str) -> Option<&PlanRoom> {
        self.room(self.sensor(name)?.room.as_ref()?)
    }

    pub fn room_of_device(&self, device: &PlanDevice) -> Option<&PlanRoom> {
        self.room(device.room.as_ref()?)
    }

    /// Where rooms overlap, the one on top.
    pub fn room_at(&self, point: Point) -> Option<&PlanRoom> {
        self.rooms.iter().rfind(|room| room.area.contains(point))
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        let rooms = self.rooms.iter().map(|room| Item::Room(room.id.clone()));
        let sensors = self.sensors.iter().map(|sensor| Item::Sensor(sensor.name.clone()));
        rooms.chain(sensors).chain(self.devices.iter().map(|device| Item::Device(device.id.clone())))
    }

    /// A room's is its top left corner. `None` if the item is not on this plan.
    pub fn position(&self, item: &Item) -> Option<Point> {
        match item {
            Item::Room(id) => self.room(id).map(|room| Point { x: room.area.x, y: room.area.y }),
            Item::Sensor(name) => self.sensor(name).map(|sensor| sensor.at),
            Item::Device(id) => self.device(id).map(|device| device.at),
        }
    }
}
