//! Seeded homes and residents. Simulated data is for demonstrations and trials, never for a headline figure.
//!
//! Start at [`Simulator`]. Its files fall in two groups:
//!
//! - The home. `homes` lists the three. `drawing` reads one's floorplan from `plans/`, `plan` finds the places and
//!   passages in it, and `fit_sensors`, `fit_devices` and `fit_extras` equip it.
//! - A day in it. `habits` sets its times, `routine` decides what to do, `resident` walks about doing it, and
//!   `sensing` turns each movement into readings. `simulator` labels those with the activities.
//!
//! The numbers in these files were set by hand to give plausible days. A seed stands for its days, so changing a
//! number, or the order of the random draws, changes every simulated log.

mod drawing;
mod fit_devices;
mod fit_extras;
mod fit_sensors;
mod habits;
mod homes;
mod plan;
mod resident;
mod routine;
mod sensing;
mod simulator;

pub use homes::Home;
pub use simulator::Simulator;
