//! What a word can be. `lexicon.txt` gives each phrase its tags, by the names in `tag_names.rs`.

use crate::command::{
    ProblemKind,
    request::{Extent, Kind, Level, Mode, Operation, Property, Shift, State, Timing, Unit},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::command) enum Tag {
    /// The noun of a device's name, until `names` makes a [`Tag::Device`] of it and its neighbours.
    Head(Noun),
    Device(Noun),
    /// "unit" in "AC unit", which is left out of the name.
    HeadSuffix,
    /// "bar" in "light bar", which stays in it.
    HeadTail,
    /// "ceiling": part of a device's name.
    Modifier,
    /// "guest", "front": part of a room's name or a device's.
    Place,
    Room,
    RoomWord,
    Floor,
    /// "next to", and then what `names` makes of it and the words after.
    Near,
    Landmark,
    Extent(Extent),
    /// The place that was last named.
    There,
    Verb(Verb),
    Comparative(Shift),
    Adjective(Shift),
    Too,
    Very,
    Not,
    Enough,
    Is(Person),
    On,
    Off,
    Up,
    Down,
    Bit,
    Fully,
    Property(Property),
    Tone,
    Number(f32),
    /// "number" in "lamp number 2".
    NumberWord,
    Ordinal(u8),
    Unit(Unit),
    Half,
    Extreme(Shift),
    Level(Level),
    Mode(Mode),
    /// A name that is known to be a scene's, and one that stood before "mode" but could be anything's.
    Scene,
    Preset,
    Colour,
    Shade,
    TimeUnit {
        seconds: u32,
    },
    Time(Timing),
    State(State),
    Ask(Ask),
    Except,
    /// All that followed "except", by its place in the sentence's list of exceptions.
    Exceptions(usize),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) struct Noun {
    pub kind: Kind,
    pub breadth: Breadth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Breadth {
    /// Any device of the kind: "light".
    Any,
    /// One that is called so, or failing that any of the kind: "lamp".
    Loose,
    /// Only one that is called so: "chandelier".
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Verb {
    /// These three say nothing without a particle or a value.
    Turn,
    Set,
    Wish,
    Do(Operation),
    /// Starts a kind of device by naming its work: "mow", "light up".
    Use(Kind),
    Leave,
    Cancel,
    Add,
    Remove,
}

impl Verb {
    pub fn is_weak(self) -> bool {
        matches!(self, Self::Turn | Self::Set | Self::Wish)
    }
}

/// The subject that comes with a form of "to be".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Person {
    /// "is", "are": the subject is another word.
    Named,
    Speaker,
    It,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Ask {
    What,
    How,
    HowMany,
    Whether,
    /// About the past, a reason or an opinion, which states cannot answer.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Link {
    To,
    At,
    In,
    With,
    By,
    From,
    Of,
    For,
}

/// A finer class of word, which a rule or two need beside the tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::command) enum Cue {
    /// "I", "we", "you", and "just" and "already": what comes before a verb that tells the past.
    Teller,
    PastTense,
    Modal,
    /// "be" and "please", which make "can the light…" a request.
    Asking,
    Every,
    Any,
    Some,
    Plural,
    More,
    Less,
    Like,
    But,
    /// Says what is wrong, not how things are: "can't see".
    Symptom,
    Storey,
    Area,
    Outdoors,
    /// "scene", as against "mode".
    Scene,
    /// "run", which starts a device unless it is given a value.
    Run,
    /// "timer": what is waiting to be done.
    Waiting,
    /// "now"
    Now,
    /// "never mind"
    TakingBack,
    /// "done", "complete"
    Finished,
    /// A list whose items are things, not tasks.
    Shopping,
    /// It says nothing about which device is meant: "smart".
    Noise,
    QuestionMark,
}
