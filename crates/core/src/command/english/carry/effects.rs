//! Carries what is done, and when, to the clauses that only name a device.

use std::mem::discriminant;

use crate::command::{
    english::{
        clause::{Clause, Effect},
        tags::Verb,
        token::{CLOSE, OPEN},
    },
    request::{Kind, Timing},
};

pub(super) fn carry(clauses: &mut [Clause]) {
    for at in (1..clauses.len()).rev() {
        let (earlier, later) = clauses.split_at_mut(at);
        carry_back(&mut earlier[at - 1], &later[0]);
    }
    for at in 1..clauses.len() {
        let (earlier, later) = clauses.split_at_mut(at);
        if is_verbless(&later[0]) && !earlier[at - 1].is_complaint {
            carry_forward(&earlier[at - 1].effect, &mut later[0]);
        }
    }
    carry_timing(clauses);
}

fn is_verbless(clause: &Clause) -> bool {
    clause.effect.verb.is_none() && !clause.is_complaint
}

/// In "set A and B to 50" and "dim A and B to 50", what follows B is A's too.
fn carry_back(first: &mut Clause, second: &Clause) {
    let only_names = first.effect.verb.is_none() && !first.effect.is_complete();
    let refers_back = second.pronoun.is_some() || second.effect.verb() == Some(Verb::Wish);
    if only_names && refers_back && !(first.follows_and && second.starts_anew()) {
        first.effect = second.effect.clone();
    } else if !can_share_end(first, second) {
        first.is_complaint |= second.is_complaint && only_names;
        if first.is_complaint && !first.effect.is_complete() {
            first.effect = second.effect.clone();
        }
    } else if !first.effect.is_complete() {
        let property = first.effect.property.or(second.effect.property);
        first.effect = Effect { verb: first.effect.verb, property, ..second.effect.clone() };
    } else if has_only_values(&second.effect)
        && first.effect.switch.is_none_or(|(on, _)| on)
        && is_one_list(first, second)
    {
        first.effect.values.clone_from(&second.effect.values);
        first.effect.a_bit = second.effect.a_bit;
        first.effect.fully |= second.effect.fully;
    }
}

fn can_share_end(first: &Clause, second: &Clause) -> bool {
    let is_open =
        first.effect.values.is_empty() && !first.effect.a_bit && !first.is_complaint && first.names_something();
    let fits = second.effect.values.iter().all(|value| first.kind().is_none_or(|kind| value.fits(kind)));
    is_open && fits && is_verbless(second) && !second.leads_with_change() && second.names_something()
}

fn has_only_values(effect: &Effect) -> bool {
    effect.switch.is_none() && effect.shifts.is_empty()
}

/// "Dim A and B to 50" gives both the value. "Open the blinds, AC to 23" is two instructions.
fn is_one_list(first: &Clause, second: &Clause) -> bool {
    let has_own_value = second.effect.values.iter().any(|value| value.span.end <= second.span.end);
    (second.follows_and || !has_own_value) && first.kind().zip(second.kind()).is_none_or(|(a, b)| a == b)
}

/// "Turn on A and B", "set A to cool and 24 degrees".
fn carry_forward(before: &Effect, clause: &mut Clause) {
    let own = &clause.effect;
    if !own.is_complete() {
        let (property, a_bit) = (own.property.or(before.property), own.a_bit || before.a_bit);
        clause.effect = Effect { property, a_bit, ..before.clone() };
        return;
    }
    if !has_only_values(own) {
        return;
    }
    let may_move = clause.kind().is_none_or(|kind| kind == Kind::Covering);
    let names_only_place = clause.names_something() && !clause.has_device();
    let suits = |(verb, _): &(Verb, _)| verb.is_weak() || may_move && matches!(*verb, OPEN | CLOSE);
    let effect = &mut clause.effect;
    effect.verb = before.verb.filter(suits).or(Some((Verb::Set, clause.span)));
    match &before.values[..] {
        // "Dim the den by 10 and the hall by 20."
        [only] if names_only_place && discriminant(&only.tag) == discriminant(&effect.values[0].tag) => {
            effect.shifts.clone_from(&before.shifts);
            effect.property = effect.property.or(only.property).or(before.property);
        }
        [first, ..] if first.span == effect.values[0].span => {
            (effect.shifts, effect.switch, effect.property) = (before.shifts.clone(), before.switch, before.property);
        }
        _ => {}
    }
}

/// A time holds for the whole of "turn off A and B", and a delay that opens the sentence for all that follows.
fn carry_timing(clauses: &mut [Clause]) {
    for at in (1..clauses.len()).rev() {
        if clauses[at - 1].timing.is_none() && clauses[at - 1].shares_effect_with(&clauses[at]) {
            clauses[at - 1].timing = clauses[at].timing;
        }
    }
    for at in 1..clauses.len() {
        let earlier = &clauses[at - 1];
        let is_delay = matches!(earlier.timing, Some((Timing::After { .. }, _)));
        let opens_sentence =
            earlier.timing.zip(clauses[0].effect.verb).is_some_and(|((_, time), (_, verb))| time.end < verb.start);
        if clauses[at].timing.is_none() && (is_delay && opens_sentence || earlier.shares_effect_with(&clauses[at])) {
            clauses[at].timing = earlier.timing;
        }
    }
}
