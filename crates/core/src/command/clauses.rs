//! Cuts a sentence into clauses, and sorts each one's phrases into what is done, to what, and where.

use super::{
    Attribute, Problem, ProblemKind, Span,
    lexicon::{Link, Scale, Shift, Tag, Unit, Verb},
    phrases::{Phrase, tag_at},
};
use crate::home::DeviceKind;

/// Something that was said, and where in the text.
pub(super) type Said<T> = Option<(T, Span)>;

/// A stated value: a number, colour, mode, level or scene.
#[derive(Clone, Debug)]
pub(super) struct Stated {
    pub phrase: Phrase,
    pub unit: Said<Unit>,
    pub attribute: Said<Attribute>,
    /// The word that introduced it: "to", "by", "in".
    pub link: Option<Link>,
    /// "30 percent closed"
    pub counts_closed: bool,
}

/// What a clause asks for. It can be carried to a clause that only names a device.
#[derive(Clone, Debug, Default)]
pub(super) struct Effect {
    pub verb: Said<Verb>,
    /// On or off.
    pub switch: Said<bool>,
    pub shifts: Vec<(Shift, Span)>,
    pub values: Vec<Stated>,
    /// Named, and with no value of its own.
    pub attribute: Said<Attribute>,
    pub a_bit: bool,
    pub fully: bool,
}

