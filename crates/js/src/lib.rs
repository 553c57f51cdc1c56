//! The core for JavaScript. `package/` gives these exports their TypeScript types.

mod assistant;
mod commands;
#[cfg(feature = "sensors")]
mod monitor;
#[cfg(feature = "sensors")]
mod sensors;
