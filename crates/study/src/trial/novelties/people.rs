//! Novelties in who lives in the home, and how. Added events are cut from the trial's own days.

use rand::{Rng, seq::SliceRandom};

use super::{DayEvents, Injection, Setting, merge, overlay, whole_pulses};
use crate::trial::Impossible;
use hearth_core::{
    home::{ActivityId, DAY, Event, HOUR, MINUTE, SECOND, SensorId},
    random::Random,
};

pub(super) fn new_activity(setting: &mut Setting, name: &str) -> Result<Injection, Impossible> {
    Ok(Injection { withheld_activity: Some(setting.activity(name)?), ..Injection::nothing() })
}

/// The whole pulses of `length` from `from`, moved to start at `to`. Times are within the day, and wrap round it.
fn stretch(day: &DayEvents, from: i64, to: i64, length: i64) -> Vec<Event> {
    let into = |event: &Event| (event.micros - from).rem_euclid(DAY);
    let mut moved: Vec<_> = day
        .events
        .iter()
        .filter(|event| into(event) < length)
        .map(|event| Event { micros: day.date.midnight() + (to + into(event)) % DAY, ..*event })
        .collect();
    moved.sort_by_key(|event| event.micros);
    whole_pulses(moved)
}

/// A copy of the first inhabitant, an hour or two behind.
pub(super) fn second_inhabitant(hours: i64) -> Result<Injection, Impossible> {
    Ok(Injection::each_day(move |day, random| {
        let start = random.random_range(8 * HOUR..11 * HOUR);
        let copy = stretch(day, start - random.random_range(HOUR..2 * HOUR), start, hours * HOUR);
        overlay(day, copy);
    }))
}

/// Each visitor moves about as the resident did in a busy stretch of the day, while the resident is in.
pub(super) fn visitors((count, hours): (usize, i64)) -> Result<Injection, Impossible> {
    Ok(Injection::each_day(move |day, random| {
        let awake: Vec<_> = day
            .events
            .iter()
            .map(|event| event.micros.rem_euclid(DAY))
            .filter(|time| (8 * HOUR..(22 - hours) * HOUR).contains(time))
            .collect();
        let mut busy_time = || rand::seq::IndexedRandom::choose(&awake[..], random).copied();
        let Some(arrival) = busy_time() else { return };
        let sources: Vec<_> = std::iter::repeat_with(busy_time)
            .take(50)
            .flatten()
            .filter(|from| (from - arrival).abs() > HOUR / 2)
            .take(count)
            .collect();
        let visits = sources.into_iter().flat_map(|from| stretch(day, from, arrival, hours * HOUR)).collect();
        overlay(day, visits);
    }))
}

/// How the resident leaves and comes back, as last seen in the trial's days.
#[derive(Default)]
struct Trip {
    ways: [Vec<Event>; 2],
}

impl Trip {
    fn activities(setting: &Setting) -> Result<[ActivityId; 2], Impossible> {
        Ok([setting.activity("leave_home")?, setting.activity("enter_home")?])
    }

    fn observe(&mut self, day: &DayEvents, activities: [ActivityId; 2]) {
        for run in day
            .events
            .chunk_by(|a, b| a.activity == b.activity)
            .filter(|run| run[run.len() - 1].micros - run[0].micros < 2 * MINUTE)
        {
            if let Some(way) = activities.iter().position(|activity| run[0].activity == Some(*activity)) {
                let pulses =
                    whole_pulses(run.iter().map(|event| Event { micros: event.micros - run[0].micros, ..*event }));
                self.ways[way] = if pulses.is_empty() { std::mem::take(&mut self.ways[way]) } else { pulses };
            }
        }
    }

    fn events(&self, leaves: i64, returns: i64) -> impl Iterator<Item = Event> {
        self.ways
            .iter()
            .zip([leaves, returns])
            .flat_map(|(way, start)| way.iter().map(move |event| Event { micros: start + event.micros, ..*event }))
    }
}

/// The time of an event between 09:00 and 17:00, when the resident is surely in.
fn time_at_home(day: &DayEvents, random: &mut Random) -> Option<i64> {
    let times: Vec<_> = day
        .events
        .iter()
        .map(|event| event.micros)
        .filter(|time| (9 * HOUR..17 * HOUR).contains(&time.rem_euclid(DAY)))
        .collect();
    rand::seq::IndexedRandom::choose(&times[..], random).copied()
}

