//! What each kind of device can do, in Home Assistant's terms.
//!
//! `table` has a row for each of its *domains*, such as `light` or `cover`, and `row` explains the fields. A new kind
//! of device is a row there, a `Kind`, and its nouns in `english/lexicon.txt`.

mod row;
mod table;

pub(super) use row::{Abilities, Choices, Control, Dial, Guard, Service, Setting};
pub(super) use table::{of_domain, of_kind};

pub(super) const FAHRENHEIT_PER_CELSIUS: f32 = 1.8;
const FREEZING_FAHRENHEIT: f32 = 32.0;

/// To the half degree, the finest that a thermostat takes.
pub(super) fn to_celsius(fahrenheit: f32) -> f32 {
    ((fahrenheit - FREEZING_FAHRENHEIT) / FAHRENHEIT_PER_CELSIUS * 2.0).round() / 2.0
}

pub(super) fn to_fahrenheit(celsius: f32) -> f32 {
    (celsius * FAHRENHEIT_PER_CELSIUS + FREEZING_FAHRENHEIT).round()
}
