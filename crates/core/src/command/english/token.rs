//! A word or a phrase of the sentence, with its meaning.

use super::tags::{Breadth, Cue, Noun, Tag, Verb};
use crate::command::{
    Span,
    request::{Kind, Operation},
};

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub tag: Tag,
    /// All that the lexicon says it can be.
    pub senses: &'static [Tag],
    pub cue: Option<Cue>,
    /// For names and colours. The grammar goes by tags and cues.
    pub text: String,
    pub span: Span,
    pub is_plural: bool,
}

impl Token {
    pub fn new(tag: Tag, text: impl Into<String>, span: Span) -> Self {
        Self { tag, senses: &[], cue: None, text: text.into(), span, is_plural: false }
    }

    pub fn absorb(&mut self, next: &Token) {
        self.text.extend([" ", &next.text]);
        self.span = self.span.through(next.span);
        self.is_plural |= next.is_plural;
    }

    /// The first of its senses that passes a test.
    pub fn sense(&self, test: impl Fn(Tag) -> bool) -> Option<Tag> {
        self.senses.iter().copied().find(|sense| test(*sense))
    }

    /// That sense, if it has it.
    pub fn as_sense(&self, tag: Tag) -> Option<Tag> {
        self.senses.contains(&tag).then_some(tag)
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.cue == Some(cue)
    }

    pub fn is_letter(&self) -> bool {
        self.text.len() == 1 && self.text.starts_with(|c: char| c.is_ascii_alphabetic())
    }
}

/// Beyond either end of the sentence there is a pause.
pub(super) fn tag_at(tokens: &[Token], index: usize) -> Tag {
    tokens.get(index).map_or(Tag::Comma, |token| token.tag)
}

pub(super) fn tag_before(tokens: &[Token], index: usize, back: usize) -> Tag {
    tag_at(tokens, index.wrapping_sub(back))
}

pub(super) fn cue_before(tokens: &[Token], index: usize) -> Option<Cue> {
    tokens.get(index.wrapping_sub(1))?.cue
}

pub(super) fn span_of(tokens: &[Token]) -> Span {
    tokens.iter().map(|token| token.span).reduce(Span::through).unwrap_or_default()
}

pub(super) const ANY_LIGHT: Noun = Noun { kind: Kind::Light, breadth: Breadth::Any };
pub(super) const OPEN: Verb = Verb::Do(Operation::Open);
pub(super) const CLOSE: Verb = Verb::Do(Operation::Close);
pub(super) const STOP: Verb = Verb::Do(Operation::Stop);

impl Tag {
    /// It parts two clauses.
    pub(super) fn is_joint(self) -> bool {
        matches!(self, Self::And | Self::Comma)
    }

    /// It can be part of a name that ends in a noun.
    pub(super) fn is_nominal(self) -> bool {
        matches!(self, Self::Room | Self::RoomWord | Self::Modifier | Self::Place | Self::Possessive | Self::Unknown)
    }

    pub(super) fn is_value(self) -> bool {
        use Tag::{Colour, Extreme, Half, Level, Mode, Number, Preset, Scene};
        matches!(self, Number(_) | Half | Extreme(_) | Level(_) | Mode(_) | Scene | Preset | Colour)
    }

    /// It says, or helps to say, what to do.
    pub(super) fn is_effect(self) -> bool {
        use Tag::{Adjective, Comparative, Down, Off, On, Up, Verb};
        self.is_value() || matches!(self, Verb(_) | Comparative(_) | Adjective(_) | On | Off | Up | Down)
    }

    pub(super) fn kind(self) -> Option<Kind> {
        match self {
            Self::Head(noun) | Self::Device(noun) => Some(noun.kind),
            _ => None,
        }
    }
}
