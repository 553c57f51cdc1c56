//! The agents that can play a trial: ours, and the baselines that it is measured against.
//!
//! `kind` names them and `factory` makes them, sharing trained models through `cache`. Ours live in the core. The
//! baselines are here: `blind`, which learns of its wrong answers through `misses`, and `reference` with its two drift
//! detectors, `ddm` and `ks`. The user's own is `external`, and sends a `reply`.

mod blind;
mod cache;
mod ddm;
mod external;
mod factory;
mod kind;
mod ks;
mod misses;
mod reference;
mod reply;

pub use external::{Channel, External, Question};
pub use factory::AgentFactory;
pub use kind::AgentKind;
