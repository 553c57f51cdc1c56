//! Loads `lexicon.txt`, and finds its phrases in a run of words.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tags::{Cue, Tag};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub words: Vec<String>,
    /// The usual one first. A phrase that has only a cue has none.
    pub senses: Vec<Tag>,
    pub cue: Option<Cue>,
    /// The phrase that it is read as; a noun's is singular.
    pub text: String,
    pub is_plural: bool,
}

impl Entry {
    pub fn tag(&self) -> Tag {
        self.senses.first().copied().unwrap_or(Tag::Unknown)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lexicon {
    /// By first word, the longest phrase first.
    entries: FxHashMap<String, Vec<Entry>>,
    words: FxHashSet<String>,
    /// The words that a typing error may be corrected to.
    pub spelling_targets: Vec<String>,
}

pub(super) static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for (name, phrase) in entries_in(include_str!("lexicon.txt")) {
        let (phrase, text) = phrase.split_once('=').unwrap_or((phrase, phrase));
        let words = phrase.split(' ').map(String::from).collect();
        match name.strip_prefix("cue ") {
            Some(cue) => lexicon.entry(words, text).cue = Some(Cue::named(cue).expect("lexicon.txt has known cues")),
            None => lexicon.add(words, Tag::named(name).expect("lexicon.txt has known tags"), text),
        }
    }
    lexicon
});

/// Each phrase of a file of `name: phrase, phrase` lines, with its line's name.
pub(super) fn entries_in(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
    lines.flat_map(|(name, phrases)| phrases.split(", ").map(move |phrase| (name, phrase)))
}

impl Lexicon {
    /// Gives a phrase one more sense.
    pub fn add(&mut self, words: Vec<String>, tag: Tag, text: &str) {
        let Some((last, rest)) = words.split_last() else { return };
        let plural =
            matches!(tag, Tag::Head(_) | Tag::Room | Tag::RoomWord).then(|| [rest, &[plural_of(last)]].concat());
        self.add_sense(words, tag, text);
        if let Some(plural) = plural {
            let entry = self.add_sense(plural, tag, text);
            entry.is_plural |= entry.text == text;
        }
    }

    fn add_sense(&mut self, words: Vec<String>, tag: Tag, text: &str) -> &mut Entry {
        for word in &words {
            let is_worth_correcting_to =
                word.len() >= 3 && !matches!(tag, Tag::Filler | Tag::Shade) || word == "please";
            if self.words.insert(word.clone()) && is_worth_correcting_to {
                self.spelling_targets.push(word.clone());
            }
        }
        let entry = self.entry(words, text);
        if !entry.senses.contains(&tag) {
            entry.senses.push(tag);
        }
        entry
    }

    fn entry(&mut self, words: Vec<String>, text: &str) -> &mut Entry {
        let entries = self.entries.entry(words[0].clone()).or_default();
        let index = entries.iter().position(|entry| entry.words == words).unwrap_or_else(|| {
            let index = entries.partition_point(|entry| entry.words.len() >= words.len());
            entries.insert(index, Entry { words, senses: Vec::new(), cue: None, text: text.into(), is_plural: false });
            index
        });
        &mut entries[index]
    }

    /// Makes a word one that needs no correcting, and that a slip may be corrected to.
    pub fn add_word(&mut self, word: &str) {
        if self.words.insert(word.into()) {
            self.spelling_targets.push(word.into());
        }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// The phrases that `words` starts with, longest first.
    pub fn matches<'a>(&'a self, words: &[&str]) -> impl Iterator<Item = &'a Entry> {
        let entries = words.first().and_then(|first| self.entries.get(*first)).into_iter().flatten();
        entries.filter(|entry| words.get(..entry.words.len()).is_some_and(|start| entry.words == start))
    }
}

fn plural_of(word: &str) -> String {
    let ends_in_hiss = ["ch", "sh", "x"].iter().any(|ending| word.ends_with(ending));
    format!("{word}{}", if ends_in_hiss { "es" } else { "s" })
}
