//! All that knows English. A second language would be a folder beside this one.
//!
//! A sentence goes through these, in order:
//!
//! | Files | Step |
//! |---|---|
//! | `words`, `spelling` | cut it into words, and correct slips |
//! | `spotting` | make `token`s of them, with the `tags` that the `lexicon` and the home's `own_names` give |
//! | `lists` | take a change to a to-do list as it stands |
//! | `senses`, `times`, `names` | choose among a word's senses; join times, and `runs` of words that are names |
//! | `questions` | read a question, which is one clause |
//! | `asides`, `naming`, `refusals` | drop reasons, gather exceptions, and stop at what cannot be done |
//! | `splitting`, `sorting`, `carry` | cut a command into `clause`s, and fill each from its neighbours |
//! | `intent` | make a request of each |
//!
//! Apart from that, `terms` reads the names of rooms and devices for matching, and `replies` and `reports` word what is
//! done and how things are.

mod asides;
mod carry;
mod clause;
pub(super) mod colours;
mod intent;
mod lexicon;
mod lists;
mod names;
mod naming;
mod numbers;
mod own_names;
mod questions;
mod refusals;
pub(super) mod replies;
pub(super) mod reports;
mod runs;
mod senses;
mod sorting;
mod spelling;
mod splitting;
mod spotting;
mod tag_names;
mod tags;
pub(super) mod terms;
mod times;
mod token;
pub(super) mod words;

pub(super) use numbers::tenths;
pub(super) use own_names::OwnNames;
pub(super) use tags::{Breadth, Noun};

use super::{Problem, ProblemKind, Span, request::Request};

const MAX_CHARACTERS: usize = 2_000;
/// How much of a sentence that is too long is quoted.
const QUOTED_CHARACTERS: usize = 20;

pub(super) struct Understanding {
    /// All of the sentence, or the first reason why not.
    pub requests: Result<Vec<Request>, Problem>,
    /// Words that were passed over as having no bearing.
    pub ignored: Vec<Span>,
    pub has_corrected_spelling: bool,
}

pub(super) fn understand(text: &str, home: &OwnNames) -> Understanding {
    let mut ignored = Vec::new();
    let length = text.chars().count();
    if length > MAX_CHARACTERS {
        let excess = Span { start: MAX_CHARACTERS, end: length.min(MAX_CHARACTERS + QUOTED_CHARACTERS) };
        let requests = Err(Problem::new(ProblemKind::TooLong, excess));
        return Understanding { requests, ignored, has_corrected_spelling: false };
    }
    let mut words = words::split(text);
    let has_corrected_spelling = spelling::correct(&mut words, &home.phrases);
    let requests = match requests_in(spotting::spot(&words, home), text, &mut ignored) {
        Ok(requests) if requests.is_empty() => Err(Problem::new(ProblemKind::NoAction, Span { start: 0, end: length })),
        requests => requests,
    };
    Understanding { requests, ignored, has_corrected_spelling }
}

fn requests_in(mut tokens: Vec<token::Token>, text: &str, ignored: &mut Vec<Span>) -> Result<Vec<Request>, Problem> {
    if let Some(request) = lists::request(&tokens, text) {
        return Ok(vec![request]);
    }
    senses::choose(&mut tokens);
    let mut tokens = senses::drop_fillers(tokens, ignored);
    times::join(&mut tokens);
    let mut tokens = names::join_leftovers(asides::remove(names::join(tokens), ignored));
    if let Some(request) = questions::cancellation(&tokens) {
        return Ok(vec![request]);
    }
    if let Some(marker) = questions::marker(&tokens) {
        return Ok(vec![questions::request(&tokens, marker)?]);
    }
    let exceptions = naming::take_exceptions(&mut tokens)?;
    refusals::check(&tokens)?;
    carry::across(splitting::split(&tokens, &exceptions)?, ignored).iter().map(intent::request).collect()
}
