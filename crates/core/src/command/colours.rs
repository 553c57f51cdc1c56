//! CSS colour names, written as one word or as several.

use super::lexicon::title_case;

/// First parts of CSS names that are not colours themselves.
const PREFIXES: [&str; 26] = [
    "light",
    "dark",
    "medium",
    "pale",
    "deep",
    "sky",
    "sea",
    "steel",
    "slate",
    "spring",
    "royal",
    "hot",
    "forest",
    "powder",
    "midnight",
    "dodger",
    "cornflower",
    "cadet",
    "alice",
    "lawn",
    "indian",
    "saddle",
    "sandy",
    "rosy",
    "antique",
    "ghost",
];

pub(super) fn css_rgb(name: &str) -> Option<[u8; 3]> {
    csscolorparser::NAMED_COLORS.get(name.into()).copied()
}

/// How many of the first words spell a CSS colour, and its name in separate words.
pub(super) fn leading(words: &[&str]) -> Option<(usize, String)> {
    let count = (1..=words.len().min(3)).rev().find(|count| {
        let may_go_on = *count == 1 || PREFIXES.contains(&words[0]) || css_rgb(words[0]).is_some();
        may_go_on && css_rgb(&words[..*count].concat()).is_some()
    })?;
    let mut parts = Vec::new();
    for mut word in words[..count].iter().copied() {
        while let Some(prefix) =
            PREFIXES.iter().find(|prefix| word.len() > prefix.len() && word.starts_with(**prefix) && word != "seashell")
        {
            parts.push(*prefix);
            word = &word[prefix.len()..];
        }
        parts.push(word);
    }
    Some((count, title_case(&parts.join(" "))))
}
