//! Asking "which one?", and understanding the answer.

use super::{
    answer::{Answer, AnswerStatus},
    directory::{Device, Directory},
    matching::prefer,
    places::{is_among, may_be_among},
    situation::Situation,
};
use crate::command::english::{
    replies,
    terms::{Pick, Term, naming_terms, pick},
};

/// A question names no more choices than this.
const MOST_CHOICES: usize = 6;

pub(super) fn ask_which(situation: &Situation, candidates: &[&Device]) -> Answer {
    let choices = situation.names(&candidates[..candidates.len().min(MOST_CHOICES)]);
    let reply = replies::which_one(&choices, candidates.len() - choices.len());
    Answer { choices, ..Answer::new(AnswerStatus::Unclear, reply) }
}

/// The candidates that the words choose, which may be none. `None` if the words are no answer, but a new sentence.
pub(super) fn chosen<'a>(text: &str, candidates: &[&'a Device], directory: &Directory) -> Option<Vec<&'a Device>> {
    let spoken = naming_terms(text);
    let names_of = |device: &'a Device| {
        let place = directory.place_of(device);
        let floor = place.and_then(|place| place.floor).map(|floor| &directory.floors[floor].terms);
        device.names.iter().chain(place.iter().flat_map(|place| &place.names)).chain(floor).cloned().collect::<Vec<_>>()
    };
    let fits = |device: &'a Device, test: fn(&Term, &[Term]) -> bool| {
        let names = names_of(device);
        let is_of_kind = |term: &Term| term.noun.is_some_and(|noun| device.is(noun.kind));
        !spoken.is_empty() && spoken.iter().all(|term| is_of_kind(term) || names.iter().any(|name| test(term, name)))
    };
    let mut named: Vec<_> = candidates.iter().copied().filter(|device| fits(device, may_be_among)).collect();
    prefer(&mut named, |device| fits(device, is_among));
    prefer(&mut named, |device| device.names.iter().any(|name| name.iter().all(|own| is_among(own, &spoken))));
    let places = directory.places_called(&spoken);
    prefer(&mut named, |device| device.place.is_some_and(|place| places.contains(&place)));
    match pick(text) {
        _ if !named.is_empty() => Some(named),
        Some(Pick::All) => Some(candidates.to_vec()),
        Some(Pick::None) => Some(Vec::new()),
        Some(Pick::Nth(index)) => Some(vec![candidates.get(index).filter(|_| index < MOST_CHOICES)?]),
        None => None,
    }
}

pub(super) fn means_all(text: &str) -> bool {
    pick(text) == Some(Pick::All)
}
