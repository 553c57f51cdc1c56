//! The settings that live in the address, so that a link reproduces a trial. One that makes no sense is refused.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use hearth_study::trial::{Difficulty, Novelty, Protocol};
use yew::prelude::*;

use crate::{
    page::route::{Key, Route},
    parts::controls::{input, select},
};

pub const HOME: Setting = Setting { key: Key::Home, label: "Home", default: "flat" };
pub const SEED: Setting = Setting { key: Key::Seed, label: "Seed", default: "1" };
pub const DAYS: Setting = Setting { key: Key::TrialDays, label: "Days", default: "60" };
pub const NOVELTY: Setting = Setting { key: Key::Novelty, label: "Novelty", default: "204" };
pub const DIFFICULTY: Setting = Setting { key: Key::Difficulty, label: "Difficulty", default: "medium" };
pub const HINT: Setting = Setting { key: Key::Hint, label: "Hint", default: "-1" };
pub const BUDGET: Setting = Setting { key: Key::LabelBudget, label: "Label budget, after the alarm", default: "0.5" };
pub const PROTOCOL: Setting = Setting { key: Key::Protocol, label: "Protocol", default: "hearth" };
pub const ONSET: Setting = Setting { key: Key::Onset, label: "On which episode does the novelty begin?", default: "1" };
pub const TRIALS_PER_CELL: Setting = Setting { key: Key::TrialsPerCell, label: "Trials a cell", default: "3" };

/// Why a setting cannot be used, as a sentence for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub String);

impl Refusal {
    pub fn new(name: &str, text: &str, expected: impl Display) -> Self {
        let given = if text.is_empty() { "empty".into() } else { format!("\"{text}\"") };
        Self(format!("{name} cannot be {given}. It must be {expected}."))
    }

    pub fn view(&self) -> Html {
        html! { <p class="advice refusal" role="alert">{&self.0}</p> }
    }
}

pub struct Setting {
    key: Key,
    label: &'static str,
    /// What is used where the address does not say.
    default: &'static str,
}

impl Setting {
    pub fn text(&self, route: &Route) -> String {
        route.get(self.key).unwrap_or_else(|| self.default.into())
    }

    /// `expected` ends the sentence "It must be".
    pub fn read<T>(&self, route: &Route, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Refusal> {
        let name = match self.key {
            Key::Onset => "The episode",
            Key::LabelBudget => "The label budget",
            _ => self.label,
        };
        let text = self.text(route);
        parse(&text).ok_or_else(|| Refusal::new(name, &text, expected))
    }

    pub fn whole_number<T>(&self, route: &Route, range: RangeInclusive<T>) -> Result<T, Refusal>
    where
        T: FromStr + PartialOrd + Display,
    {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(route, &expected, |text| within(text, &range))
    }

    pub fn number_field(&self) -> Html {
        input(self.label, "number", self.text(&Route::current()), set(self.key))
    }

    /// A value in the address that is not among the options is listed too, so that the list never shows another.
    pub fn list<V: ToString, T: ToString>(&self, options: impl IntoIterator<Item = (V, T)>) -> Html {
        let current = self.text(&Route::current());
        let mut options: Vec<_> =
            options.into_iter().map(|(value, text)| (value.to_string(), text.to_string())).collect();
        if options.iter().all(|(value, _)| *value != current) {
            options.push((current.clone(), current.clone()));
        }
        select(self.label, current, options, set(self.key))
    }
}

/// Puts a value in the address. Changed settings are not yet a run.
pub fn set(key: Key) -> Callback<String> {
    Callback::from(move |value: String| Route::current().without(&[Key::Run]).with(key, value).go())
}

pub fn within<T: FromStr + PartialOrd>(text: &str, range: &RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}

pub fn novelty(route: &Route) -> Result<Novelty, Refusal> {
    NOVELTY.read(route, "one of the codes in the list", |text| text.parse::<u16>().ok()?.try_into().ok())
}

pub fn difficulty(route: &Route) -> Result<Difficulty, Refusal> {
    DIFFICULTY.read(route, "easy, medium or hard", Difficulty::named)
}

pub fn protocol(route: &Route) -> Result<Protocol, Refusal> {
    PROTOCOL.read(route, "hearth or wsu", Protocol::named)
}

pub fn label_budget(route: &Route) -> Result<f64, Refusal> {
    BUDGET.read(route, "a share from 0 to 1", |text| within(text, &(0.0..=1.0)))
}

#[cfg(test)]
mod tests {
    use hearth_core::simulate::Home;

    use super::*;

    #[test]
    fn the_defaults_are_those_of_the_command_line() {
        let route = Route::default();
        assert_eq!(Home::named(&HOME.text(&route)), Some(Home::default()));
        assert_eq!(difficulty(&route), Ok(Difficulty::default()));
        assert_eq!(protocol(&route), Ok(Protocol::default()));
        assert_eq!(label_budget(&route), Ok(hearth_study::trial::Rules::default().budget));
    }

    #[test]
    fn a_setting_that_makes_no_sense_is_refused_and_not_replaced() {
        let with = |key, text| Route::default().with(key, text);
        let days = |text| DAYS.whole_number(&with(Key::TrialDays, text), 8..=400);
        assert_eq!(days("8"), Ok(8));
        assert_eq!(days("7").unwrap_err().0, "Days cannot be \"7\". It must be a whole number from 8 to 400.");
        for text in ["", "-5", "401", "9.5", "many"] {
            assert!(days(text).is_err(), "{text}");
        }
        assert!(label_budget(&with(Key::LabelBudget, "NaN")).is_err());
        assert!(novelty(&with(Key::Novelty, "999")).is_err());
    }
}
