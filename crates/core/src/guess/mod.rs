//! A rough guess at the activities of a home that has no labels.
//!
//! `stays` follows the resident from place to place through the home's own days. `rules` says, with hindsight, what
//! each stay was for, and `doorways` when they left and came back. A recogniser is trained on those made-up labels, and
//! so learns this home's sensors and hours. Until there are days to learn from, `simulated` stands in.

mod doorways;
mod rules;
mod simulated;
mod stays;

use std::ops::Range;

pub use simulated::first_guess;

use crate::{
    activity::Recogniser,
    home::{Event, Log},
};

/// With fewer days, the rarer activities have no example. Set by hand.
const FEWEST_DAYS: usize = 4;
/// If the rules find fewer, the sensors show too little of the home for them.
const FEWEST_ACTIVITIES: usize = 3;

/// A recogniser for a home with no labels, learnt from some of its days. `None` if too few of its rooms are known.
///
/// Any labels that the log has are not looked at. With under four days, this is the [`first_guess`].
pub fn guess_from_days(log: &Log, days: Range<usize>) -> Option<Recogniser> {
    let has_enough_days = days.len() >= FEWEST_DAYS;
    let learnt = has_enough_days.then(|| Recogniser::train_rough(&labelled_by_rules(log, days)));
    let is_varied = |recogniser: &Recogniser| recogniser.activities().len() >= FEWEST_ACTIVITIES;
    learnt.flatten().filter(is_varied).or_else(|| first_guess(log))
}

/// A copy of some days, with the rules' labels in place of any others.
fn labelled_by_rules(log: &Log, days: Range<usize>) -> Log {
    let mut copy = Log::new(log.sensors.clone(), log.clock.clone());
    let unlabelled = |event: &Event| Event { activity: None, label_is_unknown: false, ..*event };
    for day in days {
        copy.push_day(log.days[day].date, log.events_of(day..day + 1).iter().map(unlabelled));
    }
    // Episodes may come in any order, and the rules need time to run forwards.
    copy.events.sort_by_key(|event| event.micros);

    let sightings = stays::sightings(&copy);
    let spells = [rules::indoor_spells(&sightings, &copy.clock), doorways::comings_and_goings(&sightings)];
    for rules::Spell { activity, times } in spells.into_iter().flatten() {
        let id = copy.activity_id(activity);
        let [first, end] =
            [times.start, times.end].map(|time| copy.events.partition_point(|event| event.micros < time));
        for event in &mut copy.events[first..end] {
            event.activity = id;
        }
    }
    copy
}
