//! Names sensors by what they watch, such as `Kitchen/door`, so that a recogniser carries over to another home.
//!
//! Such a name is a *channel*. Several sensors may share one.

use crate::home::{Role, Sensor, SensorKind};

/// Fewer kinds of place than this cannot tell activities apart. Set by hand.
pub const FEWEST_CHANNELS: usize = 3;

fn channel(role: Role, sensor: &Sensor) -> String {
    let kind = if sensor.kind == SensorKind::Door { "door" } else { "motion" };
    format!("{role:?}/{kind}")
}

fn role(sensor: &Sensor) -> Option<Role> {
    match sensor.kind {
        // Lights and meters are used too differently from home to home.
        SensorKind::LightSwitch | SensorKind::Numeric => None,
        _ => Role::of(sensor),
    }
}

/// The role to fall back on where a recogniser has no channel for this one.
fn nearest_role(role: Role) -> Role {
    match role {
        Role::Bed => Role::Bedroom,
        Role::Bedroom => Role::Bed,
        Role::Medicine => Role::Kitchen,
        role => role,
    }
}

pub fn channel_of(sensor: &Sensor) -> Option<String> {
    Some(channel(role(sensor)?, sensor))
}

/// The distinct channels of a home's sensors, sorted.
pub(super) fn channels_of(sensors: &[Sensor]) -> Vec<String> {
    let mut channels: Vec<_> = sensors.iter().filter_map(channel_of).collect();
    channels.sort();
    channels.dedup();
    channels
}

pub(super) fn has_role(channels: &[String], role: Role) -> bool {
    let prefix = format!("{role:?}/");
    channels.iter().any(|channel| channel.starts_with(&prefix))
}

/// The place among `channels` of the one that this sensor feeds.
pub(super) fn slot(channels: &[String], sensor: &Sensor) -> Option<usize> {
    let slot_as = |role| {
        let wanted = channel(role, sensor);
        channels.iter().position(|known| *known == wanted)
    };
    let own = role(sensor)?;
    slot_as(own).or_else(|| slot_as(nearest_role(own)))
}
