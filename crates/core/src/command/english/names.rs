//! Joins words into the names of devices, rooms, floors and scenes, including names never seen before.

use std::ops::Range;

use super::{
    numbers::ordinal_word,
    runs::{is_index, is_noun, run_length},
    tags::{Breadth, Cue, Link, Noun, Tag},
    token::{Token, tag_at, tag_before},
};
use crate::command::request::{Extent, Kind, Property, Unit};

/// More unknown words than this in a row are more likely talk than a name.
const MAX_UNKNOWN_WORDS: usize = 3;
/// The most names that can share one noun: "the hall, den, study and kitchen lights".
const MOST_SHARING_A_NOUN: usize = 4;

pub(super) fn join(tokens: Vec<Token>) -> Vec<Token> {
    let tokens = join_modes(join_floors(tokens));
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while at < tokens.len() {
        let end = at + run_length(&tokens, at);
        if end == at {
            joined.push(tokens[at].clone());
            at += 1;
        } else {
            name_run(&tokens, at..end, &mut joined);
            at = end;
        }
    }
    share_numbered_names(&mut joined);
    joined
}

/// "The second floor", "floor 2" and "level 2" are one name.
fn join_floors(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let place = match (joined.last(), token.tag) {
            (Some(&Token { tag: Tag::Ordinal(place), .. }), _) if token.has(Cue::Storey) => Some(place),
            (Some(last), Tag::Number(number)) if last.has(Cue::Storey) && number.fract() == 0.0 => Some(number as u8),
            _ => None,
        };
        match (place.and_then(ordinal_word), joined.last_mut()) {
            (Some(ordinal), Some(last)) => {
                *last = Token::new(Tag::Floor, format!("{ordinal} floor"), last.span.through(token.span));
            }
            _ => joined.push(token),
        }
    }
    joined
}

/// Any words before "scene" or "mode" name one.
fn join_modes(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        if token.tag != Tag::Property(Property::Mode) {
            // "The scene Movie Night."
            joined.pop_if(|last| token.tag.kind() == Some(Kind::Scene) && last.tag == Tag::Property(Property::Mode));
            joined.push(token);
            continue;
        }
        if joined.last().is_some_and(|last| last.tag.kind() == Some(Kind::Scene)) {
            continue;
        }
        let is_word_of_name = |token: &&Token| matches!(token.tag, Tag::Unknown | Tag::Modifier | Tag::Scene);
        let start = joined.len() - joined.iter().rev().take(MAX_UNKNOWN_WORDS).take_while(is_word_of_name).count();
        let is_scene = token.has(Cue::Scene) || matches!(&joined[start..], [only] if only.tag == Tag::Scene);
        let name = merged(&joined[start..], if is_scene { Tag::Scene } else { Tag::Preset });
        joined.truncate(start);
        joined.extend(name);
        joined.push(token);
    }
    joined
}

fn merged(parts: &[Token], tag: Tag) -> Option<Token> {
    let mut parts = parts.iter().filter(|part| !matches!(part.tag, Tag::HeadSuffix | Tag::NumberWord));
    let mut whole = parts.next()?.clone();
    for part in parts {
        whole.absorb(part);
        whole.cue = None;
    }
    Some(Token { tag, ..whole })
}

/// A run is a room, a device, a room and then a device, or a name that leaves its noun to a later one.
fn name_run(tokens: &[Token], range: Range<usize>, joined: &mut Vec<Token>) {
    let run = &tokens[range.clone()];
    let tags = || run.iter().map(|part| part.tag);
    if tags().filter(|tag| *tag == Tag::Unknown).count() > MAX_UNKNOWN_WORDS {
        return joined.extend_from_slice(run);
    }
    let head = tags().rposition(|tag| matches!(tag, Tag::Head(_)));
    let last_of_room = tags().take(head.unwrap_or(run.len())).rposition(|tag| matches!(tag, Tag::Room | Tag::RoomWord));
    let room_end = last_of_room.map_or(0, |last| last + 1 + usize::from(is_index(tokens, range.start + last + 1)));
    let (room, rest) = run.split_at(room_end.min(run.len()));
    let is_lone_ordinal_or_none = tags().all(|tag| !matches!(tag, Tag::Ordinal(_))) || run.len() == 1;

    if head.is_some() && is_followed_by_room(tokens, range.end) {
        // In "the patio light in the garden" the room comes later, so "patio" is part of the name.
        joined.extend(device(run));
    } else if head.is_some() {
        joined.extend(self::room(room));
        joined.extend(device(rest));
    } else if !room.is_empty() {
        joined.extend(self::room(room));
        joined.extend_from_slice(rest);
    } else if let Some((tag, noun)) = shared_noun(tokens, range.end).filter(|_| is_lone_ordinal_or_none) {
        joined
            .extend(merged(run, tag).map(|name| Token { text: format!("{} {noun}", name.text).trim().into(), ..name }));
    } else if is_unknown_room(tokens, range, joined) {
        joined.extend(self::room(run));
    } else {
        joined.extend_from_slice(run);
    }
}

fn room(words: &[Token]) -> Option<Token> {
    match words {
        [only] if only.tag == Tag::RoomWord => merged(words, Tag::Extent(Extent::Here)),
        // "The living room area" is the living room.
        [.., named, last] if last.has(Cue::Area) && named.text.rsplit(' ').next() == Some("room") => {
            merged(&words[..words.len() - 1], Tag::Room)
        }
        _ => merged(words, Tag::Room),
    }
}

