//! Gives every word a meaning, or marks it unknown. Fillers are taken out here.

use super::{
    Attribute, ProblemKind, Span, colours,
    lexicon::{ENGLISH, Lexicon, Link, Scale, Shift, Tag, Unit, Verb, title_case},
    spelling,
    words::Word,
};
use crate::home::DeviceKind;

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub tag: Tag,
    /// As the output would spell it.
    pub name: String,
    pub span: Span,
}

impl Phrase {
    pub fn absorb(&mut self, next: &Phrase) {
        self.name.extend([" ", &next.name]);
        self.span = self.span.through(next.span);
    }
}

pub(super) fn tag_at(phrases: &[Phrase], index: usize) -> Tag {
    phrases.get(index).map_or(Tag::Comma, |phrase| phrase.tag)
}

pub(super) fn spot(mut words: Vec<Word>, home: &Lexicon, ignored: &mut Vec<Span>) -> Vec<Phrase> {
    for word in &mut words {
        let is_known = ENGLISH.knows(&word.text) || home.knows(&word.text) || word.apostrophe_from_end.is_some();
        if !is_known && colours::css_rgb(&word.text).is_none() && number(&[&word.text]).is_none() {
            let corrected = [home, &ENGLISH]
                .into_iter()
                .find_map(|lexicon| spelling::correct(&word.text, &lexicon.spelling_targets));
            word.text = corrected.unwrap_or(&word.text).to_owned();
        }
    }
    let texts: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let is_shouted = words.iter().filter(|word| word.is_all_capitals).count() * 2 > words.len();
    let (mut phrases, mut at) = (Vec::<Phrase>::new(), 0);
    while at < words.len() {
        let (count, mut tag, mut name) = longest(&texts[at..], &phrases, home);
        let word = &words[at];
        let may_own = !matches!(
            tag,
            Tag::Is
                | Tag::Filler
                | Tag::Refuse(_)
                | Tag::Head(_)
                | Tag::Room
                | Tag::RoomWord
                | Tag::Everywhere
                | Tag::Floor
        );
        if let Some(from_end) = word.apostrophe_from_end.filter(|_| count == 1 && may_own) {
            (tag, name) = (Tag::Possessive, title_case(&word.text));
            name.insert(name.len() - from_end, '\'');
        } else if name == "Light"
            && at > 0
            && words[at - 1].apostrophe_from_end.is_some()
            && matches!(tag_at(&phrases, phrases.len() - 1), Tag::Head(_))
        {
            tag = Tag::Attribute(Attribute::Brightness);
        } else if tag == Tag::Unknown && word.is_all_capitals && !is_shouted {
            name = name.to_uppercase();
        }
        phrases.push(Phrase { tag, name, span: word.span.through(words[at + count - 1].span) });
        at += count;
    }
    settle_senses(&mut phrases);
    drop_fillers(phrases, ignored)
}

fn longest(words: &[&str], before: &[Phrase], home: &Lexicon) -> (usize, Tag, String) {
    // "Make the light blue" has no light blue in it, and "the kitchen light up" no verb.
    let previous = tag_at(before, before.len().wrapping_sub(1));
    let has_device = || before.iter().rev().take(8).any(|phrase| matches!(phrase.tag, Tag::Head(_) | Tag::It));
    let light_is_a_device = words[0] == "light"
        && match previous {
            Tag::Link(Link::To | Link::In | Link::With | Link::From) | Tag::A | Tag::It | Tag::Attribute(_) => false,
            Tag::Comma | Tag::Filler | Tag::And => words.get(1) != Some(&"up") && words.len() <= 2,
            Tag::Head(_) => before.last().is_some_and(|head| !["Light", "Lamp"].contains(&head.name.as_str())),
            Tag::Room | Tag::RoomWord | Tag::Here => !has_device(),
            _ => true,
        };
    let english = ENGLISH.matches(words).find(|entry| match entry.tag {
        Tag::Verb(Verb::LightUp) => !light_is_a_device,
        Tag::Attribute(Attribute::Brightness) => {
            entry.words.len() == 1 || matches!(previous, Tag::The | Tag::Comparative(_))
        }
        Tag::Refuse(ProblemKind::Timer) => {
            words.get(entry.words.len()).is_none_or(|next| !["light", "lights", "lamp", "lamps"].contains(next))
        }
        Tag::Bit => entry.words != ["a", "shade"] || words.get(2) != Some(&"of"),
        _ => true,
    });
    let from_lexicons = [home.matches(words).next(), english]
        .map(|entry| entry.map(|entry| (entry.words.len(), entry.tag, entry.name.clone())));
    let [from_home, english] = from_lexicons;
    let colour = colours::leading(words).filter(|_| !light_is_a_device).map(|(count, name)| (count, Tag::Colour, name));
    let numeric = ordinal(words[0]).map(|name| (1, Tag::Ordinal, name)).or_else(|| {
        let may_be_number = english.is_none() || ["a", "one"].contains(&words[0]);
        let (count, value) = may_be_number.then(|| number(words))??;
        Some((count, Tag::Number(value), super::instruction::tenths(value)))
    });
    let unknown = match words[0] {
        "," | "?" => (1, Tag::Comma, words[0].into()),
        time if time.contains(':') => (1, Tag::Refuse(ProblemKind::Timer), String::new()),
        word => {
            (1, if word.ends_with("room") && word != "mushroom" { Tag::Room } else { Tag::Unknown }, title_case(word))
        }
    };
    [from_home, numeric, english, colour]
        .into_iter()
        .flatten()
        .rev()
        .max_by_key(|(count, ..)| *count)
        .unwrap_or(unknown)
}

