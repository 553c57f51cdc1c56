//! The one result type of a command, the same in Rust, JavaScript, `--json` and the endpoint.

use serde::{Deserialize, Serialize};

use super::{Instruction, Span, Target};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Command {
    pub query: String,
    pub status: Status,
    /// The seven-field lines; empty when declined.
    pub output: String,
    pub instructions: Vec<Instruction>,
    /// Why it was declined, or what an understood command lost or assumed.
    pub problems: Vec<Problem>,
    /// Words that were passed over as having no bearing.
    pub ignored: Vec<Span>,
    /// Give this to the next command, so that it knows what "it" is.
    pub context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Understood,
    Declined,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub(super) targets: Vec<Target>,
}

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
            ProblemKind::OtherAppliance => "only lights, air conditioners, curtains and scenes can be commanded",
            ProblemKind::Unsupported => "the device cannot do that",
            ProblemKind::UnknownWords => "these words were not understood, and could change the meaning",
            ProblemKind::OutOfRange => "the value is out of range",
            ProblemKind::NoTarget => "no device is named",
            ProblemKind::NoAction => "nothing says what to do",
            ProblemKind::LostAmount => "the format cannot say by how much, so the amount is left out",
            ProblemKind::Assumed => "this was read in its likeliest sense",
        };
        Self { kind, message: message.into(), words: String::new(), span }
    }

    pub(super) fn saying(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }
}
