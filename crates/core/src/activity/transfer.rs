//! Trains a recogniser for a home with no labels: on other homes, by the roles of sensors, or on made-up labels.

use super::{recogniser::Recogniser, roles};
use crate::home::{Log, Role, Sensor};

/// Activities that only a sensor in one place shows. With none at a desk, say, work cannot be told from sitting.
const NEEDS_ROLE: [(&str, Role); 4] = [
    ("work", Role::Office),
    ("take_medicine", Role::Medicine),
    ("leave_home", Role::Entrance),
    ("enter_home", Role::Entrance),
];

impl Recogniser {
    /// Learns from labels that rules made up from the sensors' roles. `None` if those are too few.
    pub(crate) fn train_rough(log: &Log) -> Option<Self> {
        if roles::channels_of(&log.sensors).len() < roles::FEWEST_CHANNELS {
            return None;
        }
        let trained = Self::train(log, log.all_days(), &mut |_| {}).ok()?;
        Some(Self { is_rough: true, ..trained })
    }

    /// Learns from other homes, seeing only the kinds of sensor that `target` has. `None` if those are too few.
    pub(crate) fn train_on_roles(target: &[Sensor], other_homes: impl FnOnce() -> Log) -> Option<Self> {
        let channels = roles::channels_of(target);
        if channels.len() < roles::FEWEST_CHANNELS {
            return None;
        }
        let mut log = other_homes();
        for (activity, role) in NEEDS_ROLE {
            if !roles::has_role(&channels, role) {
                remove_label(&mut log, activity);
            }
        }
        let untrained = Self { sensors: channels, is_rough: true, ..Self::default() };
        untrained.trained_on(&log, log.all_days(), &mut |_| {}).ok()
    }
}

fn remove_label(log: &mut Log, activity: &str) {
    let removed = log.activity_id(activity);
    for event in &mut log.events {
        if event.activity == removed {
            event.activity = None;
        }
    }
}
