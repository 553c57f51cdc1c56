//! Fills what a clause leaves unsaid from its neighbours: the verb, the value, the device, the room and the floor.

use super::{
    Context, Span,
    clauses::{Clause, Effect},
    lexicon::{Scale, Tag, Verb},
    meaning::implied_kind,
    values,
};
use crate::home::DeviceKind;

pub(super) fn across(clauses: &mut Vec<Clause>, context: &Context, ignored: &mut Vec<Span>) {
    join_fragments(clauses);
    carry_effects(clauses);
    carry_devices(clauses, context);
    carry_places(clauses);
    drop_reasons(clauses, ignored);
}

fn names_something(clause: &Clause) -> bool {
    clause.device.is_some() || clause.room.is_some() || clause.floor.is_some()
}

/// Commas also fall inside a clause: "in the kitchen, turn on the light", "the lamp, dim it", "lights off, upstairs".
fn join_fragments(clauses: &mut Vec<Clause>) {
    let mut joined: Vec<Clause> = Vec::with_capacity(clauses.len());
    for mut clause in clauses.drain(..) {
        let is_bare = |clause: &Clause| !clause.effect.is_complete() && clause.effect.attribute.is_none();
        let Some(last) = joined.last_mut() else {
            joined.push(clause);
            continue;
        };
        let overlaps = last.device.is_some() && clause.device.is_some()
            || last.room.is_some() && clause.room.is_some()
            || last.floor.is_some() && clause.floor.is_some();
        let is_topic = is_bare(last)
            && (last.effect.verb.is_none() || clause.effect.verb.is_none())
            && clause.effect.is_complete()
            && !(last.follows_and && clause.starts_anew())
            || !names_something(last) && last.pronoun.is_none() && clause.effect.verb.is_none() && is_bare(&clause);
        let is_heading = is_bare(last) && last.effect.verb.is_none() && !clause.room_leads;
        let is_afterthought = is_bare(&clause)
            && (clause.device.is_none() || is_heading)
            && (clause.effect.verb.is_none() || !names_something(&clause));
        if overlaps || !(is_topic || is_afterthought) {
            joined.push(clause);
            continue;
        }
        if clause.effect.is_complete() {
            clause.effect.verb = clause.effect.verb.or(last.effect.verb);
            (last.effect, last.is_complaint, last.fan) = (clause.effect, clause.is_complaint, clause.fan);
        } else {
            last.effect.a_bit |= clause.effect.a_bit;
            last.effect.verb =
                last.effect.verb.filter(|(verb, _)| *verb != Verb::Wish).or(clause.effect.verb).or(last.effect.verb);
        }
        last.span = last.span.through(clause.span);
        last.device = last.device.take().or(clause.device);
        last.room = last.room.take().or(clause.room);
        last.floor = last.floor.take().or(clause.floor);
        last.pronoun = last.pronoun.or(clause.pronoun);
        last.is_placed |= clause.is_placed;
    }
    *clauses = joined;
}

