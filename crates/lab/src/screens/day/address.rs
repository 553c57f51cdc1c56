//! Keeps the playhead in the address, and follows the address when Back or Forward changes it.

use gloo::{events::EventListener, timers::callback::Interval, utils::window};
use yew::prelude::*;

use crate::{
    messages::Marking,
    page::route::{Key, Route, Screen},
    parts::{
        day_links::{day_address, model_in_address},
        playhead::{Move, Playhead},
    },
};

/// Browsers limit how often the address may change.
const WRITE_EVERY_MS: u32 = 350;

/// The playhead's time in the address, in milliseconds after midnight.
pub fn time() -> Option<f64> {
    Route::current()
        .get::<f64>(Key::Playhead)
        .filter(|seconds| seconds.is_finite())
        .map(|seconds| (seconds * 1e3).round())
}

/// The move to where the address puts the playhead.
fn seek() -> Option<Move> {
    let (route, time) = (Route::current(), time()?);
    Some(match route.get(Key::Label).zip(route.get(Key::Answer)) {
        Some((truth, answer)) => Move::SeekMarked(time, Marking { truth, answer }),
        None => Move::Seek(time),
    })
}

#[hook]
pub fn use_address(playhead: &Playhead, act: &Callback<Move>) {
    let unwritten = use_mut_ref(|| None);
    *unwritten.borrow_mut() = Some((playhead.day.index, playhead.time));
    use_effect_with(act.clone(), move |act| {
        let follow = {
            let act = act.clone();
            move || {
                if let Some(seek) = seek() {
                    act.emit(seek);
                }
            }
        };
        follow();
        if let Some(factor) = Route::current().get::<f64>(Key::Zoom).filter(|times| *times > 1.0) {
            act.emit(Move::Zoom(1.0 / factor));
        }
        let on_address = EventListener::new(&window(), "hashchange", move |_| follow());
        let writer = Interval::new(WRITE_EVERY_MS, move || {
            if let Some((day, time)) = unwritten.take() {
                write(day, time);
            }
        });
        move || drop((on_address, writer))
    });
}

/// Leaves the address alone if it has already moved on to another screen or day.
fn write(day: usize, time: f64) {
    let route = Route::current();
    let is_this_screen = route.is_front_page() || route.screen() == Some(Screen::Day);
    let is_this_day = route.get(Key::Day).is_none_or(|wanted: usize| wanted == day);
    if is_this_screen && is_this_day {
        day_address(model_in_address()).with(Key::Day, day).with(Key::Playhead, time.floor() / 1e3).replace();
    }
}
