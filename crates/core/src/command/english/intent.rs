//! From one filled-in clause to its request.

use super::{
    clause::{Clause, Effect, Stated},
    tags::{Link, Tag, Verb},
    token::{CLOSE, OPEN, STOP},
};
use crate::command::{
    Problem, ProblemKind, Span,
    request::{
        Change, Deed, Intent, Kind, Mode, Operation, Property, Reference, Request, Scale, Shift, StepSize, Thing,
        Timing, Unit,
    },
};

/// "On at 7" is a time of day, not a setting.
const LATEST_HOUR: f32 = 12.0;

pub(super) fn request(clause: &Clause) -> Result<Request, Problem> {
    let mut subject = clause.subject.clone();
    subject.implied = clause.implied_kind();
    let deeds = if let Some(scene) = named_scene(clause)? {
        subject.thing = Some(scene);
        vec![scene_deed(&clause.effect)]
    } else if clause.kind() == Some(Kind::Scene) && clause.effect.values.is_empty() && !is_special(&clause.effect) {
        vec![scene_deed(&clause.effect)]
    } else {
        Reader { clause, effect: &clause.effect, kind: clause.kind().or(subject.implied) }.deeds()?
    };
    let is_unspoken = !clause.names_something() && !clause.is_complaint && subject.thing.is_none();
    subject.reference = subject.reference.or(is_unspoken.then_some(Reference::Unspoken));
    let timing = clause.timing.filter(|(timing, _)| *timing != Timing::NOW);
    Ok(Request { span: clause.span, subject, intent: Intent::Act(deeds), timing })
}

/// It asks for more than starting or ending.
fn is_special(effect: &Effect) -> bool {
    use Operation::{Off, Play, Start, Stop};
    matches!(effect.verb(), Some(Verb::Do(operation)) if !matches!(operation, Off | Play | Start | Stop))
}

fn turns_off(effect: &Effect) -> bool {
    use Operation::{Close, Off, Pause, Stop};
    matches!(effect.switch, Some((false, _))) || matches!(effect.verb(), Some(Verb::Do(Off | Close | Stop | Pause)))
}

fn switch_span(effect: &Effect) -> Option<Span> {
    effect.switch.map(|(_, span)| span).or(effect.verb.map(|(_, span)| span))
}

/// "Party mode", where no device is named that could have such a mode. Reading is a scene unless a light is named.
fn named_scene(clause: &Clause) -> Result<Option<(Thing, Span)>, Problem> {
    let is_scene = |value: &&Stated| matches!(value.tag, Tag::Scene | Tag::Preset | Tag::Mode(Mode::Reading));
    let Some(scene) = clause.effect.values.iter().find(is_scene).filter(|_| !clause.has_device()) else {
        return Ok(None);
    };
    // "Pull up party mode" turns nothing up.
    let has_shift = clause.effect.shifts.iter().any(|(shift, _)| *shift != Shift { scale: Scale::Any, up: true });
    match scene.property {
        Some((Property::Mode, mode)) if clause.effect.values.len() == 1 && !has_shift => {
            let kind = if scene.tag == Tag::Preset { Kind::Unknown } else { Kind::Scene };
            let thing = Thing { name: scene.text.clone(), kind, is_plain: false, is_plural: false };
            Ok(Some((thing, scene.span.through(mode))))
        }
        _ => Err(Problem::new(ProblemKind::UnknownWords, scene.span)
            .saying("a scene is named on its own, as in \"party mode\"")),
    }
}

fn scene_deed(effect: &Effect) -> Deed {
    let ends = turns_off(effect) || effect.shifts.iter().any(|(shift, _)| !shift.up);
    Deed::plain(Change::Operate(if ends { Operation::Off } else { Operation::Start }), switch_span(effect))
}

struct Reader<'a> {
    clause: &'a Clause,
    effect: &'a Effect,
    /// Named or implied.
    kind: Option<Kind>,
}

