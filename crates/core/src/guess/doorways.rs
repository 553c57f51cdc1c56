//! When the resident left the home, and when they came back.

use super::{rules::Spell, stays::Sighting};
use crate::home::{MINUTE, Role, SECOND};

// These were chosen on the real homes of the manual, with one setting for all.
/// Sightings at the entrance that follow each other this closely are one passage.
const LONGEST_PAUSE: i64 = MINUTE;
/// The steps to and from the door belong to it.
const APPROACH: i64 = 8 * SECOND;
/// A home that is still for this long beside a passage is taken to be empty.
const EMPTY_AFTER: i64 = 2 * MINUTE;

pub(super) fn comings_and_goings(sightings: &[Sighting]) -> Vec<Spell> {
    let (at_entrance, indoors): (Vec<Sighting>, Vec<Sighting>) =
        sightings.iter().partition(|sighting| sighting.role == Role::Entrance);
    let has_sighting_between = |from: i64, to: i64| {
        let next = indoors.partition_point(|sighting| sighting.micros < from);
        indoors.get(next).is_some_and(|sighting| sighting.micros <= to)
    };
    let passages = at_entrance.chunk_by(|sighting, next| next.micros - sighting.micros <= LONGEST_PAUSE);
    let spells = passages.filter_map(|passage| {
        let (start, end) = (passage[0].micros, passage[passage.len() - 1].micros);
        let was_in = has_sighting_between(start - EMPTY_AFTER, start);
        let is_in = has_sighting_between(end, end + EMPTY_AFTER);
        let activity = match (was_in, is_in) {
            // She only answered the door.
            (true, true) => return None,
            (false, true) => "enter_home",
            (_, false) => "leave_home",
        };
        Some(Spell { activity, times: start - APPROACH..end + APPROACH })
    });
    spells.collect()
}

#[cfg(test)]
mod tests {
    use super::{super::stays::sightings_at, Role::*, *};

    #[test]
    fn the_side_on_which_the_home_is_still_tells_leaving_from_entering() {
        let outing = sightings_at(&[(0, Living), (10, Entrance), (15, Entrance), (3_600, Entrance), (3_610, Kitchen)]);
        let spells = comings_and_goings(&outing);
        assert_eq!(spells.iter().map(|spell| spell.activity).collect::<Vec<_>>(), ["leave_home", "enter_home"]);
        assert_eq!(spells[0].times, 2 * SECOND..23 * SECOND);
        assert_eq!(comings_and_goings(&sightings_at(&[(0, Living), (10, Entrance), (40, Living)])), []);
    }
}
