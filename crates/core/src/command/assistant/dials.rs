//! Settings that are numbers. No value outside the device's range is ever sent.

use serde_json::Value as Json;

use super::actor::{Actor, Move};
use crate::command::{
    abilities::{self, Dial, FAHRENHEIT_PER_CELSIUS, Guard, Setting},
    english::{
        replies::{Happening, Obstacle},
        reports,
    },
    request::{Condition, Level, Property, StepSize, Unit, Value},
};

/// As Home Assistant divides a fan's three speeds.
const LOW_SHARE: f32 = 0.33;
const MEDIUM_SHARE: f32 = 0.5;
/// What a light that does not tell its white is taken to be at.
const NEUTRAL_KELVIN: f32 = 3_500.0;

pub(super) fn range(actor: &Actor, dial: &Dial) -> [f32; 2] {
    [0, 1].map(|end| dial.range_attributes.and_then(|names| actor.entity.number(names[end])).unwrap_or(dial.range[end]))
}

/// In the spoken unit.
pub(super) fn present(actor: &Actor, setting: &Setting, dial: &Dial) -> Option<f32> {
    let number = actor.entity.number(setting.attribute)? / dial.attribute_factor;
    Some(if dial.unit == Unit::Degrees { number } else { number.round() })
}

pub(super) fn shown(actor: &Actor, unit: Unit, number: f32) -> String {
    let unit = match (unit, actor.temperature_unit) {
        (Unit::Percent, _) => "%",
        (Unit::Kelvin, _) => "K",
        (_, Some(Unit::Celsius)) => "°C",
        (_, Some(_)) => "°F",
        (_, None) => "°",
    };
    reports::figure(number, unit)
}

pub(super) fn set(actor: &Actor, setting: &Setting, dial: &Dial, value: &Value) -> Result<Move, Obstacle> {
    let [low, high] = range(actor, dial);
    let share = |share: f32| (low + share * (high - low)).round();
    let has_known_ends = dial.unit != Unit::Degrees || dial.range != [low, high];
    let number = match (value, actor.temperature_unit) {
        (Value::Number(number, Some(Unit::Fahrenheit)), Some(Unit::Celsius)) => abilities::to_celsius(*number),
        (Value::Number(number, Some(Unit::Celsius)), Some(Unit::Fahrenheit)) => abilities::to_fahrenheit(*number),
        (Value::Number(number, _), _) => *number,
        _ if !has_known_ends => return Err(Obstacle::NotKnown),
        (Value::Half | Value::Level(Level::Medium), _) => share(MEDIUM_SHARE),
        (Value::Level(Level::Low), _) => share(LOW_SHARE),
        (Value::Extreme(shift), _) if !shift.up => dial.least_lit.unwrap_or(low),
        _ => high,
    };
    if !(low..=high).contains(&number) {
        let [low, high] = [low, high].map(|end| shown(actor, dial.unit, end));
        return Err(Obstacle::OutOfRange { low, high });
    }
    Ok(to(actor, setting, dial, number))
}

pub(super) fn to(actor: &Actor, setting: &Setting, dial: &Dial, number: f32) -> Move {
    let number = if dial.unit == Unit::Degrees { number } else { number.round() };
    let present = present(actor, setting, dial);
    let opens = setting.property == Property::Position && number > present.unwrap_or(0.0);
    Move {
        service: setting.service,
        data: [(setting.field.into(), json(number * dial.data_factor))].into_iter().collect(),
        happening: Happening::Set(setting.property, shown(actor, dial.unit, number)),
        is_needless: present == Some(number) && !is_dark(actor, dial),
        suits_state: actor.is_active(),
        guard: if opens { Guard::Opens } else { Guard::Harmless },
    }
}

/// Setting a light or a fan also turns it on, so what is off stands at nothing.
fn is_dark(actor: &Actor, dial: &Dial) -> bool {
    (dial.least_lit.is_some() || dial.unit == Unit::Kelvin) && actor.is(Condition::On) == Some(false)
}

pub(super) fn turn(actor: &Actor, setting: &Setting, dial: &Dial, up: bool, size: StepSize) -> Result<Move, Obstacle> {
    let is_dark = is_dark(actor, dial);
    if is_dark && (!up || dial.least_lit.is_none()) {
        return Err(Obstacle::IsOff);
    }
    let [low, high] = range(actor, dial);
    let amount = amount(actor, dial, size)?;
    let step = if up { amount } else { -amount };
    let is_whole_way = amount >= high - low;
    let start = if is_dark { Some(0.0) } else { present(actor, setting, dial) };
    let property = setting.property;
    let mut done = match (start.or(is_whole_way.then_some(low)), dial.step_field, dial.step_services) {
        (_, None, Some(services)) if start.is_none() && !is_whole_way => {
            Move { service: services[usize::from(up)], data: Default::default(), ..to(actor, setting, dial, low) }
        }
        (Some(start), ..) => {
            let least = dial.least_lit.unwrap_or(low).min(if is_dark { high } else { start });
            let number = (start + step).min(high).max(least.max(low));
            let happening = Happening::Turned { property, up, to: Some(shown(actor, dial.unit, number)) };
            return Ok(Move { happening, ..to(actor, setting, dial, number) });
        }
        (None, Some(field), _) => {
            Move { data: [(field.into(), json(step))].into_iter().collect(), ..to(actor, setting, dial, low) }
        }
        (None, ..) if dial.unit == Unit::Kelvin => to(actor, setting, dial, (NEUTRAL_KELVIN + step).min(high).max(low)),
        (None, ..) => return Err(Obstacle::NotKnown),
    };
    (done.happening, done.is_needless) = (Happening::Turned { property, up, to: None }, false);
    Ok(done)
}

fn amount(actor: &Actor, dial: &Dial, size: StepSize) -> Result<f32, Obstacle> {
    let is_fahrenheit = dial.unit == Unit::Degrees && actor.temperature_unit == Some(Unit::Fahrenheit);
    let per_step = if is_fahrenheit { FAHRENHEIT_PER_CELSIUS.round() } else { 1.0 };
    Ok(match size {
        StepSize::Usual => dial.usual_step * per_step,
        StepSize::Small => dial.small_step * per_step,
        StepSize::AllTheWay if dial.unit == Unit::Degrees && range(actor, dial) == dial.range => {
            return Err(Obstacle::NotKnown);
        }
        StepSize::AllTheWay => f32::MAX,
        StepSize::By(number, _) if number <= 0.0 => return Err(Obstacle::Unable),
        StepSize::By(number, Some(Unit::Celsius)) if is_fahrenheit => (number * FAHRENHEIT_PER_CELSIUS).round(),
        StepSize::By(number, Some(Unit::Fahrenheit))
            if actor.temperature_unit == Some(Unit::Celsius) && dial.unit == Unit::Degrees =>
        {
            (number / FAHRENHEIT_PER_CELSIUS * 2.0).round() / 2.0
        }
        StepSize::By(number, Some(Unit::Celsius | Unit::Fahrenheit)) if dial.unit == Unit::Degrees => number,
        StepSize::By(number, unit) if unit.is_none_or(|unit| unit == dial.unit) => number,
        StepSize::By(..) => return Err(Obstacle::Unable),
    })
}

/// To two decimal places, and whole where it is whole.
pub(super) fn json(number: f32) -> Json {
    let hundredths = (f64::from(number) * 100.0).round() as i64;
    if hundredths % 100 == 0 { (hundredths / 100).into() } else { (hundredths as f64 / 100.0).into() }
}
