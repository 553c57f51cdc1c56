//! Joins words into the names of devices, rooms and floors, including names never seen before.

use super::{
    Attribute, ProblemKind,
    lexicon::{Link, Tag, Unit},
    phrases::{Phrase, tag_at},
};
use crate::home::DeviceKind;

/// More unknown words than this in a row are more likely talk than a name.
const MAX_UNKNOWN_WORDS: usize = 3;

pub(super) fn join(phrases: Vec<Phrase>) -> Vec<Phrase> {
    let phrases = join_floors(phrases);
    let mut joined: Vec<Phrase> = Vec::with_capacity(phrases.len());
    let mut at = 0;
    while at < phrases.len() {
        let end = at + run_length(&phrases, at);
        if end == at {
            joined.push(phrases[at].clone());
            at += 1;
        } else {
            name_run(&phrases, at..end, &mut joined);
            at = end;
        }
    }
    share_numbered_names(&mut joined);
    joined
}

fn join_floors(phrases: Vec<Phrase>) -> Vec<Phrase> {
    let mut joined: Vec<Phrase> = Vec::with_capacity(phrases.len());
    for phrase in phrases {
        match (joined.last_mut(), phrase.tag) {
            (Some(last), _) if last.tag == Tag::Ordinal && phrase.name == "Floor" => {
                last.absorb(&phrase);
                last.tag = Tag::Floor;
            }
            (Some(last), Tag::Number(number @ 1.0..=3.0)) if last.name == "Floor" => {
                let name = format!("{} Floor", ["First", "Second", "Third"][number as usize - 1]);
                *last = Phrase { tag: Tag::Floor, name, span: last.span.through(phrase.span) };
            }
            _ => joined.push(phrase),
        }
    }
    joined
}

fn is_noun(tag: Tag) -> bool {
    matches!(tag, Tag::Head(_) | Tag::Room | Tag::RoomWord)
}

/// A number or letter that tells like things apart: "light 2", "room A".
fn is_index(phrases: &[Phrase], at: usize) -> bool {
    let (before, next) = (tag_at(phrases, at.wrapping_sub(1)), tag_at(phrases, at + 1));
    let Some(phrase) = phrases.get(at).filter(|_| is_noun(before) || before == Tag::HeadSuffix) else { return false };
    match phrase.tag {
        Tag::Number(_) if matches!(next, Tag::Unit(_)) => false,
        // In "lights 40" nothing else can be the value.
        Tag::Number(number) => {
            let has_more = || {
                let is_near = |other: &&Phrase| other.tag != Tag::Comma || number < 16.0;
                let earlier = phrases[..at].iter().rev().take(6).take_while(is_near);
                earlier.chain(phrases[at..].iter().take(6).take_while(is_near)).any(|other| {
                    matches!(
                        other.tag,
                        Tag::On | Tag::Off | Tag::Link(Link::To) | Tag::Comparative(_) | Tag::Adjective(_)
                    )
                })
            };
            number.fract() == 0.0
                && number >= 0.0
                && (number < 10.0 || !matches!(before, Tag::Head(_)) && next != Tag::Comma || has_more())
        }
        Tag::A => {
            phrase.name == "A"
                && !matches!(
                    next,
                    Tag::Colour
                        | Tag::Comparative(_)
                        | Tag::Adjective(_)
                        | Tag::Number(_)
                        | Tag::Attribute(_)
                        | Tag::Mode(_)
                        | Tag::Unknown
                        | Tag::Half
                        | Tag::Shade
                )
        }
        Tag::Unknown => phrase.name.len() == 1,
        _ => false,
    }
}

