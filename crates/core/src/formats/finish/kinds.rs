//! Guesses a sensor's kind: the whole words of its name suggest one, and its values must bear that out.

use crate::home::{
    SensorKind::{self, Door, Item, LightSwitch, Motion, MotionArea, Numeric},
    words_of,
};

/// A dimmer reports its level from 0 to this.
pub(super) const FULL_BRIGHTNESS: f32 = 100.0;
/// A motion or door sensor may have one value in this many that is neither on nor off, and still not be taken for a
/// meter. Set by hand; raising it makes more of them meters.
const READINGS_PER_STRAY_VALUE: usize = 20;

type Words = &'static [&'static str];

const PRESENCE: Words = &["occupancy", "presence"];
const MOTION: Words = &["motion", "pir", "movement"];
const DOOR: Words = &["door", "doors", "contact", "magnetic", "reed", "window", "cover", "opening"];
const LIGHT: Words = &["light", "lights", "lamp"];
/// What a device says of itself or of the air. It is no activity, even where it is on or off.
const NOT_ACTIVITY: Words = &[
    "battery",
    "tamper",
    "tampered",
    "connectivity",
    "linkquality",
    "rssi",
    "update",
    "firmware",
    "problem",
    "temperature",
    "humidity",
    "illuminance",
    "lux",
];
/// A sensor that is named after nothing but a room watches all of it.
const ROOMS: Words = &[
    "kitchen",
    "bedroom",
    "bathroom",
    "livingroom",
    "diningroom",
    "laundryroom",
    "guestroom",
    "otherroom",
    "office",
    "hall",
    "hallway",
    "entryway",
    "mainentryway",
];
/// Home Assistant's domains whose entities detect nothing, whatever they are called.
const NO_DETECTORS: Words = &["switch", "automation", "script", "update"];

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

/// `class` is what the file calls the sensor's type, if anything.
pub(super) fn guess(name: &str, class: &str, values: &ValueRange) -> SensorKind {
    match SensorKind::named(class.trim()).or_else(|| by_words(class)).or_else(|| by_name(name)) {
        Some(Numeric) => Numeric,
        Some(LightSwitch) if values.lowest >= 0.0 && values.highest <= FULL_BRIGHTNESS => LightSwitch,
        Some(kind @ (Motion | MotionArea | Door)) if values.not_binary * READINGS_PER_STRAY_VALUE <= values.count => {
            kind
        }
        _ if values.not_binary == 0 => Item,
        _ => Numeric,
    }
}

fn by_name(name: &str) -> Option<SensorKind> {
    let kind = by_casas_id(name).or_else(|| by_words(name)).or_else(|| by_place(name));
    // `sensor.hall_light` measures the light and `light.hall` switches it.
    match name.split_once('.').map(|(domain, _)| domain) {
        Some("light") => Some(LightSwitch),
        Some("sensor") => kind.filter(|kind| *kind != LightSwitch),
        Some(domain) if NO_DETECTORS.contains(&domain) => kind.filter(|kind| *kind == LightSwitch),
        _ => kind,
    }
}

/// CASAS names a sensor by letters for its kind and then a number, as in `M021`.
fn by_casas_id(name: &str) -> Option<SensorKind> {
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match letters.to_ascii_lowercase().as_str() {
        _ if letters == name => None,
        "m" => Some(Motion),
        "ma" => Some(MotionArea),
        "d" => Some(Door),
        "l" | "ll" => Some(LightSwitch),
        _ => None,
    }
}

fn by_words(name: &str) -> Option<SensorKind> {
    let mut words = words_of(name);
    for word in &mut words {
        *word = kind_word(word).into();
    }
    let last = |wanted: Words| words.iter().rposition(|word| wanted.contains(&word.as_str()));
    let mentions = |wanted| last(wanted).is_some();
    let measures_light =
        matches!(&words[..], [.., light, level] if light == "light" && (level == "level" || level == "sensor"));
    let last_kind = [PRESENCE, MOTION, DOOR, LIGHT].into_iter().filter_map(last).max();
    if last(NOT_ACTIVITY) > last_kind || measures_light {
        Some(Numeric)
    } else if mentions(PRESENCE) || mentions(MOTION) && mentions(&["area"]) {
        Some(MotionArea)
    } else if mentions(MOTION) {
        Some(Motion)
    } else if last(DOOR) > last(LIGHT) {
        Some(Door)
    } else if mentions(LIGHT) {
        Some(LightSwitch)
    } else {
        mentions(&["area"]).then_some(MotionArea)
    }
}

/// Without its number, and the kind alone where words are run together, as in `hallmotion` or `frontdoorsensor`.
fn kind_word(word: &str) -> &str {
    const ENDINGS: Words = &["door", "contact", "motion", "occupancy", "presence", "light"];
    const NO_COMPOUNDS: Words =
        &["outdoor", "indoor", "emotion", "promotion", "daylight", "sunlight", "skylight", "flight"];
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if word == "lightsensor" {
        return "lux";
    }
    let thing = word.strip_suffix("sensor").unwrap_or(word);
    let ending = ENDINGS.iter().find(|ending| thing.ends_with(**ending) && !NO_COMPOUNDS.contains(&thing));
    ending.copied().unwrap_or(word)
}

/// CASAS's newer releases name a motion sensor after its spot: `Kitchen`, `HallwayA`, `BedroomABed`.
fn by_place(name: &str) -> Option<SensorKind> {
    match lettered_room(name) {
        Some(LetteredRoom { has_spot: true, .. }) => Some(Motion),
        Some(_) => Some(MotionArea),
        None => ROOMS.contains(&words_of(name).concat().as_str()).then_some(MotionArea),
    }
}

/// The start of `BedroomBBed`, where the letter tells the home's bedrooms apart.
pub(super) struct LetteredRoom {
    pub words: Vec<String>,
    pub letter: char,
    has_spot: bool,
}

pub(super) fn lettered_room(name: &str) -> Option<LetteredRoom> {
    let mut words = words_of(name);
    let at = words.iter().position(|word| word.len() == 1 && word.starts_with(char::is_alphabetic))?;
    let rest = words.split_off(at);
    let is_casas_name = name.chars().all(char::is_alphabetic) && ROOMS.contains(&words.concat().as_str());
    let letter = rest[0].chars().next()?.to_ascii_uppercase();
    is_casas_name.then_some(LetteredRoom { words, letter, has_spot: rest.len() > 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_decide_across_case_and_camel_case() {
        for (name, kind) in [
            ("KitchenAArea", MotionArea),
            ("BedroomABed", Motion),
            ("LivingRoomAChair", Motion),
            ("MainEntryway", MotionArea),
            ("MainDoor", Door),
            ("MainDoorTemperature", Numeric),
            ("frontdoor", Door),
            ("doorcontact", Door),
            ("motionsensor1", Motion),
            ("kitchenlight", LightSwitch),
            ("HallPIR2", Motion),
            ("outdoor_plug", Item),
            ("doorbell", Item),
            ("front_door_light", LightSwitch),
            ("binary_sensor.hall_motion_battery_low", Numeric),
            ("binary_sensor.battery_room_motion", Motion),
            ("automation.hall_motion", Item),
        ] {
            assert_eq!(guess(name, "", &ValueRange::default()), kind, "{name}");
        }
        assert_eq!(guess("node 7", "Contact Sensor", &ValueRange::default()), Door);
    }
}
