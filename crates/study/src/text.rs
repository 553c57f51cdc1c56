//! Keeps a message readable when it quotes a user's text, which may be of any length.

/// Room for any message of our own. Set by hand.
pub const MESSAGE_CHARS: usize = 400;

/// At most `limit` characters. The middle is left out, because a message's cause often follows what it quotes.
pub fn shortened(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.into();
    }
    let kept = limit.saturating_sub(1) / 2;
    text.chars().take(kept).chain(['…']).chain(text.chars().skip(length - kept)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_text_loses_its_middle() {
        assert_eq!(shortened("äöüßé", 5), "äöüßé");
        assert_eq!(shortened("äöüßéñ", 5), "äö…éñ");
    }
}
