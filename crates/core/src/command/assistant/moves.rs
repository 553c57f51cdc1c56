//! One change on one device: the service and its data, as the table has them.

use serde_json::Value as Json;

use super::{
    actor::{Actor, Move},
    dials,
};
use crate::command::{
    abilities::{Choices, Control, Guard, Service, Setting},
    english::{
        colours::{Tint, tint},
        replies::{Happening, Obstacle},
        terms::terms,
    },
    request::{Change, Condition, Kind, Level, Mode, Operation, Property, Shift, StepSize, Unit, Value},
};

impl Actor<'_> {
    fn has_setting(&self, setting: &Setting, is_named: bool) -> bool {
        let has_needed = |(attribute, needed): (&str, &[&str])| {
            self.list(attribute).is_none_or(|own| own.iter().any(|own| needed.contains(own)))
        };
        self.has_feature(setting.feature)
            && setting.needs.is_none_or(has_needed)
            && (is_named || setting.usual_only_for.is_none_or(|kind| self.device.is(kind)))
    }

    /// `None` if there is nothing to do. `spoken_as` is the kind that the device was called.
    pub fn plan(&self, change: &Change, spoken_as: Option<Kind>) -> Result<Option<Move>, Obstacle> {
        match change {
            Change::EnsureOn if self.is(Condition::On) != Some(false) => return Ok(None),
            Change::EnsureOn => self.turn_on(spoken_as),
            Change::Operate(Operation::On | Operation::Start) if self.device.is(Kind::Thermostat) => {
                self.turn_on(spoken_as)
            }
            Change::Operate(operation) => self.operate(*operation),
            Change::Set(named, value) => self.set(*named, value),
            Change::Step(named, shift, size) => self.step(*named, *shift, *size),
            Change::AddItem(item) => self.change_list("add_item", item.clone(), Happening::Added(item.clone())),
            Change::TickOffItem(item) => self.tick_off(item),
        }
        .map(Some)
    }

    pub fn operate(&self, operation: Operation) -> Result<Move, Obstacle> {
        let services = self.device.abilities.services.iter();
        let mut able =
            services.filter(|service| service.operations.contains(&operation) && self.has_feature(service.feature));
        Ok(self.move_by(able.next().ok_or(Obstacle::Unable)?))
    }

    fn move_by(&self, service: &Service) -> Move {
        let state = self.entity.state.as_str();
        let is_partly_open =
            self.entity.number("current_position").is_some_and(|position| position > 0.0 && position < 100.0);
        let is_needless = match service.flag {
            Some((attribute, flag)) => self.entity.attributes.get(attribute) == Some(&Json::Bool(flag)),
            None => service.result == Some(state) && !is_partly_open,
        };
        Move {
            service: service.name,
            data: service.flag.iter().map(|(attribute, flag)| ((*attribute).into(), (*flag).into())).collect(),
            happening: Happening::Operated(service.operations[0]),
            is_needless,
            suits_state: !is_needless && service.suits.is_none_or(|states| states.include(state)),
            guard: service.guard,
        }
    }

    /// A device that can both heat and cool is put in the mode that it was called by.
    fn turn_on(&self, spoken_as: Option<Kind>) -> Result<Move, Obstacle> {
        let has_both = self.list("hvac_modes").is_some_and(|modes| modes.contains(&"heat") && modes.contains(&"cool"));
        match spoken_as {
            Some(Kind::Heating) if has_both => self.set(None, &Value::Mode(Mode::Heat)),
            Some(Kind::AirConditioner) if has_both => self.set(None, &Value::Mode(Mode::Cool)),
            _ => self.operate(Operation::On).map(|on| Move { is_needless: self.is(Condition::On) == Some(true), ..on }),
        }
    }

    /// By the first setting that can take the value. Failing that, the first that came close says why.
    fn set(&self, named: Option<Property>, value: &Value) -> Result<Move, Obstacle> {
        let value = &as_white(value).unwrap_or_else(|| value.clone());
        let settings = self
            .device
            .abilities
            .settings_for(named.filter(|_| !matches!(value, Value::Number(_, Some(Unit::Kelvin)))), value);
        let mut obstacle = Obstacle::Unable;
        for setting in settings.filter(|setting| self.has_setting(setting, named.is_some())) {
            match self.set_by(setting, value) {
                Ok(done) => return Ok(done),
                Err(cause) if obstacle == Obstacle::Unable => obstacle = cause,
                Err(_) => {}
            }
        }
        Err(obstacle)
    }

    fn set_by(&self, setting: &Setting, value: &Value) -> Result<Move, Obstacle> {
        let name = match (setting.control, value) {
            (Control::Dial(dial), _) => return dials::set(self, setting, &dial, value),
            (Control::Colour, Value::Colour(name)) => match tint(name) {
                Some(Tint::Css(css)) => css.into(),
                _ => return Err(Obstacle::Unable),
            },
            (Control::Levels(choices) | Control::Modes(choices), _) => self.choose(choices, &names_of(value))?,
            _ => return Err(Obstacle::Unable),
        };
        Ok(self.set_to_name(setting, name))
    }

    pub fn set_to_name(&self, setting: &Setting, name: String) -> Move {
        let present = if setting.attribute.is_empty() {
            Some(self.entity.state.as_str())
        } else {
            self.entity.text(setting.attribute)
        };
        Move {
            service: setting.service,
            happening: Happening::Set(setting.property, name.replace('_', " ")),
            is_needless: present == Some(&name) && self.is_active(),
            data: [(setting.field.into(), name.into())].into_iter().collect(),
            suits_state: self.is_active(),
            guard: Guard::Harmless,
        }
    }

    /// The first of the wanted names that the device has, as it spells it.
    fn choose(&self, choices: Choices, wanted: &[&str]) -> Result<String, Obstacle> {
        let own = self.list(choices.listed_in);
        let known = own.as_deref().unwrap_or(choices.usual);
        let is_alike = |own: &str, wanted: &str| own.replace('_', " ").eq_ignore_ascii_case(&wanted.replace('_', " "));
        match wanted.iter().find_map(|wanted| known.iter().find(|own| is_alike(own, wanted))) {
            Some(name) => Ok((*name).into()),
            None if known.is_empty() => Err(Obstacle::Unable),
            None => Err(Obstacle::OnlyChoices(known.iter().map(|name| name.replace('_', " ")).collect())),
        }
    }

    fn step(&self, named: Option<Property>, shift: Shift, size: StepSize) -> Result<Move, Obstacle> {
        let turned = self.device.abilities.setting_turned(named, shift);
        let (setting, up) = turned.filter(|(setting, _)| self.has_setting(setting, true)).ok_or(Obstacle::Unable)?;
        match setting.control {
            Control::Dial(dial) => dials::turn(self, setting, &dial, up, size),
            Control::Levels(choices) => {
                let present =
                    choices.usual.iter().position(|level| Some(*level) == self.entity.text(setting.attribute));
                let last = choices.usual.len() - 1;
                let next = match (present.filter(|_| size != StepSize::AllTheWay), up) {
                    (Some(present), true) => (present + 1).min(last),
                    (Some(present), false) => present.saturating_sub(1),
                    (None, true) => last,
                    (None, false) => 0,
                };
                Ok(self.set_to_name(setting, self.choose(choices, &[choices.usual[next]])?))
            }
            Control::Colour | Control::Modes(_) => Err(Obstacle::Unable),
        }
    }

    fn change_list(&self, service: &'static str, item: String, happening: Happening) -> Result<Move, Obstacle> {
        let data = [("item".into(), item.into())].into_iter().collect();
        let done = Move { service, data, happening, is_needless: false, suits_state: true, guard: Guard::Harmless };
        self.device.is(Kind::List).then_some(done).ok_or(Obstacle::Unable)
    }

    /// Where the list gives its items, the item must be one of them, and is called as it is there.
    fn tick_off(&self, spoken: &str) -> Result<Move, Obstacle> {
        let words = |item: &str| terms(item).into_iter().map(|term| term.word).collect::<Vec<_>>();
        let item = match self.list("items") {
            Some(items) => items
                .into_iter()
                .find(|own| words(own) == words(spoken))
                .ok_or_else(|| Obstacle::NoSuchItem(spoken.into()))?,
            None => spoken,
        };
        let mut done = self.change_list("update_item", item.into(), Happening::TickedOff(item.into()))?;
        done.data.insert("status".into(), "completed".into());
        Ok(done)
    }
}

