//! The three simulated homes.

use serde::{Deserialize, Serialize};

use super::{drawing, fit_devices::fit_devices, fit_extras::fit_extras, fit_sensors::fit_sensors, plan::Plan};
use crate::home::{HomeFile, Layout};

/// A floorplan to simulate, fitted with sensors and devices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Home {
    /// The smallest.
    Studio,
    /// Two bedrooms on one floor.
    #[default]
    Flat,
    /// Two storeys.
    House,
}

impl Home {
    /// From the smallest to the largest.
    pub const ALL: [Self; 3] = [Self::Studio, Self::Flat, Self::House];

    /// As it is written on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Studio => "studio",
            Self::Flat => "flat",
            Self::House => "house",
        }
    }

    /// The home with this [`Home::name`].
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|home| home.name() == name)
    }

    /// Its rooms, furniture, sensors and devices.
    pub fn layout(self) -> Layout {
        self.plan().layout
    }

    /// Its [`Home::layout`], with a lock, speakers, plugs, heating, sensors, scenes and a shopping list.
    pub fn home_file(self) -> HomeFile {
        fit_extras(self.layout())
    }

    pub(super) fn plan(self) -> Plan {
        let layout = match self {
            Self::Studio => drawing::read("Simulated studio", include_str!("plans/studio.txt")),
            Self::Flat => drawing::read("Simulated two-bedroom flat", include_str!("plans/flat.txt")),
            Self::House => drawing::read("Simulated two-storey house", include_str!("plans/house.txt")),
        };
        let mut plan = Plan::new(layout);
        fit_sensors(&mut plan);
        fit_devices(&mut plan);
        plan
    }
}