pub(super) fn away_more(setting: &mut Setting, hours: i64) -> Result<Injection, Impossible> {
    let (activities, mut trip) = (Trip::activities(setting)?, Trip::default());
    Ok(Injection::each_day(move |day, random| {
        trip.observe(day, activities);
        let Some(leaves) = time_at_home(day, random) else { return };
        // Only time at home counts, so that the day really has that much more absence.
        let (mut returns, mut owed) = (leaves, hours * HOUR);
        for pair in day.events.windows(2).filter(|pair| pair[0].micros >= leaves) {
            let gap = pair[1].micros - pair[0].micros;
            owed -= if pair[1].activity == Some(activities[1]) { 0 } else { gap };
            returns = pair[1].micros + owed.min(0);
            if owed <= 0 {
                break;
            }
        }
        let (before, after): (Vec<_>, Vec<_>) = day
            .events
            .iter()
            .filter(|event| !(leaves..returns + MINUTE).contains(&event.micros))
            .partition(|event| event.micros < leaves);
        day.events = [whole_pulses(before), trip.events(leaves, returns).collect(), whole_pulses(after)].concat();
        merge(&mut day.events);
    }))
}

pub(super) fn faked_trips(setting: &mut Setting, per_day: usize) -> Result<Injection, Impossible> {
    let (activities, mut trip) = (Trip::activities(setting)?, Trip::default());
    Ok(Injection::each_day(move |day, random| {
        trip.observe(day, activities);
        let times: Vec<_> = (0..per_day)
            .filter_map(|_| Some((time_at_home(day, random)?, random.random_range(30 * SECOND..3 * MINUTE))))
            .collect();
        overlay(day, times.into_iter().flat_map(|(leaves, length)| trip.events(leaves, leaves + length)).collect());
    }))
}

/// The day moves by `minutes`, each activity's pauses grow or shrink by `stretch`, and some activities change place.
pub(super) fn another_inhabitant(
    setting: &mut Setting,
    (minutes, stretch, moved): (i64, f64, usize),
) -> Result<Injection, Impossible> {
    let mut seats: Vec<(ActivityId, SensorId)> = Vec::new();
    for activity in
        ["relax", "eat", "work", "sleep", "take_medicine"].into_iter().filter_map(|name| setting.activity(name).ok())
    {
        let firings = setting.firings(|event| event.activity == Some(activity));
        let unused =
            (0..firings.len() as u16).map(SensorId).filter(|sensor| seats.iter().all(|seat| seat.1 != *sensor));
        seats.extend(unused.max_by_key(|sensor| firings[sensor.index()]).map(|sensor| (activity, sensor)));
    }
    if seats.len() < moved.max(2) {
        return Err(Impossible(format!(
            "fewer than {} activities with a place of their own are labelled",
            moved.max(2)
        )));
    }
    seats.truncate(moved.max(3));
    seats.shuffle(setting.random);
    let moves: Vec<_> = (0..moved).map(|index| (seats[index], seats[(index + 1) % seats.len()].1)).collect();
    let shift = if setting.random.random() { minutes } else { -minutes } * MINUTE;
    let paces: Vec<_> =
        (0..=ActivityId::LIMIT).map(|_| if setting.random.random() { 1.0 + stretch } else { 1.0 - stretch }).collect();
    let affected = moves.iter().flat_map(|((_, from), to)| [*from, *to]).collect();
    let alter = move |day: &mut DayEvents, _: &mut Random| {
        // Pauses between 07:00 and 22:00 are stretched, then scaled together so that the day keeps its length.
        let is_paced = |pair: &[Event]| {
            pair[1].micros - pair[0].micros > 10 * SECOND
                && pair.iter().all(|event| (7 * HOUR..22 * HOUR).contains(&event.micros.rem_euclid(DAY)))
        };
        let gap = |pair: &[Event]| (pair[1].micros - pair[0].micros) as f64;
        let paced = |pair: &[Event]| gap(pair) * paces[pair[0].activity.map_or(ActivityId::LIMIT, ActivityId::index)];
        let pauses = || day.events.windows(2).filter(|pair| is_paced(pair));
        let scale = pauses().map(gap).sum::<f64>() / pauses().map(paced).sum::<f64>();
        let delays: Vec<_> = day
            .events
            .windows(2)
            .map(|pair| if is_paced(pair) { (paced(pair) * scale - gap(pair)) as i64 } else { 0 })
            .collect();
        let mut delay = shift;
        for (event, more) in day.events.iter_mut().zip(delays.into_iter().chain([0])) {
            event.micros = day.date.midnight() + (event.micros + delay).rem_euclid(DAY);
            delay += more;
        }
        day.events.sort_by_key(|event| event.micros);
        day.events = whole_pulses(day.events.iter().copied());
        for run in day.events.as_chunks_mut::<2>().0.chunk_by_mut(|a, b| a[0].activity == b[0].activity) {
            let Some((_, to)) = moves.iter().find(|((activity, _), _)| run[0][0].activity == Some(*activity)) else {
                continue;
            };
            // The walks there and away stay as they were.
            let settled = run[0][0].micros + MINUTE / 2..run[run.len() - 1][0].micros - MINUTE / 2;
            run.iter_mut()
                .filter(|[on, _]| settled.contains(&on.micros))
                .flatten()
                .for_each(|event| event.reading.sensor = *to);
        }
        merge(&mut day.events);
    };
    Ok(Injection { affected, ..Injection::each_day(alter) })
}
