//! English commands and questions: one understanding, and two outputs.
//!
//! ```text
//! words -> english -> request -+-> domux      seven-field lines             (`parse`)
//!                              +-> assistant  calls and a reply in a home   (`Assistant::ask`)
//! ```
//!
//! - `english` is all that knows the language: it reads sentences and names, and words the replies.
//! - `request` is what a sentence means, with no English and no output's spelling in it.
//! - `abilities` is the one table of what each kind of device can do. Both outputs, and the grammar, consult it.
//! - `problem` says why a sentence is declined, and `span` where in it.

mod abilities;
mod assistant;
mod domux;
mod english;
mod problem;
mod request;
mod span;

pub use assistant::{Answer, AnswerStatus, Assistant, Call, Conversation};

pub use domux::{
    Action, Attribute, Command, Context, FIELD_NAMES, Instruction, Parser, Reach, Status, Target, Value, parse, resolve,
};
pub use problem::{Problem, ProblemKind};
pub use span::Span;
