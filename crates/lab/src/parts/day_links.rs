//! Addresses of the Day screen that say whose answers it shows, and which mistake it opens on.

use crate::{
    messages::{Model, Moment},
    page::route::{Key, Route, Screen},
};

const SCORING_VIEW: &str = "scoring";

/// The address of the Day screen with its playhead on a moment, as one model answered it.
pub fn address_of(moment: &Moment, model: Model) -> Route {
    let route = day_address(model).with(Key::Day, moment.day).with(Key::Playhead, f64::from(moment.time) / 1e3);
    route.with(Key::Label, moment.marking.truth).with(Key::Answer, moment.marking.answer)
}

/// The address of the Day screen at the present place, with one model's answers.
pub fn day_address(model: Model) -> Route {
    let route = Route::current().to(Screen::Day);
    match model {
        Model::Main => route,
        Model::Scoring => route.with(Key::View, SCORING_VIEW),
    }
}

pub fn model_in_address() -> Model {
    let is_scoring = Route::current().get::<String>(Key::View).is_some_and(|view| view == SCORING_VIEW);
    if is_scoring { Model::Scoring } else { Model::Main }
}
