//! From one filled-in clause to its instructions.

use super::{
    Action, Attribute, Instruction, Problem, ProblemKind, Span, Target,
    clauses::{Clause, Effect, Stated},
    lexicon::{Link, Scale, Shift, Tag, Unit, Verb},
    values,
};
use crate::home::DeviceKind::{self, Ac, Curtain, Light};

/// The device that goes without saying: "brighter" is about a light, "22 degrees" about the AC.
pub(super) fn implied_kind(clause: &Clause) -> Option<DeviceKind> {
    let effect = &clause.effect;
    let attributes = effect.values.iter().filter_map(|value| value.attribute).chain(effect.attribute);
    let by_attribute = attributes.filter(|_| clause.fan.is_none()).filter_map(|(attribute, _)| match attribute {
        Attribute::Brightness | Attribute::Color | Attribute::ColorTemperature => Some(Light),
        Attribute::Temperature | Attribute::WindSpeed => Some(Ac),
        Attribute::Position | Attribute::Mode => None,
    });
    let by_shift = effect.shifts.iter().filter_map(|(shift, _)| match shift.scale {
        Scale::Brightness => Some(Light),
        Scale::Warmth => Some(Ac),
        Scale::Wind | Scale::Any => None,
    });
    let is_order =
        effect.verb.is_some_and(|(verb, _)| verb != Verb::Wish) || clause.room.is_some() || !effect.shifts.is_empty();
    let by_value = effect.values.iter().filter_map(|value| match (value.phrase.tag, value.unit) {
        (Tag::Mode(owner), _) if value.attribute.is_some() => owner,
        (Tag::Colour, _) if is_order => Some(Light),
        (_, Some((Unit::Degrees | Unit::Celsius | Unit::Fahrenheit, _))) if is_order => Some(Ac),
        _ => None,
    });
    let in_kelvin = effect.values.iter().any(|value| matches!(value.unit, Some((Unit::Kelvin, _))));
    let is_lit = in_kelvin || matches!(effect.verb, Some((Verb::LightUp, _)));
    is_lit.then_some(Light).into_iter().chain(by_attribute).chain(by_shift).chain(by_value).next()
}

/// An action, and the words behind it and its value.
struct Meant<'a> {
    action: Action,
    span: Option<Span>,
    value: Option<&'a Stated>,
}

pub(super) fn instructions(clause: &Clause, notes: &mut Vec<Problem>) -> Result<Vec<Instruction>, Problem> {
    let effect = &clause.effect;
    let (device, kind, device_span, meant) = if let Some((scene, action)) = scene(clause)? {
        let span = effect.switch.map(|switch| switch.1).or(effect.verb.map(|verb| verb.1));
        let name_span = scene.attribute.map_or(scene.phrase.span, |(_, mode)| mode.through(scene.phrase.span));
        (format!("{} Mode", scene.phrase.name), None, Some(name_span), vec![Meant { action, span, value: None }])
    } else {
        let (device, kind, span) = match (&clause.device, implied_kind(clause), clause.fan) {
            (Some(((_, Light | Curtain), _)) | None, _, Some(fan)) => {
                return Err(Problem::new(ProblemKind::OtherAppliance, fan));
            }
            (Some(((name, kind), span)), ..) => (name.clone(), *kind, Some(*span)),
            (None, Some(kind), _) => (if kind == Ac { "AC" } else { "Light" }.into(), kind, None),
            (None, None, _) if effect.is_complete() => return Err(Problem::new(ProblemKind::NoTarget, clause.span)),
            (None, None, _) => return Err(Problem::new(ProblemKind::NoAction, clause.span)),
        };
        (device, Some(kind), span, actions(clause, kind, notes)?)
    };
    let [room, floor] = [&clause.room, &clause.floor].map(|place| place.clone().unzip());
    let target = Target { device, kind, room: room.0, floor: floor.0 };
    let instruction = |Meant { action, span, value }: Meant| {
        let has_attribute = matches!(action, Action::Set(..) | Action::AdjustUp(_) | Action::AdjustDown(_));
        let attribute =
            value.and_then(|value| value.attribute).or(effect.attribute).filter(|_| has_attribute).map(|named| named.1);
        let unit = value.and_then(|value| value.unit).map(|unit| unit.1);
        let spans = [span, device_span, attribute, value.map(|value| value.phrase.span), unit, room.1, floor.1];
        Instruction { action, target: target.clone(), spans: spans.map(|span| span.filter(|span| span.end > 0)) }
    };
    Ok(meant.into_iter().map(instruction).collect())
}

