//! Our agent, its model file, and the reference agents that it is measured against.

mod blind;
mod hearth;
mod model;
mod reference;
mod roster;

pub use model::{Model, ModelError};
pub use roster::{AgentKind, Roster};
