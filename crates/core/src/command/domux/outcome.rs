//! The one result type of a command, the same in Rust, JavaScript, `--json` and the endpoint.

use serde::{Deserialize, Serialize};

use super::instruction::{Instruction, Target};
use crate::command::{Problem, Span};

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
