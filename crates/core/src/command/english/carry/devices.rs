//! A clause with no device takes the last one, or all that "them" stands for.

use crate::command::{
    english::{clause::Clause, tags::Tag},
    request::Reference,
};

pub(super) fn carry(mut clauses: Vec<Clause>) -> Vec<Clause> {
    share_device_after_rooms(&mut clauses);
    give_opening_values_a_device(&mut clauses);
    let mut filled = Vec::with_capacity(clauses.len());
    // The devices that the last instruction was about.
    let mut group: Vec<Clause> = Vec::new();
    for clause in clauses {
        let continues_group = group.last().is_some_and(|last| last.shares_effect_with(&clause));
        let own = if clause.has_device() { vec![clause.clone()] } else { borrow_devices(&clause, &group) };
        if clause.names_something() && !continues_group && !own.is_empty() {
            group.clear();
        }
        if clause.names_something() {
            group.extend(own.iter().cloned());
        }
        filled.extend(if own.is_empty() { vec![clause] } else { own });
    }
    filled
}

/// "The den and hall lights."
fn share_device_after_rooms(clauses: &mut [Clause]) {
    for at in (1..clauses.len()).rev() {
        let ends_a_list =
            at >= 2 && clauses[at - 2].has_room() && !clauses[at - 2].room_leads && clauses[at - 2].has_device();
        let (earlier, later) = clauses.split_at_mut(at);
        let (first, second) = (&mut earlier[at - 1], &later[0]);
        let is_only_place =
            first.names_something() && !first.has_device() && first.pronoun.is_none() && !first.is_complaint;
        if is_only_place
            && !ends_a_list
            && (second.room_leads || second.has_floor())
            && first.shares_effect_with(second)
        {
            (first.subject.thing, first.room_leads) = (second.subject.thing.clone(), true);
            if let Some((room, _)) = &mut first.subject.room {
                room.is_prefix = true;
            }
        }
    }
}

/// "Purple and 40 percent for the strip light", "lower the brightness and the warmth of the lamp".
fn give_opening_values_a_device(clauses: &mut [Clause]) {
    let Some(first_named) = clauses.iter().position(Clause::names_something) else { return };
    let (leading, [named, ..]) = clauses.split_at_mut(first_named) else { return };
    for clause in leading.iter_mut().filter(|clause| clause.pronoun.is_none() && !clause.is_complaint) {
        let both_name_properties = clause.effect.property.and(named.effect.property).is_some();
        if (both_name_properties || !clause.effect.values.is_empty()) && fits(clause, named) {
            *clause = with_device_of(clause, named);
        }
    }
}

/// The clause once for each earlier device that it is about.
fn borrow_devices(clause: &Clause, group: &[Clause]) -> Vec<Clause> {
    let is_scene = clause.effect.values.iter().any(|value| value.tag == Tag::Scene);
    if is_scene && clause.pronoun.is_none() || clause.is_complaint {
        return Vec::new();
    }
    let fitting: Vec<_> = group.iter().filter(|earlier| fits(clause, earlier)).collect();
    let takes_all = if clause.names_something() {
        // "The lights and the AC in the study and the library" is four things.
        clause.pronoun.is_none() && fitting.iter().rev().skip(1).all(|earlier| !earlier.has_room())
    } else {
        clause.subject.reference != Some(Reference::It)
    };
    let chosen = &fitting[if takes_all { 0 } else { fitting.len().saturating_sub(1) }..];
    chosen.iter().map(|earlier| with_device_of(clause, earlier)).collect()
}

fn fits(clause: &Clause, earlier: &Clause) -> bool {
    earlier.kind().is_some_and(|kind| clause.effect.fits(kind))
}

fn with_device_of(clause: &Clause, earlier: &Clause) -> Clause {
    let mut filled = clause.clone();
    if !clause.names_something() && !clause.is_placed() {
        (filled.subject, filled.room_leads) = (earlier.subject.clone(), earlier.room_leads);
        filled.subject.except = clause.subject.except.clone().or(filled.subject.except);
    }
    filled.subject.thing = earlier.subject.thing.clone().map(|(thing, span)| (thing, clause.pronoun.unwrap_or(span)));
    filled.subject.reference = None;
    filled
}
