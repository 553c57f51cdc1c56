//! One clause of a command: what is done, and to what.

use super::tags::{Link, Tag, Verb};
use crate::command::{
    Span, abilities,
    request::{Kind, Operation, Property, Scale, Shift, Subject, Timing, Unit, Value},
    span::Said,
};

/// A stated value: a number, colour, mode, level or scene.
#[derive(Clone, Debug)]
pub(super) struct Stated {
    pub tag: Tag,
    pub text: String,
    pub span: Span,
    pub unit: Said<Unit>,
    pub property: Said<Property>,
    /// The word that introduced it: "to", "by", "in".
    pub link: Option<Link>,
    /// "30 percent closed"
    pub counts_closed: bool,
}

impl Stated {
    pub fn value(&self) -> Value {
        match self.tag {
            Tag::Number(number) if self.counts_closed => Value::Number(100.0 - number, self.unit()),
            Tag::Number(number) => Value::Number(number, self.unit()),
            Tag::Half => Value::Half,
            Tag::Level(level) => Value::Level(level),
            Tag::Extreme(shift) => Value::Extreme(shift),
            Tag::Mode(mode) => Value::Mode(mode),
            Tag::Colour => Value::Colour(self.text.clone()),
            _ => Value::Preset(self.text.clone()),
        }
    }

    pub fn unit(&self) -> Option<Unit> {
        self.unit.map(|(unit, _)| unit)
    }

    pub fn property(&self) -> Option<Property> {
        self.property.map(|(property, _)| property)
    }

    /// Whether such a device could take it. A kind that the table does not know could take anything.
    pub fn fits(&self, kind: Kind) -> bool {
        let Some(row) = abilities::of_kind(kind) else { return true };
        let is_anothers_mode = match self.tag {
            Tag::Mode(mode) => mode.owner().is_some_and(|owner| !row.kinds.contains(&owner)) && self.link.is_some(),
            _ => false,
        };
        !is_anothers_mode && row.settings_for(self.property(), &self.value()).next().is_some()
    }
}

/// What a clause asks for. It can be carried to a clause that only names a device.
#[derive(Clone, Debug, Default)]
pub(super) struct Effect {
    pub verb: Said<Verb>,
    /// The kind of device whose work the verb names: "stop watering".
    pub work: Option<Kind>,
    /// On or off.
    pub switch: Said<bool>,
    pub shifts: Vec<(Shift, Span)>,
    pub values: Vec<Stated>,
    /// Named, and with no value of its own.
    pub property: Said<Property>,
    pub a_bit: bool,
    pub fully: bool,
}

impl Effect {
    pub fn verb(&self) -> Option<Verb> {
        self.verb.map(|(verb, _)| verb)
    }

    pub fn property(&self) -> Option<Property> {
        self.property.map(|(property, _)| property)
    }

    /// It says what to do without help from another clause.
    pub fn is_complete(&self) -> bool {
        let verb_suffices = self.verb().is_some_and(|verb| !verb.is_weak());
        verb_suffices || self.switch.is_some() || !self.shifts.is_empty() || !self.values.is_empty()
    }

