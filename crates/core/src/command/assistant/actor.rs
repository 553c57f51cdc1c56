//! A device as it is now, and a move that it could make.

use serde_json::{Map, Value as Json};

use super::directory::Device;
use crate::{
    command::{
        abilities::Guard,
        english::replies::Happening,
        request::{Condition, Kind, Operation, Unit},
    },
    home::Entity,
};

/// A device as it is now.
#[derive(Clone, Copy)]
pub(super) struct Actor<'a> {
    pub device: &'a Device,
    pub entity: &'a Entity,
    /// Celsius or Fahrenheit, if the home says.
    pub temperature_unit: Option<Unit>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    pub service: &'static str,
    pub data: Map<String, Json>,
    pub happening: Happening,
    /// The device is that way already.
    pub is_needless: bool,
    /// Its state is one in which somebody would ask for this.
    pub suits_state: bool,
    pub guard: Guard,
}

impl Actor<'_> {
    pub fn is(&self, condition: Condition) -> Option<bool> {
        match condition {
            Condition::Muted => self
                .device
                .abilities
                .service_for(Operation::Mute)
                .map(|_| self.entity.attributes.get("is_volume_muted") == Some(&Json::Bool(true))),
            // A lock that is only watched is "on" while it is unlocked.
            Condition::Locked if self.device.is(Kind::Lock) && self.device.is(Kind::Sensor) => {
                Some(self.entity.state == "off")
            }
            _ => Some(self.device.abilities.states_for(condition)?.include(&self.entity.state)),
        }
    }

    pub fn is_available(&self) -> bool {
        self.entity.state != "unavailable"
    }

    pub fn is_active(&self) -> bool {
        self.is(Condition::Playing).or(self.is(Condition::On)).unwrap_or(true)
    }

    pub fn has_feature(&self, bits: u32) -> bool {
        let features = self.entity.attributes.get("supported_features").and_then(Json::as_u64);
        bits == 0 || features.is_none_or(|features| features & u64::from(bits) != 0)
    }

    pub fn list(&self, attribute: &str) -> Option<Vec<&str>> {
        Some(self.entity.attributes.get(attribute)?.as_array()?.iter().filter_map(Json::as_str).collect())
    }
}
