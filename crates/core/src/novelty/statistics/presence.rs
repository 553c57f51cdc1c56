//! Statistics of who is in: signs of more people than usual, of an emptier home, and of the front door's use.

use super::{statistic::Measure, view::View};
use crate::novelty::summary::Pair;

/// The log of the number of moves between sensors that hardly ever fire in a row, as when two people set them off.
pub(super) fn odd_moves(view: &View) -> Option<Measure> {
    /// Added to the count, so that a few odd moves in a home that had none make no large ratio.
    const COUNT_FLOOR: f32 = 3.0;

    let count: u32 = view.day.moves.iter().filter(|(pair, _)| is_odd_move(view, **pair)).map(|(_, times)| times).sum();
    Some(Measure::plain(libm::logf(COUNT_FLOOR + count as f32)))
}

fn is_odd_move(view: &View, pair: Pair) -> bool {
    /// Of the quieter sensor's firings. A move that is usually rarer than this is odd.
    const RARE_SHARE: f32 = 0.01;

    let [a, b] = [pair.0, pair.1].map(|slot| view.usual_firings(slot.into()));
    let are_both_known = a > 0.0 && b > 0.0;
    let usual_moves = view.normal.moves.get(&pair).copied().unwrap_or_default();
    are_both_known && usual_moves < RARE_SHARE * a.min(b)
}

/// The log of how many known sensors fire in an active minute.
pub(super) fn crowding(view: &View) -> Option<Measure> {
    /// Summed over the sensors. A quieter day is too noisy to judge.
    const FEWEST_MINUTES: f32 = 30.0;

    let known = view.slots().filter(|slot| view.usual_firings(*slot) > 0.0);
    let minutes: f32 = known.map(|slot| view.minutes(slot)).sum();
    if minutes < FEWEST_MINUTES {
        return None;
    }
    Some(Measure::plain(libm::logf(minutes / view.day.active_minutes as f32)))
}

/// The log of the minutes in which any sensor fired.
pub(super) fn active_minutes(view: &View) -> Option<Measure> {
    Some(Measure::plain(libm::log1pf(view.day.active_minutes as f32)))
}

/// The root of the minutes of long silence in the daytime.
pub(super) fn daytime_quiet(view: &View) -> Option<Measure> {
    Some(Measure::plain(view.day.daytime_quiet_minutes.sqrt()))
}

/// The root of the number of departures by the front door.
pub(super) fn trips(view: &View) -> Option<Measure> {
    let door = view.normal.front_door()?;
    Some(Measure { value: (view.day.sensor(door).departures as f32).sqrt(), sensors: vec![door] })
}

/// The root of one more than the openings of the front door that no trip accounts for.
pub(super) fn idle_door(view: &View) -> Option<Measure> {
    /// Once to leave, and once to come back.
    const OPENINGS_PER_TRIP: u32 = 2;

    let door = view.normal.front_door()?;
    let today = view.day.sensor(door);
    let idle_openings = today.firings.saturating_sub(OPENINGS_PER_TRIP * today.departures);
    Some(Measure { value: (1.0 + idle_openings as f32).sqrt(), sensors: vec![door] })
}
