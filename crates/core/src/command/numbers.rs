//! Numbers as digits or as words.

use super::lexicon::title_case;

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

pub(super) fn ordinal(word: &str) -> Option<String> {
    let digits = word.strip_suffix(['t', 'd', 'h']).and_then(|rest| rest.strip_suffix(['s', 'n', 'r', 't']));
    let by_digits = digits.and_then(|digits| ORDINALS.get(digits.parse::<usize>().ok()?.checked_sub(1)?));
    by_digits.or(ORDINALS.iter().find(|ordinal| **ordinal == word)).map(|ordinal| title_case(ordinal))
}

/// Through integers, since the standard float parser would be a twelfth of the parser-only package.
fn decimal(digits: &str) -> Option<f32> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let scaled: i64 = [whole, fraction].concat().parse().ok()?;
    Some((scaled as f64 / 10_i64.checked_pow(fraction.len() as u32)? as f64) as f32).filter(|value| value.abs() < 1e9)
}

/// The number that `words` starts with, and how many words it takes.
pub(super) fn number(words: &[&str]) -> Option<(usize, f32)> {
    let spoken = |words: &[&str]| {
        text2num::text2digits(&words.join(" "), &text2num::lang::English::new())
            .ok()?
            .parse::<u32>()
            .ok()
            .map(|whole| whole as f32)
    };
    let (mut count, mut value) = match words {
        ["a", "quarter", ..] | ["one", "quarter", ..] | ["1", "/", "4", ..] => {
            return Some((2 + usize::from(words[0] == "1"), 25.0));
        }
        ["three", "quarters", ..] | ["3", "/", "4", ..] => return Some((2 + usize::from(words[0] == "3"), 75.0)),
        ["a" | "one", "third", rest @ ..] if rest.first() != Some(&"floor") => return Some((2, 33.0)),
        ["two", "thirds", ..] => return Some((2, 67.0)),
        ["a", "hundred" | "thousand", ..] => return number(&words[1..]).map(|(count, value)| (count + 1, value)),
        ["minus" | "negative", next, ..]
            if next.starts_with(|c: char| c.is_ascii_digit()) || spoken(&[next]).is_some() =>
        {
            return number(&words[1..]).map(|(count, value)| (count + 1, -value));
        }
        [digits, ..] if digits.ends_with(|c: char| c.is_ascii_digit()) => {
            let has_thousands = digits.rsplit_once(',').is_some_and(|(_, group)| group.len() == 3);
            (1, decimal(&digits.replace(',', if has_thousands { "" } else { "." }))?)
        }
        [first, ..] if *first != "o" && spoken(&[first]).is_some() => {
            let may_end = |count: &usize| words[count - 1] != "and";
            (1..=words.len().min(6)).rev().filter(may_end).find_map(|count| Some((count, spoken(&words[..count])?)))?
        }
        _ => return None,
    };
    match &words[count..] {
        ["and", "a", "half", ..] => (count, value) = (count + 3, value + 0.5),
        ["hundred", ..] if count == 1 => (count, value) = (2, value * 100.0),
        ["thousand", ..] if count == 1 => (count, value) = (2, value * 1_000.0),
        ["point", digit, ..] => {
            (count, value) = (count + 2, value + decimal(digit).or_else(|| spoken(&[digit]))? / 10.0)
        }
        _ => {}
    }
    Some((count, value))
}
