//! Times in a diary, as minutes since 1970 on the home's clock, and the addresses that show them.

use std::rc::Rc;

use hearth_core::{
    daily::{Diary, WallTime},
    home::{Date, MINUTE, time_of_day},
};
use yew::prelude::*;

use crate::{
    page::route::{Key, Route, Screen},
    wording::short_date,
};

pub const DAY_MINUTES: i64 = 24 * 60;
pub const NOON: i64 = DAY_MINUTES / 2;

pub fn minute_of(time: WallTime) -> i64 {
    time.local_micros().div_euclid(MINUTE)
}

pub fn date_of(minute: i64) -> Date {
    Date::of(minute * MINUTE)
}

/// `07:15`
pub fn clock(minute: i64) -> String {
    format!("{:.5}", time_of_day(minute * MINUTE))
}

/// `07:15`, with its date unless that is `known`.
pub fn clock_and_date(time: WallTime, known: Date) -> String {
    let clock = clock(minute_of(time));
    if time.date() == known { clock } else { format!("{clock} on {}", short_date(time.date())) }
}

/// The Today screen on a date.
pub fn address_of_date(date: Date) -> Route {
    Route::current().to(Screen::Today).with(Key::Date, date)
}

/// The Day screen at a moment. `dates` are the days with events: any other has nothing to play, so Today explains it.
pub fn address_of_moment(minute: i64, dates: &[Date]) -> Route {
    let Some(day) = dates.iter().position(|date| *date == date_of(minute)) else {
        return address_of_date(date_of(minute));
    };
    Route::current().to(Screen::Day).with(Key::Day, day).with(Key::Playhead, minute.rem_euclid(DAY_MINUTES) * 60)
}

/// The place in the diary of the date in the address, or else of the latest day, with a note if it has no such date.
pub fn day_in_address(diary: &Diary) -> (usize, Html) {
    let latest = diary.days.len() - 1;
    let Some(wanted) = Route::current().get::<String>(Key::Date) else { return (latest, Html::default()) };
    match diary.days.iter().position(|day| day.date().to_string() == wanted) {
        Some(index) => (index, Html::default()),
        None => {
            let note = format!("This log has no day {wanted:.20}, so its latest is shown.");
            (latest, html! { <p class="advice" role="status">{note}</p> })
        }
    }
}

/// Moves the present screen to a day. The latest has no date in the address, so that it stays the latest.
pub fn go_to_day(diary: &Diary, index: usize) {
    let route = Route::current();
    match diary.days.get(index).filter(|_| index + 1 < diary.days.len()) {
        Some(day) => route.with(Key::Date, day.date()).go(),
        None => route.without(&[Key::Date]).go(),
    }
}

/// A button that moves the present screen by some days, from wherever the address is by the time of the press.
pub fn step_button(label: &'static str, diary: &Rc<Diary>, days: isize, is_possible: bool) -> Html {
    let diary = diary.clone();
    let onclick = move |_| go_to_day(&diary, day_in_address(&diary).0.saturating_add_signed(days));
    html! { <button disabled={!is_possible} {onclick}>{label}</button> }
}
