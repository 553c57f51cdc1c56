//! The movement in each half hour beside the usual, over where the resident was.

use std::{fmt::Write, rc::Rc};

use hearth_core::daily::Diary;
use yew::prelude::*;

use crate::parts::daily::{
    moments::DAY_MINUTES,
    whereabouts::{self, Rows, key, path},
};

const BAR_MINUTES: usize = 30;
/// The part of a bar's width that is left free on each side, in minutes.
const BAR_MARGIN: usize = 6;
/// So that a nearly still day does not look busy, the scale reaches this many minutes at least.
const LEAST_SCALE: f32 = 10.0;

pub fn card(diary: &Rc<Diary>, index: usize) -> Html {
    let day = &diary.days[index];
    let own = day.movement.iter().map(|minutes| f32::from(*minutes));
    let top = own.clone().chain(day.usual_movement.iter().copied()).fold(LEAST_SCALE, f32::max).ceil();
    let has_usual = day.usual_movement.iter().any(|minutes| *minutes > 0.0);
    let moved: f32 = own.clone().sum();
    let mut label = format!("{moved:.0} minutes with movement");
    if has_usual {
        let usual: f32 = day.usual_movement.iter().take(day.movement.len()).sum();
        _ = write!(label, ", beside {usual:.0} on a usual day");
    }
    html! {
        <section class="card movement" aria-label="Movement">
            <h2>{"Movement through the day"}</h2>
            <div class="legend">
                {key("own", "This day")}
                if has_usual { {key("band", "A usual day")} }
                <span class="scale">{format!("Minutes in each half hour, up to {top:.0}")}</span>
            </div>
            <div class="plot">
                <svg viewBox={format!("0 {:.0} {DAY_MINUTES} {top:.0}", -top)} preserveAspectRatio="none" role="img"
                    aria-label={label}>
                    {path("band", bars(&mut day.usual_movement.iter().copied(), 0))}
                    {path("own", bars(&mut own.clone(), BAR_MARGIN))}
                </svg>
            </div>
            {whereabouts::view(diary, Rows::one_day(day))}
        </section>
    }
}

fn bars(heights: &mut dyn Iterator<Item = f32>, margin: usize) -> String {
    let (mut path, width) = (String::new(), BAR_MINUTES - 2 * margin);
    for (half_hour, height) in heights.enumerate() {
        _ = write!(path, "M{} 0v-{height:.1}h{width}V0z", half_hour * BAR_MINUTES + margin);
    }
    path
}
