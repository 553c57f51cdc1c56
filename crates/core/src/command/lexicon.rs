//! Loads `lexicon.txt`, and finds its phrases in a run of words.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Attribute, ProblemKind};
use crate::home::DeviceKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    /// Says nothing without a particle or a value.
    Turn,
    Set,
    Wish,
    Start,
    LightUp,
    Shut,
    Open,
    Close,
    Stop,
}

/// What a word such as "warmer" or "bright" is about. Which attribute that is depends on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Any,
    Brightness,
    Warmth,
    Wind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub scale: Scale,
    pub up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Percent,
    Kelvin,
    Degrees,
    Celsius,
    Fahrenheit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    To,
    At,
    In,
    With,
    By,
    From,
    Of,
    For,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tag {
    /// The noun of a device's name, until `names` makes a [`Tag::Device`] of it and its neighbours.
    Head(DeviceKind),
    Device(DeviceKind),
    /// "unit" in "AC unit".
    HeadSuffix,
    Modifier,
    /// "guest", "front": part of a room's name or a device's.
    Place,
    Room,
    RoomWord,
    Here,
    Everywhere,
    Floor,
    Verb(Verb),
    Comparative(Shift),
    Adjective(Shift),
    Too,
    Not,
    Enough,
    Is,
    On,
    Off,
    Up,
    Down,
    Bit,
    Fully,
    Attribute(Attribute),
    Tone,
    Fan,
    Number(f32),
    Ordinal,
    Unit(Unit),
    Half,
    Extreme(Shift),
    Level,
    /// A mode of this kind of device, or of either.
    Mode(Option<DeviceKind>),
    Scene,
    Colour,
    Shade,
    Link(Link),
    The,
    A,
    It,
    And,
    Comma,
    Filler,
    Greeting,
    Because,
    No,
    Refuse(ProblemKind),
    Possessive,
    Unknown,
}

