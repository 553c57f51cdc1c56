//! Requests as Domux's seven-field lines, which cover lights, air conditioners, curtains and scenes.
//!
//! `parser` is the way in, and `outcome` what it gives. `lines` chooses each request's target and `actions` its action,
//! in the benchmark's `spelling`; `instruction` is one line. `resolve` finds a line's devices in a home.

mod actions;

mod instruction;
mod lines;
mod outcome;
mod parser;
mod resolve;
mod spelling;

pub use instruction::{Action, Attribute, FIELD_NAMES, Instruction, Target, Value};
pub use outcome::{Command, Context, Status};
pub use parser::{Parser, parse};
pub use resolve::{Reach, resolve};