/// Its kind is that of its last noun, but "the brake lights" are no light of the home's.
fn device(words: &[Token]) -> Option<Token> {
    let last = words.iter().rposition(|word| matches!(word.tag, Tag::Head(_)))?;
    let Tag::Head(noun) = words[last].tag else { return None };
    let is_foreign = |word: &Token| word.tag.kind() == Some(Kind::Appliance) && word.as_sense(Tag::Modifier).is_none();
    let kind = if words[..last].iter().any(is_foreign) { Kind::Appliance } else { noun.kind };
    let is_alone = words.iter().filter(|word| word.tag != Tag::HeadSuffix).count() == 1;
    merged(words, Tag::Device(Noun { kind, breadth: if is_alone { noun.breadth } else { Breadth::Exact } }))
}

fn is_followed_by_room(tokens: &[Token], at: usize) -> bool {
    let start = at + 1 + usize::from(tag_at(tokens, at + 1) == Tag::The);
    let length = run_length(tokens, start);
    matches!(tag_at(tokens, at), Tag::Link(Link::In) | Tag::On)
        && length > 0
        && matches!(tokens[start + length - 1].tag, Tag::Room | Tag::RoomWord)
}

/// "In the orangery", "in Mia's", "in the den and orangery", "outside".
fn is_unknown_room(tokens: &[Token], range: Range<usize>, joined: &[Token]) -> bool {
    let run = &tokens[range.clone()];
    let [two_before, before] = [2, 1].map(|back| tag_before(tokens, range.start, back));
    let follows_in = before == Tag::The && two_before == Tag::Link(Link::In)
        || before == Tag::Link(Link::In) && run.iter().any(|part| part.tag == Tag::Possessive);
    let earlier = joined.iter().rev().map(|token| token.tag).filter(|tag| *tag != Tag::The);
    let continues_rooms = before != Tag::The && earlier.take(3).eq([Tag::And, Tag::Room, Tag::Link(Link::In)]);
    let is_known_thing = run.iter().all(|part| matches!(part.tag, Tag::Modifier | Tag::Place));
    (follows_in || continues_rooms) && !is_known_thing || matches!(run, [only] if only.has(Cue::Outdoors))
}

/// In "the ceiling and wall lights" or "the guest and master bedrooms", the noun that the first leaves to the last.
fn shared_noun(tokens: &[Token], mut at: usize) -> Option<(Tag, String)> {
    for _ in 0..MOST_SHARING_A_NOUN {
        let joints = tokens.get(at..)?.iter().take(3).take_while(|token| token.tag.is_joint() || token.tag == Tag::The);
        let start = at + joints.count();
        let run = tokens.get(start..start + run_length(tokens, start)).filter(|_| start > at)?;
        match run {
            [Token { tag: Tag::Room | Tag::RoomWord, .. }, Token { tag: Tag::Head(_), .. }] => {
                return Some((Tag::Room, String::new()));
            }
            [first, rest @ ..] if first.tag != Tag::Room && !rest.is_empty() => {
                let noun = rest.iter().find(|part| is_noun(part.tag))?;
                let device = noun.tag.kind().map(|kind| Tag::Device(Noun { kind, breadth: Breadth::Exact }));
                return Some((device.unwrap_or(Tag::Room), noun.text.clone()));
            }
            [only] if !is_noun(only.tag) => at = start + 1,
            _ => return None,
        }
    }
    None
}

/// "Lights 1 and 2", "bedrooms 1, 2 and 3".
fn share_numbered_names(tokens: &mut [Token]) {
    for at in 2..tokens.len() {
        let [earlier, joint, token] = [2, 1, 0].map(|back| &tokens[at - back]);
        let is_index = matches!(token.tag, Tag::Number(0.0..10.0)) || token.tag == Tag::Unknown && token.is_letter();
        let is_value = matches!(
            tag_at(tokens, at + 1),
            Tag::Unit(Unit::Percent | Unit::Degrees) | Tag::Property(Property::Brightness)
        );
        if is_index
            && !is_value
            && joint.tag.is_joint()
            && matches!(earlier.tag, Tag::Room | Tag::Device(_))
            && let Some((stem, _)) = earlier.text.rsplit_once(' ').filter(|(_, index)| index.len() == 1)
        {
            tokens[at] = Token::new(earlier.tag, format!("{stem} {}", token.text), token.span);
        }
    }
}

/// Words that are left over may be a name with no noun, "the fountain", or a landmark, "the lamp by the sofa".
pub(super) fn join_leftovers(tokens: Vec<Token>) -> Vec<Token> {
    let is_leftover = |token: &Token| token.tag.is_nominal() && token.tag != Tag::Room || token.tag == Tag::Shade;
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for run in tokens.chunk_by(|a, b| is_leftover(a) && is_leftover(b)) {
        let start = joined.len() - usize::from(tag_before(&joined, joined.len(), 1) == Tag::The);
        let [owner, link] = [2, 1].map(|back| tag_before(&joined, start, back));
        let can_be_landmark =
            is_leftover(&run[0]) || link == Tag::Near && matches!(run[0].tag, Tag::Device(_) | Tag::Room);
        let is_linked = matches!(link, Tag::Near | Tag::On | Tag::Link(Link::In | Link::At | Link::For | Link::Of));
        if can_be_landmark && is_linked && matches!(owner, Tag::Device(_)) && start < joined.len() {
            joined.truncate(start - 1);
            joined.extend(merged(run, Tag::Landmark));
        } else if is_leftover(&run[0]) && run.len() <= MAX_UNKNOWN_WORDS {
            joined.extend(merged(run, Tag::Device(Noun { kind: Kind::Unknown, breadth: Breadth::Exact })));
        } else {
            joined.extend_from_slice(run);
        }
    }
    joined
}
