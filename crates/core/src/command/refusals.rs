//! Words that stop the whole sentence, whatever else it says.

use super::{
    Problem, ProblemKind,
    lexicon::{Link, Tag, Verb},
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
        // A scene can be cancelled; anything else that is cancelled is a command taken back.
        Tag::Verb(Verb::Shut)
            if ["Cancel", "Quit"].contains(&name)
                && !phrases
                    .iter()
                    .skip(at.saturating_sub(4))
                    .take(9)
                    .any(|near| matches!(near.tag, Tag::Scene | Tag::Mode(_))) =>
        {
            Some(ProblemKind::Negation)
        }
        // "On and off" is flashing.
        Tag::On | Tag::Off
            if next == Tag::And
                && matches!(after_next, Tag::On | Tag::Off)
                && tag_at(phrases, at + 3) == Tag::Comma =>
        {
            Some(ProblemKind::Unsupported)
        }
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
