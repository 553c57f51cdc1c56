//! What one change is, as a Domux action on one kind of device.

use super::{
    instruction::{Action, Attribute, Value as Field},
    spelling,
};
use crate::{
    command::{
        Problem, ProblemKind, Span,
        abilities::{self, Abilities},
        english::tenths,
        request::{Change, Deed, Kind, Level, Mode, Operation, Property, Shift, StepSize, Unit, Value},
    },
    home::DeviceKind,
};

/// A temperature in this range can only be Fahrenheit, since it is Domux's range in that unit.
const FAHRENHEIT_RANGE: std::ops::RangeInclusive<f32> = 61.0..=86.0;

pub(super) fn kind_of(device: DeviceKind) -> Kind {
    match device {
        DeviceKind::Light => Kind::Light,
        DeviceKind::Ac => Kind::AirConditioner,
        DeviceKind::Curtain => Kind::Covering,
    }
}

fn attribute_of(property: Property) -> Option<Attribute> {
    Some(match property {
        Property::Brightness => Attribute::Brightness,
        Property::Colour => Attribute::Color,
        Property::ColourTemperature => Attribute::ColorTemperature,
        Property::Position => Attribute::Position,
        Property::Temperature => Attribute::Temperature,
        Property::Speed => Attribute::WindSpeed,
        Property::Mode => Attribute::Mode,
        Property::Volume | Property::Humidity | Property::Battery => return None,
    })
}

/// `None` for a change that Domux leaves unsaid. `clause` is the span to blame where the deed has no value.
pub(super) fn action(
    deed: &Deed,
    device: DeviceKind,
    clause: Span,
    notes: &mut Vec<Problem>,
) -> Result<Option<Action>, Problem> {
    let row = abilities::of_kind(kind_of(device)).expect("the table has Domux's three kinds");
    let span = deed.quantity().unwrap_or(clause);
    let action = match &deed.change {
        Change::EnsureOn => return Ok(None),
        Change::Operate(operation) => operated(*operation, device),
        Change::Set(named, value) => set(row, *named, value, span, notes)?,
        Change::Step(named, shift, size) => {
            notes.extend(matches!(size, StepSize::By(..)).then(|| Problem::new(ProblemKind::LostAmount, span)));
            turned(row, *named, *shift, *size)
        }
        Change::AddItem(_) | Change::TickOffItem(_) => None,
    };
    action.map(Some).ok_or_else(|| Problem::new(ProblemKind::Unsupported, span))
}

fn operated(operation: Operation, device: DeviceKind) -> Option<Action> {
    match operation {
        Operation::Stop | Operation::Pause if device == DeviceKind::Curtain => Some(Action::Pause),
        Operation::On | Operation::Start | Operation::Open => Some(Action::TurnOn),
        Operation::Off | Operation::Stop | Operation::Pause | Operation::Close => Some(Action::TurnOff),
        _ => None,
    }
}

fn turned(row: &Abilities, named: Option<Property>, shift: Shift, size: StepSize) -> Option<Action> {
    let (setting, up) = row.setting_turned(named, shift)?;
    match (attribute_of(setting.property)?, size, up) {
        (Attribute::Position, StepSize::AllTheWay, true) => Some(Action::TurnOn),
        (Attribute::Position, StepSize::AllTheWay, false) => Some(Action::TurnOff),
        (attribute, StepSize::AllTheWay, _) => extreme(attribute, up),
        (attribute, _, true) => Some(Action::AdjustUp(attribute)),
        (attribute, _, false) => Some(Action::AdjustDown(attribute)),
    }
}

fn set(
    row: &Abilities,
    named: Option<Property>,
    value: &Value,
    span: Span,
    notes: &mut Vec<Problem>,
) -> Result<Option<Action>, Problem> {
    let Some(attribute) = row.settings_for(named, value).find_map(|setting| attribute_of(setting.property)) else {
        return Ok(None);
    };
    let to_name = |name: &str| Some(Action::Set(attribute, Field::Name(name.into())));
    let is_light = row.kinds.contains(&Kind::Light);
    Ok(match (value, attribute) {
        (Value::Number(number, unit), _) => {
            Some(Action::Set(attribute, Field::Number(in_range(*number, *unit, attribute, span, notes)?)))
        }
        (Value::Colour(name), _) => to_name(&spelling::name(name)),
        // The benchmark passes any mode on to a light.
        (Value::Mode(mode), _) if is_light || mode.owner() != Some(Kind::Light) => to_name(spelling::mode(*mode)),
        (Value::Preset(name), _) if is_light => {
            spelling::as_light_mode(name).and_then(|mode: Mode| to_name(spelling::mode(mode)))
        }
        (Value::Extreme(shift), _) => extreme(attribute, shift.up),
        (Value::Level(level), Attribute::WindSpeed) => to_name(spelling::level(*level)),
        (Value::Half, Attribute::WindSpeed) => to_name(spelling::level(Level::Medium)),
        (Value::Level(Level::High), _) => Some(Action::AdjustUp(attribute)),
        (Value::Level(Level::Low), _) => Some(Action::AdjustDown(attribute)),
        (Value::Half | Value::Level(_), Attribute::Brightness | Attribute::Position) => {
            Some(Action::Set(attribute, Field::Number(50.0)))
        }
        _ => None,
    })
}

/// The dimmest light is still lit.
fn extreme(attribute: Attribute, is_highest: bool) -> Option<Action> {
    let value = match (attribute, is_highest) {
        (Attribute::WindSpeed, _) => {
            Field::Name(spelling::level(if is_highest { Level::High } else { Level::Low }).into())
        }
        (Attribute::Brightness, false) => Field::Number(1.0),
        _ => Field::Number(attribute.range().map(|(low, high)| if is_highest { high } else { low })?),
    };
    Some(Action::Set(attribute, value))
}

/// In Domux's unit.
fn in_range(
    said: f32,
    unit: Option<Unit>,
    attribute: Attribute,
    span: Span,
    notes: &mut Vec<Problem>,
) -> Result<f32, Problem> {
    let is_unstated = matches!(unit, None | Some(Unit::Degrees));
    let must_be_fahrenheit = attribute == Attribute::Temperature && is_unstated && FAHRENHEIT_RANGE.contains(&said);
    if must_be_fahrenheit {
        notes.push(Problem::new(ProblemKind::Assumed, span).saying("this was taken as Fahrenheit"));
    }
    let number = if must_be_fahrenheit || unit == Some(Unit::Fahrenheit) { abilities::to_celsius(said) } else { said };
    match attribute.range() {
        Some((low, high)) if !(low..=high).contains(&number) => Err(Problem::new(ProblemKind::OutOfRange, span)
            .saying(format!("{} goes from {} to {}", attribute.name(), tenths(low), tenths(high)))),
        _ => Ok(number),
    }
}