fn ordinal(word: &str) -> Option<String> {
    let digits = word.strip_suffix(['t', 'd', 'h']).and_then(|rest| rest.strip_suffix(['s', 'n', 'r', 't']));
    let by_digits = digits.and_then(|digits| ORDINALS.get(digits.parse::<usize>().ok()?.checked_sub(1)?));
    by_digits.or(ORDINALS.iter().find(|ordinal| **ordinal == word)).map(|ordinal| title_case(ordinal))
}

/// The number that `words` starts with, and how many words it takes.
fn number(words: &[&str]) -> Option<(usize, f32)> {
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
        ["a", "hundred" | "thousand", ..] => return number(&words[1..]).map(|(count, value)| (count + 1, value)),
        ["minus" | "negative", next, ..]
            if next.starts_with(|c: char| c.is_ascii_digit()) || spoken(&[next]).is_some() =>
        {
            return number(&words[1..]).map(|(count, value)| (count + 1, -value));
        }
        [digits, ..] if digits.ends_with(|c: char| c.is_ascii_digit()) => {
            let has_thousands = digits.rsplit_once(',').is_some_and(|(_, group)| group.len() == 3);
            (
                1,
                digits
                    .replace(',', if has_thousands { "" } else { "." })
                    .parse::<f32>()
                    .ok()
                    .filter(|value| value.abs() < 1e9)?,
            )
        }
        [first, ..] if *first != "o" && spoken(&[first]).is_some() => {
            let may_end = |count: &usize| words[count - 1] != "and";
            (1..=words.len().min(6)).rev().filter(may_end).find_map(|count| Some((count, spoken(&words[..count])?)))?
        }
        _ => return None,
    };
    match &words[count..] {
        ["and", "a", "half", ..] => (count, value) = (count + 3, value + 0.5),
        ["point", digit, ..] => {
            (count, value) = (count + 2, value + digit.parse().ok().or_else(|| spoken(&[digit]))? / 10.0)
        }
        _ => {}
    }
    Some((count, value))
}

