//! What one sentence leaves for the next.

use serde::{Deserialize, Serialize};

use super::answer::Call;
use crate::command::request::Reference;

/// What "it" means, the question that is open, and the calls that wait. Keep one for each speaker.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// The entities of each request in the last sentence that reached any.
    pub(super) mentioned: Vec<Vec<String>>,
    pub(super) open_question: Option<OpenQuestion>,
    pub(super) waiting: Vec<Call>,
}

/// A sentence that is read again once the user has said which device.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OpenQuestion {
    pub sentence: String,
    /// The entities that were chosen before, by the place of their request in the sentence.
    pub chosen: Vec<(usize, Vec<String>)>,
    pub request: usize,
    pub candidates: Vec<String>,
}

impl Conversation {
    /// In the order in which they were asked for, each with the seconds that it has left.
    pub fn waiting(&self) -> &[Call] {
        &self.waiting
    }

    /// Takes back one waiting call, by its place in [`Self::waiting`].
    pub fn cancel_waiting(&mut self, index: usize) -> Option<Call> {
        (index < self.waiting.len()).then(|| self.waiting.remove(index))
    }

    /// Puts these in the place of the waiting calls, and gives those that were there. With it, speakers can share them.
    pub fn replace_waiting(&mut self, calls: Vec<Call>) -> Vec<Call> {
        std::mem::replace(&mut self.waiting, calls)
    }

    /// Lets time pass, and gives the calls that fell due, the earliest first.
    pub fn pass(&mut self, seconds: u32) -> Vec<Call> {
        let mut due = Vec::new();
        while let Some(next) = self.earliest_within(seconds) {
            due.push(Call { after_seconds: None, ..self.waiting.remove(next) });
        }
        for call in &mut self.waiting {
            call.after_seconds = call.after_seconds.map(|left| left - seconds);
        }
        due
    }

    fn earliest_within(&self, seconds: u32) -> Option<usize> {
        let left = |index: &usize| self.waiting[*index].after_seconds.unwrap_or_default();
        (0..self.waiting.len()).filter(|index| left(index) <= seconds).min_by_key(left)
    }

    /// "Them" is all that the last sentence was about, and "it" the last of that.
    pub(super) fn referred_to(&self, reference: Reference) -> impl Iterator<Item = &String> {
        let skipped = if reference == Reference::Them { 0 } else { self.mentioned.len().saturating_sub(1) };
        self.mentioned[skipped..].iter().flatten()
    }

    /// Takes entities out of the waiting calls, and gives what was taken.
    pub(super) fn cancel(&mut self, is_meant: impl Fn(&String) -> bool) -> Vec<Call> {
        let mut cancelled = Vec::new();
        for call in &mut self.waiting {
            let entity_id: Vec<_> = call.entity_id.extract_if(.., |id| is_meant(id)).collect();
            if !entity_id.is_empty() {
                cancelled.push(Call { entity_id, ..call.clone() });
            }
        }
        self.waiting.retain(|call| !call.entity_id.is_empty());
        cancelled
    }
}
