//! From one request to its instructions.

use super::{
    actions::action,
    instruction::{Action, Attribute, Instruction, Target, Value as Field},
    spelling,
};
use crate::{
    command::{
        Problem, ProblemKind, Span,
        request::{Change, Deed, Intent, Kind, Mode, Operation, Property, Reference, Request, Subject, Thing, Value},
    },
    home::DeviceKind,
};

/// What the request has that the seven fields cannot say.
pub(super) fn inexpressible(request: &Request) -> Option<Problem> {
    let Subject { thing, except, landmark, .. } = &request.subject;
    let (kind, span) = match (&request.intent, request.timing, except, landmark, thing) {
        (Intent::Ask(_), ..) => (ProblemKind::Question, request.span),
        (Intent::Cancel, ..) => (ProblemKind::Negation, request.span),
        (_, Some((_, span)), ..) => (ProblemKind::Timer, span),
        (_, _, Some((_, span)), ..) => (ProblemKind::Exception, *span),
        (.., Some((_, span)), _) | (.., Some((Thing { kind: Kind::Unknown, .. }, span))) => {
            (ProblemKind::UnknownWords, *span)
        }
        (Intent::Act(deeds), .., Some((thing, span)))
            if thing.kind != Kind::Scene && device_of(thing, deeds).is_none() =>
        {
            (ProblemKind::OtherAppliance, *span)
        }
        _ => return None,
    };
    Some(Problem::new(kind, span))
}

/// Domux knows the heating, and a fan's speed, only as the AC's.
fn device_of(thing: &Thing, deeds: &[Deed]) -> Option<(String, DeviceKind)> {
    let is_about_speed = |deed: &Deed| {
        matches!(deed.change, Change::Set(Some(Property::Speed), _) | Change::Step(Some(Property::Speed), ..))
    };
    match thing.kind {
        Kind::Light => Some((spelling::name(&thing.name), DeviceKind::Light)),
        Kind::Covering => Some((spelling::name(&thing.name), DeviceKind::Curtain)),
        Kind::AirConditioner => Some((spelling::name(&thing.name), DeviceKind::Ac)),
        Kind::Heating if thing.is_plain => implied_device(Kind::Thermostat),
        Kind::Fan if thing.is_plain && deeds.iter().all(is_about_speed) => implied_device(Kind::Fan),
        _ => None,
    }
}

fn implied_device(kind: Kind) -> Option<(String, DeviceKind)> {
    match kind {
        Kind::Light => Some(("Light".into(), DeviceKind::Light)),
        Kind::Thermostat | Kind::Fan => Some(("AC".into(), DeviceKind::Ac)),
        _ => None,
    }
}

/// `earlier` has the targets of the command before.
pub(super) fn instructions(
    request: &Request,
    earlier: &[Target],
    notes: &mut Vec<Problem>,
) -> Result<Vec<Instruction>, Problem> {
    let Intent::Act(deeds) = &request.intent else { return Ok(Vec::new()) };
    let subject = &request.subject;
    let place = |device, kind| Target {
        device,
        kind,
        room: subject.room.as_ref().map(|(room, _)| spelling::name(&room.name)),
        floor: subject.floor.as_ref().map(|(floor, _)| spelling::name(floor)),
    };
    if let Some((name, span, action)) = scene(subject, deeds) {
        let spans = spans_of(&Deed::plain(Change::EnsureOn, deeds[0].verb), Some(span), subject);
        return Ok(vec![Instruction { action, target: place(name, None), spans }]);
    }
    let borrowed = borrowed_targets(request, deeds, earlier);
    if !borrowed.is_empty() {
        let is_placed = subject.room.is_some() || subject.floor.is_some() || subject.extent.is_some();
        let targets =
            borrowed.into_iter().map(|own| if is_placed { place(own.device.clone(), own.kind) } else { own.clone() });
        return Ok(targets
            .map(|target| lines_for(request, deeds, &target, notes))
            .collect::<Result<Vec<_>, _>>()?
            .concat());
    }
    let device = match (&subject.thing, subject.implied) {
        (Some((thing, _)), _) => device_of(thing, deeds),
        (None, implied) => implied.and_then(implied_device),
    };
    let (name, kind) = device.ok_or_else(|| Problem::new(ProblemKind::NoTarget, request.span))?;
    lines_for(request, deeds, &place(name, Some(kind)), notes)
}

