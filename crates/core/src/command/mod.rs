//! English to device instructions: words, then phrases, names, clauses and instructions.

mod asides;
mod carry;
mod clauses;
mod colours;
mod devices;
mod instruction;
mod lexicon;
mod meaning;
mod names;
mod numbers;
mod outcome;
mod parse;
mod phrases;
mod refusals;
mod resolve;
mod senses;
mod spelling;
mod values;
mod words;

#[doc(hidden)]
pub use devices::DeviceState;
pub use instruction::{Action, Attribute, FIELD_NAMES, Instruction, Span, Target, Value};
pub use outcome::{Command, Context, Problem, ProblemKind, Status};
pub use parse::{Parser, parse};
pub use resolve::{Reach, resolve};