fn carry_effects(clauses: &mut [Clause]) {
    let is_verbless = |clause: &Clause| clause.effect.verb.is_none() && !clause.is_complaint;
    // Backwards: in "set A and B to 50" and "dim A and B to 50", what follows B is A's too.
    for at in (1..clauses.len()).rev() {
        let (earlier, later) = clauses.split_at_mut(at);
        let (first, second) = (&mut earlier[at - 1], &later[0]);
        let kind = first.kind();
        let fits = second.effect.values.iter().all(|value| kind.is_none_or(|kind| values::fits(value, kind)));
        let is_open =
            first.effect.values.is_empty() && !first.effect.a_bit && !first.is_complaint && names_something(first);
        if first.effect.verb.is_none()
            && !first.effect.is_complete()
            && !(first.follows_and && second.starts_anew())
            && (second.pronoun.is_some() || second.effect.verb.is_some_and(|(verb, _)| verb == Verb::Wish))
        {
            first.effect = second.effect.clone();
        } else if !is_verbless(second) || second.leads_with_change() || !is_open || !names_something(second) || !fits {
            first.is_complaint |= second.is_complaint && !first.effect.is_complete() && first.effect.verb.is_none();
            if first.is_complaint && !first.effect.is_complete() {
                first.effect = second.effect.clone();
            }
        } else if !first.effect.is_complete() {
            let attribute = first.effect.attribute.or(second.effect.attribute);
            first.effect = Effect { verb: first.effect.verb, attribute, ..second.effect.clone() };
        } else if second.effect.switch.is_none()
            && second.effect.shifts.is_empty()
            && first.effect.switch.is_none_or(|(on, _)| on)
            && is_one_list(first, second)
        {
            first.effect.values.clone_from(&second.effect.values);
            (first.effect.a_bit, first.effect.fully) = (second.effect.a_bit, first.effect.fully || second.effect.fully);
        }
    }
    // Forwards: "turn on A and B", "set A to cool and 24 degrees".
    for at in 1..clauses.len() {
        let (earlier, later) = clauses.split_at_mut(at);
        let (before, is_complaint, clause) = (&earlier[at - 1].effect, earlier[at - 1].is_complaint, &mut later[0]);
        if !is_verbless(clause) || is_complaint {
            continue;
        }
        let own = &clause.effect;
        if !own.is_complete() {
            clause.effect = Effect {
                attribute: own.attribute.or(before.attribute),
                a_bit: own.a_bit || before.a_bit,
                ..before.clone()
            };
        } else if own.switch.is_none() && own.shifts.is_empty() {
            let is_same_kind_of_value = names_something(clause) && before.values.len() == 1;
            let may_move = clause.kind().is_none_or(|kind| kind == DeviceKind::Curtain);
            let effect = &mut clause.effect;
            effect.verb = before
                .verb
                .filter(|(verb, _)| {
                    matches!(verb, Verb::Turn | Verb::Set | Verb::Wish)
                        || may_move && matches!(verb, Verb::Open | Verb::Close)
                })
                .or(Some((Verb::Set, clause.span)));
            if is_same_kind_of_value
                && std::mem::discriminant(&before.values[0].phrase.tag)
                    == std::mem::discriminant(&effect.values[0].phrase.tag)
                && clause.device.is_none()
            {
                effect.shifts.clone_from(&before.shifts);
                effect.attribute = effect.attribute.or(before.values[0].attribute).or(before.attribute);
            } else if before.values.first().is_some_and(|value| value.phrase.span == effect.values[0].phrase.span) {
                (effect.shifts, effect.switch, effect.attribute) =
                    (before.shifts.clone(), before.switch, before.attribute);
            }
        }
    }
}

/// "Dim A and B to 50" gives both the value. "Open the blinds, AC to 23" is two instructions.
fn is_one_list(first: &Clause, second: &Clause) -> bool {
    let has_own_value = second.effect.values.iter().any(|value| value.phrase.span.end <= second.span.end);
    (second.follows_and || !has_own_value) && first.kind().zip(second.kind()).is_none_or(|(a, b)| a == b)
}

