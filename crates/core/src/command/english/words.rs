//! Cuts text into lower-case words, numbers and marks, each with its place in the text.

use crate::command::Span;

#[derive(Clone, Debug)]
pub(in crate::command) struct Word {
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

/// The text's characters. Before its start and after its end there are spaces.
struct Letters(Vec<char>);

impl Letters {
    fn at(&self, index: usize) -> char {
        self.0.get(index).copied().unwrap_or(' ')
    }

    fn before(&self, index: usize, back: usize) -> char {
        self.at(index.wrapping_sub(back))
    }

    fn starts_number(&self, at: usize) -> bool {
        let has_sign_or_point = matches!(self.at(at), '-' | '−' | '.') && self.before(at, 1).is_whitespace();
        self.at(at).is_ascii_digit() || has_sign_or_point && self.at(at + 1).is_ascii_digit()
    }

    /// With any ending such as that of `2nd`.
    fn number(&self, start: usize) -> Word {
        let mut end = start + 1;
        while self.at(end).is_ascii_digit()
            || matches!(self.at(end), '.' | ',' | ':') && self.at(end + 1).is_ascii_digit()
        {
            end += 1;
        }
        let suffix = [self.at(end), self.at(end + 1)].map(|c| c.to_ascii_lowercase());
        if matches!(suffix, ['s', 't'] | ['n' | 'r', 'd'] | ['t', 'h']) && !self.at(end + 2).is_alphabetic() {
            end += 2;
        }
        let text = self.0[start..end].iter().map(|c| if *c == '−' { '-' } else { c.to_ascii_lowercase() }).collect();
        Word::plain(text, Span { start, end })
    }

    fn word(&self, start: usize) -> Word {
        let is_inner_apostrophe =
            |at| is_apostrophe(self.at(at)) && (self.at(at + 1).is_alphabetic() || self.before(at, 1) == 's');
        let mut end = start + 1;
        while self.at(end).is_alphabetic() || is_inner_apostrophe(end) {
            end += 1;
        }
        let letters = &self.0[start..end];
        Word {
            text: letters.iter().filter(|c| !is_apostrophe(**c)).flat_map(|c| c.to_lowercase()).collect(),
            span: Span { start, end },
            apostrophe_from_end: match letters {
                [.., mark, 's' | 'S'] if is_apostrophe(*mark) => Some(1),
                [.., mark] if is_apostrophe(*mark) => Some(0),
                _ => None,
            },
            is_all_capitals: letters.iter().all(|c| c.is_uppercase()),
        }
    }

    /// Its text is empty if it means nothing.
    fn mark(&self, at: usize) -> Word {
        let text = match self.at(at) {
            '%' | '％' => "%",
            '°' | 'º' => "°",
            '℃' => "celsius",
            '℉' => "fahrenheit",
            '&' => "&",
            '+' => "+",
            '?' => "?",
            '.' if self.ends_initial(at) => "",
            ',' | ';' | ':' | '.' | '!' | '\n' | '—' | '…' => ",",
            '/' if self.before(at, 1).is_ascii_digit() => "/",
            _ => "",
        };
        Word::plain(text.into(), Span { start: at, end: at + 1 })
    }

    /// The dots of "a.c." end no sentence.
    fn ends_initial(&self, dot: usize) -> bool {
        let has_lone_letter_next = self.at(dot + 1).is_alphabetic() && !self.at(dot + 2).is_alphabetic();
        self.before(dot, 1).is_alphabetic() && (self.before(dot, 2) == '.' || has_lone_letter_next)
    }
}

impl Word {
    fn plain(text: String, span: Span) -> Self {
        Self { text, span, apostrophe_from_end: None, is_all_capitals: false }
    }
}

pub(in crate::command) fn split(text: &str) -> Vec<Word> {
    let letters = Letters(text.chars().collect());
    let (mut words, mut at) = (Vec::new(), 0);
    while at < letters.0.len() {
        let word = match letters.at(at) {
            _ if letters.starts_number(at) => letters.number(at),
            letter if letter.is_alphabetic() && letter != 'º' => letters.word(at),
            _ => letters.mark(at),
        };
        at = word.span.end;
        if !word.text.is_empty() {
            words.push(word);
        }
    }
    words
}
