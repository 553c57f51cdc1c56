//! Gathers the tokens that say which devices are meant.

use super::{
    tags::{Breadth, Cue, Link, Noun, Tag},
    token::{Token, tag_at},
};
use crate::command::{
    Problem, ProblemKind, Span,
    request::{Kind, Reference, Room, Subject, Thing},
};

pub(super) fn clash(span: Span) -> Problem {
    Problem::new(ProblemKind::UnknownWords, span).saying("this does not fit with the words before it")
}

/// Adds a token to a subject, if it is one that names.
pub(super) fn take(subject: &mut Subject, tokens: &[Token], at: usize) -> Result<(), Problem> {
    let token = &tokens[at];
    let span = token.span;
    subject.is_all |= token.has(Cue::Every);
    match token.tag {
        Tag::Device(noun) => take_device(subject, token, noun)?,
        Tag::Room if subject.room.as_ref().is_some_and(|(room, _)| room.name != token.text) => return Err(clash(span)),
        Tag::Room => {
            let is_prefix = matches!(tag_at(tokens, at + 1), Tag::Device(_) | Tag::Property(_));
            subject.room = Some((
                Room { name: token.text.clone(), is_prefix, is_borrowed: false, is_plural: token.is_plural },
                span,
            ));
        }
        Tag::Floor if subject.floor.is_some() => return Err(clash(span)),
        Tag::Floor => subject.floor = Some((token.text.clone(), span)),
        Tag::Landmark => subject.landmark = Some((token.text.clone(), span)),
        Tag::Extent(extent) => subject.extent = Some(extent),
        Tag::It => subject.reference = Some(if token.has(Cue::Plural) { Reference::Them } else { Reference::It }),
        _ => {}
    }
    Ok(())
}

fn take_device(subject: &mut Subject, token: &Token, Noun { kind, breadth }: Noun) -> Result<(), Problem> {
    let thing = Thing { name: token.text.clone(), kind, is_plain: breadth == Breadth::Any, is_plural: token.is_plural };
    match &mut subject.thing {
        Some((first, _)) if only_describes(&thing, first) => {}
        Some((first, span)) if is_part_of(first, &thing) => {
            first.name = format!("{} {}", thing.name, first.name);
            (first.is_plain, *span) = (false, span.through(token.span));
        }
        Some((first, _)) if !only_describes(first, &thing) => return Err(clash(token.span)),
        _ => subject.thing = Some((thing, token.span)),
    }
    Ok(())
}

/// "The light of the table lamp", "the music on the TV", "set the lights to Movie Night".
fn only_describes(thing: &Thing, other: &Thing) -> bool {
    thing.is_plain
        && match thing.kind {
            Kind::Light => matches!(other.kind, Kind::Light | Kind::Scene),
            Kind::Playback => {
                matches!(other.kind, Kind::Playback | Kind::Player | Kind::Speaker | Kind::Television | Kind::Unknown)
            }
            _ => false,
        }
}

/// "The lock on the front door", "the sensor on the window".
fn is_part_of(part: &Thing, whole: &Thing) -> bool {
    part.kind == Kind::Sensor || part.kind == Kind::Lock && matches!(whole.kind, Kind::Door | Kind::Gate)
}

/// Makes one token of each "except" and the names after it, and gives those names.
pub(super) fn take_exceptions(tokens: &mut Vec<Token>) -> Result<Vec<Vec<Subject>>, Problem> {
    let mut exceptions = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let is_but = tokens[at].has(Cue::But) && only_names(clause_from(tokens, at + 1));
        let length = if is_but || tokens[at].tag == Tag::Except { exception_length(tokens, at + 1) } else { 0 };
        if length > 0 {
            let parts =
                tokens[at + 1..=at + length].split(|token| token.tag.is_joint()).filter(|part| !part.is_empty());
            exceptions.push(parts.map(subject_of).collect::<Result<_, _>>()?);
            tokens[at].tag = Tag::Exceptions(exceptions.len() - 1);
            tokens.drain(at + 1..=at + length);
        } else if is_but {
            tokens[at].tag = Tag::Except;
        }
        at += 1;
    }
    Ok(exceptions)
}

pub(super) fn subject_of(tokens: &[Token]) -> Result<Subject, Problem> {
    let mut subject = Subject::default();
    for at in 0..tokens.len() {
        take(&mut subject, tokens, at)?;
    }
    Ok(subject)
}

fn clause_from(tokens: &[Token], start: usize) -> &[Token] {
    let rest = &tokens[start..];
    &rest[..rest.iter().take_while(|token| !token.tag.is_joint()).count()]
}

/// "But the hall", as opposed to "but dim the hall".
fn only_names(clause: &[Token]) -> bool {
    clause.iter().all(|token| !token.tag.is_effect() || token.tag == Tag::On)
}

fn exception_length(tokens: &[Token], start: usize) -> usize {
    let is_name = |tag| matches!(tag, Tag::Device(_) | Tag::Room | Tag::Floor | Tag::Landmark | Tag::Extent(_));
    let is_leading =
        |tag| matches!(tag, Tag::The | Tag::It | Tag::On | Tag::Link(Link::In | Link::For | Link::From | Link::Of));
    let mut end = start;
    for at in start..tokens.len() {
        match tokens[at].tag {
            tag if is_name(tag) => end = at + 1,
            tag if tag.is_joint() && only_names(clause_from(tokens, at + 1)) => {}
            tag if is_leading(tag) => {}
            _ => break,
        }
    }
    // "Lights off, but leave the hall on."
    let has_effect_before = tokens[..start].iter().any(|token| token.tag == Tag::Off);
    let restates = end > start && has_effect_before && tag_at(tokens, end) == Tag::On;
    end + usize::from(restates) - start
}
