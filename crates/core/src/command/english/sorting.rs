//! Sorts one clause's tokens into what is done, to what, and where.

use super::{
    clause::{Clause, Effect, Stated},
    naming::{self, clash},
    tags::{Cue, Link, Person, Tag, Verb},
    token::{CLOSE, OPEN, STOP, Token, cue_before, span_of, tag_at, tag_before},
};
use crate::command::{
    Problem, ProblemKind, Span,
    request::{Extent, Kind, Operation, Property, Scale, Shift, Subject, Unit},
};

pub(super) fn sort(tokens: &[Token], exceptions: &[Vec<Subject>]) -> Result<Clause, Problem> {
    let clause = Clause { span: span_of(tokens), ..Clause::default() };
    let mut sorter = Sorter { tokens, clause, link: None, copula: None, is_excess: false, adjective: None };
    for (at, token) in tokens.iter().enumerate() {
        naming::take(&mut sorter.clause.subject, tokens, at)?;
        sorter.take(at)?;
        match token.tag {
            Tag::Exceptions(index) => sorter.clause.subject.except = Some((exceptions[index].clone(), token.span)),
            Tag::Device(_) | Tag::Room | Tag::Floor | Tag::Extent(Extent::Here) | Tag::There | Tag::Verb(_) => {
                sorter.link = None
            }
            _ => {}
        }
    }
    sorter.finish()
}

struct Sorter<'a> {
    tokens: &'a [Token],
    clause: Clause,
    /// The last "to", "by" or the like, while it waits for its value.
    link: Option<Link>,
    copula: Option<(Person, Span)>,
    is_excess: bool,
    /// The place of a word such as "dark", which may be a wish or a complaint.
    adjective: Option<(usize, Shift)>,
}