/// How many phrases from `start` could be one name, or a room's followed by a device's.
fn run_length(phrases: &[Phrase], start: usize) -> usize {
    let is_definite = tag_at(phrases, start.wrapping_sub(1)) == Tag::The;
    let mut has_head = false;
    let belongs = |at: &usize| {
        let (phrase, before, next) = (&phrases[*at], tag_at(phrases, at.wrapping_sub(1)), tag_at(phrases, at + 1));
        let leads_to_noun = is_noun(next) || next == Tag::Modifier;
        let belongs = match phrase.tag {
            _ if *at > start && is_index(phrases, *at) => true,
            Tag::Head(_) => !has_head || matches!(before, Tag::Head(_) | Tag::Modifier),
            Tag::HeadSuffix => matches!(before, Tag::Head(_)),
            Tag::Unknown if has_head => phrase.name == "Number" && matches!(next, Tag::Number(_)),
            Tag::Number(_) => *at > start && phrases[at - 1].name == "Number",
            Tag::Room if has_head => phrase.name == "Bar",
            Tag::Modifier if has_head => matches!(next, Tag::Head(_)) || phrase.name == "Panel",
            _ if has_head => false,
            Tag::Room
            | Tag::RoomWord
            | Tag::Modifier
            | Tag::Place
            | Tag::Possessive
            | Tag::Unknown
            | Tag::Ordinal
            | Tag::Shade => true,
            Tag::Scene => leads_to_noun,
            Tag::Mode(_) => leads_to_noun && (phrase.name == "Reading" || next == Tag::RoomWord || is_definite),
            Tag::Colour | Tag::Bit => leads_to_noun && (is_definite || next == Tag::Room),
            Tag::Refuse(ProblemKind::OtherAppliance) => {
                leads_to_noun
                    && ["Tv", "Door", "Gate", "Monitor", "Coffee", "Fireplace", "Boiler"]
                        .contains(&phrase.name.as_str())
            }
            _ => false,
        };
        has_head |= matches!(phrase.tag, Tag::Head(_));
        belongs
    };
    (start..phrases.len().min(start + 10)).take_while(belongs).count()
}

fn merged(parts: &[Phrase], tag: Tag) -> Option<Phrase> {
    let mut parts = parts.iter().filter(|part| part.tag != Tag::HeadSuffix && part.name != "Number");
    let mut whole = parts.next()?.clone();
    parts.for_each(|part| whole.absorb(part));
    // "Spot lights" is spotted whole, but "LED spots" and "ceiling spot lamp" are not.
    whole.name = whole.name.replace("Light Light", "Light").replace("Tv ", "TV ").replace("Rgb ", "RGB ");
    Some(Phrase { tag, ..whole })
}

fn name_run(phrases: &[Phrase], range: std::ops::Range<usize>, joined: &mut Vec<Phrase>) {
    let run = &phrases[range.clone()];
    let tags = || run.iter().map(|part| part.tag);
    let head = tags().rposition(|tag| matches!(tag, Tag::Head(_)));
    let room_end = tags().take(head.unwrap_or(run.len())).rposition(|tag| matches!(tag, Tag::Room | Tag::RoomWord));
    let room_end = room_end.map(|last| last + 1 + usize::from(is_index(phrases, range.start + last + 1)));
    let [two_before, before] = [2, 1].map(|back| tag_at(phrases, range.start.wrapping_sub(back)));
    if tags().filter(|tag| *tag == Tag::Unknown).count() > MAX_UNKNOWN_WORDS {
        return joined.extend_from_slice(run);
    }
    let (room, mut device) = run.split_at(room_end.unwrap_or(0).min(run.len()));
    let push_room = |joined: &mut Vec<Phrase>, room: &[Phrase]| {
        let is_nameless = matches!(room, [only] if only.tag == Tag::RoomWord);
        // "The kitchen area" is the kitchen.
        let room = match room {
            [.., named, last]
                if last.name == "Area"
                    && (named.name == "Room" || named.name.ends_with(" Room") || named.name == "Kitchen") =>
            {
                &room[..room.len() - 1]
            }
            _ => room,
        };
        joined.extend(merged(room, if is_nameless { Tag::Here } else { Tag::Room }));
    };
    if let Some(Tag::Head(kind)) = head.map(|head| run[head].tag) {
        // In "the patio light in the garden" the room comes later, so "patio" is part of the name.
        let room_follows = matches!(tag_at(phrases, range.end), Tag::Link(Link::In) | Tag::On) && {
            let start = range.end + 1 + usize::from(tag_at(phrases, range.end + 1) == Tag::The);
            let last = (start + run_length(phrases, start)).checked_sub(1).filter(|last| *last >= start);
            last.is_some_and(|last| matches!(phrases[last].tag, Tag::Room | Tag::RoomWord))
        };
        if room_follows {
            device = run
        } else {
            push_room(joined, room)
        }
        joined.extend(merged(device, Tag::Device(kind)));
    } else if !room.is_empty() {
        push_room(joined, room);
        joined.extend_from_slice(device);
    } else if let Some((kind, noun)) =
        shared_noun(phrases, range.end).filter(|_| tags().all(|tag| tag != Tag::Ordinal) || run.len() == 1)
    {
        let name = merged(run, kind)
            .map(|name| if noun.is_empty() { name } else { Phrase { name: format!("{} {noun}", name.name), ..name } });
        joined.extend(name);
    } else {
        let after_in = before == Tag::The && two_before == Tag::Link(Link::In)
            || before == Tag::Link(Link::In) && tags().any(|tag| tag == Tag::Possessive);
        let after_and =
            joined.iter().rev().filter(|phrase| phrase.tag != Tag::The).map(|phrase| phrase.tag).take(3).eq([
                Tag::And,
                Tag::Room,
                Tag::Link(Link::In),
            ]);
        let is_outdoors = matches!(run, [only] if only.name == "Outside");
        let is_known_thing = tags().all(|tag| matches!(tag, Tag::Modifier | Tag::Place));
        let is_room = (after_in || after_and && before != Tag::The) && !is_known_thing || is_outdoors;
        if is_room { push_room(joined, run) } else { joined.extend_from_slice(run) }
    }
}