fn turns_off(effect: &Effect) -> bool {
    matches!(effect.switch, Some((false, _))) || matches!(effect.verb, Some((Verb::Shut | Verb::Close | Verb::Stop, _)))
}

/// Reading is a scene unless a light is named; romantic is a scene unless it is a light's mode.
fn scene(clause: &Clause) -> Result<Option<(&Stated, Action)>, Problem> {
    let kind = clause.kind();
    let is_scene = |value: &&Stated| match (value.phrase.tag, value.phrase.name.as_str()) {
        (Tag::Scene, "Romantic") | (Tag::Mode(_), "Reading") => kind.is_none(),
        (tag, _) => tag == Tag::Scene,
    };
    let Some(scene) = clause.effect.values.iter().find(is_scene) else { return Ok(None) };
    let is_alone =
        clause.effect.values.len() == 1 && clause.effect.shifts.is_empty() && kind.is_none_or(|kind| kind == Light);
    if !is_alone || !matches!(scene.attribute, Some((Attribute::Mode, _))) {
        return Err(Problem::new(ProblemKind::UnknownWords, scene.phrase.span)
            .saying("a scene is named on its own, as in \"party mode\""));
    }
    Ok(Some((scene, if turns_off(&clause.effect) { Action::Deactivate } else { Action::Activate })))
}

