//! The words of a name, made fit for comparing: "the Kids' Rooms" and "kid room" have the same terms.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    lexicon::{ENGLISH, entries_in},
    numbers::{number, ordinal, tenths},
    tags::{Cue, Noun, Tag, Verb},
    words,
};
use crate::command::request::Property;

/// The name of a line in `synonyms.txt`.
pub(in crate::command) type Idea = &'static str;

pub(in crate::command) const OUTSIDE: Idea = "outside";
pub(in crate::command) const BASEMENT: Idea = "basement";
pub(in crate::command) const ATTIC: Idea = "attic";
pub(in crate::command) const GROUND_FLOOR: Idea = "ground_floor";
pub(in crate::command) const UPPER_FLOOR: Idea = "upper_floor";

/// The most words in a phrase of `synonyms.txt`.
const LONGEST_SYNONYM: usize = 2;

static IDEAS: LazyLock<FxHashMap<&str, Vec<Idea>>> = LazyLock::new(|| {
    let mut ideas = FxHashMap::<_, Vec<_>>::default();
    for (idea, phrase) in entries_in(include_str!("synonyms.txt")) {
        ideas.entry(phrase).or_default().push(idea);
    }
    ideas
});

#[derive(Clone, Debug)]
pub(in crate::command) struct Term {
    /// Singular, with numbers as digits.
    pub word: String,
    /// What it can stand for. The first is what it means when it is spoken.
    pub ideas: &'static [Idea],
    pub noun: Option<Noun>,
    pub property: Option<Property>,
    /// "floor" or "level".
    pub is_storey: bool,
}

impl Term {
    /// Whether this spoken term can mean a term of a name.
    pub fn can_mean(&self, other: &Self) -> bool {
        self.word == other.word || self.ideas.first().is_some_and(|idea| other.ideas.contains(idea))
    }

    pub fn number(&self) -> Option<i32> {
        self.word.parse().ok()
    }
}

pub(in crate::command) fn terms(name: &str) -> Vec<Term> {
    let words = words::split(name);
    let words: Vec<_> =
        words.iter().map(|word| word.text.as_str()).filter(|word| word.starts_with(char::is_alphanumeric)).collect();
    let ideas = ideas_of(&words);
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let rest = &words[at..];
        let noun = ENGLISH.matches(rest).find_map(|entry| Some((entry, entry.senses.iter().find_map(as_noun)?)));
        let entry = ENGLISH.matches(&rest[..1]).next();
        let cue = entry.and_then(|entry| entry.cue);
        let (count, word) = match noun {
            Some((entry, _)) => (entry.words.len(), entry.text.clone()),
            None => (1, in_digits(rest[0]).unwrap_or_else(|| singular(rest[0]))),
        };
        let is_noise = matches!(cue, Some(Cue::Noise | Cue::Scene)) && ideas[at].is_empty() || word == "room";
        // "Lamp A" is told from "Lamp B" by its last letter.
        if !is_noise || word.len() == 1 && at > 0 {
            let property = entry.and_then(|entry| match entry.tag() {
                Tag::Property(property) => Some(property),
                _ => None,
            });
            terms.push(Term {
                word,
                ideas: ideas[at],
                noun: noun.map(|(_, noun)| noun),
                property,
                is_storey: cue == Some(Cue::Storey),
            });
        }
        at += count;
    }
    terms
}

/// Without words such as "the" and "one", for an answer to "which one?".
pub(in crate::command) fn naming_terms(answer: &str) -> Vec<Term> {
    let is_small = |word: &words::Word| {
        let is_small = |tag| matches!(tag, Tag::The | Tag::Link(_) | Tag::On | Tag::Filler | Tag::It | Tag::A);
        word.text == "one" || word.text == "ones" || ENGLISH.matches(&[&word.text]).any(|entry| is_small(entry.tag()))
    };
    let words: Vec<_> = words::split(answer).into_iter().filter(|word| !is_small(word)).map(|word| word.text).collect();
    terms(&words.join(" "))
}

/// An answer to "which one?" that names nothing.
#[derive(PartialEq)]
pub(in crate::command) enum Pick {
    All,
    None,
    /// Counted from 0.
    Nth(usize),
}

pub(in crate::command) fn pick(answer: &str) -> Option<Pick> {
    let words = words::split(answer);
    let words: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let (mut pick, mut at) = (None, 0);
    while at < words.len() {
        let entry = ENGLISH.matches(&words[at..]).next();
        match (entry.map(|entry| (entry.tag(), entry.cue)), words[at]) {
            (_, "none" | "neither")
            | (Some((Tag::No | Tag::Verb(Verb::Cancel), _) | (_, Some(Cue::TakingBack))), _) => {
                pick = Some(Pick::None);
            }
            (Some((Tag::A, Some(Cue::Every))), _) => pick = Some(Pick::All),
            (Some((Tag::The | Tag::Filler | Tag::It | Tag::Link(_), _)), _) | (_, "one" | ",") => {}
            (_, word) => pick = Some(Pick::Nth(usize::from(ordinal(word)?) - 1)),
        }
        at += entry.map_or(1, |entry| entry.words.len());
    }
    pick
}

fn as_noun(tag: &Tag) -> Option<Noun> {
    match tag {
        Tag::Head(noun) => Some(*noun),
        _ => None,
    }
}

fn in_digits(word: &str) -> Option<String> {
    ordinal(word).map(f32::from).or_else(|| number(&[word]).map(|(_, value)| value)).map(tenths)
}

fn singular(word: &str) -> String {
    match word.strip_suffix("ries") {
        Some(stem) => format!("{stem}ry"),
        None => word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word).into(),
    }
}

/// For each word, the ideas of the longest synonym that it is part of.
fn ideas_of(words: &[&str]) -> Vec<&'static [Idea]> {
    let stems: Vec<_> = words.iter().map(|word| singular(word)).collect();
    let mut ideas = Vec::with_capacity(words.len());
    while ideas.len() < words.len() {
        let rest = &stems[ideas.len()..];
        let found = (1..=LONGEST_SYNONYM.min(rest.len()))
            .rev()
            .find_map(|count| Some((count, IDEAS.get(&*rest[..count].join(" "))?)));
        let (count, own) = found.map_or((1, &[][..]), |(count, own)| (count, own.as_slice()));
        ideas.extend(std::iter::repeat_n(own, count));
    }
    ideas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_numbers_and_noise_do_not_count() {
        let words = |name| terms(name).into_iter().map(|term| term.word).collect::<Vec<_>>();
        assert_eq!(words("the Kids' Room Two Smart Lights"), ["kid", "2", "light"]);
        assert_eq!(words("2nd air conditioner"), words("Second AC"));
    }

    #[test]
    fn a_wide_word_reaches_a_narrow_one_but_not_its_opposite() {
        let reaches = |spoken, name| terms(spoken).iter().all(|term| terms(name).iter().any(|own| term.can_mean(own)));
        assert!(reaches("lounge", "Living Room") && reaches("lawn", "Front Yard"));
        assert!(!reaches("backyard", "Front Yard"));
    }
}
