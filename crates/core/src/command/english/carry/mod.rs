//! Fills what a clause leaves unsaid from its neighbours, in the order of these steps.

mod devices;
mod effects;
mod fragments;
mod places;
mod reasons;

use super::clause::Clause;
use crate::command::Span;

pub(super) fn across(clauses: Vec<Clause>, ignored: &mut Vec<Span>) -> Vec<Clause> {
    let mut clauses = fragments::join(clauses);
    effects::carry(&mut clauses);
    let mut clauses = devices::carry(clauses);
    reasons::explain_pronouns(&mut clauses);
    places::carry(&mut clauses);
    reasons::drop(&mut clauses, ignored);
    clauses
}
