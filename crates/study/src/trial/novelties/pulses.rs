//! Cuts and joins events so that each sensor still goes on and off in turn. A *pulse* is an on and its off.

use hearth_core::home::{DAY, Event, SensorId};
use rustc_hash::FxHashMap;

use crate::trial::days::DayEvents;

/// The time since midnight.
pub(super) fn time_of_day(event: &Event) -> i64 {
    event.micros.rem_euclid(DAY)
}

/// Sorts events from several sources, and keeps each sensor on while any source holds it on.
pub(super) fn merge(events: &mut Vec<Event>) {
    events.sort_by_key(|event| event.micros);
    let mut holders = FxHashMap::<SensorId, u32>::default();
    events.retain(|event| {
        let count = holders.entry(event.reading.sensor).or_default();
        let was_on = *count > 0;
        *count = if event.reading.is_firing() { *count + 1 } else { count.saturating_sub(1) };
        let stays_on = was_on && *count > 0;
        !stays_on
    });
}

/// Whole pulses only: drops an off with no on before it, and an on with no off after it.
/// Each on comes straight before its off, so the result is in the order of the offs.
pub(super) fn whole_pulses(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
    let mut open = FxHashMap::default();
    let mut pulses = Vec::new();
    for event in events {
        if event.reading.is_firing() {
            open.entry(event.reading.sensor).or_insert(event);
        } else if let Some(on) = open.remove(&event.reading.sensor) {
            pulses.extend([on, event]);
        }
    }
    pulses
}

/// Lays other events over a day. They take the label of the day's own event before them.
pub(super) fn overlay(day: &mut DayEvents, mut added: Vec<Event>) {
    for event in &mut added {
        let before = day.events.partition_point(|own| own.micros <= event.micros).saturating_sub(1);
        event.activity = day.events.get(before).and_then(|own| own.activity);
    }
    day.events = [whole_pulses(day.events.iter().copied()), added].concat();
    merge(&mut day.events);
}

#[cfg(test)]
mod tests {
    use hearth_core::home::{ActivityId, Date};

    use super::*;

    fn on(sensor: u16, micros: i64) -> Event {
        Event::new(micros, SensorId(sensor), 1.0, None)
    }

    fn off(sensor: u16, micros: i64) -> Event {
        Event::new(micros, SensorId(sensor), 0.0, None)
    }

    #[test]
    fn overlapping_pulses_of_one_sensor_merge() {
        let mut events = vec![on(0, 1), off(0, 5), on(0, 3), off(0, 8), on(1, 2), off(1, 4)];
        merge(&mut events);
        assert_eq!(events, [on(0, 1), on(1, 2), off(1, 4), off(0, 8)]);
    }

    #[test]
    fn half_pulses_and_repeated_ons_are_dropped() {
        let events = [off(0, 1), on(0, 2), on(1, 3), on(0, 4), off(1, 5), off(0, 6), on(1, 7)];
        assert_eq!(whole_pulses(events), [on(1, 3), off(1, 5), on(0, 2), off(0, 6)]);
    }

    #[test]
    fn overlaid_events_take_the_label_before_them() {
        let during = |activity, event| Event { activity: Some(ActivityId::new(activity)), ..event };
        let mut day = DayEvents { date: Date(0), events: vec![during(0, on(0, 1)), during(1, off(0, 5))] };
        overlay(&mut day, vec![on(1, 3), off(1, 7)]);
        assert_eq!(day.events, [during(0, on(0, 1)), during(0, on(1, 3)), during(1, off(0, 5)), during(1, off(1, 7))]);
    }
}