fn as_white(value: &Value) -> Option<Value> {
    let name = match value {
        Value::Colour(name) => name,
        Value::Mode(Mode::CandleLight) => "candle light",
        _ => return None,
    };
    match tint(name)? {
        Tint::White { kelvin } => Some(Value::Number(kelvin, Some(Unit::Kelvin))),
        Tint::Css(_) => None,
    }
}

/// What Home Assistant's devices call a level or a mode, the likeliest first.
fn names_of(value: &Value) -> Vec<&str> {
    match value {
        Value::Level(Level::Low) | Value::Extreme(Shift { up: false, .. }) => vec!["low"],
        Value::Level(Level::Medium) | Value::Half => vec!["medium", "middle"],
        Value::Level(Level::High) | Value::Extreme(_) => vec!["high"],
        Value::Mode(Mode::Cool) => vec!["cool"],
        Value::Mode(Mode::Heat) => vec!["heat"],
        Value::Mode(Mode::Dry) => vec!["dry"],
        Value::Mode(Mode::FanOnly) => vec!["fan_only"],
        Value::Mode(Mode::Auto) => vec!["auto", "heat_cool"],
        Value::Mode(Mode::Eco) => vec!["eco"],
        Value::Mode(Mode::Reading) => vec!["reading"],
        Value::Mode(Mode::Romance) => vec!["romance"],
        Value::Mode(Mode::Soft) => vec!["soft"],
        Value::Preset(name) => vec![name],
        Value::Mode(Mode::CandleLight) | Value::Number(..) | Value::Colour(_) => Vec::new(),
    }
}
