//! People say why they want something: "I'm going to bed, lights off", "dim it so I can sleep".

use super::{
    Span,
    lexicon::Tag,
    phrases::{Phrase, tag_at},
};

/// Takes out reasons that name no time or condition. A device named in one stays, as what "it" means.
pub(super) fn remove(phrases: Vec<Phrase>, ignored: &mut Vec<Span>) -> Vec<Phrase> {
    let has_device = phrases.iter().any(|phrase| matches!(phrase.tag, Tag::Device(_) | Tag::Attribute(_)));
    let (mut kept, mut at) = (Vec::with_capacity(phrases.len()), 0);
    while at < phrases.len() {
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
            let (names, rest): (Vec<_>, Vec<_>) = aside
                .iter()
                .partition(|phrase| names_device && matches!(phrase.tag, Tag::Device(_) | Tag::Room | Tag::Floor));
            kept.extend(names.into_iter().cloned());
            ignored.extend(rest.iter().map(|phrase| phrase.span));
            at += length;
        } else {
            kept.push(Phrase { tag: if first.tag == Tag::Because { Tag::And } else { first.tag }, ..first.clone() });
            at += 1;
        }
    }
    kept
}