fn actions<'a>(clause: &'a Clause, kind: DeviceKind, notes: &mut Vec<Problem>) -> Result<Vec<Meant<'a>>, Problem> {
    let effect = &clause.effect;
    let (verb, verb_span) = effect.verb.unzip();
    let named = effect.attribute.map(|(attribute, _)| attribute);
    let unsupported = || Problem::new(ProblemKind::Unsupported, clause.span);
    let moves_curtain = kind == Curtain && matches!(verb, Some(Verb::Open | Verb::Close));
    let is_amount = |value: &Stated| {
        let is_relative = !effect.shifts.is_empty() && !matches!(value.link, Some(Link::To | Link::At));
        value.link == Some(Link::By) && matches!(value.phrase.tag, Tag::Number(_) | Tag::Half)
            || is_relative && matches!(value.phrase.tag, Tag::Number(_))
    };
    let (amounts, targets): (Vec<_>, Vec<_>) = effect.values.iter().partition(|value| is_amount(value));
    for amount in &amounts {
        let span = amount.unit.map_or(amount.phrase.span, |(_, unit)| unit.through(amount.phrase.span));
        if effect.shifts.is_empty() && !moves_curtain {
            return Err(Problem::new(ProblemKind::NoAction, span).saying("this says by how much, but not which way"));
        }
        notes.push(Problem::new(ProblemKind::LostAmount, span));
    }
    let named = named.or(amounts.first().and_then(|amount| amount.attribute).map(|(attribute, _)| attribute));
    if turns_off(effect)
        && !moves_curtain
        && (!targets.is_empty()
            || !effect.shifts.is_empty() && verb.is_none()
            || named.is_some_and(|named| named != Attribute::Brightness))
    {
        // "Off at 10" is a time, and "turn off cool mode" does not say what comes instead.
        return Err(unsupported());
    }

    let mut meant = Vec::new();
    let plain = |action, span| Meant { action, span, value: None };
    let switch_span = effect.switch.map(|switch| switch.1).or(verb_span);
    let turns_on = matches!(effect.switch, Some((true, _))) || matches!(verb, Some(Verb::Start | Verb::LightUp));
    for value in &targets {
        if (turns_on || moves_curtain)
            && value.link == Some(Link::At)
            && value.unit.is_none()
            && value.attribute.is_none()
            && matches!(value.phrase.tag, Tag::Number(..=12.0))
        {
            return Err(Problem::new(ProblemKind::Timer, value.phrase.span));
        }
        let action = values::action(value, named, kind, notes)?;
        if meant.iter().any(|earlier: &Meant| contradicts(&earlier.action, &action)) {
            return Err(Problem::new(ProblemKind::UnknownWords, value.phrase.span)
                .saying("this is a second value for one setting"));
        }
        let is_light_mode = kind == Light && matches!(action, Action::Set(Attribute::Mode, _));
        if turns_on && matches!(value.link, Some(Link::In | Link::With)) && !is_light_mode {
            meant.push(plain(Action::TurnOn, switch_span));
        }
        meant.push(Meant {
            action,
            span: verb_span.or(effect.shifts.first().map(|shift| shift.1)),
            value: Some(value),
        });
    }
    // In "dim it to 30" the shift only introduces the value; in "make it a brighter blue" it is a change of its own.
    let introduces_value = targets.iter().any(|value| value.link == Some(Link::To) || value.phrase.tag != Tag::Colour);
    for (shift, span) in
        effect.shifts.iter().filter(|_| !(introduces_value || moves_curtain && amounts.is_empty() && effect.fully))
    {
        let shift = if moves_curtain && verb == Some(Verb::Close) { Shift { up: false, ..*shift } } else { *shift };
        if verb == Some(Verb::Stop) {
            return Err(Problem::new(ProblemKind::Negation, clause.span));
        } else if turns_off(effect) && !moves_curtain {
            continue;
        } else if turns_on && targets.is_empty() {
            meant.push(plain(Action::TurnOn, switch_span));
        }
        meant.push(plain(shifted(shift, named, kind, effect.fully).ok_or_else(unsupported)?, Some(*span)));
    }
    if meant.is_empty() {
        let is_partial = moves_curtain && (effect.a_bit || !amounts.is_empty());
        let action = match verb {
            Some(Verb::Stop) if kind == Curtain => Action::Pause,
            Some(Verb::Open) if is_partial => Action::AdjustUp(Attribute::Position),
            Some(Verb::Close) if is_partial => Action::AdjustDown(Attribute::Position),
            _ if turns_off(effect) => Action::TurnOff,
            _ if named.is_some_and(|named| named != values::main_attribute(kind)) => {
                return Err(Problem::new(ProblemKind::NoAction, clause.span));
            }
            _ if turns_on || verb == Some(Verb::Open) => Action::TurnOn,
            // "I need some light."
            Some(Verb::Wish) if clause.wants_light => Action::TurnOn,
            _ => return Err(Problem::new(ProblemKind::NoAction, clause.span)),
        };
        meant.push(plain(action, switch_span));
    }
    Ok(meant)
}

fn contradicts(a: &Action, b: &Action) -> bool {
    matches!((a, b), (Action::Set(first, _), Action::Set(second, _)) if first == second && a != b)
}

fn shifted(shift: Shift, named: Option<Attribute>, kind: DeviceKind, fully: bool) -> Option<Action> {
    let (attribute, up) = match (shift.scale, kind) {
        (Scale::Any, _) => {
            (named.map_or(Some(values::main_attribute(kind)), |named| values::attribute_on(named, kind))?, shift.up)
        }
        (Scale::Brightness | Scale::Wind, Light) => (Attribute::Brightness, shift.up),
        // Warmer light has a lower colour temperature.
        (Scale::Warmth, Light) => (Attribute::ColorTemperature, !shift.up),
        (Scale::Warmth, Ac) => (Attribute::Temperature, shift.up),
        (Scale::Wind, Ac) => (Attribute::WindSpeed, shift.up),
        _ => return None,
    };
    match (attribute, fully, up) {
        (Attribute::Color | Attribute::Mode, ..) => None,
        (Attribute::Position, true, _) => Some(if up { Action::TurnOn } else { Action::TurnOff }),
        (_, true, _) => values::extreme(attribute, up),
        (_, _, true) => Some(Action::AdjustUp(attribute)),
        (_, _, false) => Some(Action::AdjustDown(attribute)),
    }
}
