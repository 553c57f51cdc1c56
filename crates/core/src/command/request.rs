//! What a sentence means. Only the names in it are words, as they were spoken.

use super::span::{Said, Span};

/// One thing asked of some devices.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Request {
    pub span: Span,
    pub subject: Subject,
    pub intent: Intent,
    pub timing: Said<Timing>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Intent {
    /// In order.
    Act(Vec<Deed>),
    Ask(Question),
    /// Takes back what is waiting to be done.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    After {
        seconds: u32,
    },
    /// Now, and back again later.
    For {
        seconds: u32,
    },
}

impl Timing {
    pub const NOW: Self = Self::After { seconds: 0 };
}

/// Which devices.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Subject {
    pub thing: Said<Thing>,
    /// The kind that goes without saying: "brighter" is about a light.
    pub implied: Option<Kind>,
    pub room: Said<Room>,
    pub floor: Said<String>,
    /// What it is next to: "the lamp by the sofa".
    pub landmark: Said<String>,
    pub extent: Option<Extent>,
    /// "All", "every" or "both" was said.
    pub is_all: bool,
    /// It may mean what an earlier sentence was about.
    pub reference: Option<Reference>,
    pub except: Said<Vec<Subject>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Thing {
    pub name: String,
    pub kind: Kind,
    /// The name is only the usual word for its kind.
    pub is_plain: bool,
    pub is_plural: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Room {
    pub name: String,
    /// It stood before the device's name, and so may be part of that: "the garage door".
    pub is_prefix: bool,
    /// It was said of another device in the sentence, and so may not be meant for this one.
    pub is_borrowed: bool,
    pub is_plural: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    Here,
    Everywhere,
    Indoors,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reference {
    It,
    Them,
    /// Nothing was named at all: "a bit brighter".
    Unspoken,
}

/// What a noun can pick out. A device may be of several kinds: a lock is also a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Light,
    Plug,
    Fan,
    /// A curtain, a blind or a shutter.
    Covering,
    Window,
    Door,
    Gate,
    Lock,
    Valve,
    Sprinkler,
    Thermostat,
    AirConditioner,
    Heating,
    WaterHeater,
    Humidifier,
    Player,
    Television,
    Speaker,
    /// What a player plays: the music, a song, a show.
    Playback,
    Vacuum,
    Mower,
    Scene,
    List,
    Sensor,
    Person,
    Everything,
    /// A known thing that has no kind of its own, such as a kettle. Only its name can find it.
    Appliance,
    /// Words that are not in the lexicon.
    Unknown,
}

/// A change, and the words behind its parts.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Deed {
    pub change: Change,
    pub verb: Option<Span>,
    pub property: Option<Span>,
    pub value: Option<Span>,
    pub unit: Option<Span>,
}

impl Deed {
    pub fn plain(change: Change, verb: Option<Span>) -> Self {
        Self { change, verb, property: None, value: None, unit: None }
    }

    /// The value with its unit.
    pub fn quantity(&self) -> Option<Span> {
        self.value.map(|value| self.unit.map_or(value, |unit| value.through(unit)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Operate(Operation),
    /// On, as part of the setting that follows: "turn on the AC to 22".
    EnsureOn,
    /// With no property, it is the one that takes such a value.
    Set(Option<Property>, Value),
    Step(Option<Property>, Shift, StepSize),
    AddItem(String),
    TickOffItem(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    On,
    Off,
    Toggle,
    Start,
    Stop,
    Open,
    Close,
    Lock,
    Unlock,
    Play,
    Pause,
    Next,
    Previous,
    Mute,
    Unmute,
    Dock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Property {
    Brightness,
    Colour,
    ColourTemperature,
    Position,
    Temperature,
    Speed,
    Mode,
    Volume,
    Humidity,
    Battery,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Number(f32, Option<Unit>),
    Half,
    Level(Level),
    /// The most or the least.
    Extreme(Shift),
    Colour(String),
    Mode(Mode),
    /// A mode that is known only by its name: "away", "boost".
    Preset(String),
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
pub(super) enum Level {
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Cool,
    Heat,
    Dry,
    FanOnly,
    Auto,
    Reading,
    Romance,
    Eco,
    Soft,
    CandleLight,
}

impl Mode {
    /// The kind of device that it suggests.
    pub fn owner(self) -> Option<Kind> {
        match self {
            Self::Cool | Self::Heat | Self::Dry | Self::FanOnly => Some(Kind::Thermostat),
            Self::Auto => None,
            Self::Reading | Self::Romance | Self::Eco | Self::Soft | Self::CandleLight => Some(Kind::Light),
        }
    }
}

/// What a word such as "warmer" is about. Which property that is depends on the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Any,
    Brightness,
    /// Of light or of sound.
    Harshness,
    Warmth,
    Force,
    Loudness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub scale: Scale,
    pub up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StepSize {
    Usual,
    Small,
    By(f32, Option<Unit>),
    AllTheWay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Question {
    /// Of every device meant.
    Whether(State),
    WhetherAny(State),
    Which(State),
    HowMany(Option<State>),
    /// With no property, how the device is.
    Reading(Option<Property>),
}

/// "Off" is `On`, negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub condition: Condition,
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    On,
    Open,
    Locked,
    Playing,
    Paused,
    Muted,
    Docked,
    Home,
}
