//! Gives every word a meaning, or marks it unknown. Fillers are taken out here.

use super::{
    Attribute, ProblemKind, Span, colours,
    lexicon::{ENGLISH, Lexicon, Link, Tag, Verb, title_case},
    numbers::{number, ordinal},
    senses, spelling,
    words::Word,
};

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
    for at in 0..words.len() {
        let follows_article = at > 0 && ["the", "my", "our"].contains(&words[at - 1].text.as_str());
        let is_last = at > 0 && at + 1 == words.len();
        let word = &mut words[at];
        let is_known = ENGLISH.knows(&word.text) || home.knows(&word.text) || word.apostrophe_from_end.is_some();
        if !is_known && colours::css_rgb(&word.text).is_none() && number(&[&word.text]).is_none() {
            let corrected = [home, &ENGLISH]
                .into_iter()
                .find_map(|lexicon| spelling::correct(&word.text, &lexicon.spelling_targets));
            // "The potting shed" and "a light lunch" hold no misspelt verb.
            let is_verb = |word: &str| {
                ENGLISH
                    .matches(&[word])
                    .any(|entry| matches!(entry.tag, Tag::Verb(_) | Tag::Refuse(ProblemKind::Unsupported)))
            };
            let corrected = corrected.filter(|word| {
                !(is_verb(word) && (follows_article || is_last && !["open", "close", "closed"].contains(word)))
            });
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
        } else if count == 1 && texts.get(at + 1) == Some(&"room") && names_a_room(tag, &word.text, &phrases) {
            (tag, name) = (Tag::Place, title_case(&word.text));
        } else if let Some(noun) = stands_for_noun(&texts[at..at + count], texts.get(at + 1), &phrases) {
            (tag, name) = noun;
        } else if tag == Tag::Unknown && word.is_all_capitals && !is_shouted {
            name = name.to_uppercase();
        }
        phrases.push(Phrase { tag, name, span: word.span.through(words[at + count - 1].span) });
        at += count;
    }
    senses::settle(&mut phrases);
    drop_fillers(phrases, ignored)
}

/// Before "room", nearly any word is part of a name: "the changing room", "in the cold room".
fn names_a_room(tag: Tag, word: &str, before: &[Phrase]) -> bool {
    let [two_before, previous] = [2, 1].map(|back| tag_at(before, before.len().wrapping_sub(back)));
    previous == Tag::The
        && match tag {
            Tag::Adjective(_) => two_before == Tag::Link(Link::In),
            Tag::Filler => word != "current",
            Tag::Refuse(kind) => kind != ProblemKind::Exception,
            _ => matches!(tag, Tag::Verb(_) | Tag::Mode(_) | Tag::Level | Tag::Attribute(_) | Tag::Comparative(_)),
        }
}

/// "The one in the hall", "the kitchen ones" and "the wall one" repeat an earlier device, and are no number.
fn stands_for_noun(words: &[&str], next: Option<&&str>, before: &[Phrase]) -> Option<(Tag, String)> {
    let (["one"] | ["ones"]) = words else { return None };
    let noun = before.iter().rev().take(24).find(|phrase| matches!(phrase.tag, Tag::Head(_)))?;
    match [3, 2, 1].map(|back| tag_at(before, before.len().wrapping_sub(back))) {
        _ if next.is_some_and(|next| ["percent", "%"].contains(next)) => None,
        [.., Tag::Modifier | Tag::Place] => Some((noun.tag, noun.name.clone())),
        [.., Tag::The] => Some((Tag::It, "One".into())),
        [lead, Tag::The, Tag::Room | Tag::Floor] if lead != Tag::Link(Link::In) => Some((Tag::It, "One".into())),
        _ => (words == ["ones"]).then(|| (Tag::It, "One".into())),
    }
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
        Tag::Bit => !matches!(words, ["a", "shade", "of", ..] | ["some", "more", "light", ..]),
        _ => true,
    });
    let from_lexicons = [home.matches(words).next(), english]
        .map(|entry| entry.map(|entry| (entry.words.len(), entry.tag, entry.name.clone())));
    let [from_home, english] = from_lexicons;
    let colour = colours::leading(words).filter(|_| !light_is_a_device).map(|(count, name)| (count, Tag::Colour, name));
    let numeric = ordinal(words[0]).map(|name| (1, Tag::Ordinal, name)).or_else(|| {
        let may_be_number = english.is_none() || ["a", "one", "minus"].contains(&words[0]);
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
