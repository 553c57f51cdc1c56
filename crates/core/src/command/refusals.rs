//! Words that stop the whole sentence, whatever else it says.

use super::{
    Problem, ProblemKind,
    lexicon::{Link, Tag},
    phrases::{Phrase, tag_at},
};

pub(super) fn check(phrases: &[Phrase]) -> Result<(), Problem> {
    let faults: Vec<_> = (0..phrases.len()).map(|at| fault(phrases, at)).collect();
    let Some(kind) = faults.iter().flatten().min().copied() else { return Ok(()) };
    let same = phrases
        .iter()
        .zip(&faults)
        .skip_while(|(_, fault)| **fault != Some(kind))
        .take_while(|(_, fault)| **fault == Some(kind));
    let span = same.map(|(phrase, _)| phrase.span).reduce(|span, next| span.through(next));
    Err(Problem::new(kind, span.unwrap_or_default()))
}

fn fault(phrases: &[Phrase], at: usize) -> Option<ProblemKind> {
    let [before, next, after_next] = [at.wrapping_sub(1), at + 1, at + 2].map(|index| tag_at(phrases, index));
    let name = phrases[at].name.as_str();
    match phrases[at].tag {
        Tag::Refuse(kind) => Some(kind),
        Tag::Is if before == Tag::Comma && ["Is", "Are"].contains(&name) => Some(ProblemKind::Question),
        // "Not bright enough" is a complaint, and "no lights" a command.
        Tag::Not if !matches!((next, after_next), (Tag::Adjective(_), Tag::Enough) | (Tag::Enough, _)) => {
            Some(ProblemKind::Negation)
        }
        Tag::No if !matches!(next, Tag::Device(_)) => Some(ProblemKind::Negation),
        Tag::And if name == "But" && is_bare_name(&phrases[at + 1..]) => Some(ProblemKind::Exception),
        Tag::Number(_) if matches!(before, Tag::Link(Link::In | Link::For)) && !matches!(next, Tag::Unit(_)) => {
            Some(ProblemKind::Timer)
        }
        Tag::Modifier if name == "Window" => Some(ProblemKind::OtherAppliance),
        Tag::Unknown
        | Tag::Possessive
        | Tag::Modifier
        | Tag::Place
        | Tag::Ordinal
        | Tag::Shade
        | Tag::HeadSuffix
        | Tag::RoomWord
        | Tag::Head(_) => Some(ProblemKind::UnknownWords),
        _ => None,
    }
}

/// "All the lights but the hall", as opposed to "but dim the hall".
fn is_bare_name(rest: &[Phrase]) -> bool {
    let mut clause = rest.iter().take_while(|phrase| !matches!(phrase.tag, Tag::And | Tag::Comma));
    clause.all(|phrase| {
        !matches!(phrase.tag, Tag::Verb(_) | Tag::Comparative(_) | Tag::Adjective(_) | Tag::Number(_) | Tag::Colour)
    })
}