/// In "the ceiling and wall lights" or "the guest and master bedrooms", the noun that the first name leaves to the last.
fn shared_noun(phrases: &[Phrase], mut at: usize) -> Option<(Tag, String)> {
    for _ in 0..4 {
        let joins = phrases
            .get(at..)?
            .iter()
            .take(3)
            .take_while(|phrase| matches!(phrase.tag, Tag::And | Tag::Comma | Tag::The))
            .count();
        let run = phrases
            .get(at + joins..)
            .filter(|_| joins > 0)
            .map(|rest| &rest[..run_length(phrases, at + joins).min(rest.len())])?;
        match run {
            [.., Phrase { tag: Tag::Room | Tag::RoomWord, .. }, Phrase { tag: Tag::Head(_), .. }] if run.len() == 2 => {
                return Some((Tag::Room, String::new()));
            }
            [_, ..] if run[0].tag != Tag::Room && run.len() > 1 => {
                let noun = run[1..].iter().find(|part| is_noun(part.tag))?;
                let tag = if let Tag::Head(kind) = noun.tag { Tag::Device(kind) } else { Tag::Room };
                return Some((tag, noun.name.clone()));
            }
            [_] if !is_noun(run[0].tag) => at += joins + 1,
            _ => return None,
        }
    }
    None
}

/// "Lights 1 and 2", "bedrooms 1, 2 and 3".
fn share_numbered_names(phrases: &mut [Phrase]) {
    for at in 2..phrases.len() {
        let is_index = matches!(phrases[at].tag, Tag::Number(0.0..10.0))
            || phrases[at].tag == Tag::Unknown && phrases[at].name.len() == 1;
        let is_value = matches!(
            tag_at(phrases, at + 1),
            Tag::Unit(Unit::Percent | Unit::Degrees) | Tag::Attribute(Attribute::Brightness)
        );
        let earlier = &phrases[at - 2];
        let is_name =
            matches!(earlier.tag, Tag::Room | Tag::Device(DeviceKind::Light | DeviceKind::Ac | DeviceKind::Curtain));
        if let Some((stem, _)) = earlier.name.rsplit_once(' ').filter(|(_, index)| index.len() == 1 && is_name)
            && is_index
            && !is_value
            && matches!(phrases[at - 1].tag, Tag::And | Tag::Comma)
        {
            phrases[at] =
                Phrase { tag: earlier.tag, name: format!("{stem} {}", phrases[at].name), span: phrases[at].span };
        }
    }
}
