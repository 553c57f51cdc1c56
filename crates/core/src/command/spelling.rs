//! Corrects slips of the finger. It is cautious, since an unknown word may be a name.

const KEY_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

pub(super) fn correct<'a>(word: &str, targets: &'a [String]) -> Option<&'a str> {
    let near = |target: &&String| target.len().abs_diff(word.len()) <= 2 && target.as_bytes()[0] == word.as_bytes()[0];
    let costs =
        targets.iter().filter(near).filter_map(|target| Some((slip_cost(word.as_bytes(), target.as_bytes())?, target)));
    costs
        .filter(|_| word.is_ascii() && word.len() >= 3)
        .min_by_key(|(cost, _)| *cost)
        .map(|(_, target)| target.as_str())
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
        ([a], [b]) if meant.len() >= 5 && are_neighbours(*a, *b) || meant.len() >= 7 => Some(2),
        (a, b) if meant.len() >= 9 && a.len() <= 6 && strsim::generic_damerau_levenshtein(a, b) <= 2 => Some(3),
        _ => None,
    }
}

fn are_neighbours(a: u8, b: u8) -> bool {
    KEY_ROWS.iter().any(|row| row.as_bytes().windows(2).any(|pair| pair == [a, b] || pair == [b, a]))
}