impl Reader<'_> {
    fn problem(&self, kind: ProblemKind) -> Problem {
        Problem::new(kind, self.clause.span)
    }

    fn turns_on(&self) -> bool {
        matches!(self.effect.switch, Some((true, _))) || self.effect.verb() == Some(Verb::Do(Operation::Start))
    }

    /// To open or close a light only switches it.
    fn moves(&self) -> bool {
        matches!(self.effect.verb(), Some(OPEN | CLOSE))
            && !matches!(self.kind, Some(Kind::Light | Kind::AirConditioner))
    }

    fn switches_off(&self) -> bool {
        turns_off(self.effect) && !self.moves()
    }

    /// "By 20", as against "to 20".
    fn is_amount(&self, value: &Stated) -> bool {
        let is_relative = !self.effect.shifts.is_empty() && !matches!(value.link, Some(Link::To | Link::At));
        match value.tag {
            Tag::Number(_) => is_relative || value.link == Some(Link::By),
            Tag::Half => value.link == Some(Link::By),
            _ => false,
        }
    }

    fn deeds(&self) -> Result<Vec<Deed>, Problem> {
        let effect = self.effect;
        let (amounts, goals): (Vec<_>, Vec<_>) = effect.values.iter().partition(|value| self.is_amount(value));
        let amount = amounts.first().copied();
        if let Some(amount) = amount.filter(|_| effect.shifts.is_empty() && !self.moves()) {
            let span = amount.unit.map_or(amount.span, |(_, unit)| unit.through(amount.span));
            return Err(Problem::new(ProblemKind::NoAction, span).saying("this says by how much, but not which way"));
        }
        let named = effect.property.or(amount.and_then(|amount| amount.property));
        let can_be_off = named.is_none_or(|(named, _)| matches!(named, Property::Brightness | Property::Volume));
        let ends_scene = matches!(goals[..], [only] if only.tag == Tag::Scene) && self.kind == Some(Kind::Light);
        if self.switches_off()
            && !ends_scene
            && (!goals.is_empty() || !effect.shifts.is_empty() && effect.verb.is_none() || !can_be_off)
        {
            // "Off at 10" is a time, and "turn off cool mode" does not say what comes instead.
            return Err(self.problem(ProblemKind::Unsupported));
        }
        if ends_scene && self.switches_off() {
            return Err(self.problem(ProblemKind::Unsupported).saying("to end a scene, name it on its own"));
        }

        let mut deeds = Vec::new();
        if is_special(effect)
            && !matches!(effect.verb(), Some(OPEN | CLOSE))
            && effect.is_complete()
            && !self.switches_off()
        {
            deeds.push(self.operation(None)?);
        }
        for goal in &goals {
            self.add_setting(goal, named.map(|(named, _)| named), &mut deeds)?;
        }
        // In "dim it to 30" the shift only introduces the value; in "make it a brighter blue" it is a change too.
        let introduces_value = goals.iter().any(|value| value.link == Some(Link::To) || value.tag != Tag::Colour);
        let goes_whole_way = self.moves() && amount.is_none() && effect.fully;
        if !introduces_value && !goes_whole_way {
            self.add_steps(named, amount, &mut deeds)?;
        }
        if deeds.is_empty() {
            deeds.push(self.operation(named.map(|(named, _)| named))?);
        }
        Ok(deeds)
    }

    fn add_setting(&self, goal: &Stated, named: Option<Property>, deeds: &mut Vec<Deed>) -> Result<(), Problem> {
        let is_bare = goal.unit.is_none() && goal.property.is_none();
        let may_be_hour = goal.link == Some(Link::At) && is_bare && matches!(goal.tag, Tag::Number(..=LATEST_HOUR));
        if may_be_hour && (self.turns_on() || self.moves() || is_special(self.effect)) {
            return Err(Problem::new(ProblemKind::Timer, goal.span));
        }
        let property = goal.property().or(named);
        let is_light_mode = self.kind == Some(Kind::Light) && matches!(goal.tag, Tag::Mode(_) | Tag::Scene);
        // "Make the light cool" is about its colour.
        let means_cooler = is_light_mode
            && goal.tag == Tag::Mode(Mode::Cool)
            && property != Some(Property::Mode)
            && (property.is_some() || goal.link.is_none());
        if self.turns_on() {
            let is_said_apart = matches!(goal.link, Some(Link::In | Link::With)) && (!is_light_mode || means_cooler);
            let on = if is_said_apart { Change::Operate(Operation::On) } else { Change::EnsureOn };
            deeds.push(Deed::plain(on, switch_span(self.effect)));
        }
        let change = if means_cooler {
            Change::Step(None, Shift { scale: Scale::Warmth, up: false }, StepSize::Usual)
        } else {
            Change::Set(property, goal.value())
        };
        let verb = self.effect.verb.map(|(_, span)| span).or(self.effect.shifts.first().map(|(_, span)| *span));
        deeds.push(Deed {
            property: goal.property.or(self.effect.property).map(|(_, span)| span),
            value: Some(goal.span),
            unit: goal.unit.map(|(_, span)| span),
            ..Deed::plain(change, verb)
        });
        Ok(())
    }

    fn add_steps(
        &self,
        named: Option<(Property, Span)>,
        amount: Option<&Stated>,
        deeds: &mut Vec<Deed>,
    ) -> Result<(), Problem> {
        let effect = self.effect;
        let size = match amount.map(|amount| (amount.tag, amount.unit())) {
            _ if effect.fully => StepSize::AllTheWay,
            Some((Tag::Number(number), unit)) => StepSize::By(number, unit),
            Some(_) => StepSize::By(50.0, Some(Unit::Percent)),
            None if effect.a_bit || self.moves() => StepSize::Small,
            None => StepSize::Usual,
        };
        let mut shifts = effect.shifts.clone();
        if let Some((_, span)) = effect
            .verb
            .filter(|_| self.moves() && shifts.is_empty() && deeds.is_empty() && (effect.a_bit || amount.is_some()))
        {
            shifts.push((Shift { scale: Scale::Any, up: true }, span));
        }
        for (shift, span) in shifts {
            if effect.verb() == Some(STOP) {
                return Err(self.problem(ProblemKind::Negation));
            } else if self.switches_off() {
                continue;
            } else if self.turns_on() && deeds.is_empty() {
                deeds.push(Deed::plain(Change::Operate(Operation::On), switch_span(effect)));
            }
            let shift = Shift { up: shift.up && !(self.moves() && effect.verb() == Some(CLOSE)), ..shift };
            deeds.push(Deed {
                property: named.map(|(_, span)| span),
                value: amount.map(|amount| amount.span),
                unit: amount.and_then(|amount| amount.unit).map(|(_, span)| span),
                ..Deed::plain(Change::Step(named.map(|(named, _)| named), shift, size), Some(span))
            });
        }
        Ok(())
    }

    /// What a clause with no value and no shift asks for.
    fn operation(&self, named: Option<Property>) -> Result<Deed, Problem> {
        let effect = self.effect;
        let said = match (effect.verb(), effect.switch) {
            (Some(Verb::Do(operation)), switch)
                if switch.is_none() || is_special(effect) && !matches!(effect.verb(), Some(OPEN | CLOSE)) =>
            {
                operation
            }
            (_, Some((false, _))) => Operation::Off,
            // "Shut the light on" is nothing.
            (_, Some((true, _))) if turns_off(effect) => Operation::Off,
            (_, Some((true, _))) => Operation::On,
            // "I need some light."
            (Some(Verb::Wish), None) if self.clause.wants_some && self.names_plainly() => Operation::On,
            _ => return Err(self.problem(ProblemKind::NoAction)),
        };
        let operation = self.as_meant_for_kind(said, named);
        let is_about_whole = named.is_none_or(|named| {
            matches!(named, Property::Brightness | Property::Position | Property::Volume | Property::Temperature)
        });
        if !is_about_whole {
            return Err(self.problem(ProblemKind::NoAction));
        }
        Ok(Deed::plain(Change::Operate(operation), switch_span(effect)))
    }

    fn names_plainly(&self) -> bool {
        let is_wanted_by_name =
            |thing: &Thing| thing.is_plain && matches!(thing.kind, Kind::Light | Kind::Playback | Kind::Heating);
        self.clause.subject.thing.as_ref().is_some_and(|(thing, _)| is_wanted_by_name(thing))
    }

    /// Everyday verbs mean something of their own with some things: to turn the music off is to pause it.
    fn as_meant_for_kind(&self, operation: Operation, named: Option<Property>) -> Operation {
        use Operation::{Close, Lock, Mute, Off, On, Open, Pause, Play, Start, Stop, Unlock, Unmute};
        match (self.clause.kind(), operation) {
            (_, Off | Stop) if named == Some(Property::Volume) => Mute,
            (_, On) if named == Some(Property::Volume) => Unmute,
            (Some(Kind::Playback), Off) => Pause,
            (Some(Kind::Playback), On) => Play,
            (Some(Kind::Lock), Open) => Unlock,
            (Some(Kind::Lock), Close | Start) => Lock,
            (Some(Kind::Light | Kind::AirConditioner | Kind::Plug | Kind::Fan | Kind::Television), Open) => On,
            (Some(Kind::Light | Kind::AirConditioner | Kind::Plug | Kind::Fan | Kind::Television), Close) => Off,
            _ => operation,
        }
    }
}
