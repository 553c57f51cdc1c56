//! Builds the summary of each day from a stream of steps.

use std::{collections::VecDeque, mem};

use serde::{Deserialize, Serialize};

use super::summary::{BIN_MINUTES, DaySummary, SensorDay, pair_of};
use crate::home::{Change, DAY, Date, HOUR, MINUTE, Reading, SECOND, Sensor, SensorKind, Step};

/// Two firings this close are a move: one person walking, or two people.
const MOVE_MICROS: i64 = 4 * SECOND;
/// Two firings this close are twins: they happened at the same moment.
const TWIN_MICROS: i64 = SECOND / 2;
/// A firing is the twin of at most this many before it, which bounds the cost of a burst.
const MOST_TWINS: usize = 8;
/// A silence this long is a departure, if it began within [`DOOR_TO_SILENCE_MICROS`] of a door's use.
const ABSENCE_MICROS: i64 = 5 * MINUTE;
const DOOR_TO_SILENCE_MICROS: i64 = MINUTE / 2;
/// The part of the day in which silence suggests an empty home rather than sleep.
const DAYTIME_START_MICROS: i64 = 9 * HOUR;
const DAYTIME_END_MICROS: i64 = 22 * HOUR;
/// A shorter silence in the daytime is taken for sitting still.
const LONG_SILENCE_MICROS: i64 = 25 * MINUTE;
/// Pulses are held to this range, so that a glitch or a stuck sensor cannot move their mean far.
const SHORTEST_PULSE_SECONDS: f32 = 0.3;
const LONGEST_PULSE_SECONDS: f32 = 10.0;

/// When a sensor did something, on the home's clock.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Moment {
    micros: i64,
    slot: usize,
}

/// What a sensor last did today.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct SensorState {
    value: Option<f32>,
    on_since_micros: Option<i64>,
    last_minute: i64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Summariser {
    /// By slot. The table grows as new sensors report.
    pub sensors: Vec<Sensor>,
    /// The slot of each of the stream's own sensor ids. Not saved: the stream after a restore may number them afresh.
    #[serde(skip)]
    slots: Vec<Option<usize>>,
    day: DaySummary,
    is_started: bool,
    states: Vec<SensorState>,
    /// The latest firing, last, and those just before it.
    recent: VecDeque<Moment>,
    last_door: Option<Moment>,
}

impl Summariser {
    /// A stream's sensors are matched to these by name, and so keep their slots.
    pub fn knowing(sensors: Vec<Sensor>) -> Self {
        Self { sensors, ..Self::default() }
    }

    /// Tells `on_firing` the slot of each sensor that went on, other than a light.
    pub fn take_in(&mut self, step: &Step, mut on_firing: impl FnMut(usize)) {
        if !self.is_started {
            self.is_started = true;
            self.day.date = Date::of(step.local_micros);
        }
        for reading in step.readings().filter(|reading| reading.change == Change::Value) {
            let slot = self.slot(step, reading.sensor.index());
            let kind = self.sensors[slot].kind;
            if kind == SensorKind::Numeric {
                self.day.has_measurements = true;
                continue;
            }
            let now = Moment { micros: step.local_micros, slot };
            self.count_reading(reading, kind, now);
            if reading.is_firing() {
                self.count_firing(now);
                if kind != SensorKind::LightSwitch {
                    self.day.trail.push(now.micros, slot);
                    on_firing(slot);
                }
            }
            if kind == SensorKind::Door {
                self.last_door = Some(now);
            }
        }
    }

    /// `None` if no step has come since the last call.
    pub fn end_day(&mut self) -> Option<DaySummary> {
        if !self.is_started {
            return None;
        }
        self.is_started = false;
        self.states.clear();
        self.recent.clear();
        self.last_door = None;
        Some(mem::take(&mut self.day))
    }

    /// Between days, gives each of two slots the other's name, and so the other's readings from now on.
    pub fn swap_names(&mut self, a: usize, b: usize) {
        if let Ok([a, b]) = self.sensors.get_disjoint_mut([a, b]) {
            mem::swap(&mut a.name, &mut b.name);
        }
        self.slots.clear();
    }

    /// Whether one that was read from a file is safe to use.
    pub fn is_sound(&self) -> bool {
        let has_state = |moment: &Moment| moment.slot < self.states.len();
        self.day.is_sound(self.sensors.len())
            && self.states.len() == self.day.sensors.len()
            && self.recent.iter().chain(&self.last_door).all(has_state)
    }

    fn slot(&mut self, step: &Step, id: usize) -> usize {
        if self.slots.len() <= id {
            self.slots.resize(id + 1, None);
        }
        if let Some(slot) = self.slots[id] {
            return slot;
        }
        let sensor = &step.sensors[id];
        let known = self.sensors.iter().position(|known| known.name.eq_ignore_ascii_case(&sensor.name));
        let slot = known.unwrap_or(self.sensors.len());
        if known.is_none() {
            self.sensors.push(sensor.clone());
        }
        self.slots[id] = Some(slot);
        slot
    }

    fn count_reading(&mut self, reading: Reading, kind: SensorKind, now: Moment) {
        if self.states.len() <= now.slot {
            self.states.resize(now.slot + 1, SensorState::default());
            self.day.sensors.resize(now.slot + 1, SensorDay::default());
        }
        let state = &mut self.states[now.slot];
        self.day.readings += 1;
        self.day.repeats += u32::from(state.value == Some(reading.value));
        state.value = Some(reading.value);

        // How long a light or a door stays on is up to the resident, and says nothing of the sensor.
        let goes_off_by_itself = !matches!(kind, SensorKind::LightSwitch | SensorKind::Door);
        if reading.is_firing() {
            state.on_since_micros = Some(now.micros);
        } else if let Some(since_micros) = state.on_since_micros.take()
            && goes_off_by_itself
        {
            let seconds = (now.micros - since_micros) as f32 / SECOND as f32;
            let sensor = &mut self.day.sensors[now.slot];
            sensor.pulses += 1;
            sensor.pulse_log_seconds += libm::logf(seconds.clamp(SHORTEST_PULSE_SECONDS, LONGEST_PULSE_SECONDS));
        }
    }

