//! A sensor's kind, from its values first and its name second.

use crate::home::SensorKind::{self, Door, Item, LightSwitch, Motion, MotionArea, Numeric};

/// What a sensor's values looked like over the whole log.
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

    pub fn kind(&self, name: &str) -> SensorKind {
        match hint(name) {
            Some(LightSwitch) if self.lowest >= 0.0 && self.highest <= 100.0 => LightSwitch,
            // A stray number does not turn a motion sensor into a meter.
            Some(kind @ (Motion | MotionArea | Door)) if self.not_binary * 20 <= self.count => kind,
            _ if self.not_binary == 0 => Item,
            _ => Numeric,
        }
    }
}

fn hint(name: &str) -> Option<SensorKind> {
    let name = name.to_ascii_lowercase();
    let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let mentions = |wanted: &[&str]| name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| wanted.contains(&word));
    match if prefix.len() < name.len() { prefix } else { "" } {
        "m" => Some(Motion),
        "ma" => Some(MotionArea),
        "d" => Some(Door),
        "l" | "ll" => Some(LightSwitch),
        _ if name.starts_with("sensor.") && !mentions(&["motion", "door"]) => None,
        _ if name.starts_with("light.") => Some(LightSwitch),
        _ if mentions(&["occupancy", "presence", "area"]) => Some(MotionArea),
        _ if mentions(&["motion", "pir", "movement"]) => Some(Motion),
        _ if name.contains("door") || mentions(&["contact", "magnetic", "reed", "window", "cover"]) => Some(Door),
        _ if mentions(&["light", "lamp"]) => Some(LightSwitch),
        _ if mentions(&["kitchen", "bedroom", "bathroom", "livingroom", "diningroom", "hall"])
            && name.bytes().all(|byte| byte.is_ascii_alphabetic()) =>
        {
            Some(MotionArea)
        }
        _ => None,
    }
}
