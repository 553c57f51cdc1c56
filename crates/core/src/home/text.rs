//! Users' text in files that a spreadsheet may open.

use std::borrow::Cow;

pub(crate) fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Keeps a spreadsheet from running the text as a formula. Hearth's readers take the mark off again.
pub(crate) fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}
