//! People say why they want something: "I'm going to bed, lights off", "dim it so I can sleep".

use super::{
    tags::{Ask, Cue, Person, Tag, Verb},
    token::{CLOSE, OPEN, Token, tag_before},
};
use crate::command::{
    Span,
    request::{Kind, Operation},
};

/// How many tokens of the command after a statement are searched for what it is about.
const COMMAND_REACH: usize = 12;

/// Takes out reasons that name no time or condition. A device named in one stays, as what "it" means.
pub(super) fn remove(tokens: Vec<Token>, ignored: &mut Vec<Span>) -> Vec<Token> {
    let (mut kept, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while at < tokens.len() {
        if let Some(state) = stated_reason(&tokens, at) {
            keep_names(state, &mut kept, ignored);
            at += state.len();
        } else if let Some(aside) = reason(&tokens, at).or_else(|| small_talk(&tokens, at)) {
            if has(aside, is_device) && is_left_as_it_is(&aside[0]) {
                keep_names(aside, &mut kept, ignored);
            } else {
                ignored.extend(aside.iter().map(|token| token.span));
            }
            at += aside.len();
        } else {
            let token = &tokens[at];
            let tag = match token.tag {
                // With no command beside it, "I left the gate open" only tells.
                Tag::Because if is_left_as_it_is(token) => Tag::Ask(Ask::Other),
                Tag::Because => Tag::And,
                tag => tag,
            };
            kept.push(Token { tag, ..token.clone() });
            at += 1;
        }
    }
    kept
}

fn has(tokens: &[Token], test: impl Fn(Tag) -> bool) -> bool {
    tokens.iter().any(|token| test(token.tag))
}

/// What is played, and people, come up in reasons without being commanded: "I'm watching a film".
fn is_device(tag: Tag) -> bool {
    tag.kind().is_some_and(|kind| !matches!(kind, Kind::Playback | Kind::Person))
}

/// "I left the lamp on."
fn is_left_as_it_is(first: &Token) -> bool {
    first.as_sense(Tag::Place).is_some()
}

fn keep_names(aside: &[Token], kept: &mut Vec<Token>, ignored: &mut Vec<Span>) {
    for token in aside {
        match token.tag {
            Tag::Device(_) | Tag::Room | Tag::Floor => kept.push(token.clone()),
            _ => ignored.push(token.span),
        }
    }
}

/// From "because" or "I'm" to the end of the clause, beside a command.
fn reason(tokens: &[Token], at: usize) -> Option<&[Token]> {
    let starts_reason = match tokens[at].tag {
        Tag::Because | Tag::Is(Person::Speaker) => true,
        Tag::Is(Person::It) => tag_before(tokens, at, 1).is_joint(),
        _ => false,
    };
    let length = tokens[at..].iter().take_while(|token| !token.tag.is_joint()).count();
    let aside = Some(&tokens[at..at + length]).filter(|aside| starts_reason && aside.len() < tokens.len())?;
    let names_its_object =
        |tag| matches!(tag, Tag::Device(_) | Tag::Property(_) | Tag::Verb(Verb::Use(_) | Verb::Do(Operation::Lock)));
    let bears_on_command = has(aside, |tag| {
        matches!(
            tag,
            Tag::Adjective(_)
                | Tag::Number(_)
                | Tag::Not
                | Tag::Refuse(_)
                | Tag::Time(_)
                | Tag::TimeUnit { .. }
                | Tag::Ask(_)
        )
    });
    let is_about_devices = has(aside, is_device) && !is_left_as_it_is(&aside[0]);
    (has(tokens, names_its_object) && !bears_on_command && !is_about_devices).then_some(aside)
}

/// "The guests have left, ...": a first clause that says nothing of the home.
fn small_talk(tokens: &[Token], at: usize) -> Option<&[Token]> {
    let talk = &tokens
        [..tokens.iter().position(|token| token.tag == Tag::Comma).filter(|end| at == 0 && end + 1 < tokens.len())?];
    let is_chatter =
        |token: &Token| matches!(token.tag, Tag::The | Tag::A | Tag::Unknown | Tag::Place | Tag::Verb(Verb::Wish));
    let has_own_verb = talk.iter().skip(2).any(|token| token.tag == Tag::Verb(Verb::Wish));
    (has_own_verb && talk[0].tag == Tag::The && talk.iter().all(is_chatter)).then_some(talk)
}

/// How things are, said before a command about the same things: "the lamp is red, make it white".
fn stated_reason(tokens: &[Token], at: usize) -> Option<&[Token]> {
    let rest = Some(&tokens[at..]).filter(|_| tag_before(tokens, at, 1) == Tag::Comma)?;
    let ends_state = |(index, token): (usize, &Token)| match token.tag {
        Tag::Verb(OPEN | CLOSE) => !matches!(tag_before(rest, index, 1), Tag::Is(_)),
        tag => tag.is_joint() || matches!(tag, Tag::Verb(_) | Tag::Comparative(_)),
    };
    let (state, command) = rest.split_at(rest.iter().enumerate().position(ends_state)?);
    let command = &command[..command.len().min(COMMAND_REACH)];
    let is_place = |tag| matches!(tag, Tag::Room | Tag::Floor);
    let is_about_same_things = if has(state, is_device) {
        has(command, |tag| tag == Tag::It) && !has(command, is_device) && !has(command, is_place)
    } else {
        has(command, |tag| tag.kind().is_some()) && !(has(state, is_place) && has(command, is_place))
    };
    let is_statement = state.iter().skip(1).any(|token| token.tag == Tag::Is(Person::Named))
        && !matches!(state[0].tag, Tag::Is(_))
        && !command[0].has(Cue::QuestionMark);
    let bears_on_command = has(state, |tag| {
        matches!(tag, Tag::Adjective(_) | Tag::Too | Tag::Very | Tag::Not | Tag::Refuse(_) | Tag::Time(_) | Tag::Ask(_))
    });
    (is_statement && is_about_same_things && !bears_on_command).then_some(state)
}
