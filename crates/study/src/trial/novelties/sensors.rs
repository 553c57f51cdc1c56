//! Novelties in the sensors themselves: they go off, appear, read alike or fire too often.

use std::{cmp::Reverse, ops::Range};

use hearth_core::{
    home::{Event, Log, Role, SECOND, SensorId, SensorKind},
    random::Random,
};
use rand::{Rng, seq::SliceRandom};
use rustc_hash::FxHashMap;

use super::{
    injection::Injection,
    pulses::{merge, whole_pulses},
    setting::Setting,
};
use crate::trial::{days::DayEvents, impossible::Impossible};

/// SmartEnv's sizes were written for homes of about this many sensors.
const USUAL_HOME_SENSORS: usize = 40;
/// At most this many sensors are joined into areas, since the work grows with the cube of their number.
const MOST_SENSORS_IN_AREAS: usize = 200;
/// From the end of a motion pulse to the start of its echo.
const ECHO_DELAY: Range<i64> = SECOND..8 * SECOND;
/// An echo is as long as its pulse, up to this.
const LONGEST_ECHO: i64 = 10 * SECOND;

fn shuffled_live_sensors(setting: &mut Setting) -> Vec<SensorId> {
    let mut sensors = setting.live_sensors();
    sensors.shuffle(setting.random);
    sensors
}

/// Sensors picked at random go silent.
pub(in crate::trial) fn some_off(setting: &mut Setting) -> Result<Injection, Impossible> {
    let percent = setting.difficulty.pick([10, 25, 50]);
    let mut sensors = shuffled_live_sensors(setting);
    sensors.truncate((sensors.len() * percent).div_ceil(100));
    Ok(switched_off(sensors))
}

#[derive(Clone, Copy)]
struct Room {
    role: Role,
    /// What is done there.
    activity: &'static str,
    /// In a home of [`USUAL_HOME_SENSORS`].
    sensors: usize,
}

/// One room goes silent. Where rooms are unknown, the sensors most tied to what is done there stand for the room.
pub(in crate::trial) fn room_off(setting: &mut Setting) -> Result<Injection, Impossible> {
    let room = setting.difficulty.pick([
        Room { role: Role::Office, activity: "work", sensors: 5 },
        Room { role: Role::Living, activity: "relax", sensors: 6 },
        Room { role: Role::Bedroom, activity: "sleep", sensors: 7 },
    ]);
    let sensors = match sensors_in_room(setting, room.role) {
        Some(sensors) => sensors,
        None => sensors_standing_for(setting, room)?,
    };
    Ok(switched_off(sensors))
}

/// The live sensors of the first room with that role.
fn sensors_in_room(setting: &Setting, role: Role) -> Option<Vec<SensorId>> {
    let mut sensors = setting.live_sensors();
    let room_of = |id: &SensorId| setting.sensor(*id).likely_room();
    let name = sensors.iter().filter_map(room_of).find(|name| Role::in_words(name) == Some(role))?;
    sensors.retain(|id| room_of(id) == Some(name));
    Some(sensors)
}

/// The live sensors with the largest share of their firings in the room's activity.
fn sensors_standing_for(setting: &Setting, room: Room) -> Result<Vec<SensorId>, Impossible> {
    let activity = setting.activity(room.activity).map_err(|reason| {
        let name = room.role.room_name().to_lowercase();
        Impossible(format!("the {name} is unknown: no sensor names it, and {reason}"))
    })?;
    let during = setting.firings_during(activity);
    let always = setting.firings();
    let thousandths_during = |id: &SensorId| u64::from(during[id.index()]) * 1_000 / u64::from(always[id.index()]);
    let mut sensors = setting.live_sensors();
    sensors.sort_by_key(|id| Reverse(thousandths_during(id)));
    sensors.truncate(setting.scaled(room.sensors, USUAL_HOME_SENSORS));
    Ok(sensors)
}

fn switched_off(sensors: Vec<SensorId>) -> Injection {
    let affected = sensors.clone();
    let injection = Injection::each_day(move |day, _| {
        day.events.retain(|event| !sensors.contains(&event.reading.sensor));
    });
    Injection { affected, ..injection }
}

/// Sensors that agents have never heard of start to report.
pub(in crate::trial) fn more_sensors(setting: &mut Setting) -> Result<Injection, Impossible> {
    let counts = [5, 10, 30];
    Ok(Injection { withheld_are_unlisted: true, ..silent_until_onset(setting, counts) })
}

/// Sensors that were listed, but silent, start to report.
pub(in crate::trial) fn inactive_sensors_wake(setting: &mut Setting) -> Result<Injection, Impossible> {
    let counts = [5, 10, 18];
    Ok(silent_until_onset(setting, counts))
}

/// `counts` are for a home with the usual number of sensors, and the hard count more in reserve.
fn silent_until_onset(setting: &mut Setting, counts: [usize; 3]) -> Injection {
    let [_, _, in_reserve] = counts;
    let mut sensors = shuffled_live_sensors(setting);
    sensors.truncate(setting.scaled(setting.difficulty.pick(counts), USUAL_HOME_SENSORS + in_reserve));
    Injection { affected: sensors.clone(), withheld_sensors: sensors, ..Injection::nothing() }
}

