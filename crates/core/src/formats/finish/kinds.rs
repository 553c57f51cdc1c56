//! Guesses a sensor's kind: its name suggests one, and its values must bear that out.

use crate::home::SensorKind::{self, Door, Item, LightSwitch, Motion, MotionArea, Numeric};

/// A dimmer reports its level from 0 to this.
pub(super) const FULL_BRIGHTNESS: f32 = 100.0;
/// A motion or door sensor may have one value in this many that is neither on nor off, and still not be taken for a
/// meter. Set by hand; raising it makes more of them meters.
const READINGS_PER_STRAY_VALUE: usize = 20;

/// What a sensor's values looked like over the whole log. The range always includes 0.
#[derive(Clone, Copy, Default)]
pub(super) struct ValueRange {
    pub count: usize,
    not_binary: usize,
    lowest: f32,
    pub highest: f32,
}

impl ValueRange {
    pub fn add(&mut self, value: f32) {
        self.count += 1;
        self.not_binary += usize::from(value != 0.0 && value != 1.0);
        self.lowest = self.lowest.min(value);
        self.highest = self.highest.max(value);
    }
}

pub(super) fn guess(name: &str, values: &ValueRange) -> SensorKind {
    let name = name.to_ascii_lowercase();
    match by_casas_id(&name).or_else(|| by_words(&name)) {
        Some(LightSwitch) if values.lowest >= 0.0 && values.highest <= FULL_BRIGHTNESS => LightSwitch,
        Some(kind @ (Motion | MotionArea | Door)) if values.not_binary * READINGS_PER_STRAY_VALUE <= values.count => {
            kind
        }
        _ if values.not_binary == 0 => Item,
        _ => Numeric,
    }
}

/// CASAS names a sensor by letters for its kind and then a number, as in `m021`.
fn by_casas_id(name: &str) -> Option<SensorKind> {
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if letters == name {
        return None;
    }
    match letters {
        "m" => Some(Motion),
        "ma" => Some(MotionArea),
        "d" => Some(Door),
        "l" | "ll" => Some(LightSwitch),
        _ => None,
    }
}

fn by_words(name: &str) -> Option<SensorKind> {
    let mentions = |wanted: &[&str]| name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| wanted.contains(&word));
    // In Home Assistant, `sensor.hall_light` measures the light and `light.hall` switches it.
    if name.starts_with("sensor.") && !mentions(&["motion", "door"]) {
        None
    } else if name.starts_with("light.") {
        Some(LightSwitch)
    } else if mentions(&["occupancy", "presence", "area"]) {
        Some(MotionArea)
    } else if mentions(&["motion", "pir", "movement"]) {
        Some(Motion)
    } else if name.contains("door") || mentions(&["contact", "magnetic", "reed", "window", "cover"]) {
        Some(Door)
    } else if mentions(&["light", "lamp"]) {
        Some(LightSwitch)
    } else if ["kitchen", "bedroom", "bathroom", "livingroom", "diningroom", "hall"].contains(&name) {
        Some(MotionArea)
    } else {
        None
    }
}
