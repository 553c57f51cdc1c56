//! "Add oat milk to the shopping list". An item can be any words at all, so these are read before the rest.

use super::{
    lexicon::ENGLISH,
    tags::{Cue, Link, Tag, Verb},
    token::{Token, span_of, tag_at},
    words,
};
use crate::command::{
    ProblemKind, Span,
    request::{Change, Deed, Intent, Kind, Request, Subject, Thing},
};

/// The most words that a list's name has before "list".
const LONGEST_NAME: usize = 4;

/// `None` if the sentence is not a change to a list.
pub(super) fn request(tokens: &[Token], text: &str) -> Option<Request> {
    let is_list = |token: &Token| token.tag.kind() == Some(Kind::List);
    let list = tokens.iter().rposition(is_list).or(tokens.iter().rposition(|token| token.has(Cue::Shopping)))?;
    // "Shopping list, add eggs."
    if let Some(verb_at) =
        (list + 1..tokens.len()).take(2).find(|at| matches!(tokens[*at].tag, Tag::Verb(Verb::Add | Verb::Remove)))
        && list < LONGEST_NAME
        && !tokens[..list].iter().any(|token| matches!(token.tag, Tag::Refuse(_) | Tag::Ask(_) | Tag::Verb(_)))
    {
        return change(&tokens[..=list], &tokens[verb_at], list_verb(&tokens[verb_at])?, &tokens[verb_at + 1..], text);
    }
    let (verb_at, verb) = tokens[..list].iter().enumerate().find_map(|(at, token)| Some((at, list_verb(token)?)))?;
    let link = (verb_at + 1..list).rev().take(LONGEST_NAME + 2).find(|at| leads_to_list(tokens, *at, verb))?;
    let mut around = tokens[..verb_at].iter().chain(&tokens[list + 1..]);
    if !around.all(is_harmless) {
        return None;
    }
    let is_finished = tokens[link..].iter().any(|token| token.has(Cue::Finished));
    let verb = if is_finished { Verb::Remove } else { verb };
    change(&tokens[link + 1..=list], &tokens[verb_at], verb, &tokens[verb_at + 1..link], text)
}

fn change(name: &[Token], said: &Token, verb: Verb, items: &[Token], text: &str) -> Option<Request> {
    let items = trimmed(items);
    if items.is_empty() || matches!(items, [only] if only.tag == Tag::It) {
        return None;
    }
    let name = &name[usize::from(name[0].tag == Tag::The)..];
    let deed = |item: &[Token]| {
        let span = span_of(item);
        let words = with_own_marks(span, text);
        let change = if verb == Verb::Add { Change::AddItem(words) } else { Change::TickOffItem(words) };
        Deed { value: Some(span), ..Deed::plain(change, Some(said.span)) }
    };
    let deeds = split_items(items, is_for_shopping(name)).into_iter().map(deed).collect();
    let span = span_of(name);
    let thing = Thing { name: span.words_in(text), kind: Kind::List, is_plain: false, is_plural: false };
    let subject = Subject { thing: Some((thing, span)), ..Subject::default() };
    Some(Request {
        span: span.through(span_of(items)).through(said.span),
        subject,
        intent: Intent::Act(deeds),
        timing: None,
    })
}

/// Marks that touch an item are part of it, as in "C++" and "(large)", unless they are the sentence's own.
fn with_own_marks(span: Span, text: &str) -> String {
    let is_own_mark = |letter: &&char| letter.is_ascii_punctuation() && !",.;:!?\"'&".contains(**letter);
    let letters: Vec<char> = text.chars().collect();
    let start = span.start - letters[..span.start].iter().rev().take_while(is_own_mark).count();
    let end = span.end + letters[span.end..].iter().take_while(is_own_mark).count();
    letters[start..end].iter().collect()
}

fn list_verb(token: &Token) -> Option<Verb> {
    match token.sense(|sense| matches!(sense, Tag::Verb(Verb::Add | Verb::Remove)))? {
        Tag::Verb(verb) => Some(verb),
        _ => None,
    }
}

fn leads_to_list(tokens: &[Token], at: usize, verb: Verb) -> bool {
    // "My to do list" has a "to" of its own.
    let is_in_name = tag_at(tokens, at - 1) == Tag::The
        || matches!(tag_at(tokens, at - 1), Tag::Link(Link::To) | Tag::On | Tag::Off);
    match tokens[at].tag {
        Tag::Link(Link::To) => !is_in_name && verb == Verb::Add,
        Tag::On | Tag::Link(Link::In) => true,
        Tag::Off | Tag::Link(Link::From | Link::Of) => verb == Verb::Remove,
        _ => false,
    }
}

/// Outside the item and the list's name, a word may not turn the sentence into something else.
fn is_harmless(token: &Token) -> bool {
    use Tag::{And, Comma, Filler, Greeting, Link as Linked, Too};
    let is_plain =
        matches!(token.tag, Filler | Greeting | Comma | And | Too | Linked(Link::To) | Tag::Verb(Verb::Wish));
    is_plain || token.has(Cue::Finished) || token.tag == Tag::Refuse(ProblemKind::Calendar)
}

/// Without "off", "some" and "as done".
fn trimmed(mut items: &[Token]) -> &[Token] {
    while let [first, rest @ ..] = items
        && (first.tag == Tag::Off || first.tag == Tag::Down || first.has(Cue::Some) || first.tag.is_joint())
    {
        items = rest;
    }
    while let [rest @ .., last] = items
        && (matches!(last.tag, Tag::Off | Tag::Link(Link::To)) || last.has(Cue::Finished) || last.tag.is_joint())
    {
        items = rest;
    }
    items
}

fn is_for_shopping(name: &[Token]) -> bool {
    let is_shopping = |word: words::Word| ENGLISH.matches(&[&word.text]).any(|entry| entry.cue == Some(Cue::Shopping));
    name.iter().any(|token| words::split(&token.text).into_iter().any(is_shopping))
}

/// "Milk and eggs" is two things to buy, but "call mum and dad" is one task.
fn split_items(items: &[Token], is_for_shopping: bool) -> Vec<&[Token]> {
    let has_commas = items.iter().any(|token| token.tag == Tag::Comma);
    let parts_items = |token: &Token| {
        token.tag == Tag::Comma || token.tag == Tag::And && (has_commas || is_for_shopping) && token.senses.len() == 1
    };
    items.split(parts_items).map(trimmed).filter(|item| !item.is_empty()).collect()
}
