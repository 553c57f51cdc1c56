//! Seeded homes and residents. Simulated data is for demonstrations and trials, never for a headline figure.

mod plan;
mod resident;
mod routine;
mod sensing;
mod simulator;

pub use plan::Home;
pub use simulator::Simulator;