/// A scene that is named on its own, or that the lights are set to.
fn scene(subject: &Subject, deeds: &[Deed]) -> Option<(String, Span, Action)> {
    let (thing, span) = subject.thing.as_ref()?;
    let deed = deeds.last()?;
    let is_only_change = deeds.iter().filter(|deed| deed.change != Change::EnsureOn).count() == 1;
    match (thing.kind, &deed.change) {
        (Kind::Scene, Change::Operate(Operation::Off)) => {
            Some((spelling::scene(&thing.name), *span, Action::Deactivate))
        }
        (Kind::Scene, Change::Operate(Operation::Start)) => {
            Some((spelling::scene(&thing.name), *span, Action::Activate))
        }
        (Kind::Light, Change::Set(Some(Property::Mode), Value::Preset(name)))
            if is_only_change && spelling::known_scene(name).is_some() && spelling::as_light_mode(name).is_none() =>
        {
            Some((spelling::scene(name), deed.value?, Action::Activate))
        }
        _ => None,
    }
}

/// "It" is the last device of the command before, and "them" all of its devices.
fn borrowed_targets<'a>(request: &Request, deeds: &[Deed], earlier: &'a [Target]) -> Vec<&'a Target> {
    let (None, Some(reference)) = (&request.subject.thing, request.subject.reference) else { return Vec::new() };
    let can_do = |target: &&Target| {
        let fault = lines_for(request, deeds, target, &mut Vec::new()).err();
        fault.is_none_or(|fault| fault.kind == ProblemKind::OutOfRange)
    };
    let mut targets: Vec<_> = earlier.iter().filter(can_do).collect();
    if let Some(last) = targets.last().copied().filter(|_| reference != Reference::Them) {
        targets.retain(|target| target.device == last.device);
    }
    targets
}

fn lines_for(
    request: &Request,
    deeds: &[Deed],
    target: &Target,
    notes: &mut Vec<Problem>,
) -> Result<Vec<Instruction>, Problem> {
    let subject = &request.subject;
    let device = target.kind.ok_or_else(|| Problem::new(ProblemKind::Unsupported, request.span))?;
    let is_heating = subject.thing.as_ref().is_some_and(|(thing, _)| thing.kind == Kind::Heating);
    let mut lines: Vec<Instruction> = Vec::new();
    for deed in deeds {
        let action = match action(deed, device, request.span, notes)? {
            None => continue,
            // An AC that is merely turned on might cool.
            Some(Action::TurnOn) if is_heating => {
                Action::Set(Attribute::Mode, Field::Name(spelling::mode(Mode::Heat).into()))
            }
            Some(action) => action,
        };
        if lines.iter().any(|earlier| contradicts(&earlier.action, &action)) {
            let span = deed.value.unwrap_or(request.span);
            return Err(Problem::new(ProblemKind::UnknownWords, span).saying("this is a second value for one setting"));
        }
        let spans = spans_of(deed, subject.thing.as_ref().map(|(_, span)| *span), subject);
        lines.push(Instruction { action, target: target.clone(), spans });
    }
    Ok(lines)
}

fn contradicts(a: &Action, b: &Action) -> bool {
    matches!((a, b), (Action::Set(first, _), Action::Set(second, _)) if first == second && a != b)
}

/// A step's amount has no field.
fn spans_of(deed: &Deed, device: Option<Span>, subject: &Subject) -> [Option<Span>; 7] {
    let [value, unit] = [deed.value, deed.unit].map(|span| span.filter(|_| matches!(deed.change, Change::Set(..))));
    let room = subject.room.as_ref().map(|(_, span)| *span);
    [deed.verb, device, deed.property, value, unit, room, subject.floor.as_ref().map(|(_, span)| *span)]
}
