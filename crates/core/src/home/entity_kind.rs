//! The kinds of device that a home file can hold, and how each starts out.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::DeviceKind;

/// What a device in a home file is. Each is a domain of Home Assistant, except `Ac` and `Curtain`, which are short for
/// a `Climate` that cools and a `Cover` of that class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntityKind {
    Light,
    Ac,
    Curtain,
    Switch,
    InputBoolean,
    Fan,
    Cover,
    Valve,
    Lock,
    Climate,
    WaterHeater,
    Humidifier,
    MediaPlayer,
    Vacuum,
    LawnMower,
    Scene,
    Script,
    Todo,
    Sensor,
    BinarySensor,
}

struct Row {
    kind: EntityKind,
    domain: &'static str,
    usual_name: &'static str,
    state: &'static str,
    /// A JSON object. Temperatures are in °C.
    attributes: &'static str,
}

const fn row(kind: EntityKind, [domain, usual_name, state, attributes]: [&'static str; 4]) -> Row {
    Row { kind, domain, usual_name, state, attributes }
}

const AC_ATTRIBUTES: &str = r#"{"temperature": 24, "hvac_modes": ["off", "cool", "heat", "dry", "fan_only", "auto"]}"#;

/// In the order of the enum.
const ROWS: [Row; 20] = [
    row(EntityKind::Light, ["light", "Light", "off", "{}"]),
    row(EntityKind::Ac, ["climate", "AC", "off", AC_ATTRIBUTES]),
    row(EntityKind::Curtain, ["cover", "Curtain", "open", r#"{"device_class": "curtain"}"#]),
    row(EntityKind::Switch, ["switch", "Plug", "off", "{}"]),
    row(EntityKind::InputBoolean, ["input_boolean", "Toggle", "off", "{}"]),
    row(EntityKind::Fan, ["fan", "Fan", "off", "{}"]),
    row(EntityKind::Cover, ["cover", "Blind", "closed", "{}"]),
    row(EntityKind::Valve, ["valve", "Valve", "closed", "{}"]),
    row(EntityKind::Lock, ["lock", "Lock", "locked", "{}"]),
    row(EntityKind::Climate, ["climate", "Thermostat", "heat", r#"{"temperature": 20}"#]),
    row(EntityKind::WaterHeater, ["water_heater", "Water Heater", "off", r#"{"temperature": 55}"#]),
    row(EntityKind::Humidifier, ["humidifier", "Humidifier", "off", r#"{"humidity": 50}"#]),
    row(EntityKind::MediaPlayer, ["media_player", "Speaker", "idle", r#"{"volume_level": 0.3}"#]),
    row(EntityKind::Vacuum, ["vacuum", "Vacuum", "docked", "{}"]),
    row(EntityKind::LawnMower, ["lawn_mower", "Mower", "docked", "{}"]),
    row(EntityKind::Scene, ["scene", "Scene", "unknown", "{}"]),
    row(EntityKind::Script, ["script", "Script", "off", "{}"]),
    row(EntityKind::Todo, ["todo", "List", "0", r#"{"items": []}"#]),
    row(EntityKind::Sensor, ["sensor", "Meter", "unknown", "{}"]),
    row(EntityKind::BinarySensor, ["binary_sensor", "Contact", "off", "{}"]),
];

impl EntityKind {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.kind)
    }

    /// The first part of its entities' ids.
    pub fn domain(self) -> &'static str {
        self.row().domain
    }

    /// What to call a new one.
    pub fn usual_name(self) -> &'static str {
        self.row().usual_name
    }

    pub(super) fn starting_state(self) -> &'static str {
        self.row().state
    }

    pub(super) fn starting_attributes(self) -> Map<String, Value> {
        serde_json::from_str(self.row().attributes).expect("the table holds JSON objects")
    }

    /// `None` for the kinds that a [`Layout`](super::Layout) cannot hold.
    pub(super) fn in_layout(self) -> Option<DeviceKind> {
        match self {
            Self::Light => Some(DeviceKind::Light),
            Self::Ac => Some(DeviceKind::Ac),
            Self::Curtain => Some(DeviceKind::Curtain),
            _ => None,
        }
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

impl From<DeviceKind> for EntityKind {
    fn from(kind: DeviceKind) -> Self {
        match kind {
            DeviceKind::Light => Self::Light,
            DeviceKind::Ac => Self::Ac,
            DeviceKind::Curtain => Self::Curtain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_finds_its_own_row() {
        assert!(EntityKind::all().all(|kind| kind.row().kind == kind));
    }
}
