//! What has been said to a home, simulated or real.

use hearth_core::command::{Answer, AnswerStatus};

pub struct Turn {
    /// `None` where the home speaks unasked.
    pub said: Option<String>,
    pub reply: String,
    pub status: AnswerStatus,
    /// Something that was asked for was not done.
    pub is_refusal: bool,
    pub choices: Vec<String>,
}

impl Turn {
    pub fn of(answer: &Answer) -> Self {
        let Answer { query, reply, status, choices, .. } = answer.clone();
        Self { said: Some(query), reply, status, is_refusal: status == AnswerStatus::Declined, choices }
    }

    pub fn remark(reply: String) -> Self {
        Self { said: None, reply, status: AnswerStatus::Done, is_refusal: false, choices: Vec::new() }
    }
}

/// The sentences so far, each once, the latest first.
pub fn history(transcript: &[Turn]) -> Vec<String> {
    let mut history = Vec::new();
    for said in transcript.iter().rev().filter_map(|turn| turn.said.as_ref()) {
        if !history.contains(said) {
            history.push(said.clone());
        }
    }
    history
}
