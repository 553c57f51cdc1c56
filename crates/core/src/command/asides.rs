//! People say why they want something: "I'm going to bed, lights off", "dim it so I can sleep".

use super::{
    Span,
    lexicon::{Tag, Verb},
    phrases::{Phrase, tag_at},
};

/// Takes out reasons that name no time or condition. A device named in one stays, as what "it" means.
pub(super) fn remove(phrases: Vec<Phrase>, ignored: &mut Vec<Span>) -> Vec<Phrase> {
    let has_device = phrases.iter().any(|phrase| matches!(phrase.tag, Tag::Device(_) | Tag::Attribute(_)));
    let (mut kept, mut at) = (Vec::with_capacity(phrases.len()), 0);
    while at < phrases.len() {
        if let Some(state) = stated_reason(&phrases, at) {
            keep_names(state, &mut kept, ignored);
            at += state.len();
            continue;
        }
        let first = &phrases[at];
        let is_about_self =
            first.tag == Tag::Is && ["Im", "I Am", "We Are", "Its", "It Is"].contains(&first.name.as_str());
        let starts_clause = matches!(tag_at(&phrases, at.wrapping_sub(1)), Tag::Comma | Tag::And);
        let length = match first.tag == Tag::Because
            || is_about_self && (starts_clause || ["Im", "I Am"].contains(&first.name.as_str()))
        {
            true => phrases[at..].iter().take_while(|phrase| !matches!(phrase.tag, Tag::Comma | Tag::And)).count(),
            false => 0,
        };
        let aside = &phrases[at..at + length];
        let has = |test: fn(Tag) -> bool| aside.iter().any(|phrase| test(phrase.tag));
        let bears_on_command = has(|tag| matches!(tag, Tag::Adjective(_) | Tag::Number(_) | Tag::Not | Tag::Refuse(_)));
        let names_device = has(|tag| matches!(tag, Tag::Device(_)));
        if has_device
            && length > 0
            && length < phrases.len()
            && !bears_on_command
            && (!names_device || first.name == "Left")
        {
            if names_device {
                keep_names(aside, &mut kept, ignored)
            } else {
                ignored.extend(aside.iter().map(|phrase| phrase.span))
            }
            at += length;
        } else {
            kept.push(Phrase { tag: if first.tag == Tag::Because { Tag::And } else { first.tag }, ..first.clone() });
            at += 1;
        }
    }
    kept
}

fn keep_names(aside: &[Phrase], kept: &mut Vec<Phrase>, ignored: &mut Vec<Span>) {
    for phrase in aside {
        match phrase.tag {
            Tag::Device(_) | Tag::Room | Tag::Floor => kept.push(phrase.clone()),
            _ => ignored.push(phrase.span),
        }
    }
}

/// How things are, said before a command about the same things: "the lamp is red, make it white".
fn stated_reason(phrases: &[Phrase], at: usize) -> Option<&[Phrase]> {
    let rest = Some(&phrases[at..]).filter(|_| at == 0 || phrases[at - 1].tag == Tag::Comma)?;
    let ends_state = |(index, phrase): (usize, &Phrase)| match phrase.tag {
        Tag::Verb(Verb::Open | Verb::Close) => tag_at(rest, index.wrapping_sub(1)) != Tag::Is,
        tag => matches!(tag, Tag::Comma | Tag::And | Tag::Verb(_) | Tag::Comparative(_)),
    };
    let (state, command) = rest.split_at(rest.iter().enumerate().position(ends_state)?);
    let command = &command[..command.len().min(12)];
    let has = |phrases: &[Phrase], test: fn(Tag) -> bool| phrases.iter().any(|phrase| test(phrase.tag));
    let is_device = |tag| matches!(tag, Tag::Device(_));
    let is_place = |tag| matches!(tag, Tag::Room | Tag::Floor);
    let is_about_same_things = match has(state, is_device) {
        true => has(command, |tag| tag == Tag::It) && !has(command, is_device) && !has(command, is_place),
        false => has(command, is_device) && !(has(state, is_place) && has(command, is_place)),
    };
    let is_statement = state.iter().skip(1).any(|phrase| ["Is", "Are"].contains(&phrase.name.as_str()))
        && state[0].tag != Tag::Is
        && command[0].name != "?";
    let bears_on_command = has(state, |tag| matches!(tag, Tag::Adjective(_) | Tag::Too | Tag::Not | Tag::Refuse(_)));
    (is_statement && is_about_same_things && !bears_on_command).then_some(state)
}
