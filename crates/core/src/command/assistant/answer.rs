//! What the assistant gives back, the same in Rust, JavaScript and `--json`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::command::Problem;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    pub query: String,
    pub status: AnswerStatus,
    /// What to say to the user.
    pub reply: String,
    /// All that was asked, or else none of it.
    pub calls: Vec<Call>,
    /// Waiting calls that are no longer to be made.
    pub cancelled: Vec<Call>,
    /// Where it is unclear, words that would each settle it.
    pub choices: Vec<String>,
    /// Why it was declined. The kind lets a caller hand the sentence on.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerStatus {
    /// The calls do all that was asked.
    Done,
    /// It was a question, and the reply answers it.
    Answered,
    /// The reply asks which device, and the next sentence may say.
    Unclear,
    /// The reply says why nothing is done.
    Declined,
}

/// A call of one of Home Assistant's services.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Call {
    /// Such as `light.turn_on`.
    pub service: String,
    pub entity_id: Vec<String>,
    #[serde(default)]
    pub data: Map<String, Value>,
    /// It is to wait this long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after_seconds: Option<u32>,
}

impl Answer {
    pub(super) fn new(status: AnswerStatus, reply: String) -> Self {
        let query = String::new();
        Self {
            query,
            status,
            reply,
            calls: Vec::new(),
            cancelled: Vec::new(),
            choices: Vec::new(),
            problems: Vec::new(),
        }
    }
}