impl Sorter<'_> {
    fn take(&mut self, at: usize) -> Result<(), Problem> {
        let token = &self.tokens[at];
        let (span, before) = (token.span, tag_before(self.tokens, at, 1));
        let effect = &mut self.clause.effect;
        match token.tag {
            Tag::Verb(verb) => self.take_verb(verb, at)?,
            Tag::On if is_preposition(self.tokens, at, effect) => self.link = Some(Link::To),
            Tag::On | Tag::Off | Tag::No => match effect.switch.replace((token.tag == Tag::On, span)) {
                Some((was_on, _)) if was_on != (token.tag == Tag::On) => return Err(clash(span)),
                _ => {}
            },
            // "Open the blinds up" opens them, and "lock it up" locks it.
            Tag::Up | Tag::Down
                if matches!(effect.verb(), Some(OPEN | CLOSE | Verb::Do(Operation::Lock) | Verb::Use(_))) => {}
            Tag::Up | Tag::Down => add_shift(effect, Shift { scale: Scale::Any, up: token.tag == Tag::Up }, span),
            // "Turn it down more" still goes down.
            Tag::Comparative(_) if token.has(Cue::More) && !effect.shifts.is_empty() => {}
            Tag::Comparative(shift) | Tag::Adjective(shift) => {
                let shift = Shift { up: shift.up != (cue_before(self.tokens, at) == Some(Cue::Less)), ..shift };
                if matches!(token.tag, Tag::Adjective(_)) && !matches!(before, Tag::Comparative(_)) {
                    self.adjective = Some((at, shift));
                } else {
                    add_shift(effect, shift, span);
                }
            }
            Tag::Device(_) if self.clause.subject.thing.as_ref().is_some_and(|(_, own)| *own == span) => {
                self.clause.wants_some =
                    matches!(before, Tag::Verb(_)) || cue_before(self.tokens, at) == Some(Cue::Some);
                self.clause.room_leads = before == Tag::Room;
                self.clause.has_article = before == Tag::The;
            }
            Tag::It => self.clause.pronoun = Some(span),
            Tag::Property(property) => name_property(effect, property, span, before),
            Tag::Unit(unit) => take_unit(effect, unit, span, before)?,
            tag if tag.is_value() => self.take_value(token),
            Tag::Link(Link::Of) => {}
            Tag::Link(link) => self.link = Some(link),
            Tag::Time(timing) if self.clause.timing.replace((timing, span)).is_some() => {
                return Err(Problem::new(ProblemKind::Timer, span));
            }
            Tag::Bit => effect.a_bit = true,
            Tag::Fully => effect.fully = true,
            Tag::Is(person) => self.copula = Some((person, span)),
            Tag::Too => self.is_excess = true,
            Tag::Very => self.is_excess |= effect.verb.is_none(),
            _ => {}
        }
        Ok(())
    }

    fn take_verb(&mut self, verb: Verb, at: usize) -> Result<(), Problem> {
        let (span, before) = (self.tokens[at].span, tag_before(self.tokens, at, 1));
        let effect = &mut self.clause.effect;
        let ends_amount = matches!(before, Tag::Unit(_) | Tag::Number(_) | Tag::Half) && at + 1 == self.tokens.len();
        let verb = match verb {
            // "30 percent closed"
            OPEN | CLOSE if ends_amount && !effect.values.is_empty() => {
                let last = effect.values.len() - 1;
                effect.values[last].counts_closed = verb == CLOSE;
                return Ok(());
            }
            OPEN | CLOSE if matches!(before, Tag::Is(_)) && effect.verb.is_none() => {
                return Err(Problem::new(ProblemKind::Question, span_of(&self.tokens[at - 1..=at])));
            }
            Verb::Use(kind) => {
                effect.work = Some(kind);
                if effect.verb().is_some_and(|first| !first.is_weak()) {
                    return Ok(());
                }
                Verb::Do(Operation::Start)
            }
            Verb::Leave => Verb::Wish,
            verb => verb,
        };
        match effect.verb().map(|first| joined(first, verb).ok_or_else(|| clash(span))).transpose()? {
            Some(kept) if kept != verb || effect.verb() == Some(verb) && !verb.is_weak() => {}
            _ => effect.verb = Some((verb, span)),
        }
        Ok(())
    }

    fn take_value(&mut self, token: &Token) {
        let (effect, link) = (&mut self.clause.effect, self.link.take());
        effect.values.push(Stated {
            tag: token.tag,
            text: token.text.clone(),
            span: token.span,
            unit: None,
            property: effect.property.take_if(|_| link != Some(Link::From)),
            link,
            // "Close the blinds 100%" shuts them.
            counts_closed: link.is_none() && effect.verb.is_some_and(|(verb, _)| verb == CLOSE),
        });
    }

    fn finish(mut self) -> Result<Clause, Problem> {
        let has = |tag| self.tokens.iter().any(|token| token.tag == tag);
        let effect = &mut self.clause.effect;
        effect.values.retain(|value| value.link != Some(Link::From));
        let is_wanted = effect.verb.is_some();
        if let Some(run) = self.tokens.iter().find(|token| token.has(Cue::Run) && !effect.is_complete()) {
            effect.verb = Some((Verb::Do(Operation::Start), run.span));
        }
        let is_too_much_or_little = self.is_excess || has(Tag::Enough) && has(Tag::Not);
        match (self.adjective, self.copula) {
            (Some((at, shift)), _) => self.take_adjective(at, shift)?,
            // "Too much light", "not enough light".
            (None, _) if is_too_much_or_little && !effect.is_complete() => {
                self.clause.is_complaint = true;
                add_shift(effect, Shift { scale: Scale::Any, up: !self.is_excess }, self.clause.span);
            }
            // "It's movie night."
            (None, Some((Person::It, _))) if self.clause.kind() == Some(Kind::Scene) => {}
            (None, Some((_, span))) if !is_wanted => return Err(Problem::new(ProblemKind::Question, span)),
            (None, _) => {}
        }
        Ok(self.clause)
    }

    /// "Make it dark" asks for that, and "it's dark" for the opposite.
    fn take_adjective(&mut self, at: usize, shift: Shift) -> Result<(), Problem> {
        let (token, clause) = (&self.tokens[at], &mut self.clause);
        let is_lacking = tag_before(self.tokens, at, 1) == Tag::Not;
        let is_wanted = clause.effect.verb.is_some();
        clause.is_complaint =
            is_lacking || token.has(Cue::Symptom) || !is_wanted && (self.copula.is_some() || self.is_excess);
        // "Weak" and "noisy" ask for nothing by themselves, and "hot" alone could be anything.
        let has_object = clause.has_device() || clause.has_room() || clause.pronoun.is_some() || clause.is_placed();
        if !clause.is_complaint && !is_wanted && shift.scale != Scale::Brightness && !has_object {
            return Err(Problem::new(ProblemKind::NoAction, token.span));
        }
        let up = if clause.is_complaint && !is_lacking { !shift.up } else { shift.up };
        add_shift(&mut clause.effect, Shift { up, ..shift }, token.span);
        Ok(())
    }
}

