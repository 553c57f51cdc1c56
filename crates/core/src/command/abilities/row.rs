//! The fields of a row in the table, and the questions that a row answers.

use crate::command::request::{Condition, Kind, Operation, Property, Scale, Shift, Unit, Value};

/// A plain number of this much or more is no percentage and no room's temperature.
const LEAST_KELVIN: f32 = 1_000.0;

pub struct Abilities {
    pub domain: &'static str,
    /// What every device of the domain is.
    pub kinds: &'static [Kind],
    /// What more it is, by its `device_class`.
    pub classes: &'static [(&'static str, &'static [Kind])],
    /// What more it is, by the noun that its name ends in: a plug that is called "Desk Lamp" is a light.
    pub may_be_named: &'static [Kind],
    /// What it may be, if neither its class nor its name says.
    pub otherwise: &'static [Kind],
    pub services: &'static [Service],
    /// The first is the one that is meant where none is named.
    pub settings: &'static [Setting],
    /// What can be asked of its state.
    pub conditions: &'static [(Condition, States)],
    /// What it measures, each with the attribute that has the figure.
    pub readings: &'static [(Property, &'static str)],
}

#[derive(Clone, Copy)]
pub enum States {
    In(&'static [&'static str]),
    NotIn(&'static [&'static str]),
}

impl States {
    pub fn include(self, state: &str) -> bool {
        match self {
            Self::In(states) => states.contains(&state),
            Self::NotIn(states) => !states.contains(&state),
        }
    }
}

