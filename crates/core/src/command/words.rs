//! Cuts text into lower-case words, numbers and marks, each with its place in the text.

use super::Span;

#[derive(Clone, Debug)]
pub(super) struct Word {
    /// Lower case, and without apostrophes: "Don't" is `dont`.
    pub text: String,
    pub span: Span,
    /// It ended in `'s` or `s'`, at this many bytes from its end.
    pub apostrophe_from_end: Option<usize>,
    pub is_all_capitals: bool,
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '`' | '´')
}

pub(super) fn split(text: &str) -> Vec<Word> {
    let chars: Vec<char> = text.chars().collect();
    let at = |index: usize| chars.get(index).copied().unwrap_or(' ');
    let (mut words, mut start) = (Vec::new(), 0);
    while start < chars.len() {
        let (first, before) = (chars[start], at(start.wrapping_sub(1)));
        let mut end = start + 1;
        let mut word =
            Word { text: String::new(), span: Span::default(), apostrophe_from_end: None, is_all_capitals: false };
        if first.is_ascii_digit()
            || matches!(first, '-' | '−' | '.') && at(end).is_ascii_digit() && before.is_whitespace()
        {
            while at(end).is_ascii_digit() || matches!(at(end), '.' | ',' | ':') && at(end + 1).is_ascii_digit() {
                end += 1;
            }
            let suffix = [at(end), at(end + 1)].map(|c| c.to_ascii_lowercase());
            end += if matches!(suffix, ['s', 't'] | ['n' | 'r', 'd'] | ['t', 'h']) && !at(end + 2).is_alphabetic() {
                2
            } else {
                0
            };
            word.text.extend(chars[start..end].iter().map(|c| if *c == '−' { '-' } else { c.to_ascii_lowercase() }));
        } else if first.is_alphabetic() && first != 'º' {
            while at(end).is_alphabetic()
                || is_apostrophe(at(end)) && (at(end + 1).is_alphabetic() || at(end - 1) == 's')
            {
                end += 1;
            }
            let letters = &chars[start..end];
            word.text.extend(letters.iter().filter(|c| !is_apostrophe(**c)).flat_map(|c| c.to_lowercase()));
            word.is_all_capitals = letters.iter().all(|c| c.is_uppercase());
            word.apostrophe_from_end = match letters {
                [.., mark, 's' | 'S'] if is_apostrophe(*mark) => Some(1),
                [.., mark] if is_apostrophe(*mark) => Some(0),
                _ => None,
            };
        } else {
            // The dots of "a.c." end no sentence.
            let is_initial = first == '.'
                && before.is_alphabetic()
                && (at(start.wrapping_sub(2)) == '.' || at(end).is_alphabetic() && !at(end + 1).is_alphabetic());
            word.text.push_str(match first {
                '%' | '％' => "%",
                '°' | 'º' => "°",
                '℃' => "celsius",
                '℉' => "fahrenheit",
                '&' => "&",
                '+' => "+",
                '?' => "?",
                ',' | ';' | ':' | '.' | '!' | '\n' | '—' | '…' if !is_initial => ",",
                '/' if before.is_ascii_digit() => "/",
                _ => "",
            });
        }
        word.span = Span { start, end };
        words.extend((!word.text.is_empty()).then_some(word));
        start = end;
    }
    words
}