    fn count_firing(&mut self, now: Moment) {
        let minute = now.micros.div_euclid(MINUTE);
        let time_of_day = now.micros.rem_euclid(DAY);
        let previous = self.recent.back().copied();
        let is_new_minute = previous.is_none_or(|previous| previous.micros.div_euclid(MINUTE) != minute);
        self.day.active_minutes += u32::from(is_new_minute);
        self.day.hours |= 1 << (time_of_day / HOUR);
        if let Some(previous) = previous {
            self.count_gap(previous, now);
        }
        self.count_twins(now);

        let sensor = &mut self.day.sensors[now.slot];
        let state = &mut self.states[now.slot];
        sensor.firings += 1;
        sensor.minutes += u32::from(state.last_minute != minute);
        state.last_minute = minute;
        sensor.bins.insert((time_of_day / (BIN_MINUTES * MINUTE)) as usize);
    }

    /// A short gap between two firings may be a move; a long one may be a departure, or a quiet daytime.
    fn count_gap(&mut self, previous: Moment, now: Moment) {
        let gap_micros = now.micros - previous.micros;
        if previous.slot != now.slot && gap_micros <= MOVE_MICROS {
            *self.day.moves.entry(pair_of(previous.slot, now.slot)).or_default() += 1;
        }
        if let Some(door) = self.last_door
            && gap_micros >= ABSENCE_MICROS
            && previous.micros - door.micros < DOOR_TO_SILENCE_MICROS
        {
            self.day.sensors[door.slot].departures += 1;
        }
        let quiet_from = previous.micros.rem_euclid(DAY).max(DAYTIME_START_MICROS);
        let quiet_until = now.micros.rem_euclid(DAY).min(DAYTIME_END_MICROS);
        let quiet_micros = quiet_until - quiet_from;
        if quiet_micros > LONG_SILENCE_MICROS {
            self.day.daytime_quiet_minutes += (quiet_micros / MINUTE) as f32;
        }
    }

    fn count_twins(&mut self, now: Moment) {
        self.recent.retain(|other| now.micros - other.micros <= TWIN_MICROS && other.slot != now.slot);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_TWINS));
        for other in &self.recent {
            *self.day.twins.entry(pair_of(other.slot, now.slot)).or_default() += 1;
        }
        self.recent.push_back(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::{Clock, Event, Log, SensorId};

    const HALL: u16 = 0;
    const SOFA: u16 = 1;
    const DOOR: u16 = 2;

    /// Each reading is its time after 10:00, its sensor and its value.
    fn summarise(readings: &[(i64, u16, f32)]) -> DaySummary {
        let sensors = vec![
            Sensor::new("hall", SensorKind::Motion),
            Sensor::new("sofa", SensorKind::Motion),
            Sensor::new("door", SensorKind::Door),
        ];
        let mut summariser = Summariser::knowing(sensors.clone());
        let start = Date(20_000).midnight() + 10 * HOUR;
        let events: Vec<_> =
            readings.iter().map(|&(micros, id, value)| Event::new(start + micros, SensorId(id), value, None)).collect();
        for (step, _) in Log::new(sensors, Clock::default()).steps_in(&events) {
            summariser.take_in(&step, |_| {});
        }
        let day = summariser.end_day().unwrap();
        assert!(summariser.end_day().is_none());
        day
    }

    #[test]
    fn chatter_adds_firings_but_not_minutes() {
        let day = summarise(&[(0, HALL, 1.0), (SECOND, HALL, 1.0), (3 * SECOND, HALL, 0.0), (MINUTE, HALL, 1.0)]);
        let hall = day.sensor(HALL.into());
        assert_eq!((hall.firings, hall.minutes, day.repeats), (3, 2, 1));
        assert_eq!((hall.pulses, hall.pulse_log_seconds), (1, libm::logf(2.0)));
        assert_eq!(hall.bins.iter().collect::<Vec<_>>(), [60]);
    }

    #[test]
    fn close_firings_are_moves_and_very_close_ones_are_twins_too() {
        let day = summarise(&[(0, HALL, 1.0), (SECOND / 4, SOFA, 1.0), (3 * SECOND, HALL, 1.0), (MINUTE, SOFA, 1.0)]);
        assert_eq!(day.moves, [((HALL, SOFA), 2)].into());
        assert_eq!(day.twins, [((HALL, SOFA), 1)].into());
    }

    #[test]
    fn a_silence_is_a_departure_only_just_after_a_door() {
        let left = summarise(&[(0, DOOR, 1.0), (5 * SECOND, DOOR, 0.0), (HOUR, HALL, 1.0)]);
        let stayed = summarise(&[(0, DOOR, 1.0), (5 * SECOND, DOOR, 0.0), (MINUTE, SOFA, 1.0), (HOUR, HALL, 1.0)]);
        assert_eq!(left.sensor(DOOR.into()).departures, 1);
        assert_eq!(stayed.sensor(DOOR.into()).departures, 0);
    }

    #[test]
    fn only_the_daytime_part_of_a_long_silence_counts() {
        // Silent from 07:00 to 10:00, and then for 20 minutes.
        let day = summarise(&[(-3 * HOUR, HALL, 1.0), (0, HALL, 1.0), (20 * MINUTE, HALL, 1.0)]);
        assert_eq!((day.daytime_quiet_minutes, day.active_hours()), (60.0, 2));
    }
}
