//! A cursor over the bytes of a date and time.

/// What may follow a word or a time: a space, a separator, or a closing quote.
const FIELD_ENDS: &[u8] = b" \t,;|\"";
/// The longest number in a date or time is a date such as `20240113`.
const MAX_DIGITS: usize = 8;

/// A number as written. Its length tells `2024` from `24`.
#[derive(Clone, Copy, Default)]
pub(super) struct Number {
    pub value: i64,
    pub digits: usize,
}

/// Copy one to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    /// What has not been taken yet.
    pub rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text }
    }

    pub fn is_at_letter(&self) -> bool {
        self.rest.first().is_some_and(u8::is_ascii_alphabetic)
    }

    pub fn is_at_field_end(&self) -> bool {
        self.rest.first().is_none_or(|byte| FIELD_ENDS.contains(byte))
    }

    pub fn advance(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    pub fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| wanted(byte)).count());
        self.rest = rest;
        taken
    }

    /// Passes over any run of these bytes. A digit ends the run at once, which spares most searches.
    pub fn skip(&mut self, bytes: &[u8]) {
        self.take_while(|byte| !byte.is_ascii_digit() && bytes.contains(byte));
    }

    /// Takes `prefix` if it comes next, in either case.
    pub fn eat(&mut self, prefix: &[u8]) -> bool {
        let found = self.rest.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        if found {
            self.advance(prefix.len());
        }
        found
    }

    /// Takes the first of these prefixes that comes next.
    pub fn eat_any(&mut self, prefixes: &[&[u8]]) -> bool {
        prefixes.iter().any(|prefix| self.eat(prefix))
    }

    pub fn number(&mut self) -> Option<Number> {
        let digits = self.take_while(u8::is_ascii_digit);
        (1..=MAX_DIGITS).contains(&digits.len()).then(|| Number { value: decimal(digits), digits: digits.len() })
    }

    /// Takes the next whole word if the table has it, in either case, and gives its meaning.
    pub fn word<T: Copy>(&mut self, table: &[(&[u8], T)]) -> Option<T> {
        if self.rest.is_empty() {
            return None;
        }
        let mut ahead = *self;
        // Some systems write a narrow no-break space before `PM`.
        ahead.skip(" \u{202f}".as_bytes());
        let next = ahead.take_while(|byte| !FIELD_ENDS.contains(byte));
        let (_, meaning) = table.iter().find(|(word, _)| next.eq_ignore_ascii_case(word))?;
        *self = ahead;
        Some(*meaning)
    }
}

pub(super) fn decimal(digits: &[u8]) -> i64 {
    digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0'))
}
