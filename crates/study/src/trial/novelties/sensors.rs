//! Novelties in the sensors themselves.

use rand::{Rng, seq::SliceRandom};

use super::{Injection, Setting, merge, whole_pulses};
use crate::trial::{Difficulty, Impossible};
use hearth_core::home::{Event, Role, SECOND, SensorId, SensorKind};

fn shuffled(setting: &mut Setting) -> Vec<SensorId> {
    let mut sensors = setting.live_sensors();
    sensors.shuffle(setting.random);
    sensors
}

fn switched_off(affected: Vec<SensorId>) -> Result<Injection, Impossible> {
    let off = affected.clone();
    Ok(Injection {
        affected,
        ..Injection::each_day(move |day, _| day.events.retain(|event| !off.contains(&event.reading.sensor)))
    })
}

pub(super) fn some_off(setting: &mut Setting, percent: usize) -> Result<Injection, Impossible> {
    let sensors = shuffled(setting);
    switched_off(sensors[..(sensors.len() * percent).div_ceil(100)].to_vec())
}

/// Where rooms are unknown, the sensors most tied to what is done there stand for the room.
pub(super) fn room_off(setting: &mut Setting, difficulty: Difficulty) -> Result<Injection, Impossible> {
    let (role, activity, count) =
        difficulty.pick([(Role::Office, "work", 5), (Role::Living, "relax", 6), (Role::Bedroom, "sleep", 7)]);
    let mut sensors = setting.live_sensors();
    let room = |id: &SensorId| setting.training.sensors[id.index()].likely_room();
    if let Some(name) = sensors.iter().filter_map(room).find(|name| Role::in_words(name) == Some(role)) {
        return switched_off(sensors.iter().copied().filter(|id| room(id) == Some(name)).collect());
    }
    let activity = setting.activity(activity).map_err(|reason| {
        Impossible(format!("the {} is unknown: no sensor names it, and {}", role.room_name().to_lowercase(), reason.0))
    })?;
    let (during, always) = (setting.firings(|event| event.activity == Some(activity)), setting.firings(|_| true));
    sensors.sort_by_key(|id| std::cmp::Reverse(u64::from(during[id.index()]) * 1_000 / u64::from(always[id.index()])));
    switched_off(sensors[..setting.scaled(count, 40)].to_vec())
}

pub(super) fn more(
    setting: &mut Setting,
    count: usize,
    out_of: usize,
    unlisted: bool,
) -> Result<Injection, Impossible> {
    let withheld_sensors = shuffled(setting)[..setting.scaled(count, out_of)].to_vec();
    Ok(Injection { affected: withheld_sensors.clone(), withheld_sensors, unlisted, ..Injection::nothing() })
}

/// Every sensor of a group is on while any of them would be.
fn linked(groups: Vec<Vec<SensorId>>) -> Result<Injection, Impossible> {
    let affected = groups.concat();
    let alter = move |day: &mut super::DayEvents, _: &mut _| {
        let group_of = |event: &Event| groups.iter().find(|group| group.contains(&event.reading.sensor));
        let as_sensor = |mut event: Event, sensor| {
            event.reading.sensor = sensor;
            event
        };
        let (grouped, alone): (Vec<_>, Vec<_>) = day.events.iter().partition(|event| group_of(event).is_some());
        let mut shared: Vec<_> = whole_pulses(grouped)
            .into_iter()
            .filter_map(|event| Some(as_sensor(event, group_of(&event)?[0])))
            .collect();
        merge(&mut shared);
        let copies = shared.iter().flat_map(|event| {
            let group = group_of(event).map_or(&[][..], Vec::as_slice);
            group
                .iter()
                .enumerate()
                .map(|(index, sensor)| Event { step_goes_on: index + 1 < group.len(), ..as_sensor(*event, *sensor) })
        });
        day.events = alone.into_iter().chain(copies).collect();
    };
    Ok(Injection { affected, ..Injection::each_day(alter) })
}

fn unlit(setting: &mut Setting) -> Vec<SensorId> {
    shuffled(setting)
        .into_iter()
        .filter(|id| setting.training.sensors[id.index()].kind != SensorKind::LightSwitch)
        .collect()
}

pub(super) fn linked_pairs(setting: &mut Setting, pairs: usize) -> Result<Injection, Impossible> {
    linked(unlit(setting).chunks_exact(2).take(pairs).map(<[_]>::to_vec).collect())
}

/// Areas grow by joining the groups that the resident moves between most, for their size.
pub(super) fn linked_areas(setting: &mut Setting, areas: usize) -> Result<Injection, Impossible> {
    let mut steps = rustc_hash::FxHashMap::<_, u32>::default();
    let firings = setting.training.events.iter().map(|event| event.reading).filter(|reading| reading.is_firing());
    firings
        .clone()
        .zip(firings.skip(1))
        .for_each(|(from, to)| *steps.entry((from.sensor, to.sensor)).or_default() += 1);
    let mut groups: Vec<_> = unlit(setting).into_iter().take(200).map(|sensor| vec![sensor]).collect();
    while groups.len() > setting.scaled(areas, 40).max(2) {
        let tie = |(a, b): &(usize, usize)| {
            let pairs =
                groups[*a].iter().flat_map(|from| groups[*b].iter().flat_map(move |to| [(*from, *to), (*to, *from)]));
            pairs.filter_map(|pair| steps.get(&pair)).sum::<u32>() / (groups[*a].len() * groups[*b].len()) as u32
        };
        let Some((a, b)) = (0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b))).max_by_key(tie) else { break };
        let joined = groups.remove(b);
        groups[a].extend(joined);
    }
    linked(groups)
}

/// A share of the motion pulses is followed by another like it, once the sensor is free.
pub(super) fn over_firing(setting: &mut Setting, share: f64) -> Result<Injection, Impossible> {
    let affected: Vec<_> =
        setting.live_sensors().into_iter().filter(|id| setting.training.sensors[id.index()].kind.is_motion()).collect();
    if affected.is_empty() {
        return Err(Impossible("no sensor is known to be a motion sensor".into()));
    }
    let motion = affected.clone();
    let alter = move |day: &mut super::DayEvents, random: &mut hearth_core::random::Random| {
        for sensor in &motion {
            let pulses = whole_pulses(day.events.iter().copied().filter(|event| event.reading.sensor == *sensor));
            let mut owed = 0;
            for (index, [on, off]) in pulses.as_chunks::<2>().0.iter().enumerate() {
                owed += u32::from(random.random_bool(share));
                let start = off.micros + random.random_range(SECOND..8 * SECOND);
                let end = start + (off.micros - on.micros).min(10 * SECOND);
                if owed > 0 && pulses.get(2 * index + 2).is_some_and(|next| end < next.micros) {
                    day.events.extend([Event { micros: start, ..*on }, Event { micros: end, ..*off }]);
                    owed -= 1;
                }
            }
        }
    };
    Ok(Injection { affected, ..Injection::each_day(alter) })
}