/// Which of two verbs in one clause holds. `None` if they contradict each other.
fn joined(first: Verb, second: Verb) -> Option<Verb> {
    use Operation::{Dock, Next, Play, Previous, Start};
    match (first, second) {
        _ if first.is_weak() || first == second => Some(second),
        // "Draw the curtains open."
        (CLOSE, OPEN) => Some(second),
        (STOP, OPEN | CLOSE | Verb::Do(Play)) => Some(first),
        // "Play the next song", "skip to the previous one", "go back to base", "start playing".
        (Verb::Do(Play | Next | Start), Verb::Do(Next | Previous | Play)) | (Verb::Do(Previous), Verb::Do(Dock)) => {
            Some(second)
        }
        _ if second.is_weak() && first != STOP => Some(first),
        _ => None,
    }
}

fn take_unit(effect: &mut Effect, unit: Unit, span: Span, before: Tag) -> Result<(), Problem> {
    match effect.values.last_mut().filter(|_| matches!(before, Tag::Number(_) | Tag::Unit(_))) {
        Some(value) => value.unit = Some((unit, span)),
        None if before == Tag::A && unit == Unit::Degrees => effect.a_bit = true,
        None => return Err(clash(span)),
    }
    Ok(())
}

/// "On the first floor" and "set it on blue" switch nothing on.
fn is_preposition(tokens: &[Token], at: usize, effect: &Effect) -> bool {
    let rest = &tokens[at + 1..];
    let rest = &rest[rest.iter().take_while(|token| matches!(token.tag, Tag::The | Tag::A)).count()..];
    let follows_verb = matches!(tag_before(tokens, at, 1), Tag::Verb(Verb::Turn | Verb::Set));
    let names = rest.iter().take(3).take_while(|token| matches!(token.tag, Tag::Room | Tag::Floor | Tag::Device(_)));
    let names_device = names.into_iter().any(|token| matches!(token.tag, Tag::Device(_)));
    let has_effect_later = rest.iter().any(|token| token.tag.is_effect());
    match tag_at(rest, 0) {
        _ if follows_verb => false,
        Tag::Scene | Tag::Preset => false,
        tag if tag.is_value() => true,
        _ if names_device => {
            let is_said_otherwise = effect.is_complete() || effect.property.is_some();
            at > 0 && is_said_otherwise || has_effect_later && (at > 0 || rest.len() > 3)
        }
        // "Lights on upstairs" against "the lights on the first floor".
        Tag::Floor => effect.is_complete() || has_effect_later || !rest[0].text.to_lowercase().ends_with("stairs"),
        // "Lights on kitchen" against "the light on the balcony".
        Tag::Room => effect.is_complete() || effect.property.is_some() || tokens.len() > at + 2,
        _ => false,
    }
}

/// "Dim it down" is one change, and the word that says more about it holds.
fn add_shift(effect: &mut Effect, shift: Shift, span: Span) {
    match effect.shifts.last_mut() {
        Some((last, _)) if shift.scale == Scale::Any && last.scale != Scale::Any => {}
        Some(last) if last.0.scale == Scale::Any || last.0 == shift => *last = (shift, span),
        _ => effect.shifts.push((shift, span)),
    }
}

/// A property belongs to the value just before it ("70 percent brightness"), or else waits for one.
fn name_property(effect: &mut Effect, property: Property, span: Span, before: Tag) {
    // "Fan speed" names one property twice.
    if before == Tag::Property(property) {
        return;
    }
    let follows_value = before.is_value() || matches!(before, Tag::Unit(_));
    match effect
        .values
        .last_mut()
        .filter(|value| follows_value && value.property().is_none_or(|named| named == property))
    {
        Some(value) => value.property = Some((property, span)),
        None => effect.property = Some((property, span)),
    }
}
