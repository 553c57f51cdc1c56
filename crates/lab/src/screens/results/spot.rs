//! Where a click on the picture of every day leads.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    messages::{Analysis, Moment},
    page::route::{Key, Route, Screen},
    parts::{
        day_links::{address_of, day_address},
        time_axis::DAY_MS,
    },
};

/// A day that was picked, with the time that was pointed at, in milliseconds. The keyboard points at none.
#[derive(Clone, Copy)]
pub struct Spot {
    pub day: usize,
    pub time: Option<f64>,
}

impl Spot {
    /// The mistake that is drawn here, or close enough to have been aimed at.
    fn mistake(self, mistakes: &[Moment], bins: usize) -> Option<&Moment> {
        let mut of_day = mistakes.iter().filter(|mistake| mistake.day == self.day);
        let Some(time) = self.time else { return of_day.next() };
        let distance = |mistake: &&Moment| (f64::from(mistake.time) - time).abs() as u32;
        of_day.min_by_key(distance).filter(|mistake| f64::from(distance(mistake)) <= DAY_MS / bins as f64)
    }
}

/// `errors_of` is the analysis whose errors are on show, if any are. They open with the answers that were scored.
pub fn opener(errors_of: Option<Rc<Analysis>>) -> Callback<Spot> {
    Callback::from(move |spot: Spot| {
        let seconds = (spot.time.unwrap_or(DAY_MS / 2.0) / 1e3).round();
        let at_spot = |route: Route| route.with(Key::Day, spot.day).with(Key::Playhead, seconds);
        let Some(analysis) = &errors_of else { return at_spot(Route::current().to(Screen::Day)).go() };
        let model = analysis.scored_model();
        match spot.mistake(&analysis.answers_of(model).mistakes, analysis.errors[spot.day].len()) {
            Some(mistake) => address_of(mistake, model).go(),
            None => at_spot(day_address(model)).go(),
        }
    })
}
