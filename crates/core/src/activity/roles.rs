//! A recogniser that knows sensors only by the role of their place, and so carries over to another home.

use super::Recogniser;
use crate::home::{Log, Role, Sensor, SensorKind};

/// Fewer known places than this cannot tell activities apart.
const FEWEST_ROLES: usize = 3;

fn channel(role: Role, sensor: &Sensor) -> String {
    format!("{role:?}/{}", if sensor.kind == SensorKind::Door { "door" } else { "motion" })
}

/// Lights and meters are used too differently from home to home.
fn role(sensor: &Sensor) -> Option<Role> {
    Role::of(sensor).filter(|_| !matches!(sensor.kind, SensorKind::LightSwitch | SensorKind::Numeric))
}

pub(super) fn slot(channels: &[String], sensor: &Sensor) -> Option<usize> {
    let own = role(sensor)?;
    let wider = match own {
        Role::Bed => Role::Bedroom,
        Role::Bedroom => Role::Bed,
        Role::Medicine => Role::Kitchen,
        role => role,
    };
    [own, wider].into_iter().find_map(|role| channels.iter().position(|known| *known == channel(role, sensor)))
}

impl Recogniser {
    /// Learns from other homes, seeing only the kinds of sensor that `target` has.
    pub(crate) fn train_on_roles(target: &[Sensor], other_homes: impl FnOnce() -> Log) -> Option<Self> {
        let mut channels: Vec<_> = target.iter().filter_map(|sensor| Some(channel(role(sensor)?, sensor))).collect();
        channels.sort();
        channels.dedup();
        let mut log = (channels.len() >= FEWEST_ROLES).then(other_homes)?;
        // Work happens at a desk; with no study to show it, it cannot be told from sitting.
        let has = |role: Role| channels.iter().any(|channel| channel.starts_with(&format!("{role:?}/")));
        let unseen = [("work", Role::Office), ("take_medicine", Role::Medicine)]
            .map(|(name, role)| log.activity_id(name).filter(|_| !has(role)));
        log.events
            .iter_mut()
            .for_each(|event| event.activity = event.activity.filter(|activity| !unseen.contains(&Some(*activity))));
        Self { sensors: channels, by_role: true, ..Self::default() }.fit(&log, log.all_days(), &mut |_| {}).ok()
    }

    /// It was not trained on this home.
    pub fn is_rough_guess(&self) -> bool {
        self.by_role
    }
}