/// A service that takes no value from the sentence.
#[derive(Clone, Copy)]
pub struct Service {
    pub name: &'static str,
    /// The first is what it is called in a reply.
    pub operations: &'static [Operation],
    /// The state that it leaves the device in.
    pub result: Option<&'static str>,
    /// Data that it always has, which is also the attribute that it sets.
    pub flag: Option<(&'static str, bool)>,
    /// The states in which someone would ask for it. With none, it is any but the `result`.
    pub suits: Option<States>,
    /// The bits of `supported_features` of which it needs one, or 0.
    pub feature: u32,
    pub guard: Guard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Harmless,
    /// On a lock, a door or a gate, it may let someone in.
    Opens,
}

/// A property that can be set.
#[derive(Clone, Copy)]
pub struct Setting {
    pub property: Property,
    /// Other properties that people call it by: a light's "temperature".
    pub also_called: &'static [Property],
    pub service: &'static str,
    /// The key of the service's data.
    pub field: &'static str,
    /// Where its present value is. If empty, that is the state itself.
    pub attribute: &'static str,
    pub feature: u32,
    /// An attribute that lists what the device has, and the entries of which it needs one.
    pub needs: Option<(&'static str, &'static [&'static str])>,
    /// Unless its property is named, it is meant only on a device of this kind.
    pub usual_only_for: Option<Kind>,
    pub control: Control,
}

#[derive(Clone, Copy)]
pub enum Control {
    Dial(Dial),
    Colour,
    /// Low, medium or high.
    Levels(Choices),
    Modes(Choices),
}

/// A number in a range.
#[derive(Clone, Copy)]
pub struct Dial {
    /// What it is spoken in.
    pub unit: Unit,
    /// Where the device gives no range of its own.
    pub range: [f32; 2],
    /// The attributes in which it may give one.
    pub range_attributes: Option<[&'static str; 2]>,
    /// What "minimum" means, where the bottom of the range would be off.
    pub least_lit: Option<f32>,
    /// What 1 in the spoken unit is in the service's data, and in the attribute.
    pub data_factor: f32,
    pub attribute_factor: f32,
    /// For "a bit", and where no amount is said.
    pub small_step: f32,
    pub usual_step: f32,
    /// Words such as "warmer" that turn it, each with whether more of that is a higher number.
    pub scales: &'static [(Scale, bool)],
    /// The services that turn it down and up, for when its present value is not known.
    pub step_services: Option<[&'static str; 2]>,
    /// The key of the data that turns it by an amount, for the same.
    pub step_field: Option<&'static str>,
}

/// One of some names.
#[derive(Clone, Copy)]
pub struct Choices {
    /// The attribute in which a device may list them.
    pub listed_in: &'static str,
    /// Those that it is taken to have if it lists none.
    pub usual: &'static [&'static str],
}

impl Setting {
    fn is_called(&self, named: Property) -> bool {
        self.property == named || self.also_called.contains(&named)
    }

    fn takes(&self, value: &Value, is_named: bool) -> bool {
        match (self.control, value) {
            (Control::Dial(dial), Value::Number(number, unit)) => dial.takes(*number, *unit, is_named),
            (Control::Dial(dial), Value::Extreme(shift)) if shift.scale != Scale::Any => {
                dial.direction_of(*shift).is_some()
            }
            // "Half" and "high" are a share of the whole, which a temperature is not, unless it is named.
            (Control::Dial(dial), Value::Half | Value::Level(_) | Value::Extreme(_)) => {
                dial.unit == Unit::Percent || is_named
            }
            (Control::Levels(_), Value::Extreme(shift)) => shift.scale == Scale::Any,
            (Control::Levels(_), Value::Half | Value::Level(_))
            | (Control::Colour, Value::Colour(_))
            | (Control::Modes(_), Value::Mode(_) | Value::Preset(_)) => true,
            _ => false,
        }
    }

    /// Whether a shift turns it up. `None` if the shift is not about it.
    fn direction_of(&self, shift: Shift) -> Option<bool> {
        match self.control {
            Control::Dial(dial) => dial.direction_of(shift),
            Control::Levels(_) => {
                matches!(shift.scale, Scale::Any | Scale::Force | Scale::Loudness).then_some(shift.up)
            }
            Control::Colour | Control::Modes(_) => None,
        }
    }
}

impl Dial {
    fn takes(&self, number: f32, unit: Option<Unit>, is_named: bool) -> bool {
        let may_be_kelvin = number >= LEAST_KELVIN;
        match (self.unit, unit) {
            (Unit::Kelvin, None | Some(Unit::Degrees)) => may_be_kelvin || is_named && unit.is_none(),
            (_, None) => !may_be_kelvin || is_named,
            (Unit::Degrees, Some(Unit::Celsius | Unit::Fahrenheit)) => true,
            (own, Some(unit)) => own == unit,
        }
    }

    fn direction_of(&self, shift: Shift) -> Option<bool> {
        if shift.scale == Scale::Any {
            return Some(shift.up);
        }
        self.scales.iter().find(|(scale, _)| *scale == shift.scale).map(|(_, rises)| shift.up == *rises)
    }
}

impl Abilities {
    pub fn service_for(&self, operation: Operation) -> Option<&Service> {
        self.services.iter().find(|service| service.operations.contains(&operation))
    }

    pub fn setting_called(&self, named: Property) -> Option<&Setting> {
        let own = self.settings.iter().find(|setting| setting.property == named);
        own.or_else(|| self.settings.iter().find(|setting| setting.is_called(named)))
    }

    /// The settings that a value could be for, the likeliest first.
    pub fn settings_for(&self, named: Option<Property>, value: &Value) -> impl Iterator<Item = &Setting> {
        self.settings.iter().filter(move |setting| {
            named.is_none_or(|named| setting.is_called(named)) && setting.takes(value, named.is_some())
        })
    }

    /// The setting that a shift turns, and whether it turns it up. A word such as "warmer" overrules a named property.
    pub fn setting_turned(&self, named: Option<Property>, shift: Shift) -> Option<(&Setting, bool)> {
        let setting = match (shift.scale, named) {
            (Scale::Any, Some(named)) => self.setting_called(named),
            (Scale::Any, None) => self.settings.first(),
            _ => self.settings.iter().find(|setting| setting.direction_of(shift).is_some()),
        }?;
        Some((setting, setting.direction_of(shift)?))
    }

    pub fn states_for(&self, condition: Condition) -> Option<States> {
        self.conditions.iter().find(|(own, _)| *own == condition).map(|(_, states)| *states)
    }
}
