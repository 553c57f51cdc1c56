//! What a stated value means for one kind of device.

use super::{
    Action, Attribute, Problem, ProblemKind, Value,
    clauses::Stated,
    instruction::tenths,
    lexicon::{Scale, Tag, Unit},
};
use crate::home::DeviceKind::{self, Ac, Curtain, Light};

pub(super) fn main_attribute(kind: DeviceKind) -> Attribute {
    match kind {
        Light => Attribute::Brightness,
        Ac => Attribute::Temperature,
        Curtain => Attribute::Position,
    }
}

/// A light's "temperature" is its colour temperature. `None` if the device has no such attribute.
pub(super) fn attribute_on(attribute: Attribute, kind: DeviceKind) -> Option<Attribute> {
    use Attribute::{Brightness, Color, ColorTemperature, Mode, Position, Temperature, WindSpeed};
    match (kind, attribute) {
        (Light, Temperature) => Some(ColorTemperature),
        (Light, Brightness | ColorTemperature | Color | Mode)
        | (Ac, Temperature | WindSpeed | Mode)
        | (Curtain, Position) => Some(attribute),
        _ => None,
    }
}

pub(super) fn fits(value: &Stated, kind: DeviceKind) -> bool {
    let is_anothers_mode = matches!(value.phrase.tag, Tag::Mode(Some(owner)) if owner != kind) && value.link.is_some();
    !is_anothers_mode
        && action(value, None, kind, &mut Vec::new())
            .map_or_else(|problem| problem.kind == ProblemKind::OutOfRange, |_| true)
}

/// `named` is an attribute that the clause names apart from this value.
pub(super) fn action(
    value: &Stated,
    named: Option<Attribute>,
    kind: DeviceKind,
    notes: &mut Vec<Problem>,
) -> Result<Action, Problem> {
    let span = value.unit.map_or(value.phrase.span, |(_, unit)| value.phrase.span.through(unit));
    let unsupported = || Problem::new(ProblemKind::Unsupported, span);
    let named = value.attribute.map(|(attribute, _)| attribute).or(named);
    let named = named.map(|attribute| attribute_on(attribute, kind).ok_or_else(unsupported)).transpose()?;
    let name = value.phrase.name.as_str();
    let set_name = |attribute, name: &str| Ok(Action::Set(attribute, Value::Name(name.into())));
    let attribute = named.unwrap_or(main_attribute(kind));
    let is_about_wind = kind == Ac && named != Some(Attribute::Temperature);
    match (value.phrase.tag, kind) {
        (Tag::Number(number), _) => {
            number_action(number, value, named, kind, notes).map_err(|problem| Problem { span, ..problem })
        }
        (Tag::Colour, Light) => set_name(Attribute::Color, name),
        (Tag::Mode(_), Light)
            if name == "Cool" && named != Some(Attribute::Mode) && (named.is_some() || value.link.is_none()) =>
        {
            Ok(Action::AdjustUp(Attribute::ColorTemperature))
        }
        // The benchmark passes any mode on to a light.
        (Tag::Mode(owner), Light | Ac)
            if (owner != Some(Light) || kind == Light) && named != Some(Attribute::WindSpeed) =>
        {
            set_name(Attribute::Mode, name)
        }
        (Tag::Scene, Light) if name == "Romantic" => set_name(Attribute::Mode, "Romance"),
        (Tag::Level, Ac) if is_about_wind => set_name(Attribute::WindSpeed, name),
        (Tag::Half, Ac) if is_about_wind => set_name(Attribute::WindSpeed, "Medium"),
        (Tag::Extreme(shift), Ac) if is_about_wind && shift.scale == Scale::Any => {
            set_name(Attribute::WindSpeed, if shift.up { "High" } else { "Low" })
        }
        (Tag::Level, _) if name == "High" => Ok(Action::AdjustUp(attribute)),
        (Tag::Level, _) if name == "Low" => Ok(Action::AdjustDown(attribute)),
        (Tag::Half | Tag::Level, Light | Curtain) if attribute == main_attribute(kind) => {
            Ok(Action::Set(attribute, Value::Number(50.0)))
        }
        (Tag::Extreme(shift), _) if shift.scale == Scale::Any || kind == Light => {
            extreme(attribute, shift.up).ok_or_else(unsupported)
        }
        _ => Err(unsupported()),
    }
}

/// The dimmest light is still lit.
pub(super) fn extreme(attribute: Attribute, highest: bool) -> Option<Action> {
    let value = match (attribute, highest) {
        (Attribute::WindSpeed, _) => Value::Name(if highest { "High" } else { "Low" }.into()),
        (Attribute::Brightness, false) => Value::Number(1.0),
        _ => Value::Number(attribute.range().map(|(low, high)| if highest { high } else { low })?),
    };
    Some(Action::Set(attribute, value))
}

fn number_action(
    mut number: f32,
    value: &Stated,
    named: Option<Attribute>,
    kind: DeviceKind,
    notes: &mut Vec<Problem>,
) -> Result<Action, Problem> {
    let span = value.phrase.span;
    let unit = value.unit.map(|(unit, _)| unit);
    let attribute = match (kind, unit) {
        (Light, Some(Unit::Kelvin)) => Attribute::ColorTemperature,
        (Light, None | Some(Unit::Degrees)) if number >= 1_000.0 && named != Some(Attribute::Brightness) => {
            Attribute::ColorTemperature
        }
        (Light, None) if named == Some(Attribute::ColorTemperature) => Attribute::ColorTemperature,
        (Light | Curtain, None | Some(Unit::Percent))
        | (Ac, None | Some(Unit::Degrees | Unit::Celsius | Unit::Fahrenheit)) => main_attribute(kind),
        _ => return Err(Problem::new(ProblemKind::Unsupported, span).saying("this unit does not suit the device")),
    };
    if named.is_some_and(|named| {
        named != attribute && (named, attribute) != (Attribute::Color, Attribute::ColorTemperature)
    }) {
        return Err(Problem::new(ProblemKind::Unsupported, span).saying("this setting does not take such a number"));
    }
    let must_be_fahrenheit =
        kind == Ac && matches!(unit, None | Some(Unit::Degrees)) && (61.0..=86.0).contains(&number);
    if unit == Some(Unit::Fahrenheit) || must_be_fahrenheit {
        // To the half degree, the finest that an AC takes.
        number = ((number - 32.0) / 1.8 * 2.0).round() / 2.0;
        notes.extend(
            must_be_fahrenheit.then(|| Problem::new(ProblemKind::Assumed, span).saying("this was taken as Fahrenheit")),
        );
    }
    match attribute.range() {
        Some((low, high)) if !(low..=high).contains(&number) => Err(Problem::new(ProblemKind::OutOfRange, span)
            .saying(format!("{} goes from {} to {}", attribute.name(), tenths(low), tenths(high)))),
        _ => Ok(Action::Set(attribute, Value::Number(if value.counts_closed { 100.0 - number } else { number }))),
    }
}
