//! How far a name reaches.

use super::{
    tags::{Link, Tag},
    token::{Token, tag_at, tag_before},
};
use crate::command::request::{Kind, Mode};

const LONGEST_RUN: usize = 10;
/// How many tokens either way are searched for something else that says what to do.
const EFFECT_REACH: usize = 6;
/// A number from here on, right after a device, is more likely a temperature or a percentage than part of its name.
const LEAST_VALUE: f32 = 10.0;
const LEAST_TEMPERATURE: f32 = 16.0;

pub(super) fn is_noun(tag: Tag) -> bool {
    matches!(tag, Tag::Head(_) | Tag::Room | Tag::RoomWord)
}

/// A number or letter that tells like things apart: "light 2", "room A".
pub(super) fn is_index(tokens: &[Token], at: usize) -> bool {
    let (before, next) = (tag_before(tokens, at, 1), tag_at(tokens, at + 1));
    let Some(token) = tokens.get(at).filter(|_| is_noun(before) || before == Tag::HeadSuffix) else { return false };
    match token.tag {
        Tag::Number(_) if matches!(next, Tag::Unit(_) | Tag::TimeUnit { .. }) => false,
        Tag::Number(number) if number.fract() != 0.0 || number < 0.0 => false,
        Tag::Number(number) => {
            let numbers_room = !matches!(before, Tag::Head(_)) && next != Tag::Comma;
            number < LEAST_VALUE || numbers_room || has_other_effect(tokens, at, number)
        }
        Tag::A => {
            use Tag::{Adjective, Comparative, Property, Shade, Unit, Unknown};
            let is_article = next.is_value()
                || matches!(next, Comparative(_) | Adjective(_) | Property(_) | Unit(_) | Unknown | Shade);
            token.is_letter() && !is_article
        }
        Tag::Unknown => token.is_letter(),
        _ => false,
    }
}

/// In "lights 40" nothing else can be the value.
fn has_other_effect(tokens: &[Token], at: usize, number: f32) -> bool {
    let is_near = |other: &&Token| other.tag != Tag::Comma || number < LEAST_TEMPERATURE;
    let earlier = tokens[..at].iter().rev().take(EFFECT_REACH).take_while(is_near);
    let mut nearby = earlier.chain(tokens[at..].iter().take(EFFECT_REACH).take_while(is_near));
    nearby.any(|other| {
        matches!(other.tag, Tag::On | Tag::Off | Tag::Link(Link::To) | Tag::Comparative(_) | Tag::Adjective(_))
    })
}

/// How many tokens from `start` could be one name, or a room's followed by a device's.
pub(super) fn run_length(tokens: &[Token], start: usize) -> usize {
    let is_definite = tag_before(tokens, start, 1) == Tag::The;
    let mut has_head = false;
    let belongs = |at: &usize| {
        let belongs = match has_head {
            _ if *at > start && is_index(tokens, *at) => true,
            true => continues_after_noun(tokens, *at),
            false => leads_up_to_noun(tokens, *at, is_definite),
        };
        has_head |= matches!(tokens[*at].tag, Tag::Head(_));
        belongs
    };
    (start..tokens.len().min(start + LONGEST_RUN)).take_while(belongs).count()
}

fn leads_up_to_noun(tokens: &[Token], at: usize, is_definite: bool) -> bool {
    let (before, next) = (tag_before(tokens, at, 1), tag_at(tokens, at + 1));
    let leads_to_noun = is_noun(next) || next == Tag::Modifier;
    match tokens[at].tag {
        Tag::Head(_) | Tag::Ordinal(_) | Tag::Shade | Tag::NumberWord => true,
        Tag::Number(_) => before == Tag::NumberWord,
        Tag::Scene => leads_to_noun,
        Tag::Mode(mode) => leads_to_noun && (mode == Mode::Reading || next == Tag::RoomWord || is_definite),
        Tag::Colour | Tag::Bit => leads_to_noun && (is_definite || next == Tag::Room),
        // "The temperature sensor."
        Tag::Property(_) => next.kind() == Some(Kind::Sensor),
        tag => tag.is_nominal(),
    }
}

/// "The light bar", "the AC unit", "the TV wall light", "lamp number 2", "the boiler room".
fn continues_after_noun(tokens: &[Token], at: usize) -> bool {
    let (token, before, next) = (&tokens[at], tag_before(tokens, at, 1), tag_at(tokens, at + 1));
    let follows_other_than_light = before.kind().is_some_and(|kind| kind != Kind::Light);
    match token.tag {
        _ if token.as_sense(Tag::HeadTail).is_some() => true,
        Tag::Head(_) => matches!(before, Tag::Head(_) | Tag::Modifier | Tag::Unknown),
        Tag::HeadSuffix => matches!(before, Tag::Head(_)),
        Tag::NumberWord => matches!(next, Tag::Number(_)),
        Tag::Number(_) => before == Tag::NumberWord,
        Tag::Modifier => matches!(next, Tag::Head(_)),
        // "The coffee machine", "the garage door opener".
        Tag::Unknown => {
            follows_other_than_light && !matches!(before.kind(), Some(Kind::AirConditioner | Kind::Covering))
        }
        _ => false,
    }
}
