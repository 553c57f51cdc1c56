//! One instruction, and its seven fields.

use std::fmt;

use serde::{Deserialize, Serialize, ser::SerializeMap};

use crate::{
    command::{Span, english::tenths},
    home::DeviceKind,
};

pub const FIELD_NAMES: [&str; 7] = ["action", "device", "attribute", "value", "unit", "room", "floor"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Brightness,
    Position,
    ColorTemperature,
    Temperature,
    WindSpeed,
    Color,
    Mode,
}

impl Attribute {
    pub fn name(self) -> &'static str {
        self.name_and_unit().0
    }

    fn name_and_unit(self) -> (&'static str, &'static str) {
        match self {
            Self::Brightness => ("brightness", "Percent"),
            Self::Position => ("position", "Percent"),
            Self::ColorTemperature => ("colorTemperature", "Kelvin"),
            Self::Temperature => ("temperature", "Celsius"),
            Self::WindSpeed => ("windSpeed", "Level"),
            Self::Color => ("color", "*"),
            Self::Mode => ("mode", "*"),
        }
    }

    /// The lowest and highest value, for attributes that are numbers.
    pub(super) fn range(self) -> Option<(f32, f32)> {
        match self {
            Self::Brightness | Self::Position => Some((0.0, 100.0)),
            Self::ColorTemperature => Some((1_000.0, 10_000.0)),
            Self::Temperature => Some((16.0, 30.0)),
            Self::WindSpeed | Self::Color | Self::Mode => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Name(String),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    TurnOn,
    TurnOff,
    Set(Attribute, Value),
    AdjustUp(Attribute),
    AdjustDown(Attribute),
    Activate,
    Deactivate,
    Pause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    pub device: String,
    /// `None` for a scene.
    pub kind: Option<DeviceKind>,
    pub room: Option<String>,
    pub floor: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instruction {
    pub action: Action,
    pub target: Target,
    /// The words that each of the seven fields came from.
    pub spans: [Option<Span>; 7],
}

impl Instruction {
    /// In the order of [`FIELD_NAMES`], with `*` for an empty one.
    pub fn fields(&self) -> [String; 7] {
        let (action, attribute, value) = match &self.action {
            Action::TurnOn => ("turnOn", None, None),
            Action::TurnOff => ("turnOff", None, None),
            Action::Set(Attribute::Mode, mode) if self.target.kind == Some(DeviceKind::Light) => {
                ("turnOn", Some(Attribute::Mode), Some(mode))
            }
            Action::Set(attribute, value) => ("set", Some(*attribute), Some(value)),
            Action::AdjustUp(attribute) => ("adjustUp", Some(*attribute), None),
            Action::AdjustDown(attribute) => ("adjustDown", Some(*attribute), None),
            Action::Activate => ("activate", None, None),
            Action::Deactivate => ("deactivate", None, None),
            Action::Pause => ("pause", None, None),
        };
        let (attribute, unit) = attribute.map_or(("*", "*"), Attribute::name_and_unit);
        let (value, unit) = match value {
            Some(Value::Number(number)) => (tenths(*number), unit),
            Some(Value::Name(name)) => (name.clone(), unit),
            None => ("*".into(), "*"),
        };
        let [room, floor] =
            [&self.target.room, &self.target.floor].map(|name| name.as_deref().unwrap_or("*").to_owned());
        [action.into(), self.target.device.clone(), attribute.into(), value, unit.into(), room, floor]
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.fields().join("|"))
    }
}

struct ByField<'a, T>(&'a [T; 7]);

impl<T: Serialize> Serialize for ByField<'_, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(FIELD_NAMES.iter().zip(self.0))
    }
}

impl Serialize for Instruction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(8))?;
        FIELD_NAMES.iter().zip(self.fields()).try_for_each(|(name, field)| map.serialize_entry(name, &field))?;
        map.serialize_entry("spans", &ByField(&self.spans))?;
        map.end()
    }
}