/// Words with several senses take theirs from their neighbours.
fn settle_senses(phrases: &mut [Phrase]) {
    for at in 0..phrases.len() {
        let [before, next] = [at.wrapping_sub(1), at + 1].map(|index| tag_at(phrases, index));
        let names_mode = next == Tag::Attribute(Attribute::Mode);
        let is_target = matches!(before, Tag::Link(Link::To | Link::In | Link::From) | Tag::On);
        let clause_so_far =
            || phrases[..at].iter().rev().take_while(|phrase| !matches!(phrase.tag, Tag::And | Tag::Comma));
        let follows_turn = || clause_so_far().any(|phrase| matches!(phrase.tag, Tag::Verb(Verb::Turn | Verb::Close)));
        let warmth = |up| Shift { scale: Scale::Warmth, up };
        phrases[at].tag = match (phrases[at].tag, phrases[at].name.as_str()) {
            (Tag::Everywhere, "Home") | (Tag::Place, "Guest") if names_mode => Tag::Scene,
            (Tag::Scene, "Dining") if !names_mode => Tag::Room,
            (Tag::Ordinal, "Second") if matches!(before, Tag::Number(_) | Tag::A) => Tag::Refuse(ProblemKind::Timer),
            (Tag::Extreme(_), "Min")
                if matches!(before, Tag::Number(_))
                    && matches!(tag_at(phrases, at.wrapping_sub(2)), Tag::Link(Link::In | Link::For)) =>
            {
                Tag::Refuse(ProblemKind::Timer)
            }
            (Tag::Unknown, "C") | (Tag::Unknown, "F") if matches!(before, Tag::Number(_)) => {
                Tag::Unit(if phrases[at].name == "C" { Unit::Celsius } else { Unit::Fahrenheit })
            }
            (Tag::Unit(Unit::Kelvin), "K") if !matches!(before, Tag::Number(_)) => Tag::Unknown,
            (Tag::Link(Link::Of), _)
                if before == Tag::Verb(Verb::Turn) || matches!(next, Tag::Comma | Tag::Filler) && follows_turn() =>
            {
                Tag::Off
            }
            // "Set A and B to turn on."
            (Tag::Verb(Verb::Turn), _)
                if before == Tag::Link(Link::To)
                    && matches!(next, Tag::On | Tag::Off)
                    && !clause_so_far().any(|phrase| phrase.tag == Tag::Verb(Verb::Wish))
                    && clause_so_far().count() > 2 =>
            {
                Tag::Filler
            }
            // "Something cool like sky blue."
            (Tag::Mode(_) | Tag::Adjective(_), _) if phrases.get(at + 1).is_some_and(|next| next.name == "Like") => {
                Tag::Filler
            }
            (Tag::Link(Link::To), _) if before == Tag::Is && matches!(next, Tag::Adjective(_)) => Tag::Too,
            (Tag::Place, "Left") if at > 0 && ["I", "We"].contains(&phrases[at - 1].name.as_str()) => Tag::Because,
            (Tag::Fan, _) if names_mode || is_target && before != Tag::On => Tag::Mode(Some(DeviceKind::Ac)),
            (Tag::Mode(_), "Cool")
                if matches!(before, Tag::Too | Tag::Not | Tag::Comparative(_)) || next == Tag::Tone =>
            {
                Tag::Adjective(warmth(false))
            }
            (Tag::Mode(_), "Cool" | "Heat")
                if !is_target && matches!(next, Tag::The | Tag::It | Tag::Here | Tag::Room) =>
            {
                Tag::Comparative(warmth(phrases[at].name == "Heat"))
            }
            (Tag::Level, "High" | "Low") if matches!(before, Tag::Too | Tag::Not) => {
                Tag::Adjective(Shift { scale: Scale::Any, up: phrases[at].name == "High" })
            }
            (Tag::Adjective(_), "Cold" | "Hot" | "Warm") if names_mode => {
                phrases[at].name = if phrases[at].name == "Cold" { "Cool" } else { "Heat" }.into();
                Tag::Mode(Some(DeviceKind::Ac))
            }
            (Tag::Adjective(_) | Tag::Mode(_), "Bright" | "Dark" | "Warm" | "Cool" | "Soft")
            | (Tag::Colour, "Mint" | "Lime" | "Navy" | "Rose" | "Emerald")
            | (Tag::Place, "Baby")
            | (Tag::Head(_), "Neon")
                if next == Tag::Colour =>
            {
                Tag::Shade
            }
            (Tag::Head(_), "Light") if next == Tag::Colour && is_target && before != Tag::On => Tag::Shade,
            (Tag::Head(_), "Light")
                if matches!(next, Tag::The) && matches!(before, Tag::Comma | Tag::Filler | Tag::And) =>
            {
                Tag::Verb(Verb::LightUp)
            }
            (Tag::Attribute(Attribute::Color), _)
                if matches!(next, Tag::The | Tag::It) && matches!(before, Tag::Comma | Tag::Filler | Tag::And) =>
            {
                Tag::Verb(Verb::Set)
            }
            (Tag::Attribute(Attribute::Position), "Opening") if matches!(next, Tag::The | Tag::It) => {
                Tag::Verb(Verb::Open)
            }
            (Tag::Place, "Back" | "Right")
                if matches!(next, Tag::On | Tag::Off | Tag::Up | Tag::Down | Tag::Here | Tag::Link(Link::To))
                    && before != Tag::The =>
            {
                Tag::Filler
            }
            (Tag::Verb(Verb::Turn), "Switch")
                if matches!(before, Tag::Head(_)) && !matches!(next, Tag::It | Tag::Link(Link::To)) =>
            {
                Tag::Filler
            }
            (Tag::Is, "Its") if matches!(next, Tag::Attribute(_) | Tag::Fan | Tag::Head(_) | Tag::Tone) => Tag::It,
            (Tag::Too, "Too") if matches!(next, Tag::Comma | Tag::And | Tag::Filler) => Tag::Filler,
            (Tag::Too, _)
                if !matches!(
                    next,
                    Tag::Adjective(_) | Tag::Too | Tag::Bit | Tag::Level | Tag::Mode(_) | Tag::Head(_)
                ) =>
            {
                Tag::Filler
            }
            (Tag::Unknown, _) if before == Tag::Greeting || at == 0 && next == Tag::Comma => Tag::Filler,
            (Tag::Everywhere | Tag::No, _) if at == 0 && next == Tag::Comma => Tag::Filler,
            (tag, _) => tag,
        };
    }
}

fn drop_fillers(phrases: Vec<Phrase>, ignored: &mut Vec<Span>) -> Vec<Phrase> {
    let mut kept: Vec<Phrase> = Vec::with_capacity(phrases.len());
    for phrase in phrases {
        let last = tag_at(&kept, kept.len().wrapping_sub(1));
        match (last, phrase.tag) {
            (_, Tag::Filler | Tag::Greeting) => ignored.push(phrase.span),
            // A pause in the middle of a phrase: "turn the, uh, lamp on".
            (Tag::The | Tag::Link(_) | Tag::Comma, Tag::Comma) if phrase.name != "?" => {}
            (Tag::Shade, Tag::Colour) => kept.last_mut().into_iter().for_each(|shade| {
                shade.absorb(&phrase);
                shade.tag = Tag::Colour;
            }),
            _ => kept.push(phrase),
        }
    }
    kept
}
