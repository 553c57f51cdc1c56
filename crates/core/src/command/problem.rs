//! Why a sentence is declined, or what is worth saying of one that stands.

use serde::Serialize;

use super::span::Span;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    /// The words concerned, as typed.
    pub words: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProblemKind {
    TooLong,
    Question,
    Negation,
    Condition,
    Timer,
    Exception,
    OtherAppliance,
    Unsupported,
    UnknownWords,
    OutOfRange,
    NoTarget,
    NoAction,
    /// The command stands, but the format cannot say "by 20%".
    LostAmount,
    /// The command stands, on a reading that is worth stating.
    Assumed,
    /// About the weather. A caller may hand this and the next two to another service.
    Weather,
    /// About appointments, reminders or alarms.
    Calendar,
    /// Asks for particular music, or for something else that must be looked up.
    Search,
    /// The home has no such device or place.
    NotFound,
    /// The device cannot be reached now.
    Unavailable,
    /// It would unlock or open a way in, and the words do not single out one device beyond doubt.
    Unsafe,
}

impl Problem {
    pub(super) fn new(kind: ProblemKind, span: Span) -> Self {
        let message = match kind {
            ProblemKind::TooLong => "a command can have at most 2,000 characters",
            ProblemKind::Question => "this asks or tells how things are, and does not ask for a change",
            ProblemKind::Negation => "this says what not to do",
            ProblemKind::Condition => "conditions and alternatives cannot be expressed, and acting now could be wrong",
            ProblemKind::Timer => "times cannot be expressed, and acting now would be wrong",
            ProblemKind::Exception => "exceptions cannot be expressed; name the devices that you mean",
            ProblemKind::OtherAppliance => "the seven fields cover only lights, air conditioners, curtains and scenes",
            ProblemKind::Unsupported => "the device cannot do that",
            ProblemKind::UnknownWords => "these words were not understood, and could change the meaning",
            ProblemKind::OutOfRange => "the value is out of range",
            ProblemKind::NoTarget => "no device is named",
            ProblemKind::NoAction => "this does not say what should be done",
            ProblemKind::LostAmount => "the format cannot say by how much, so the amount is left out",
            ProblemKind::Assumed => "this was read in its likeliest sense",
            ProblemKind::Weather => "the weather is not known here",
            ProblemKind::Calendar => "calendars, reminders and alarms are not kept here",
            ProblemKind::Search => "music and the like cannot be searched for",
            ProblemKind::NotFound => "this home has no such device or place",
            ProblemKind::Unavailable => "the device is unavailable",
            ProblemKind::Unsafe => "a lock, a door or a gate is opened only when it is named on its own",
        };
        Self { kind, message: message.into(), words: String::new(), span }
    }

    pub(super) fn saying(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }

    pub(super) fn quoting(self, text: &str) -> Self {
        Self { words: self.span.words_in(text), ..self }
    }
}
