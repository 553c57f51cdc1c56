//! Corrects slips of the finger. It is cautious, since an unknown word may be a name, and never changes a real word.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{
    colours,
    lexicon::{ENGLISH, Lexicon},
    numbers::{number, ordinal},
    tags::{Tag, Verb},
    words::Word,
};
use crate::command::{ProblemKind, request::Operation};

const KEY_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// The commonest word, and so the one short word in which a slip to the next key is likelier than a name.
const ARTICLE: &[u8] = b"the";
/// A home's names cannot be checked against a dictionary beforehand, so only the likeliest slips are believed in them.
const MOST_COST_IN_OWN_NAMES: u8 = 1;

/// The English words that look like a slip for one in the lexicon. The test below keeps the list whole.
static REAL_WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    include_str!("real_words.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| line.split(' '))
        .collect()
});

/// Gives whether it changed any.
pub(super) fn correct(words: &mut [Word], home: &Lexicon) -> bool {
    let mut has_changed = false;
    for at in 0..words.len() {
        let word = &words[at];
        if word.apostrophe_from_end.is_some() || home.knows(&word.text) || is_spelt_rightly(&word.text) {
            continue;
        }
        let in_home = nearest(&word.text, home).filter(|(cost, _)| *cost <= MOST_COST_IN_OWN_NAMES);
        let Some((_, meant)) = in_home.or_else(|| nearest(&word.text, &ENGLISH)) else { continue };
        if can_stand_at(meant, words, at) {
            words[at].text = meant.into();
            has_changed = true;
        }
    }
    has_changed
}

fn is_spelt_rightly(word: &str) -> bool {
    is_in_lexicon(word) || REAL_WORDS.contains(word)
}

fn is_in_lexicon(word: &str) -> bool {
    ENGLISH.knows(word) || colours::css_rgb(word).is_some() || number(&[word]).is_some() || ordinal(word).is_some()
}

/// After "the", and at the end, an unknown word is more likely a name than a misspelt verb.
fn can_stand_at(meant: &str, words: &[Word], at: usize) -> bool {
    let tag_of = |word: &str| ENGLISH.matches(&[word]).next().map(|entry| entry.tag());
    let follows_article = at > 0 && tag_of(&words[at - 1].text) == Some(Tag::The);
    let is_last = at > 0 && at + 1 == words.len();
    match tag_of(meant) {
        Some(Tag::Verb(Verb::Do(Operation::Open | Operation::Close))) => !follows_article,
        Some(Tag::Verb(_) | Tag::Refuse(ProblemKind::Unsupported)) => !follows_article && !is_last,
        _ => true,
    }
}

/// With the cost of the slip.
fn nearest<'a>(word: &str, lexicon: &'a Lexicon) -> Option<(u8, &'a str)> {
    if !word.is_ascii() || word.len() < 3 {
        return None;
    }
    let is_near =
        |target: &&String| target.len().abs_diff(word.len()) <= 2 && target.as_bytes()[0] == word.as_bytes()[0];
    let targets = lexicon.spelling_targets.iter().filter(is_near);
    let costs = targets.filter_map(|target| Some((slip_cost(word.as_bytes(), target.as_bytes())?, target.as_str())));
    costs.min_by_key(|(cost, _)| *cost)
}

/// Lower for likelier slips. The shorter the word, the fewer kinds of slip are believed.
fn slip_cost(typed: &[u8], meant: &[u8]) -> Option<u8> {
    let start = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let end = typed[start..].iter().rev().zip(meant[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    match (&typed[start..typed.len() - end], &meant[start..meant.len() - end]) {
        ([a, b], [c, d]) if (a, b) == (d, c) => Some(0),
        (extra @ [_, ..], []) if extra.iter().all(|letter| *letter == typed[start.max(1) - 1]) => Some(0),
        ([], [missing])
            if meant.len() >= 6 || meant.len() == 5 && end > 0 || meant.len() == 4 && end > 0 && is_vowel(missing) =>
        {
            Some(1)
        }
        // A letter added at the end more often makes another word.
        ([_], []) if meant.len() >= 5 && end > 0 => Some(2),
        ([a], [b]) if (meant.len() >= 5 || meant == ARTICLE) && are_neighbours(*a, *b) || meant.len() >= 7 => Some(2),
        (a, b) if meant.len() >= 9 && a.len() <= 6 && strsim::generic_damerau_levenshtein(a, b) <= 2 => Some(3),
        _ => None,
    }
}

fn are_neighbours(a: u8, b: u8) -> bool {
    KEY_ROWS.iter().any(|row| row.as_bytes().windows(2).any(|pair| pair == [a, b] || pair == [b, a]))
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::*;

    /// From Debian's package `wamerican`.
    const DICTIONARY: &str = "/usr/share/dict/american-english";
    const HEADING: &str =
        "# English words that are one slip away from a word in lexicon.txt, and so must not be corrected.
# They are picked from SCOWL, by Kevin Atkinson. After a change to the lexicon, make this file again with:
# HEARTH_REWRITE=1 cargo test --workspace --lib real_word";

    #[test]
    fn no_real_word_is_corrected() {
        let Ok(dictionary) = fs::read_to_string(DICTIONARY) else {
            return eprintln!("skipped: there is no dictionary at {DICTIONARY}");
        };
        let words = dictionary.lines().filter(|word| word.bytes().all(|letter| letter.is_ascii_lowercase()));
        let at_risk: Vec<_> = words.filter(|word| nearest(word, &ENGLISH).is_some() && !is_in_lexicon(word)).collect();
        if env::var_os("HEARTH_REWRITE").is_some() {
            let lines: Vec<_> = at_risk.chunks(9).map(|words| words.join(" ")).collect();
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/command/english/real_words.txt");
            return fs::write(path, format!("{HEADING}\n{}\n", lines.join("\n"))).unwrap();
        }
        let unlisted: Vec<_> = at_risk.into_iter().filter(|word| !REAL_WORDS.contains(word)).collect();
        assert!(unlisted.is_empty(), "real_words.txt says how to add these: {unlisted:?}");
    }
}