/// A clause with no device takes the last one, or all that "them" stands for.
fn carry_devices(clauses: &mut Vec<Clause>, context: &Context) {
    // "The den and hall lights": the device comes after both rooms.
    for at in (1..clauses.len()).rev() {
        let follows_a_list = at >= 2
            && clauses[at - 2].room.is_some()
            && !clauses[at - 2].room_leads
            && clauses[at - 2].device.is_some();
        let (earlier, later) = clauses.split_at_mut(at);
        let (first, second) = (&mut earlier[at - 1], &later[0]);
        let is_place =
            (first.room.is_some() || first.floor.is_some()) && first.pronoun.is_none() && !first.is_complaint;
        if first.device.is_none()
            && is_place
            && !follows_a_list
            && (second.room_leads || second.floor.is_some())
            && same_effect(first, second)
        {
            (first.device, first.room_leads) = (second.device.clone(), true);
        }
    }
    // "Purple and 40 percent for the strip light": so does a value that opens the sentence.
    if let Some(first_named) = clauses.iter().position(names_something) {
        let (leading, named) = clauses.split_at_mut(first_named);
        for clause in leading.iter_mut().filter(|clause| clause.pronoun.is_none() && !clause.is_complaint) {
            // "Lower the brightness and the warmth of the lamp."
            let both_name_attributes = clause.effect.attribute.and(named[0].effect.attribute).is_some();
            if (both_name_attributes || !clause.effect.values.is_empty()) && fits(clause, &named[0]) {
                *clause = with_device_of(clause, &named[0]);
            }
        }
    }
    let remembered = context.targets.iter().filter_map(|target| {
        let unspoken = |name: &String| (name.clone(), Span::default());
        let device = Some(((target.device.clone(), target.kind?), Span::default()));
        Some(Clause {
            device,
            room: target.room.as_ref().map(unspoken),
            floor: target.floor.as_ref().map(unspoken),
            ..Clause::default()
        })
    });
    let mut group: Vec<Clause> = remembered.collect();
    let mut is_from_context = true;
    for clause in std::mem::take(clauses) {
        if clause.device.is_some() {
            if is_from_context || group.last().is_some_and(|last| !same_effect(last, &clause)) {
                group.clear();
            }
            is_from_context = false;
            group.push(clause.clone());
            clauses.push(clause);
            continue;
        }
        let is_scene = clause.effect.values.iter().any(|value| value.phrase.tag == Tag::Scene);
        let may_borrow = !is_scene
            && !clause.is_complaint
            && (!is_from_context || clause.pronoun.is_some() || !names_something(&clause));
        let fitting: Vec<_> = group.iter().filter(|earlier| may_borrow && fits(&clause, earlier)).collect();
        // "The lights and the AC in the study and the library" is four things.
        let share_one_room =
            clause.pronoun.is_none() && fitting.iter().rev().skip(1).all(|earlier| earlier.room.is_none());
        let takes_all = if names_something(&clause) {
            share_one_room
        } else {
            clause.is_plural || clause.pronoun.is_none() || is_from_context
        };
        let chosen = &fitting[if takes_all { 0 } else { fitting.len().saturating_sub(1) }..];
        let filled: Vec<_> = chosen.iter().map(|earlier| with_device_of(&clause, earlier)).collect();
        if names_something(&clause) && group.last().is_some_and(|last| same_effect(last, &clause)) {
            group.extend(filled.iter().cloned());
        } else if names_something(&clause) && !filled.is_empty() {
            group.clone_from(&filled);
        }
        clauses.extend(if filled.is_empty() { vec![clause] } else { filled });
    }
    // "It's too dark, turn it up": the complaint says what "it" is.
    for at in 1..clauses.len() {
        if clauses[at - 1].is_complaint && !clauses[at].is_complaint {
            let complaint = clauses[at - 1].clone();
            let clause = &mut clauses[at];
            if clause.kind().is_none_or(|kind| Some(kind) == complaint.kind().or(implied_kind(&complaint)))
                && clause.effect.attribute.is_none()
            {
                clause.effect.attribute = complaint.effect.attribute;
                let scale = complaint.effect.shifts.first().map_or(Scale::Any, |(shift, _)| shift.scale);
                let vague = clause
                    .effect
                    .shifts
                    .iter_mut()
                    .filter(|(shift, _)| shift.scale == Scale::Any && scale != Scale::Warmth);
                vague.for_each(|(shift, _)| shift.scale = scale);
            }
        }
    }
}

/// Both got what they do from the same words.
fn same_effect(a: &Clause, b: &Clause) -> bool {
    let source = |effect: &Effect| {
        let value = effect.values.first().map(|value| value.phrase.span);
        value
            .or(effect.shifts.first().map(|shift| shift.1))
            .or(effect.switch.map(|switch| switch.1))
            .or(effect.verb.map(|verb| verb.1))
    };
    source(&a.effect) == source(&b.effect)
}

