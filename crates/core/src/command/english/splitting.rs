//! Cuts a command into clauses.

use super::{
    clause::Clause,
    sorting::sort,
    tags::{Link, Person, Tag, Verb},
    token::{Token, tag_at, tag_before},
};
use crate::command::{
    Problem,
    request::{Kind, Operation, Subject},
};

pub(super) fn split(tokens: &[Token], exceptions: &[Vec<Subject>]) -> Result<Vec<Clause>, Problem> {
    let mut clauses = Vec::new();
    let mut follows_and = false;
    for run in tokens.chunk_by(|a, b| a.tag.is_joint() == b.tag.is_joint()) {
        let mut part = if run[0].tag.is_joint() { &[] } else { run };
        follows_and |= run.iter().any(|token| token.tag == Tag::And);
        while !part.is_empty() {
            let (first, rest) = part.split_at(unpunctuated_end(part));
            clauses.push(Clause { follows_and: std::mem::take(&mut follows_and), ..sort(first, exceptions)? });
            part = rest;
        }
    }
    Ok(clauses)
}

/// What a clause has had so far.
#[derive(Default)]
struct SoFar {
    device: bool,
    effect: bool,
    complaint: bool,
    /// A verb before the device.
    verb: bool,
}

/// Dictation runs clauses together: one ends where a finished clause meets a new verb or a second device.
fn unpunctuated_end(tokens: &[Token]) -> usize {
    let mut had = SoFar::default();
    for (at, token) in tokens.iter().enumerate() {
        if starts_new_clause(tokens, at, &had) {
            return at;
        }
        match token.tag {
            Tag::Device(_) if had.device && had.effect && !had.verb && !had.complaint && !is_playing(tokens, at) => {
                return start_of_name(tokens, at);
            }
            Tag::Device(_) | Tag::It => had.device = true,
            Tag::Verb(verb) => (had.verb, had.effect) = (had.verb || !had.device, had.effect || !verb.is_weak()),
            Tag::Adjective(_) if !had.verb && follows_copula(tokens, at) => had.complaint = true,
            Tag::Comparative(_) | Tag::Adjective(_) => (had.verb, had.effect) = (had.verb || !had.device, true),
            Tag::On | Tag::Off | Tag::Up | Tag::Down | Tag::Number(_) | Tag::Colour => had.effect = true,
            _ => {}
        }
    }
    tokens.len()
}

fn starts_new_clause(tokens: &[Token], at: usize, had: &SoFar) -> bool {
    use Tag::{Device, Down, It, Off, On, Room, The, Up};
    let takes_object = matches!(tag_at(tokens, at + 1), The | It | Device(_) | Room | On | Off | Up | Down);
    let is_finished = had.device && had.effect || had.complaint;
    let follows_degree = matches!(tag_before(tokens, at, 1), Tag::Too | Tag::Very);
    match tokens[at].tag {
        // These end the verb before them: "play the next song", "go back to the base".
        Tag::Verb(Verb::Do(Operation::Next | Operation::Previous | Operation::Dock)) => false,
        Tag::Verb(verb) if verb.is_weak() => is_finished && (had.verb || had.complaint || takes_object),
        Tag::Verb(_) | Tag::Comparative(_) | Tag::Adjective(_) => {
            is_finished && (takes_object || had.complaint && !follows_degree)
        }
        // "Turn off the TV the fan and the lamp."
        Tag::The => {
            had.verb
                && had.effect
                && matches!(tag_before(tokens, at, 1), Device(_))
                && tokens[at..].iter().take(3).any(|token| matches!(token.tag, Device(_)))
        }
        Tag::Is(person) => had.device && had.effect && person != Person::Named,
        _ => false,
    }
}

fn follows_copula(tokens: &[Token], at: usize) -> bool {
    tokens[..at].iter().rev().take(4).any(|before| matches!(before.tag, Tag::Is(_) | Tag::Too | Tag::Very))
}

/// "TV play the last song" has one device.
fn is_playing(tokens: &[Token], at: usize) -> bool {
    tokens[..=at].iter().any(|token| token.tag.kind() == Some(Kind::Playback))
}

/// Of the device at `at`, with its article and room, unless that room belongs to the device before.
fn start_of_name(tokens: &[Token], at: usize) -> usize {
    let earlier = || tokens[..at].iter().rev();
    if earlier().take(3).any(|before| before.tag == Tag::Link(Link::In)) {
        return at;
    }
    at - earlier().take_while(|before| matches!(before.tag, Tag::Room | Tag::The)).count().min(at - 1)
}
