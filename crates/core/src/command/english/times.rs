//! "In ten minutes" and "for an hour and a half".

use super::{
    tags::{Link, Tag},
    token::{Token, span_of, tag_at},
};
use crate::command::request::Timing;

/// A command is not left waiting for longer than a day.
const LONGEST_WAIT_SECONDS: f32 = 86_400.0;
/// The number that "a quarter" is read as, since it is usually a percentage.
const QUARTER: f32 = 25.0;

/// Makes one token of each.
pub(super) fn join(tokens: &mut Vec<Token>) {
    let mut at = 0;
    while at < tokens.len() {
        if let Tag::Link(link @ (Link::In | Link::For)) = tokens[at].tag
            && let Some((count, seconds)) = duration(&tokens[at + 1..])
            && (1.0..=LONGEST_WAIT_SECONDS).contains(&seconds)
        {
            let seconds = seconds.round() as u32;
            let timing = if link == Link::In { Timing::After { seconds } } else { Timing::For { seconds } };
            let time = Token::new(Tag::Time(timing), "", span_of(&tokens[at + 1..=at + count]));
            tokens.splice(at..=at + count, [time]);
        }
        at += 1;
    }
}

/// How many of the first tokens are a length of time, and how many seconds that is.
fn duration(tokens: &[Token]) -> Option<(usize, f32)> {
    use Tag::{A, And, Half, Link as Linked, Number, The, TimeUnit};
    let (count, number, unit) = match [0, 1, 2, 3].map(|at| tag_at(tokens, at)) {
        [Number(QUARTER), Linked(Link::Of), A, TimeUnit { seconds }] => (4, 0.25, seconds),
        [Half, A, TimeUnit { seconds }, _] | [A, Half, TimeUnit { seconds }, _] => (3, 0.5, seconds),
        [The, And, Number(number), TimeUnit { seconds }] => (4, number, seconds),
        [The, And, TimeUnit { seconds }, _] => (3, 1.0, seconds),
        [Number(number), TimeUnit { seconds }, ..] => (2, number, seconds),
        [A, TimeUnit { seconds }, ..] => (2, 1.0, seconds),
        _ => return None,
    };
    let seconds = number * unit as f32;
    let rest = &tokens[count..];
    let has_and = usize::from(tag_at(rest, 0) == And);
    Some(match ([0, 1, 2].map(|at| tag_at(rest, at)), duration(&rest[has_and..])) {
        ([And, A, Half], _) => (count + 3, seconds + unit as f32 / 2.0),
        (_, Some((more, further))) => (count + has_and + more, seconds + further),
        // "From now": the second word has gone as a filler.
        ([Linked(Link::From), ..], _) => (count + 1, seconds),
        _ => (count, seconds),
    })
}
