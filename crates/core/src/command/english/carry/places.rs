//! A place holds for the clauses after it, and one that is named at the end for those before it.

use crate::command::{
    english::clause::Clause,
    request::{Room, Subject},
    span::Said,
};

pub(super) fn carry(clauses: &mut [Clause]) {
    for at in 1..clauses.len() {
        if needs_room(&clauses[at]) && !(clauses[at].has_floor() && clauses[at - 1].has_floor()) {
            clauses[at].subject.room = borrowed_room(&clauses[at - 1], &clauses[at]);
        }
    }
    for at in (1..clauses.len()).rev() {
        let (earlier, later) = clauses.split_at_mut(at);
        carry_back(&mut earlier[at - 1], &later[0]);
    }
    for at in 1..clauses.len() {
        let room = |clause: &Clause| clause.subject.room.as_ref().map(|(room, _)| room.name.clone());
        let floor = clauses[at - 1].subject.floor.clone();
        let opens_sentence =
            floor.as_ref().zip(clauses[0].effect.verb).is_some_and(|((_, floor), (_, verb))| floor.end < verb.start);
        if needs_floor(&clauses[at]) && (opens_sentence || room(&clauses[at]) == room(&clauses[at - 1])) {
            clauses[at].subject.floor = floor;
        }
        if clauses[at - 1].shares_effect_with(&clauses[at]) && is_plural(&clauses[at].subject) {
            clauses[at].subject.is_all |= clauses[at - 1].subject.is_all;
        }
    }
}

/// "The office light and fan" are both in the office, but "the office light and the TV" may not be.
fn borrowed_room(from: &Clause, to: &Clause) -> Said<Room> {
    let is_borrowed = to.has_article || to.subject.thing.as_ref().is_some_and(|(thing, _)| !thing.is_plain);
    from.subject.room.clone().map(|(room, span)| (Room { is_borrowed, ..room }, span))
}

fn needs_room(clause: &Clause) -> bool {
    !clause.has_room() && !clause.is_placed()
}

fn needs_floor(clause: &Clause) -> bool {
    !clause.has_floor() && !clause.is_placed()
}

fn is_plural(subject: &Subject) -> bool {
    subject.thing.as_ref().is_some_and(|(thing, _)| thing.is_plural)
}

fn carry_back(first: &mut Clause, second: &Clause) {
    let shares_effect = first.shares_effect_with(second);
    if needs_room(first) && (!second.room_leads || shares_effect) && !(first.has_floor() && second.has_floor()) {
        first.subject.room = borrowed_room(second, first);
    }
    if needs_floor(first) && !floor_leads(second) {
        first.subject.floor.clone_from(&second.subject.floor);
    }
    // "The lights and the fans, except in the nursery."
    if shares_effect && first.subject.except.is_none() {
        first.subject.except.clone_from(&second.subject.except);
    }
    if shares_effect && !first.has_room() && !first.has_floor() {
        first.subject.extent = first.subject.extent.or(second.subject.extent);
    }
}

/// "The upstairs lights" says nothing about the devices before it.
fn floor_leads(clause: &Clause) -> bool {
    let Subject { floor: Some((_, floor)), thing: Some((_, thing)), .. } = &clause.subject else { return false };
    (clause.span.start..thing.start).contains(&floor.start)
}
