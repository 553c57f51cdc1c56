//! The novelty of another inhabitant: the same days, lived at other hours, at another pace and in other places.

use std::ops::Range;

use hearth_core::{
    home::{ActivityId, DAY, Event, HOUR, MINUTE, SECOND, SensorId},
    random::Random,
};
use rand::{Rng, seq::SliceRandom};

use super::{
    injection::Injection,
    pulses::{merge, time_of_day, whole_pulses},
    setting::Setting,
};
use crate::trial::{days::DayEvents, impossible::Impossible};

/// Activities that stay in one place, in the order in which they are picked to move.
const SEATED_ACTIVITIES: [&str; 5] = ["relax", "eat", "work", "sleep", "take_medicine"];
/// Moves are drawn from at least this many seats, where the home has them, so that they differ between seeds.
const SEATS_TO_DRAW_FROM: usize = 3;
/// Only pauses within these times of day change their length.
const WAKING_HOURS: Range<i64> = 7 * HOUR..22 * HOUR;
/// A gap between events is a pause if it is longer than this.
const SHORTEST_PAUSE: i64 = 10 * SECOND;
/// This much at each end of an activity is the walk there or away, which stays as it was.
const WALK_LENGTH: i64 = MINUTE / 2;

/// How far the new inhabitant's habits are from the old one's.
#[derive(Clone, Copy)]
struct Difference {
    /// The whole day is this much earlier or later.
    shift_minutes: i64,
    /// Each activity's pauses grow or shrink by this share.
    pace_change: f64,
    activities_moved: usize,
}

pub(in crate::trial) fn another_inhabitant(setting: &mut Setting) -> Result<Injection, Impossible> {
    let difference = setting.difficulty.pick([
        Difference { shift_minutes: 30, pace_change: 0.15, activities_moved: 1 },
        Difference { shift_minutes: 60, pace_change: 0.3, activities_moved: 2 },
        Difference { shift_minutes: 120, pace_change: 0.6, activities_moved: 4 },
    ]);
    let moves = draw_moves(setting, difference.activities_moved)?;
    let timing = Timing::draw(difference, setting.random);
    let affected = moves.iter().flat_map(|moved| [moved.from.sensor, moved.to]).collect();
    let injection = Injection::each_day(move |day, _| {
        timing.apply(day);
        day.events = whole_pulses(day.events.iter().copied());
        change_seats(&mut day.events, &moves);
        merge(&mut day.events);
    });
    Ok(Injection { affected, ..injection })
}

/// Where an activity is done: the sensor that fires most during it.
#[derive(Clone, Copy)]
struct Seat {
    activity: ActivityId,
    sensor: SensorId,
}

struct Move {
    from: Seat,
    to: SensorId,
}

/// A seat for each labelled activity. No two share a sensor.
fn find_seats(setting: &Setting) -> Vec<Seat> {
    let mut seats: Vec<Seat> = Vec::new();
    for name in SEATED_ACTIVITIES {
        let Ok(activity) = setting.activity(name) else { continue };
        let firings = setting.firings_during(activity);
        let is_free = |sensor: &SensorId| seats.iter().all(|seat| seat.sensor != *sensor);
        let free_sensors = (0..firings.len() as u16).map(SensorId).filter(is_free);
        if let Some(sensor) = free_sensors.max_by_key(|sensor| firings[sensor.index()]) {
            seats.push(Seat { activity, sensor });
        }
    }
    seats
}

/// Sends each of `count` activities to the seat of another.
fn draw_moves(setting: &mut Setting, count: usize) -> Result<Vec<Move>, Impossible> {
    let mut seats = find_seats(setting);
    let needed = count.max(2);
    if seats.len() < needed {
        return Err(Impossible(format!("fewer than {needed} activities with a place of their own are labelled")));
    }
    seats.truncate(count.max(SEATS_TO_DRAW_FROM));
    seats.shuffle(setting.random);
    Ok((0..count).map(|index| Move { from: seats[index], to: seats[(index + 1) % seats.len()].sensor }).collect())
}

/// Gives the pulses of each moved activity to its new sensor. Each on must come straight before its off.
fn change_seats(events: &mut [Event], moves: &[Move]) {
    let (pulses, _) = events.as_chunks_mut::<2>();
    for run in pulses.chunk_by_mut(|[a, _], [b, _]| a.activity == b.activity) {
        let [first_on, _] = run[0];
        let [last_on, _] = run[run.len() - 1];
        let Some(moved) = moves.iter().find(|moved| first_on.activity == Some(moved.from.activity)) else { continue };
        let seated = first_on.micros + WALK_LENGTH..last_on.micros - WALK_LENGTH;
        for [on, off] in run {
            if seated.contains(&on.micros) {
                on.reading.sensor = moved.to;
                off.reading.sensor = moved.to;
            }
        }
    }
}

/// The new inhabitant's hours and pace.
struct Timing {
    shift: i64,
    /// What each activity's pauses are multiplied by. The last is for events with no activity.
    paces: Vec<f64>,
}

impl Timing {
    fn draw(Difference { shift_minutes, pace_change, .. }: Difference, random: &mut Random) -> Self {
        let direction = if random.random() { 1 } else { -1 };
        let draw_pace = |_| if random.random() { 1.0 + pace_change } else { 1.0 - pace_change };
        Self { shift: direction * shift_minutes * MINUTE, paces: (0..=ActivityId::LIMIT).map(draw_pace).collect() }
    }

    /// Moves each event to its new time. Those that cross midnight wrap round the day.
    fn apply(&self, day: &mut DayEvents) {
        let gap_growths = self.gap_growths(&day.events);
        let mut delay = self.shift;
        for (index, event) in day.events.iter_mut().enumerate() {
            event.micros = day.date.midnight() + (event.micros + delay).rem_euclid(DAY);
            delay += gap_growths.get(index).unwrap_or(&0);
        }
        day.events.sort_by_key(|event| event.micros);
    }

    /// How much longer the gap after each event becomes. Pauses are scaled together, so the day keeps its length.
    fn gap_growths(&self, events: &[Event]) -> Vec<i64> {
        let length = |[earlier, later]: &[Event; 2]| (later.micros - earlier.micros) as f64;
        let pace =
            |[earlier, _]: &[Event; 2]| self.paces[earlier.activity.map_or(ActivityId::LIMIT, ActivityId::index)];
        let paced_length = |gap: &[Event; 2]| length(gap) * pace(gap);
        let pauses = || events.array_windows().filter(|gap| is_waking_pause(gap));
        let scale = pauses().map(length).sum::<f64>() / pauses().map(paced_length).sum::<f64>();
        let growth = |gap| if is_waking_pause(gap) { (paced_length(gap) * scale - length(gap)) as i64 } else { 0 };
        events.array_windows().map(growth).collect()
    }
}

fn is_waking_pause([earlier, later]: &[Event; 2]) -> bool {
    let is_awake = |event| WAKING_HOURS.contains(&time_of_day(event));
    later.micros - earlier.micros > SHORTEST_PAUSE && is_awake(earlier) && is_awake(later)
}
