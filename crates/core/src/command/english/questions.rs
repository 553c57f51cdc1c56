//! Sentences that ask how things are, and those that take back a waiting command.

use super::{
    naming, refusals,
    tags::{Ask, Cue, Link, Person, Tag, Verb},
    token::{CLOSE, OPEN, Token, span_of, tag_at, tag_before},
};
use crate::command::{
    Problem, ProblemKind,
    request::{Condition, Intent, Kind, Operation, Property, Question, Request, Scale, State, Subject, Unit},
};

const ON: State = State { condition: Condition::On, is_negated: false };
const OFF: State = State { is_negated: true, ..ON };

/// The token that makes the sentence a question, if any does.
pub(super) fn marker(tokens: &[Token]) -> Option<&Token> {
    let opens_question = |(at, token): &(usize, &Token)| match token.tag {
        Tag::Ask(_) => true,
        Tag::Is(Person::Named) => tag_before(tokens, *at, 1).is_joint(),
        _ => false,
    };
    let is_order = |token: &Token| match token.tag {
        Tag::Verb(OPEN | CLOSE) => token.span == tokens[0].span,
        tag => matches!(tag, Tag::Verb(_) | Tag::Comparative(_) | Tag::Adjective(_) | Tag::Up | Tag::Down),
    };
    // "Kitchen lights on?"
    let mark = || tokens.last().filter(|last| last.has(Cue::QuestionMark) && !tokens.iter().any(is_order));
    // "Anyone home", "any windows open".
    let any = || tokens.first().filter(|first| first.has(Cue::Any));
    tokens.iter().enumerate().find(opens_question).map(|(_, token)| token).or_else(any).or_else(mark)
}

pub(super) fn request(tokens: &[Token], marker: &Token) -> Result<Request, Problem> {
    let unanswerable = || Problem::new(ProblemKind::Question, marker.span);
    let state = state_in(tokens);
    let rest: Vec<_> = tokens.iter().enumerate().filter(|(at, _)| state.is_none_or(|(own, _)| own != *at)).collect();
    let rest: Vec<Token> = rest.into_iter().map(|(_, token)| token.clone()).filter(|token| !is_idle(token)).collect();
    match refusals::check(&rest) {
        Err(problem) if matches!(problem.kind, ProblemKind::Weather | ProblemKind::Calendar) => return Err(problem),
        Err(_) => return Err(unanswerable()),
        Ok(()) => {}
    }
    // A command beside the question would be left undone.
    let is_unanswerable = |token: &Token| {
        matches!(token.tag, Tag::Ask(Ask::Other) | Tag::Time(_) | Tag::Comparative(_) | Tag::And | Tag::Verb(_))
    };
    if rest.iter().any(is_unanswerable) {
        return Err(unanswerable());
    }
    let mut subject = naming::subject_of(&one_device(rest)).map_err(|_| unanswerable())?;
    let question = form(tokens, state.map(|(_, state)| state), &mut subject).ok_or_else(unanswerable)?;
    Ok(Request { span: marker.span, subject, intent: Intent::Ask(question), timing: None })
}

/// "Did I leave the light on", "what is it set to", "how much is left".
fn is_idle(token: &Token) -> bool {
    let is_weak_verb = matches!(token.tag, Tag::Verb(verb) if verb.is_weak() || verb == Verb::Leave);
    is_weak_verb && token.span.start > 0 || token.as_sense(Tag::Because).is_some() && !matches!(token.tag, Tag::Ask(_))
}

/// A sensor's name may be scattered over a question: "how much power is the washer using".
fn one_device(mut tokens: Vec<Token>) -> Vec<Token> {
    // "Did someone leave the door open?"
    if tokens.iter().any(|token| token.tag.kind().is_some_and(|kind| !matches!(kind, Kind::Person | Kind::Unknown))) {
        tokens.retain(|token| token.tag.kind() != Some(Kind::Person));
    }
    let Some(first) = tokens.iter().position(|token| matches!(token.tag, Tag::Device(_))) else { return tokens };
    while let Some(later) = (first + 1..tokens.len()).find(|at| matches!(tokens[*at].tag, Tag::Device(_))) {
        let later = tokens.remove(later);
        tokens[first].absorb(&later);
        if later.tag.kind() != Some(Kind::Unknown) {
            tokens[first].tag = later.tag;
        }
    }
    tokens
}