fn fits(clause: &Clause, earlier: &Clause) -> bool {
    let Some(((_, kind), _)) = earlier.device else { return false };
    let suits = |scale| match scale {
        Scale::Any => true,
        Scale::Brightness => kind == DeviceKind::Light,
        Scale::Warmth => kind != DeviceKind::Curtain,
        Scale::Wind => kind == DeviceKind::Ac,
    };
    clause.effect.values.iter().all(|value| values::fits(value, kind))
        && clause.effect.shifts.iter().all(|(shift, _)| suits(shift.scale))
        && clause.effect.attribute.is_none_or(|(attribute, _)| values::attribute_on(attribute, kind).is_some())
}

fn with_device_of(clause: &Clause, earlier: &Clause) -> Clause {
    let device = earlier.device.clone().map(|(device, span)| (device, clause.pronoun.unwrap_or(span)));
    let mut filled = Clause { device, ..clause.clone() };
    if !names_something(clause) && !clause.is_placed {
        (filled.room, filled.floor, filled.room_leads) =
            (earlier.room.clone(), earlier.floor.clone(), earlier.room_leads);
    }
    filled
}

/// A place holds for the clauses after it, and one named at the end for those before it.
fn carry_places(clauses: &mut [Clause]) {
    let needs_room = |clause: &Clause| clause.room.is_none() && !clause.is_placed;
    for at in 1..clauses.len() {
        if needs_room(&clauses[at]) && (clauses[at].floor.is_none() || clauses[at - 1].floor.is_none()) {
            clauses[at].room = clauses[at - 1].room.clone();
        }
    }
    for at in (1..clauses.len()).rev() {
        if needs_room(&clauses[at - 1])
            && (!clauses[at].room_leads || same_effect(&clauses[at - 1], &clauses[at]))
            && (clauses[at - 1].floor.is_none() || clauses[at].floor.is_none())
        {
            clauses[at - 1].room = clauses[at].room.clone();
        }
        if clauses[at - 1].floor.is_none() && !clauses[at - 1].is_placed && !floor_leads(&clauses[at]) {
            clauses[at - 1].floor = clauses[at].floor.clone();
        }
    }
    for at in 1..clauses.len() {
        let room = |clause: &Clause| clause.room.as_ref().map(|(name, _)| name.clone());
        let opens_sentence = clauses[at - 1]
            .floor
            .as_ref()
            .is_some_and(|(_, span)| clauses[0].effect.verb.is_some_and(|(_, verb)| span.end < verb.start));
        if clauses[at].floor.is_none()
            && !clauses[at].is_placed
            && (opens_sentence || room(&clauses[at]) == room(&clauses[at - 1]))
        {
            clauses[at].floor = clauses[at - 1].floor.clone();
        }
    }
}

/// "The upstairs lights" says nothing about the devices before it.
fn floor_leads(clause: &Clause) -> bool {
    clause
        .floor
        .as_ref()
        .zip(clause.device.as_ref())
        .is_some_and(|(floor, device)| floor.1.start < device.1.start && floor.1.start >= clause.span.start)
}

/// Beside a command, a complaint is only the reason for it, unless it is about a device that the command leaves alone.
fn drop_reasons(clauses: &mut Vec<Clause>, ignored: &mut Vec<Span>) {
    let device = |clause: &Clause| clause.kind().or(implied_kind(clause));
    let commanded: Vec<_> = [None, Some(DeviceKind::Light), Some(DeviceKind::Ac), Some(DeviceKind::Curtain)]
        .into_iter()
        .filter(|kind| clauses.iter().any(|clause| !clause.is_complaint && device(clause) == *kind))
        .collect();
    clauses.retain(|clause| {
        let is_reason = clause.is_complaint
            && !commanded.is_empty()
            && (clause.device.is_none() || commanded.contains(&device(clause)));
        ignored.extend((is_reason && clause.device.is_none() && clause.room.is_none()).then_some(clause.span));
        !is_reason
    });
}
