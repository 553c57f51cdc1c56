//! Commas also fall inside a clause: "in the kitchen, turn on the light", "the lamp, dim it", "lights off, upstairs".

use crate::command::{
    english::{clause::Clause, tags::Verb},
    request::Kind,
};

pub(super) fn join(clauses: Vec<Clause>) -> Vec<Clause> {
    let mut joined: Vec<Clause> = Vec::with_capacity(clauses.len());
    for clause in clauses {
        match joined.last_mut() {
            Some(last) if !overlap(last, &clause) && (is_topic(last, &clause) || is_afterthought(last, &clause)) => {
                merge(last, clause);
            }
            _ => joined.push(clause),
        }
    }
    joined
}

fn is_bare(clause: &Clause) -> bool {
    !clause.effect.is_complete() && clause.effect.property.is_none()
}

/// "TV, skip this song" names one device.
fn overlap(a: &Clause, b: &Clause) -> bool {
    let has_two_devices = a.has_device() && b.has_device() && (b.kind() != Some(Kind::Playback) || b.follows_and);
    has_two_devices || a.has_room() && b.has_room() || a.has_floor() && b.has_floor()
}

/// `first` only says what `second` is about.
fn is_topic(first: &Clause, second: &Clause) -> bool {
    let leads_in = is_bare(first)
        && (first.effect.verb.is_none() || second.effect.verb.is_none())
        && second.effect.is_complete()
        && !(first.follows_and && second.starts_anew());
    let awaits_object = !first.names_something() && first.pronoun.is_none();
    leads_in || awaits_object && second.effect.verb.is_none() && is_bare(second)
}

/// `second` only adds a place, a time or an amount to `first`.
fn is_afterthought(first: &Clause, second: &Clause) -> bool {
    let is_heading = is_bare(first) && first.effect.verb.is_none() && !second.room_leads;
    is_bare(second)
        && (!second.has_device() || is_heading)
        && (second.effect.verb.is_none() || !second.names_something())
}

fn merge(first: &mut Clause, mut second: Clause) {
    if second.effect.is_complete() {
        second.effect.verb = second.effect.verb.or(first.effect.verb);
        (first.effect, first.is_complaint) = (second.effect, second.is_complaint);
    } else {
        let own_verb = first.effect.verb.filter(|(verb, _)| *verb != Verb::Wish);
        first.effect.verb = own_verb.or(second.effect.verb).or(first.effect.verb);
        first.effect.a_bit |= second.effect.a_bit;
    }
    first.span = first.span.through(second.span);
    first.pronoun = first.pronoun.or(second.pronoun);
    first.timing = first.timing.or(second.timing);
    let (own, other) = (&mut first.subject, second.subject);
    own.thing = own.thing.take().or(other.thing);
    own.room = own.room.take().or(other.room);
    own.floor = own.floor.take().or(other.floor);
    own.landmark = own.landmark.take().or(other.landmark);
    own.extent = own.extent.or(other.extent);
    own.reference = own.reference.or(other.reference);
    own.is_all |= other.is_all;
    match (&mut own.except, other.except) {
        (Some((exceptions, _)), Some((more, _))) => exceptions.extend(more),
        (except @ None, more) => *except = more,
        (Some(_), None) => {}
    }
}
