//! Where in a sentence something was said.

use serde::{Deserialize, Serialize};

/// A stretch of the command, counted in Unicode characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// Something that may have been said, and where.
pub(super) type Said<T> = Option<(T, Span)>;

impl Span {
    pub(super) fn through(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub(super) fn words_in(self, text: &str) -> String {
        text.chars().take(self.end).skip(self.start).collect()
    }
}