/// Pairs of sensors picked at random read the same.
pub(in crate::trial) fn linked_pairs(setting: &mut Setting) -> Result<Injection, Impossible> {
    let pairs = setting.difficulty.pick([1, 2, 4]);
    let sensors = shuffled_without_lights(setting);
    Ok(linked(sensors.chunks_exact(2).take(pairs).map(|pair| pair.to_vec()).collect()))
}

/// All the sensors of an area read the same. Areas grow by joining the two that the resident moves between most.
pub(in crate::trial) fn linked_areas(setting: &mut Setting) -> Result<Injection, Impossible> {
    let area_count = setting.scaled(setting.difficulty.pick([10, 8, 5]), USUAL_HOME_SENSORS).max(2);
    let traffic = Traffic::count(setting.training);
    let sensors = shuffled_without_lights(setting);
    let mut areas: Vec<_> = sensors.into_iter().take(MOST_SENSORS_IN_AREAS).map(|sensor| vec![sensor]).collect();
    while areas.len() > area_count {
        let pairs = (0..areas.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let busiest = pairs.max_by_key(|&(earlier, later)| traffic.between(&areas[earlier], &areas[later]));
        let Some((earlier, later)) = busiest else { break };
        let joined = areas.remove(later);
        areas[earlier].extend(joined);
    }
    Ok(linked(areas))
}

fn shuffled_without_lights(setting: &mut Setting) -> Vec<SensorId> {
    let mut sensors = shuffled_live_sensors(setting);
    sensors.retain(|id| setting.sensor(*id).kind != SensorKind::LightSwitch);
    sensors
}

/// How often one sensor's firing was followed by another's.
struct Traffic(FxHashMap<(SensorId, SensorId), u32>);

impl Traffic {
    fn count(log: &Log) -> Self {
        let fired = log.events.iter().filter(|event| event.reading.is_firing()).map(|event| event.reading.sensor);
        let mut steps = FxHashMap::default();
        for (from, to) in fired.clone().zip(fired.skip(1)) {
            *steps.entry((from, to)).or_default() += 1;
        }
        Self(steps)
    }

    /// The steps either way between two areas, for each pair of their sensors, so that size alone does not win.
    fn between(&self, one: &[SensorId], other: &[SensorId]) -> u32 {
        let steps = |from, to| self.0.get(&(from, to)).copied().unwrap_or(0);
        let mut total = 0;
        for &here in one {
            for &there in other {
                total += steps(here, there) + steps(there, here);
            }
        }
        total / (one.len() * other.len()) as u32
    }
}

/// Every sensor of a group is on while any of them would be.
fn linked(groups: Vec<Vec<SensorId>>) -> Injection {
    Injection { affected: groups.concat(), ..Injection::each_day(move |day, _| link(day, &groups)) }
}

fn link(day: &mut DayEvents, groups: &[Vec<SensorId>]) {
    let group_of = |event: &Event| groups.iter().find(|group| group.contains(&event.reading.sensor));
    let (grouped, mut events): (Vec<Event>, Vec<Event>) =
        day.events.iter().partition(|event| group_of(event).is_some());
    // Merge each group's pulses as if its first sensor had made them all.
    let mut shared = whole_pulses(grouped);
    for event in &mut shared {
        if let Some(group) = group_of(event) {
            event.reading.sensor = group[0];
        }
    }
    merge(&mut shared);
    // Then copy each reading to the whole group, as one step.
    for mut event in shared {
        let Some(group) = group_of(&event) else { continue };
        for (index, sensor) in group.iter().enumerate() {
            event.reading.sensor = *sensor;
            event.step_goes_on = index + 1 < group.len();
            events.push(event);
        }
    }
    day.events = events;
}

/// A share of the motion pulses is followed by an echo: another pulse like it.
pub(in crate::trial) fn over_firing(setting: &mut Setting) -> Result<Injection, Impossible> {
    let share = setting.difficulty.pick([0.1, 0.25, 0.5]);
    let mut motion_sensors = setting.live_sensors();
    motion_sensors.retain(|id| setting.sensor(*id).kind.is_motion());
    if motion_sensors.is_empty() {
        return Err(Impossible("no sensor is known to be a motion sensor".into()));
    }
    let affected = motion_sensors.clone();
    let injection = Injection::each_day(move |day, random| {
        for sensor in &motion_sensors {
            add_echoes(day, *sensor, share, random);
        }
    });
    Ok(Injection { affected, ..injection })
}

/// An echo that would run into the sensor's next pulse is owed until there is room for it.
fn add_echoes(day: &mut DayEvents, sensor: SensorId, share: f64, random: &mut Random) {
    let own_events = whole_pulses(day.events.iter().copied().filter(|event| event.reading.sensor == sensor));
    let (pulses, _) = own_events.as_chunks::<2>();
    let mut owed = 0;
    for (index, [on, off]) in pulses.iter().enumerate() {
        owed += u32::from(random.random_bool(share));
        let start = off.micros + random.random_range(ECHO_DELAY);
        let end = start + (off.micros - on.micros).min(LONGEST_ECHO);
        let has_room = pulses.get(index + 1).is_some_and(|[next_on, _]| end < next_on.micros);
        if owed > 0 && has_room {
            day.events.extend([Event { micros: start, ..*on }, Event { micros: end, ..*off }]);
            owed -= 1;
        }
    }
}
