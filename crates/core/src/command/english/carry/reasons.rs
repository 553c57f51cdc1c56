//! Beside a command, a complaint is the reason for it: "it's too dark, turn it up".

use crate::command::{
    Span, abilities,
    english::clause::Clause,
    request::{Kind, Scale},
};

/// Kinds of one domain are the same here: a cold room is a matter for the thermostat, or for the AC.
fn domain(clause: &Clause) -> Option<&'static str> {
    clause.kind().or(clause.implied_kind()).and_then(abilities::of_kind).map(|row| row.domain)
}

/// The complaint says what "it" is.
pub(super) fn explain_pronouns(clauses: &mut [Clause]) {
    for at in 1..clauses.len() {
        let ([.., complaint], [clause, ..]) = clauses.split_at_mut(at) else { continue };
        let is_about_the_same = !clause.has_device() || domain(clause) == domain(complaint);
        if !complaint.is_complaint || clause.is_complaint || !is_about_the_same || clause.effect.property.is_some() {
            continue;
        }
        clause.effect.property = complaint.effect.property;
        let scale = complaint.effect.shifts.first().map_or(Scale::Any, |(shift, _)| shift.scale);
        // "It's hot, turn it up" may mean the cooling or the temperature.
        for (shift, _) in
            clause.effect.shifts.iter_mut().filter(|(shift, _)| shift.scale == Scale::Any && scale != Scale::Warmth)
        {
            shift.scale = scale;
        }
    }
}

/// A complaint stays only if it is about a device that the commands leave alone.
pub(super) fn drop(clauses: &mut Vec<Clause>, ignored: &mut Vec<Span>) {
    let commanded: Vec<_> = clauses.iter().filter(|clause| !clause.is_complaint).map(domain).collect();
    clauses.retain(|clause| {
        let names_other_device =
            clause.kind().is_some_and(|kind| kind == Kind::Unknown || !commanded.contains(&domain(clause)));
        let is_reason = clause.is_complaint && !commanded.is_empty() && !names_other_device;
        if is_reason && !clause.has_device() && !clause.has_room() {
            ignored.push(clause.span);
        }
        !is_reason
    });
}