    /// Whether such a device could do it.
    pub fn fits(&self, kind: Kind) -> bool {
        let Some(row) = abilities::of_kind(kind) else { return true };
        let is_own_work =
            self.work.is_none_or(|work| abilities::of_kind(work).is_some_and(|own| own.domain == row.domain));
        let needs_special_device = |operation| row.service_for(operation).is_none() && kind_for(operation).is_some();
        let lacks_operation = matches!(self.verb(), Some(Verb::Do(operation)) if needs_special_device(operation));
        is_own_work
            && (!lacks_operation || kind == Kind::Door)
            && self.values.iter().all(|value| value.fits(kind))
            && self
                .shifts
                .iter()
                .all(|(shift, _)| shift.scale == Scale::Any || row.setting_turned(None, *shift).is_some())
            && self.property().is_none_or(|named| row.setting_called(named).is_some())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clause {
    pub span: Span,
    pub effect: Effect,
    pub subject: Subject,
    pub timing: Said<Timing>,
    /// The room came before the device, as in "the den lights".
    pub room_leads: bool,
    /// "The fan", as opposed to "fan".
    pub has_article: bool,
    pub pronoun: Option<Span>,
    /// "It's too dark": `effect` holds the remedy.
    pub is_complaint: bool,
    /// "Some light", as opposed to "a light" or "the light".
    pub wants_some: bool,
    /// As opposed to following a pause, or nothing.
    pub follows_and: bool,
}

impl Clause {
    pub fn kind(&self) -> Option<Kind> {
        self.subject.thing.as_ref().map(|(thing, _)| thing.kind)
    }

    pub fn has_device(&self) -> bool {
        self.subject.thing.is_some()
    }

    pub fn has_room(&self) -> bool {
        self.subject.room.is_some()
    }

    pub fn has_floor(&self) -> bool {
        self.subject.floor.is_some()
    }

    /// "Here" or "everywhere": no room should be carried in.
    pub fn is_placed(&self) -> bool {
        self.subject.extent.is_some()
    }

    pub fn names_something(&self) -> bool {
        self.has_device() || self.has_room() || self.has_floor()
    }

    /// "Dim the lamp", as opposed to "the lamp dimmer".
    pub fn leads_with_change(&self) -> bool {
        self.effect.shifts.first().is_some_and(|(_, span)| span.start == self.span.start)
    }

    /// "... and dim them": the names before it end the instruction before, and do not introduce this one.
    pub fn starts_anew(&self) -> bool {
        self.follows_and && (self.effect.verb.is_some() || self.leads_with_change() || self.pronoun.is_some())
    }

    /// Both got what they do from the same words.
    pub fn shares_effect_with(&self, other: &Self) -> bool {
        let source = |effect: &Effect| {
            let value = effect.values.first().map(|value| value.span);
            let shift = effect.shifts.first().map(|(_, span)| *span);
            value.or(shift).or(effect.switch.map(|(_, span)| span)).or(effect.verb.map(|(_, span)| span))
        };
        source(&self.effect) == source(&other.effect)
    }

    /// The device that goes without saying: "brighter" is about a light, and "22 degrees" about a thermostat.
    pub fn implied_kind(&self) -> Option<Kind> {
        let effect = &self.effect;
        let in_kelvin = effect.values.iter().any(|value| value.unit() == Some(Unit::Kelvin));
        let by_verb = || match effect.verb()? {
            Verb::Do(operation) => kind_for(operation),
            _ => None,
        };
        let properties = effect.values.iter().filter_map(Stated::property).chain(effect.property());
        let is_order =
            effect.verb().is_some_and(|verb| verb != Verb::Wish) || self.has_room() || !effect.shifts.is_empty();
        (effect.work.or(in_kelvin.then_some(Kind::Light)).or_else(by_verb))
            .or_else(|| properties.filter_map(kind_with).next())
            .or_else(|| effect.shifts.iter().find_map(|(shift, _)| kind_on(shift.scale)))
            .or_else(|| effect.values.iter().find_map(|value| kind_taking(value, is_order)))
    }
}

fn kind_for(operation: Operation) -> Option<Kind> {
    use Operation::{Lock, Mute, Next, Previous, Unlock, Unmute};
    match operation {
        Lock | Unlock => Some(Kind::Lock),
        Next | Previous | Mute | Unmute => Some(Kind::Playback),
        _ => None,
    }
}

fn kind_with(property: Property) -> Option<Kind> {
    match property {
        Property::Brightness | Property::Colour | Property::ColourTemperature => Some(Kind::Light),
        Property::Temperature => Some(Kind::Thermostat),
        Property::Speed => Some(Kind::Fan),
        Property::Volume => Some(Kind::Playback),
        Property::Humidity => Some(Kind::Humidifier),
        Property::Position | Property::Mode | Property::Battery => None,
    }
}

fn kind_on(scale: Scale) -> Option<Kind> {
    match scale {
        Scale::Brightness | Scale::Harshness => Some(Kind::Light),
        Scale::Warmth => Some(Kind::Thermostat),
        Scale::Loudness => Some(Kind::Playback),
        Scale::Force | Scale::Any => None,
    }
}

/// A colour or a temperature by itself may be mere talk.
fn kind_taking(value: &Stated, is_order: bool) -> Option<Kind> {
    match (value.tag, value.unit()) {
        (Tag::Mode(mode), _) if value.property.is_some() => mode.owner(),
        (Tag::Colour, _) if is_order => Some(Kind::Light),
        (_, Some(Unit::Degrees | Unit::Celsius | Unit::Fahrenheit)) if is_order => Some(Kind::Thermostat),
        _ => None,
    }
}
