//! Words with several senses take theirs from their neighbours.

use super::{
    Attribute, ProblemKind,
    lexicon::{Link, Scale, Shift, Tag, Unit, Verb},
    phrases::{Phrase, tag_at},
};
use crate::home::DeviceKind;

pub(super) fn settle(phrases: &mut [Phrase]) {
    for at in 0..phrases.len() {
        let [before, next] = [at.wrapping_sub(1), at + 1].map(|index| tag_at(phrases, index));
        let names_mode = next == Tag::Attribute(Attribute::Mode);
        let is_target = matches!(before, Tag::Link(Link::To | Link::In | Link::From) | Tag::On);
        let clause_so_far =
            || phrases[..at].iter().rev().take_while(|phrase| !matches!(phrase.tag, Tag::And | Tag::Comma));
        let follows_turn = || clause_so_far().any(|phrase| matches!(phrase.tag, Tag::Verb(Verb::Turn | Verb::Close)));
        let follows_wish = || clause_so_far().any(|phrase| phrase.tag == Tag::Verb(Verb::Wish));
        let warmth = |up| Shift { scale: Scale::Warmth, up };
        phrases[at].tag = match (phrases[at].tag, phrases[at].name.as_str()) {
            (Tag::Everywhere, "Home") | (Tag::Place, "Guest") if names_mode => Tag::Scene,
            // "The pool house", "the granny flat".
            (Tag::Everywhere, "House" | "Flat" | "Apartment")
                if matches!(before, Tag::Room | Tag::Modifier)
                    || at > 0 && phrases[at - 1].name == "Guest"
                    || before == Tag::Unknown && tag_at(phrases, at.wrapping_sub(2)) == Tag::The =>
            {
                Tag::RoomWord
            }
            _ if tells_the_past(phrases, at) => Tag::Refuse(ProblemKind::Question),
            // "I wish it were dimmer", "get the AC going".
            (Tag::Refuse(_), "Was" | "Were") if follows_wish() => Tag::Filler,
            (Tag::Unknown, "Going" | "Running") if follows_wish() && matches!(before, Tag::Head(_) | Tag::It) => {
                Tag::On
            }
            (Tag::Refuse(_), "Leave") if next == Tag::Scene => Tag::Verb(Verb::Shut),
            (Tag::Refuse(_), "I Mean") | (Tag::Unknown, "Sorry") if at == 0 => Tag::Filler,
            (Tag::Too, "Too") if matches!(next, Tag::Number(_)) => Tag::Link(Link::To),
            // "The baby is asleep so dim the light."
            (Tag::Too, "So")
                if before != Tag::Is
                    && clause_so_far().any(|phrase| phrase.tag == Tag::Is)
                    && (matches!(next, Tag::Verb(_) | Tag::Filler)
                        || matches!(tag_at(phrases, at + 2), Tag::The | Tag::It)) =>
            {
                Tag::Comma
            }
            (Tag::Ordinal, "First") if at == 0 && matches!(next, Tag::Verb(_) | Tag::Comma | Tag::Filler) => {
                Tag::Filler
            }
            (Tag::Verb(Verb::Open), "Open") if before == Tag::The && matches!(next, Tag::Room | Tag::RoomWord) => {
                Tag::Place
            }
            // A letter that tells lights apart.
            (Tag::Filler, "I" | "U")
                if matches!(before, Tag::Head(_))
                    && matches!(next, Tag::Link(Link::To | Link::In) | Tag::On | Tag::Off | Tag::And | Tag::Comma) =>
            {
                Tag::Unknown
            }
            // "That's so cool" is praise.
            (Tag::Mode(_), "Cool") if before == Tag::Too && !phrases[at - 1].name.contains("Too") => Tag::Unknown,
            (Tag::Scene, "Dining") if !names_mode => Tag::Room,
            (Tag::Ordinal, "Second") if matches!(before, Tag::Number(_) | Tag::A) => Tag::Refuse(ProblemKind::Timer),
            (Tag::Extreme(_), "Min")
                if matches!(before, Tag::Number(_))
                    && matches!(tag_at(phrases, at.wrapping_sub(2)), Tag::Link(Link::In | Link::For)) =>
            {
                Tag::Refuse(ProblemKind::Timer)
            }
            (Tag::Unknown, "C") | (Tag::Unknown, "F") if matches!(before, Tag::Number(_)) => {
                Tag::Unit(if phrases[at].name == "C" { Unit::Celsius } else { Unit::Fahrenheit })
            }
            (Tag::Unit(Unit::Kelvin), "K") if !matches!(before, Tag::Number(_)) => Tag::Unknown,
            (Tag::Link(Link::Of), _)
                if before == Tag::Verb(Verb::Turn) || matches!(next, Tag::Comma | Tag::Filler) && follows_turn() =>
            {
                Tag::Off
            }
            // "Set A and B to turn on."
            (Tag::Verb(Verb::Turn), _)
                if before == Tag::Link(Link::To)
                    && matches!(next, Tag::On | Tag::Off)
                    && !follows_wish()
                    && clause_so_far().count() > 2 =>
            {
                Tag::Filler
            }
            // "Something cool like sky blue."
            (Tag::Mode(_) | Tag::Adjective(_), _) if phrases.get(at + 1).is_some_and(|next| next.name == "Like") => {
                Tag::Filler
            }
            (Tag::Link(Link::To), _) if before == Tag::Is && matches!(next, Tag::Adjective(_)) => Tag::Too,
            (Tag::Place, "Left") if at > 0 && ["I", "We"].contains(&phrases[at - 1].name.as_str()) => Tag::Because,
            (Tag::Attribute(_), "Hue") if matches!(next, Tag::Head(_)) => Tag::Modifier,
            (Tag::Fan, _) if names_mode || is_target && before != Tag::On => Tag::Mode(Some(DeviceKind::Ac)),
            (Tag::Mode(_), "Cool")
                if matches!(before, Tag::Too | Tag::Not | Tag::Comparative(_)) || next == Tag::Tone =>
            {
                Tag::Adjective(warmth(false))
            }
            (Tag::Mode(_), "Cool" | "Heat")
                if !is_target && matches!(next, Tag::The | Tag::It | Tag::Here | Tag::Room) =>
            {
                Tag::Comparative(warmth(phrases[at].name == "Heat"))
            }
            (Tag::Level, "High" | "Low") if matches!(before, Tag::Too | Tag::Not) => {
                Tag::Adjective(Shift { scale: Scale::Any, up: phrases[at].name == "High" })
            }
            (Tag::Adjective(_), "Cold" | "Hot" | "Warm") if names_mode => {
                phrases[at].name = if phrases[at].name == "Cold" { "Cool" } else { "Heat" }.into();
                Tag::Mode(Some(DeviceKind::Ac))
            }
            (Tag::Adjective(_) | Tag::Mode(_), "Bright" | "Dark" | "Warm" | "Cool" | "Soft")
            | (Tag::Colour, "Mint" | "Lime" | "Navy" | "Rose" | "Emerald")
            | (Tag::Place, "Baby")
            | (Tag::Head(_), "Neon")
                if next == Tag::Colour =>
            {
                Tag::Shade
            }
            (Tag::Head(_), "Light") if next == Tag::Colour && is_target && before != Tag::On => Tag::Shade,
            (Tag::Head(_), "Light")
                if matches!(next, Tag::The) && matches!(before, Tag::Comma | Tag::Filler | Tag::And) =>
            {
                Tag::Verb(Verb::LightUp)
            }
            (Tag::Attribute(Attribute::Color), _)
                if matches!(next, Tag::The | Tag::It) && matches!(before, Tag::Comma | Tag::Filler | Tag::And) =>
            {
                Tag::Verb(Verb::Set)
            }
            (Tag::Attribute(Attribute::Position), "Opening") if matches!(next, Tag::The | Tag::It) => {
                Tag::Verb(Verb::Open)
            }
            (Tag::Place, "Back" | "Right")
                if matches!(next, Tag::On | Tag::Off | Tag::Up | Tag::Down | Tag::Here | Tag::Link(Link::To))
                    && before != Tag::The =>
            {
                Tag::Filler
            }
            (Tag::Verb(Verb::Turn), "Switch")
                if matches!(before, Tag::Head(_)) && !matches!(next, Tag::It | Tag::Link(Link::To)) =>
            {
                Tag::Filler
            }
            (Tag::Is, "Its") if matches!(next, Tag::Attribute(_) | Tag::Fan | Tag::Head(_) | Tag::Tone) => Tag::It,
            (Tag::Too, "Too") if matches!(next, Tag::Comma | Tag::And | Tag::Filler) => Tag::Filler,
            (Tag::Too, _)
                if !matches!(
                    next,
                    Tag::Adjective(_) | Tag::Too | Tag::Bit | Tag::Level | Tag::Mode(_) | Tag::Head(_)
                ) =>
            {
                Tag::Filler
            }
            (Tag::Unknown, _) if before == Tag::Greeting || at == 0 && next == Tag::Comma => Tag::Filler,
            (Tag::Everywhere | Tag::No, _) if at == 0 && next == Tag::Comma => Tag::Filler,
            (tag, _) => tag,
        };
    }
}

/// "I closed the blinds" and "the AC just turned on", as opposed to "I want the blinds closed".
fn tells_the_past(phrases: &[Phrase], at: usize) -> bool {
    let Phrase { tag, name, .. } = &phrases[at];
    let is_past = matches!(tag, Tag::Verb(Verb::Open | Verb::Close) | Tag::Comparative(_) | Tag::Filler)
        && name.ends_with("ed")
        && name != "Located";
    let mut earlier =
        phrases[..at].iter().rev().take(8).take_while(|phrase| !matches!(phrase.tag, Tag::And | Tag::Comma));
    is_past
        && earlier.clone().next().is_some_and(|last| ["I", "We", "You", "Just", "Already"].contains(&last.name.as_str()))
        // "It would be nice if you closed the blinds", "would you mind if I closed them".
        && !earlier.any(|phrase| phrase.tag == Tag::Verb(Verb::Wish))
}