fn tag_named(name: &str) -> Option<Tag> {
    let shift = |scale, up| Shift { scale, up };
    Some(match name {
        "light" => Tag::Head(DeviceKind::Light),
        "ac" => Tag::Head(DeviceKind::Ac),
        "curtain" => Tag::Head(DeviceKind::Curtain),
        "unit" => Tag::HeadSuffix,
        "modifier" => Tag::Modifier,
        "place" => Tag::Place,
        "room" => Tag::Room,
        "room_word" => Tag::RoomWord,
        "here" => Tag::Here,
        "everywhere" => Tag::Everywhere,
        "floor" => Tag::Floor,
        "turn" => Tag::Verb(Verb::Turn),
        "set" => Tag::Verb(Verb::Set),
        "wish" => Tag::Verb(Verb::Wish),
        "start" => Tag::Verb(Verb::Start),
        "light_up" => Tag::Verb(Verb::LightUp),
        "shut" => Tag::Verb(Verb::Shut),
        "open" => Tag::Verb(Verb::Open),
        "close" => Tag::Verb(Verb::Close),
        "stop" => Tag::Verb(Verb::Stop),
        "raise" | "lower" => Tag::Comparative(shift(Scale::Any, name == "raise")),
        "brighter" | "dimmer" => Tag::Comparative(shift(Scale::Brightness, name == "brighter")),
        "warmer" | "cooler" => Tag::Comparative(shift(Scale::Warmth, name == "warmer")),
        "faster" | "slower" => Tag::Comparative(shift(Scale::Wind, name == "faster")),
        "bright" | "dim" => Tag::Adjective(shift(Scale::Brightness, name == "bright")),
        "hot" | "cold" => Tag::Adjective(shift(Scale::Warmth, name == "hot")),
        "noisy" | "weak" => Tag::Adjective(shift(Scale::Wind, name == "noisy")),
        "max" | "min" => Tag::Extreme(shift(Scale::Any, name == "max")),
        "brightest" | "dimmest" => Tag::Extreme(shift(Scale::Brightness, name == "brightest")),
        "too" => Tag::Too,
        "not_enough" => Tag::Not,
        "enough" => Tag::Enough,
        "is" => Tag::Is,
        "on" => Tag::On,
        "off" => Tag::Off,
        "up" => Tag::Up,
        "down" => Tag::Down,
        "bit" => Tag::Bit,
        "fully" => Tag::Fully,
        "brightness" => Tag::Attribute(Attribute::Brightness),
        "position" => Tag::Attribute(Attribute::Position),
        "colour_temperature" => Tag::Attribute(Attribute::ColorTemperature),
        "temperature" => Tag::Attribute(Attribute::Temperature),
        "wind_speed" => Tag::Attribute(Attribute::WindSpeed),
        "colour" => Tag::Attribute(Attribute::Color),
        "mode" => Tag::Attribute(Attribute::Mode),
        "tone" => Tag::Tone,
        "fan" => Tag::Fan,
        "percent" => Tag::Unit(Unit::Percent),
        "kelvin" => Tag::Unit(Unit::Kelvin),
        "degrees" => Tag::Unit(Unit::Degrees),
        "celsius" => Tag::Unit(Unit::Celsius),
        "fahrenheit" => Tag::Unit(Unit::Fahrenheit),
        "half" => Tag::Half,
        "level" => Tag::Level,
        "ac_mode" => Tag::Mode(Some(DeviceKind::Ac)),
        "light_mode" => Tag::Mode(Some(DeviceKind::Light)),
        "any_mode" => Tag::Mode(None),
        "scene" => Tag::Scene,
        "colour_name" => Tag::Colour,
        "shade" => Tag::Shade,
        "to" => Tag::Link(Link::To),
        "at" => Tag::Link(Link::At),
        "in" => Tag::Link(Link::In),
        "with" => Tag::Link(Link::With),
        "by" => Tag::Link(Link::By),
        "from" => Tag::Link(Link::From),
        "of" => Tag::Link(Link::Of),
        "for" => Tag::Link(Link::For),
        "the" => Tag::The,
        "a" => Tag::A,
        "it" => Tag::It,
        "and" => Tag::And,
        "filler" => Tag::Filler,
        "because" => Tag::Because,
        "greeting" => Tag::Greeting,
        "no" => Tag::No,
        "negation" => Tag::Refuse(ProblemKind::Negation),
        "question" => Tag::Refuse(ProblemKind::Question),
        "timer" => Tag::Refuse(ProblemKind::Timer),
        "condition" => Tag::Refuse(ProblemKind::Condition),
        "exception" => Tag::Refuse(ProblemKind::Exception),
        "appliance" => Tag::Refuse(ProblemKind::OtherAppliance),
        "unsupported" => Tag::Refuse(ProblemKind::Unsupported),
        _ => return None,
    })
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub words: Vec<String>,
    pub tag: Tag,
    /// As the output spells it.
    pub name: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lexicon {
    /// By first word, the longest phrase first.
    entries: FxHashMap<String, Vec<Entry>>,
    words: FxHashSet<String>,
    /// The words that a typing error may be corrected to.
    pub spelling_targets: Vec<String>,
}

pub(super) static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for (meaning, phrases) in include_str!("lexicon.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "))
    {
        let tag = tag_named(meaning).expect("lexicon.txt uses only known meanings");
        for phrase in phrases.split(", ") {
            let (phrase, name) =
                phrase.split_once('=').map_or((phrase, title_case(phrase)), |(phrase, name)| (phrase, name.into()));
            lexicon.add(phrase.split(' ').map(String::from).collect(), tag, name);
        }
    }
    lexicon
});

impl Lexicon {
    /// Of two equal phrases, the one added first holds.
    pub fn add(&mut self, words: Vec<String>, tag: Tag, name: String) {
        let has_plural = matches!(tag, Tag::Head(_) | Tag::Room | Tag::Refuse(ProblemKind::OtherAppliance));
        let plural =
            words.split_last().filter(|_| has_plural).map(|(last, rest)| [rest, &[format!("{last}s")]].concat());
        for words in [words].into_iter().chain(plural).filter(|words| !words.is_empty()) {
            for word in &words {
                if self.words.insert(word.clone()) && word.len() >= 3 && !matches!(tag, Tag::Filler | Tag::Shade)
                    || word == "please"
                {
                    self.spelling_targets.push(word.clone());
                }
            }
            let entries = self.entries.entry(words[0].clone()).or_default();
            entries.insert(
                entries.partition_point(|entry| entry.words.len() >= words.len()),
                Entry { words, tag, name: name.clone() },
            );
        }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// The phrases that `words` starts with, longest first.
    pub fn matches<'a>(&'a self, words: &[&str]) -> impl Iterator<Item = &'a Entry> {
        let entries = words.first().and_then(|first| self.entries.get(*first)).into_iter().flatten();
        entries.filter(|entry| words.get(..entry.words.len()).is_some_and(|start| entry.words == start))
    }
}

pub(super) fn title_case(text: &str) -> String {
    let mut titled = String::with_capacity(text.len());
    for letter in text.chars() {
        if titled.is_empty() || titled.ends_with(' ') {
            titled.extend(letter.to_uppercase())
        } else {
            titled.push(letter)
        }
    }
    titled
}
