//! A log in terms that any home shares: each sensor is replaced by its kind of place, such as `Kitchen/door`.

use hearth_core::{
    activity::{FEWEST_CHANNELS, channel_of},
    home::{Change, Clock, DAY, Date, Event, Log, Reading, Sensor, SensorId, SensorKind},
};

const DAYS_IN_WEEK: i32 = 7;

fn place_of(sensor: &Sensor) -> Option<Sensor> {
    let kind = if sensor.kind == SensorKind::Door { SensorKind::Door } else { SensorKind::Motion };
    Some(Sensor::new(channel_of(sensor)?, kind))
}

/// The same steps, in wall-clock time. They are moved by whole weeks to begin after `after`, so that homes can be
/// joined. `None` if the sensors show too few places.
pub(super) fn by_place(log: &Log, after: Option<Date>) -> Option<Log> {
    let mut placed = Log { activities: log.activities.clone(), ..Log::new(Vec::new(), Clock::default()) };
    let ids: Vec<_> = log.sensors.iter().map(|sensor| Some(id_among(&mut placed.sensors, place_of(sensor)?))).collect();
    if placed.sensors.len() < FEWEST_CHANNELS {
        return None;
    }
    let first = log.days.first()?.date;
    let weeks = after.map_or(0, |after| (after.0 - first.0).div_euclid(DAYS_IN_WEEK) + 1);
    let shift_days = weeks * DAYS_IN_WEEK;
    // When the clocks go back, the wall's time would too.
    let mut latest = i64::MIN;
    let mut as_placed = |event: &Event| {
        latest = latest.max(log.clock.local_micros(event.micros) + i64::from(shift_days) * DAY);
        let reading = match ids[event.reading.sensor.index()] {
            Some(id) => Reading::new(id, event.reading.value, event.reading.change),
            None => Reading::new(SensorId(0), 0.0, Change::Nothing),
        };
        Event { micros: latest, reading, ..*event }
    };
    for day in &log.days {
        placed.push_day(Date(day.date.0 + shift_days), log.events[day.events.clone()].iter().map(&mut as_placed));
    }
    Some(placed)
}

fn id_among(places: &mut Vec<Sensor>, place: Sensor) -> SensorId {
    let index = places.iter().position(|known| *known == place).unwrap_or_else(|| {
        places.push(place);
        places.len() - 1
    });
    SensorId(index as u16)
}
