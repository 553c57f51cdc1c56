//! Words that stop the whole sentence, whatever else it says.

use super::{
    tags::{Link, Tag, Verb},
    token::{Token, span_of, tag_at, tag_before},
};
use crate::command::{Problem, ProblemKind};

/// Of several faults, the gravest is given, with the words of its first run.
pub(super) fn check(tokens: &[Token]) -> Result<(), Problem> {
    let faults: Vec<_> = (0..tokens.len()).map(|at| fault(tokens, at)).collect();
    let Some(kind) = faults.iter().flatten().copied().min_by_key(|kind| gravity(*kind)) else { return Ok(()) };
    let start = faults.iter().position(|fault| *fault == Some(kind)).unwrap_or_default();
    let length = faults[start..].iter().take_while(|fault| **fault == Some(kind)).count();
    Err(Problem::new(kind, span_of(&tokens[start..start + length])))
}

/// Lowest first. What another service could take on comes before the faults that it explains: "remind me at six".
fn gravity(kind: ProblemKind) -> (bool, ProblemKind) {
    use ProblemKind::{Calendar, Negation, Search, Weather};
    (!matches!(kind, Negation | Weather | Calendar | Search), kind)
}

fn fault(tokens: &[Token], at: usize) -> Option<ProblemKind> {
    let (before, next, after_next) = (tag_before(tokens, at, 1), tag_at(tokens, at + 1), tag_at(tokens, at + 2));
    let has_duration = || tokens.iter().any(|token| matches!(token.tag, Tag::Time(_)));
    Some(match tokens[at].tag {
        Tag::Refuse(kind) => kind,
        // "Not bright enough" is a complaint, and "no lights" a command.
        Tag::Not if !matches!((next, after_next), (Tag::Adjective(_), Tag::Enough) | (Tag::Enough, _)) => {
            ProblemKind::Negation
        }
        Tag::No if !matches!(next, Tag::Device(_)) => ProblemKind::Negation,
        Tag::Verb(Verb::Cancel) => ProblemKind::Negation,
        Tag::Verb(Verb::Leave) if !has_duration() => ProblemKind::Exception,
        Tag::Except => ProblemKind::Exception,
        Tag::Verb(Verb::Add | Verb::Remove) => ProblemKind::Unsupported,
        // "On and off" is flashing.
        Tag::On | Tag::Off
            if next == Tag::And && matches!(after_next, Tag::On | Tag::Off) && tag_at(tokens, at + 3) == Tag::Comma =>
        {
            ProblemKind::Unsupported
        }
        Tag::Number(_) if matches!(before, Tag::Link(Link::In | Link::For)) && !matches!(next, Tag::Unit(_)) => {
            ProblemKind::Timer
        }
        Tag::TimeUnit { .. } => ProblemKind::Timer,
        Tag::State(_) => ProblemKind::Question,
        Tag::Ordinal(_) | Tag::HeadSuffix | Tag::NumberWord | Tag::Near | Tag::Head(_) => ProblemKind::UnknownWords,
        tag if tag.is_nominal() && tag != Tag::Room => ProblemKind::UnknownWords,
        _ => return None,
    })
}
