//! Pieces that several screens use.
//!
//! - Forms and layout: `controls`, `appearing`, `log_name`, `home_badge`, and `figure` for charts.
//! - A home: `floorplan` draws it with the marks in `symbols`, and `moment` says what is lit on it at a time.
//!   `plan_words` chooses its names, and `lettering` places them. `zooming` is its frame, in which `gestures` move the
//!   `viewport`.
//! - A day: `playhead` is the place in it, `player` moves that by clock, key and button, and `timeline` shows it, over
//!   the picture from `bands`. `time_axis` is their common measure.
//! - `daily` has what Today and Trends share: the diary of alerts and markers, and its pictures.
//! - `transcript` is what has been said to a home.
//! - `activities` gives each activity one name and colour everywhere.

pub mod activities;
pub mod appearing;
mod bands;
pub mod controls;
pub mod daily;
pub mod day_links;
pub mod device_symbols;
pub mod devices;
pub mod figure;
pub mod floorplan;
pub mod gestures;
pub mod home_badge;
mod lettering;
pub mod log_name;
mod moment;
pub mod plan_words;
pub mod player;
pub mod playhead;
pub mod same;
mod symbols;
pub mod time_axis;
pub mod timeline;
pub mod transcript;
mod viewport;
mod zooming;
