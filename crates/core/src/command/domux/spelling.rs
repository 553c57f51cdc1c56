//! How Domux spells names and values.

use crate::command::request::{Level, Mode};

/// Words of a name that are not simply capitalised.
const WORDS: [(&str, &str); 5] = [("ac", "AC"), ("led", "LED"), ("tv", "TV"), ("rgb", "RGB"), ("wc", "WC")];

/// Its scenes, and the other words for some of them.
const SCENES: [(&str, &[&str]); 15] = [
    ("Romantic", &[]),
    ("Party", &[]),
    ("Reading", &[]),
    ("Sleeping", &["sleep"]),
    ("Relax", &["relaxing", "relaxation"]),
    ("Wakeup", &["wake up"]),
    ("Home", &[]),
    ("Movie", &[]),
    ("Away", &[]),
    ("Holiday", &["vacation"]),
    ("Guest", &[]),
    ("Dining", &["dinner"]),
    ("Meeting", &[]),
    ("Cinema", &[]),
    ("Leisure", &[]),
];

pub(super) fn name(spoken: &str) -> String {
    let mut words: Vec<_> = spoken.split(' ').map(word).collect();
    // "Spot lights" is one noun, so "spot lights light" would repeat it.
    words.dedup_by(|a, b| a == b && a == "Light");
    words.join(" ")
}

fn word(spoken: &str) -> String {
    let mut letters = spoken.chars();
    let capitalised = || letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    WORDS.iter().find(|(own, _)| *own == spoken).map(|(_, spelt)| (*spelt).into()).unwrap_or_else(capitalised)
}

pub(super) fn known_scene(spoken: &str) -> Option<&'static str> {
    let is_it = |(name, others): &&(&str, &[&str])| name.eq_ignore_ascii_case(spoken) || others.contains(&spoken);
    SCENES.iter().find(is_it).map(|(name, _)| *name)
}

pub(super) fn scene(spoken: &str) -> String {
    format!("{} Mode", known_scene(spoken).map_or_else(|| name(spoken), Into::into))
}

/// The one scene that is also a light's mode.
pub(super) fn as_light_mode(spoken: &str) -> Option<Mode> {
    (known_scene(spoken) == Some(SCENES[0].0)).then_some(Mode::Romance)
}

pub(super) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Cool => "Cool",
        Mode::Heat => "Heat",
        Mode::Dry => "Dry",
        Mode::FanOnly => "Fan",
        Mode::Auto => "Auto",
        Mode::Reading => "Reading",
        Mode::Romance => "Romance",
        Mode::Eco => "Eco",
        Mode::Soft => "Soft",
        Mode::CandleLight => "Candle Light",
    }
}

pub(super) fn level(level: Level) -> &'static str {
    match level {
        Level::Low => "Low",
        Level::Medium => "Medium",
        Level::High => "High",
    }
}
