//! Our agent, its model file, and the reference agents that it is measured against.

mod blind;
mod hearth;
mod model;
mod monitor;
mod reference;
mod roster;

pub use model::{Model, ModelError};
pub use monitor::{Monitor, Named};
#[doc(hidden)]
pub use roster::{AgentKind, Roster};
