//! Numbers as digits or as words.

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// `third` or `3rd`, up to the tenth.
pub(super) fn ordinal(word: &str) -> Option<u8> {
    let digits = word.strip_suffix(['t', 'd', 'h']).and_then(|rest| rest.strip_suffix(['s', 'n', 'r', 't']));
    let in_words = || Some(ORDINALS.iter().position(|ordinal| *ordinal == word)? as u8 + 1);
    digits.and_then(|digits| digits.parse().ok()).or_else(in_words).filter(|place| ordinal_word(*place).is_some())
}

pub(super) fn ordinal_word(place: u8) -> Option<&'static str> {
    ORDINALS.get(usize::from(place).checked_sub(1)?).copied()
}

/// To one decimal place at most: `22`, `22.5`.
pub(in crate::command) fn tenths(number: f32) -> String {
    let tenths = (number * 10.0).round() as i64;
    let (sign, whole, rest) = (if tenths < 0 { "-" } else { "" }, tenths.abs() / 10, tenths.abs() % 10);
    if rest == 0 { format!("{sign}{whole}") } else { format!("{sign}{whole}.{rest}") }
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
