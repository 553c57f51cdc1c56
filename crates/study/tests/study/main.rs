//! Tests of the experiments through their public surface, in one program so that they link once.

mod analysis;
mod domux;
mod metrics;
mod novelties;
#[path = "../../../core/tests/core/real_data.rs"]
mod real_data;
mod trials;
