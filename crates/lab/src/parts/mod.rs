//! Pieces that several screens use.

pub mod activities;
pub mod appearing;
pub mod controls;
pub mod figure;
pub mod floorplan;
pub mod player;
mod symbols;
pub mod timeline;