impl Effect {
    /// It says what to do without help from another clause.
    pub fn is_complete(&self) -> bool {
        let verb_suffices = self.verb.is_some_and(|(verb, _)| !matches!(verb, Verb::Turn | Verb::Set | Verb::Wish));
        verb_suffices || self.switch.is_some() || !self.shifts.is_empty() || !self.values.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clause {
    pub span: Span,
    pub effect: Effect,
    pub device: Said<(String, DeviceKind)>,
    pub room: Said<String>,
    pub floor: Said<String>,
    /// The room came before the device, as in "the den lights".
    pub room_leads: bool,
    /// "Here" or "everywhere": no room should be carried in.
    pub is_placed: bool,
    pub pronoun: Option<Span>,
    pub is_plural: bool,
    /// "It's too dark": `effect` holds the remedy.
    pub is_complaint: bool,
    /// "Fan", which is an AC's or else another appliance.
    pub fan: Option<Span>,
    /// "Some light", as opposed to "a light" or "the light".
    pub wants_light: bool,
    /// As opposed to following a pause, or nothing.
    pub follows_and: bool,
}

impl Clause {
    pub fn kind(&self) -> Option<DeviceKind> {
        self.device.as_ref().map(|((_, kind), _)| *kind)
    }

    /// "Dim the lamp", as opposed to "the lamp dimmer".
    pub fn leads_with_change(&self) -> bool {
        self.effect.shifts.first().is_some_and(|(_, span)| span.start == self.span.start)
    }

    /// "... and dim them": the names before it end the instruction before, and do not introduce this one.
    pub fn starts_anew(&self) -> bool {
        self.follows_and && (self.effect.verb.is_some() || self.leads_with_change() || self.pronoun.is_some())
    }
}

pub(super) fn split(phrases: &[Phrase]) -> Result<Vec<Clause>, Problem> {
    let mut clauses = Vec::new();
    let (mut follows_and, is_joint) = (false, |phrase: &Phrase| matches!(phrase.tag, Tag::And | Tag::Comma));
    for run in phrases.chunk_by(|a, b| is_joint(a) == is_joint(b)) {
        let mut part = if is_joint(&run[0]) { &[] } else { run };
        follows_and |= run.iter().any(|phrase| phrase.tag == Tag::And);
        while !part.is_empty() {
            let (first, rest) = part.split_at(unpunctuated_end(part));
            clauses.push(Clause { follows_and: std::mem::take(&mut follows_and), ..sort(first)? });
            part = rest;
        }
    }
    let ends_in_question_mark = phrases.last().is_some_and(|last| last.name == "?");
    let is_bare_state = |clause: &Clause| clause.effect.verb.is_none() && clause.effect.shifts.is_empty();
    match phrases.last() {
        // "Kitchen lights on?"
        Some(mark) if ends_in_question_mark && clauses.iter().all(is_bare_state) => {
            Err(Problem::new(ProblemKind::Question, mark.span))
        }
        _ => Ok(clauses),
    }
}

/// Dictation runs clauses together: one ends where a finished clause meets a new verb or a second device.
fn unpunctuated_end(phrases: &[Phrase]) -> usize {
    let (mut has_device, mut has_effect, mut has_complaint, mut has_verb) = (false, false, false, false);
    for (at, phrase) in phrases.iter().enumerate() {
        let takes_object = || {
            matches!(
                tag_at(phrases, at + 1),
                Tag::The | Tag::It | Tag::Device(_) | Tag::Room | Tag::On | Tag::Off | Tag::Up | Tag::Down
            )
        };
        let is_finished = has_device && has_effect || has_complaint;
        match phrase.tag {
            Tag::Verb(Verb::Turn | Verb::Set | Verb::Wish)
                if is_finished && (has_verb || has_complaint || takes_object()) =>
            {
                return at;
            }
            Tag::Verb(_) | Tag::Comparative(_) | Tag::Adjective(_)
                if is_finished && (takes_object() || has_complaint && tag_at(phrases, at - 1) != Tag::Too) =>
            {
                return at;
            }
            Tag::Is if has_device && has_effect && phrase.name != "Is" && phrase.name != "Are" => return at,
            Tag::Device(_) if has_device && has_effect && !has_verb && !has_complaint => {
                let is_place_of_last =
                    phrases[..at].iter().rev().take(3).any(|before| before.tag == Tag::Link(Link::In));
                if is_place_of_last {
                    return at;
                }
                return at
                    - phrases[..at]
                        .iter()
                        .rev()
                        .take_while(|before| matches!(before.tag, Tag::Room | Tag::The))
                        .count()
                        .min(at - 1);
            }
            Tag::Device(_) | Tag::It => has_device = true,
            Tag::Verb(verb) => {
                (has_verb, has_effect) =
                    (has_verb || !has_device, has_effect || !matches!(verb, Verb::Turn | Verb::Set | Verb::Wish))
            }
            Tag::Adjective(_)
                if phrases[..at].iter().rev().take(4).any(|before| matches!(before.tag, Tag::Is | Tag::Too))
                    && !has_verb =>
            {
                has_complaint = true
            }
            Tag::Comparative(_) | Tag::Adjective(_) => (has_verb, has_effect) = (has_verb || !has_device, true),
            Tag::On | Tag::Off | Tag::Up | Tag::Down | Tag::Number(_) | Tag::Colour => has_effect = true,
            _ => {}
        }
    }
    phrases.len()
}

fn sort(phrases: &[Phrase]) -> Result<Clause, Problem> {
    let mut clause = Clause { span: phrases[0].span.through(phrases[phrases.len() - 1].span), ..Clause::default() };
    let (mut link, mut copula, mut is_excess) = (None, None, false);
    let mut adjective = None;
    for (at, phrase) in phrases.iter().enumerate() {
        let (span, effect) = (phrase.span, &mut clause.effect);
        let [before, next] = [at.wrapping_sub(1), at + 1].map(|index| tag_at(phrases, index));
        let clash =
            || Err(Problem::new(ProblemKind::UnknownWords, span).saying("this does not fit with the words before it"));
        match phrase.tag {
            Tag::Verb(Verb::Open | Verb::Close)
                if matches!(before, Tag::Unit(_) | Tag::Number(_) | Tag::Half) && next == Tag::Comma =>
            {
                effect
                    .values
                    .last_mut()
                    .into_iter()
                    .for_each(|value| value.counts_closed = phrase.tag == Tag::Verb(Verb::Close));
            }
            Tag::Verb(Verb::Open | Verb::Close) if before == Tag::Is && effect.verb.is_none() => {
                return Err(Problem::new(ProblemKind::Question, phrases[at - 1].span.through(span)));
            }
            Tag::Verb(verb) => match effect.verb {
                Some((Verb::Turn | Verb::Set | Verb::Wish, _)) | None => effect.verb = Some((verb, span)),
                Some((Verb::Close, _)) if verb == Verb::Open => effect.verb = Some((verb, span)),
                Some((Verb::Stop, _)) if matches!(verb, Verb::Open | Verb::Close) => {}
                Some((first, _))
                    if first == verb || matches!(verb, Verb::Turn | Verb::Set | Verb::Wish) && first != Verb::Stop => {}
                Some(_) => return clash(),
            },
            Tag::On if is_preposition(phrases, at, effect) => link = Some(Link::To),
            Tag::On | Tag::Off => match effect.switch.replace((phrase.tag == Tag::On, span)) {
                Some((was_on, _)) if was_on != (phrase.tag == Tag::On) => return clash(),
                _ => {}
            },
            Tag::No => effect.switch = Some((false, span)),
            // "Open the blinds up" opens them.
            Tag::Up | Tag::Down if matches!(effect.verb, Some((Verb::Open | Verb::Close, _))) => {}
            Tag::Up | Tag::Down => add_shift(effect, Shift { scale: Scale::Any, up: phrase.tag == Tag::Up }, span),
            // "Turn it down more" still goes down.
            Tag::Comparative(_) if ["More", "Further"].contains(&phrase.name.as_str()) && !effect.shifts.is_empty() => {
            }
            Tag::Comparative(shift) | Tag::Adjective(shift) => {
                let is_less = at > 0 && phrases[at - 1].name == "Less";
                let is_state = matches!(phrase.tag, Tag::Adjective(_)) && !matches!(before, Tag::Comparative(_));
                let shift = Shift { up: shift.up != is_less, ..shift };
                if is_state {
                    adjective = Some((shift, phrase, before == Tag::Not))
                } else {
                    add_shift(effect, shift, span)
                }
            }
            Tag::Device(kind) => match &clause.device {
                // "The light of the table lamp", "the lamp's light".
                Some(((_, DeviceKind::Light), _)) if phrase.name == "Light" => {}
                Some(((name, _), _)) if name != "Light" || kind != DeviceKind::Light => return clash(),
                _ => {
                    clause.wants_light = phrase.name == "Light"
                        && at > 0
                        && (matches!(before, Tag::Verb(_)) || phrases[at - 1].name == "Some");
                    clause.room_leads = before == Tag::Room;
                    clause.device = Some(((phrase.name.clone(), kind), span));
                }
            },
            Tag::Room if clause.room.as_ref().is_some_and(|(room, _)| *room != phrase.name) => return clash(),
            Tag::Room => clause.room = Some((phrase.name.clone(), span)),
            Tag::Floor if clause.floor.is_some() => return clash(),
            Tag::Floor => clause.floor = Some((phrase.name.clone(), span)),
            Tag::Here => {
                clause.is_placed |= !["There", "In There", "That Room", "The Same Room"].contains(&phrase.name.as_str())
            }
            Tag::Everywhere => clause.is_placed = true,
            Tag::It => {
                (clause.pronoun, clause.is_plural) =
                    (Some(span), ["Them", "They", "Em"].contains(&phrase.name.as_str()))
            }
            Tag::Attribute(attribute) => name_attribute(effect, attribute, span, before),
            Tag::Fan => {
                clause.fan = Some(span);
                name_attribute(effect, Attribute::WindSpeed, span, before);
            }
            Tag::Unit(unit) => {
                match effect.values.last_mut().filter(|_| matches!(before, Tag::Number(_) | Tag::Unit(_))) {
                    Some(value) => value.unit = Some((unit, span)),
                    None if before == Tag::A && unit == Unit::Degrees => effect.a_bit = true,
                    None if phrase.name == "Percentage" => {}
                    None => return clash(),
                }
            }
            Tag::Number(_) | Tag::Half | Tag::Extreme(_) | Tag::Level | Tag::Mode(_) | Tag::Scene | Tag::Colour => {
                let attribute = effect.attribute.take_if(|_| link != Some(Link::From));
                // "Close the blinds 100%" shuts them.
                let counts_closed = link.is_none() && matches!(effect.verb, Some((Verb::Close, _)));
                effect.values.push(Stated {
                    phrase: phrase.clone(),
                    unit: None,
                    attribute,
                    link: link.take(),
                    counts_closed,
                });
            }
            Tag::Link(word) => link = Some(word).filter(|word| *word != Link::Of).or(link),
            Tag::Bit => effect.a_bit = true,
            Tag::Fully => effect.fully = true,
            Tag::Is => copula = Some(span),
            Tag::Too => is_excess |= phrase.name.contains("Too") || effect.verb.is_none(),
            _ => {}
        }
        if matches!(phrase.tag, Tag::Device(_) | Tag::Room | Tag::Floor | Tag::Here | Tag::Verb(_)) {
            link = None;
        }
    }
    clause.effect.values.retain(|value| value.link != Some(Link::From));
    let has = |tag| phrases.iter().any(|phrase| phrase.tag == tag);
    let is_wanted = clause.effect.verb.is_some();
    match adjective {
        Some((shift, phrase, is_lacking)) => {
            let is_symptom = phrase.name.contains(' ') && phrase.name != "Pitch Black";
            clause.is_complaint = is_lacking || is_symptom || !is_wanted && (copula.is_some() || is_excess);
            // "Weak" and "noisy" ask for nothing by themselves, and "hot" alone could be anything.
            if !clause.is_complaint
                && !is_wanted
                && shift.scale != Scale::Brightness
                && clause.device.is_none()
                && clause.room.is_none()
                && clause.pronoun.is_none()
                && !clause.is_placed
            {
                return Err(Problem::new(ProblemKind::NoAction, phrase.span));
            }
            let up = if clause.is_complaint && !is_lacking { !shift.up } else { shift.up };
            add_shift(&mut clause.effect, Shift { up, ..shift }, phrase.span);
        }
        // "Too much light", "not enough light".
        None if (is_excess || has(Tag::Enough) && has(Tag::Not)) && !clause.effect.is_complete() => {
            clause.is_complaint = true;
            add_shift(&mut clause.effect, Shift { scale: Scale::Any, up: !is_excess }, clause.span);
        }
        None if !is_wanted => copula.map_or(Ok(()), |span| Err(Problem::new(ProblemKind::Question, span)))?,
        None => {}
    }
    Ok(clause)
}

/// "On the first floor" and "set it on blue" switch nothing on.
fn is_preposition(phrases: &[Phrase], at: usize, effect: &Effect) -> bool {
    let rest = &phrases[at + 1..];
    let rest = &rest[rest.iter().take_while(|phrase| matches!(phrase.tag, Tag::The | Tag::A)).count()..];
    let follows_verb = matches!(tag_at(phrases, at.wrapping_sub(1)), Tag::Verb(Verb::Turn | Verb::Set));
    let names_device = rest
        .iter()
        .take(3)
        .take_while(|phrase| matches!(phrase.tag, Tag::Room | Tag::Floor | Tag::Device(_)))
        .any(|phrase| matches!(phrase.tag, Tag::Device(_)));
    match tag_at(rest, 0) {
        _ if follows_verb => false,
        Tag::Number(_) | Tag::Colour | Tag::Mode(_) | Tag::Level | Tag::Extreme(_) | Tag::Half => true,
        _ if names_device => {
            at > 0 && (effect.is_complete() || effect.attribute.is_some()) || at == 0 && rest.len() > 3
        }
        // "Lights on upstairs" against "the lights on the first floor".
        Tag::Floor => !rest[0].name.ends_with("stairs"),
        // "Lights on kitchen" against "the light on the balcony".
        Tag::Room => effect.is_complete() || phrases.len() > at + 2,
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

/// An attribute belongs to the value just before it ("70 percent brightness"), or else waits for one.
fn name_attribute(effect: &mut Effect, attribute: Attribute, span: Span, before: Tag) {
    let follows_value = matches!(
        before,
        Tag::Number(_)
            | Tag::Unit(_)
            | Tag::Half
            | Tag::Extreme(_)
            | Tag::Level
            | Tag::Mode(_)
            | Tag::Scene
            | Tag::Colour
            | Tag::Fan
    );
    match effect
        .values
        .last_mut()
        .filter(|value| follows_value && value.attribute.is_none_or(|(named, _)| named == attribute))
    {
        Some(value) => value.attribute = Some((attribute, span)),
        None => effect.attribute = Some((attribute, span)),
    }
}