/// The state that is asked about, and its token's place.
fn state_in(tokens: &[Token]) -> Option<(usize, State)> {
    let names_device = tokens.iter().any(|token| matches!(token.tag, Tag::Device(_)));
    let is_about_people =
        tokens.iter().any(|token| matches!(token.tag.kind(), Some(Kind::Person | Kind::Unknown))) || !names_device;
    let has_property = tokens.iter().any(|token| matches!(token.tag, Tag::Property(_)));
    let state_of = |token: &Token| match (token.tag, token.sense(|sense| matches!(sense, Tag::State(_)))) {
        (Tag::Ask(_), _) => None,
        (Tag::Off, _) => Some(OFF),
        (Tag::Verb(Verb::Do(Operation::Lock)), _) => Some(State { condition: Condition::Locked, ..ON }),
        (Tag::Verb(Verb::Do(Operation::Close)), _) => Some(State { condition: Condition::Open, ..OFF }),
        (Tag::Device(noun), _) if noun.kind != Kind::Playback => None,
        (Tag::Extent(_), _) if !is_about_people || has_property => None,
        (_, Some(Tag::State(state))) => Some(state),
        _ => None,
    };
    let plain = tokens.iter().enumerate().rev().find_map(|(at, token)| Some((at, state_of(token)?)));
    let is_yes_or_no = !tokens.iter().any(|token| matches!(token.tag, Tag::Ask(Ask::What | Ask::How)));
    let is_state = |at: &usize| {
        let object = tag_at(tokens, at + 1 + usize::from(tag_at(tokens, at + 1) == Tag::The));
        let follows_is = tag_before(tokens, *at, 1) == Tag::Is(Person::Named) && !has_property;
        is_yes_or_no
            || follows_is && !matches!(object, Tag::Device(_))
            || !matches!(object, Tag::Device(_) | Tag::Room | Tag::Floor)
    };
    plain.or_else(|| Some(((0..tokens.len()).filter(|at| tokens[*at].tag == Tag::On).find(is_state)?, ON)))
}

fn form(tokens: &[Token], state: Option<State>, subject: &mut Subject) -> Option<Question> {
    let asks = |ask| tokens.iter().any(|token| token.tag == Tag::Ask(ask));
    let property = tokens.iter().find_map(|token| match token.tag {
        Tag::Property(property) => Some(property),
        Tag::Adjective(shift) => property_of(shift.scale),
        Tag::Unit(unit) if unit != Unit::Percent => Some(Property::Temperature),
        _ => None,
    });
    let kind = subject.thing.as_ref().map(|(thing, _)| thing.kind);
    // "Is anyone in the kitchen", "is there motion in the hall".
    let asks_for_presence =
        kind == Some(Kind::Person) || tokens.iter().any(|token| token.has(Cue::Any)) && kind != Some(Kind::List);
    let is_in_room = tokens.iter().any(|token| token.tag == Tag::Link(Link::In)) || kind != Some(Kind::Person);
    let state = state.filter(|_| kind != Some(Kind::List)).or((asks_for_presence && is_in_room).then_some(ON));
    if state.is_some_and(|state| state.condition == Condition::Home) {
        (subject.implied, subject.extent) = (Some(Kind::Person), None);
    }
    let names_something = kind.is_some() || subject.reference.is_some();
    let is_singular =
        subject.thing.as_ref().is_some_and(|(thing, _)| !thing.is_plural && thing.kind != Kind::Everything);
    let asks_any = tokens.iter().any(|token| token.has(Cue::Any) || token.tag == Tag::A && token.is_letter());
    Some(match state {
        _ if property.is_some() => Question::Reading(property),
        _ if asks(Ask::HowMany) => Question::HowMany(state),
        Some(_) if asks(Ask::How) => Question::Reading(None),
        Some(state) if asks(Ask::What) && state.condition == Condition::Playing && is_singular => {
            Question::Reading(None)
        }
        Some(state) if asks(Ask::What) => Question::Which(state),
        Some(state) if asks_any => Question::WhetherAny(state),
        Some(state) => Question::Whether(state),
        None if names_something => Question::Reading(None),
        None => return None,
    })
}

fn property_of(scale: Scale) -> Option<Property> {
    match scale {
        Scale::Brightness => Some(Property::Brightness),
        Scale::Warmth => Some(Property::Temperature),
        Scale::Force => Some(Property::Speed),
        Scale::Loudness => Some(Property::Volume),
        Scale::Any | Scale::Harshness => None,
    }
}

/// "Cancel that", "never mind", "cancel the fan timer".
pub(super) fn cancellation(tokens: &[Token]) -> Option<Request> {
    let (first, rest) = tokens.split_first()?;
    let has_timer = rest.iter().any(|token| token.has(Cue::Waiting));
    let cancels = match first.tag {
        Tag::Verb(Verb::Cancel) => true,
        Tag::Verb(Verb::Do(Operation::Stop | Operation::Off) | Verb::Remove) => has_timer,
        _ => first.has(Cue::TakingBack),
    };
    let has_more_to_do = rest.windows(2).any(|pair| pair[0].tag.is_joint());
    let is_foreign = |token: &Token| matches!(token.tag, Tag::Refuse(_)) && !token.has(Cue::Waiting);
    if !cancels || has_more_to_do || rest.iter().any(is_foreign) {
        return None;
    }
    let subject = naming::subject_of(rest).ok()?;
    Some(Request { span: span_of(tokens), subject, intent: Intent::Cancel, timing: None })
}
