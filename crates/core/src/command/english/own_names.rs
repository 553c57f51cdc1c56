//! The names in one home. They win over the lexicon: a light may be called "Play Corner".

use rustc_hash::FxHashSet;

use super::{
    lexicon::{ENGLISH, Entry, Lexicon},
    tags::{Breadth, Noun, Tag},
    words,
};
use crate::command::{
    ProblemKind,
    request::{Kind, Property},
};

#[derive(Clone, Debug, Default)]
pub(in crate::command) struct OwnNames {
    pub(super) phrases: Lexicon,
    /// Two words of one name, in order, of which the first means something else in English: "hot", "tub".
    pairs: FxHashSet<(String, String)>,
}

fn words_of(name: &str) -> Vec<String> {
    let words = words::split(name).into_iter().map(|word| word.text);
    words.filter(|word| word.starts_with(char::is_alphanumeric) || word == "&").collect()
}

impl OwnNames {
    /// `spoken` is read as `name`.
    pub fn add_room(&mut self, spoken: &str, name: &str) {
        self.add_phrase(spoken, Tag::Room, name);
    }

    pub fn add_floor(&mut self, name: &str) {
        self.add_phrase(name, Tag::Floor, name);
    }

    /// `spoken` is read as one noun, `name`.
    pub fn add_device(&mut self, spoken: &str, kind: Kind, name: &str) {
        self.add_phrase(spoken, Tag::Head(Noun { kind, breadth: Breadth::Exact }), name);
    }

    /// Leaves a name such as "Kitchen Light" to the grammar, which can then also read "the hall and kitchen lights".
    pub fn add_device_if_odd(&mut self, name: &str, kind: Kind) {
        let words = words_of(name);
        if self.is_grammatical(&words) { self.note_words(&words) } else { self.add_device(name, kind, name) }
    }

    fn add_phrase(&mut self, spoken: &str, tag: Tag, name: &str) {
        let words = words_of(spoken);
        self.note_words(&words);
        self.phrases.add(words, tag, name);
    }

    fn note_words(&mut self, words: &[String]) {
        for (at, word) in words.iter().enumerate() {
            self.phrases.add_word(word);
            if ENGLISH.matches(&[word]).next().is_some_and(|entry| can_be_overruled(entry.tag())) {
                self.pairs.extend(words[at + 1..].iter().map(|later| (word.clone(), later.clone())));
            }
        }
    }

    /// Whether it is words that describe, and then a noun or a property.
    fn is_grammatical(&self, words: &[String]) -> bool {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let mut rest = &words[..];
        loop {
            let own_room = self.phrases.matches(rest).find(|entry| entry.tag() == Tag::Room);
            let entry = own_room.or_else(|| ENGLISH.matches(rest).next());
            rest = rest.get(entry.map_or(1, |entry| entry.words.len())..).unwrap_or_default();
            if rest.is_empty() {
                return entry.is_some_and(can_end_name);
            }
            let tag = entry.map_or(Tag::Unknown, Entry::tag);
            if !tag.is_nominal() && !matches!(tag, Tag::Head(_)) || rest[0].starts_with(|c: char| c.is_ascii_digit()) {
                return false;
            }
        }
    }

    pub(super) fn has_pair(&self, first: &str, second: &str) -> bool {
        !self.pairs.is_empty() && self.pairs.contains(&(first.into(), second.into()))
    }
}

fn can_end_name(entry: &Entry) -> bool {
    let is_mode = |tag| tag == Tag::Property(Property::Mode);
    entry.senses.iter().any(|sense| matches!(sense, Tag::Head(_) | Tag::Property(_)) && !is_mode(*sense))
}

/// A word that means something of its own, and yet may be part of a name. The small words never are, alone.
pub(super) fn can_be_overruled(tag: Tag) -> bool {
    use Tag::{Adjective, Ask, Comparative, Filler, Level, Mode, Refuse, Scene, State, Verb};
    matches!(tag, Verb(_) | Adjective(_) | Comparative(_) | Filler | Level(_) | Mode(_) | Scene | State(_) | Ask(_))
        || matches!(tag, Refuse(kind) if kind != ProblemKind::Negation)
}
