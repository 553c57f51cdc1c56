//! The home file. Version 1 held lights, air conditioners and curtains. Version 2 holds every kind of device.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Device, Doorway, EntityKind, Fixture, Layout, PlacedSensor, Point, Room};

const NEWEST_VERSION: u32 = 2;
/// A [`Layout`] needs nothing newer, so older releases can open what it writes.
const LAYOUT_VERSION: u32 = 1;

/// All that a home file holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HomeFile {
    /// Everything but the devices: its own list of them is empty.
    pub plan: Layout,
    pub devices: Vec<HomeDevice>,
    /// `°C` or `°F`. Without it, temperatures are in °C.
    pub temperature_unit: Option<String>,
}

/// A device, sensor, scene or list in a home file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HomeDevice {
    pub name: String,
    pub kind: EntityKind,
    /// `None` for what belongs to the whole home, as a scene or a list may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub at: Point,
    /// As Home Assistant writes it. Without one, the device starts as its kind usually does.
    #[serde(default, deserialize_with = "super::snapshot::as_optional_text", skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// Home Assistant's, such as `device_class` or `brightness`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub attributes: Map<String, Value>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    #[error("not a home file: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("this home file has version {0}, and this Hearth reads up to version {NEWEST_VERSION}; update Hearth")]
    Newer(u32),
    #[error("the device \"{device}\" is in the room \"{room}\", which the file does not list")]
    UnknownRoom { device: String, room: String },
    #[error("this snapshot cannot be read: {0}")]
    MalformedSnapshot(serde_json::Error),
    #[error("neither a home file, which has \"hearth_home\", nor a snapshot, which has \"entities\"")]
    Unrecognised,
}

/// The file's fields. They are listed again here because serde's `flatten` would lose the line of an error.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    hearth_home: u32,
    name: String,
    inferred: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature_unit: Option<String>,
    rooms: Vec<Room>,
    doorways: Vec<Doorway>,
    fixtures: Vec<Fixture>,
    sensors: Vec<PlacedSensor>,
    devices: Vec<HomeDevice>,
    backdrop: Option<String>,
}

impl HomeDevice {
    pub fn new(name: impl Into<String>, kind: EntityKind) -> Self {
        let (aliases, at, attributes) = Default::default();
        Self { name: name.into(), kind, room: None, aliases, at, state: None, attributes }
    }
}

impl HomeFile {
    /// Reads version 1 or 2.
    pub fn from_json(text: &str) -> Result<Self, LayoutError> {
        #[derive(Deserialize)]
        struct Version {
            hearth_home: u32,
        }
        let text = without_byte_order_mark(text);
        let version = serde_json::from_str::<Version>(text)?.hearth_home;
        if version > NEWEST_VERSION {
            return Err(LayoutError::Newer(version));
        }
        let Stored { name, inferred, temperature_unit, rooms, doorways, fixtures, sensors, devices, backdrop, .. } =
            serde_json::from_str(text)?;
        let plan = Layout { name, inferred, rooms, doorways, fixtures, sensors, devices: Vec::new(), backdrop };
        for device in &devices {
            if let Some(room) = device.room.as_ref().filter(|room| plan.room_named(room).is_none()) {
                return Err(LayoutError::UnknownRoom { device: device.name.clone(), room: room.clone() });
            }
        }
        Ok(Self { plan, devices, temperature_unit })
    }

    /// Writes version 2.
    pub fn to_json(&self) -> String {
        self.clone().into_json(NEWEST_VERSION)
    }

    /// The plan, with the lights, air conditioners and curtains that are in a room.
    pub fn into_layout(self) -> Layout {
        let narrowed = |HomeDevice { name, kind, room, aliases, at, .. }| {
            Some(Device { name, kind: kind.in_layout()?, room: room?, aliases, at })
        };
        Layout { devices: self.devices.into_iter().filter_map(narrowed).collect(), ..self.plan }
    }

    fn into_json(self, hearth_home: u32) -> String {
        let Self { plan, devices, temperature_unit } = self;
        let Layout { name, inferred, rooms, doorways, fixtures, sensors, backdrop, devices: _ } = plan;
        let stored = Stored {
            hearth_home,
            name,
            inferred,
            temperature_unit,
            rooms,
            doorways,
            fixtures,
            sensors,
            devices,
            backdrop,
        };
        serde_json::to_string_pretty(&stored).expect("a home file has only string keys")
    }
}

impl From<Layout> for HomeFile {
    fn from(mut plan: Layout) -> Self {
        let widened = |Device { name, kind, room, aliases, at }| HomeDevice {
            room: Some(room),
            aliases,
            at,
            ..HomeDevice::new(name, kind.into())
        };
        let devices = plan.devices.drain(..).map(widened).collect();
        Self { plan, devices, temperature_unit: None }
    }
}

impl Layout {
    /// Reads a home file of any version, and keeps what [`HomeFile::into_layout`] keeps.
    pub fn from_json(text: &str) -> Result<Self, LayoutError> {
        HomeFile::from_json(text).map(HomeFile::into_layout)
    }

    /// Writes a home file of version 1.
    pub fn to_json(&self) -> String {
        HomeFile::from(self.clone()).into_json(LAYOUT_VERSION)
    }
}

pub(super) fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
