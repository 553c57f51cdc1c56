//! One day boiled down to what the statistics need. It uses no labels.

use std::collections::VecDeque;

use crate::home::{Change, DAY, Date, HOUR, MINUTE, SECOND, Sensor, SensorKind, Step};

pub(super) const BINS: usize = 144;
/// Two firings this close are one person moving, or two people.
const MOVE_MICROS: i64 = 4 * SECOND;
const TWIN_MICROS: i64 = SECOND / 2;
const ABSENCE_MICROS: i64 = 5 * MINUTE;

/// Two sensors, the lower first.
pub(super) type Pair = (u16, u16);

#[derive(Clone, Debug, Default)]
pub(super) struct SensorDay {
    pub firings: u32,
    /// Minutes in which it fired. Chatter inflates firings, but not these.
    pub minutes: u32,
    /// The ten-minute bins in which it fired, as bits.
    pub bins: [u64; 3],
    /// Silences that began just after it fired.
    pub departures: u32,
    /// The times that it went off again, and the summed logs of how long it had been on.
    pub pulses: u32,
    pub pulse_log_seconds: f32,
    last_minute: i64,
    on_since: Option<i64>,
    value: Option<f32>,
}

impl SensorDay {
    pub fn active_bins(&self) -> impl Iterator<Item = usize> {
        (0..BINS).filter(|bin| self.bins[bin / 64] >> (bin % 64) & 1 == 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct DaySummary {
    pub date: Date,
    pub sensors: Vec<SensorDay>,
    pub readings: u32,
    /// Readings that repeat the state that the sensor was already in.
    pub repeats: u32,
    pub active_minutes: u32,
    /// The hours with any firing, as bits.
    pub hours: u32,
    pub daytime_quiet_minutes: f32,
    pub moves: Vec<(Pair, u32)>,
    pub twins: Vec<(Pair, u32)>,
}

impl DaySummary {
    /// Otherwise it was only partly recorded, or spent away.
    pub fn is_full(&self, fewest_hours: u32) -> bool {
        self.hours.count_ones() >= fewest_hours
    }

    pub fn sensor(&self, slot: usize) -> &SensorDay {
        static IDLE: SensorDay = SensorDay {
            firings: 0,
            minutes: 0,
            bins: [0; 3],
            departures: 0,
            pulses: 0,
            pulse_log_seconds: 0.0,
            last_minute: 0,
            on_since: None,
            value: None,
        };
        self.sensors.get(slot).unwrap_or(&IDLE)
    }
}

/// Builds summaries from a stream. Its table of sensors grows as new ones fire.
#[derive(Clone, Debug, Default)]
pub(super) struct Summariser {
    pub sensors: Vec<Sensor>,
    slots: Vec<Option<usize>>,
    day: DaySummary,
    recent: VecDeque<(i64, usize)>,
    last_door: Option<(i64, usize)>,
    moves: Vec<Pair>,
    twins: Vec<Pair>,
    is_started: bool,
}

impl Summariser {
    pub fn knowing(sensors: Vec<Sensor>) -> Self {
        Self { sensors, ..Self::default() }
    }

    fn slot(&mut self, step: &Step, id: usize) -> usize {
        self.slots.resize(self.slots.len().max(id + 1), None);
        *self.slots[id].get_or_insert_with(|| {
            let sensor = &step.sensors[id];
            self.sensors.iter().position(|known| known.name.eq_ignore_ascii_case(&sensor.name)).unwrap_or_else(|| {
                self.sensors.push(sensor.clone());
                self.sensors.len() - 1
            })
        })
    }

    pub fn take_in(&mut self, step: &Step) {
        if !std::mem::replace(&mut self.is_started, true) {
            self.day.date = Date::of(step.local_micros);
        }
        for reading in step.readings().filter(|reading| reading.change == Change::Value) {
            let slot = self.slot(step, reading.sensor.index());
            let (kind, now) = (self.sensors[slot].kind, step.local_micros);
            if kind == SensorKind::Numeric {
                continue;
            }
            self.day.sensors.resize(self.day.sensors.len().max(slot + 1), SensorDay::default());
            let sensor = &mut self.day.sensors[slot];
            self.day.readings += 1;
            self.day.repeats += u32::from(sensor.value.replace(reading.value) == Some(reading.value));
            let on_since = std::mem::replace(&mut sensor.on_since, reading.is_firing().then_some(now));
            if let Some(since) =
                on_since.filter(|_| !reading.is_firing() && !matches!(kind, SensorKind::LightSwitch | SensorKind::Door))
            {
                sensor.pulses += 1;
                sensor.pulse_log_seconds += libm::logf(((now - since) as f32 / SECOND as f32).clamp(0.3, 10.0));
            }
            if reading.is_firing() {
                self.fire(slot, now);
            }
            if kind == SensorKind::Door {
                self.last_door = Some((now, slot));
            }
        }
    }

    fn fire(&mut self, slot: usize, now: i64) {
        let pair = |other: usize| (slot.min(other) as u16, slot.max(other) as u16);
        let (day, minute, time_of_day) = (&mut self.day, now.div_euclid(MINUTE), now.rem_euclid(DAY));
        let previous = self.recent.back().copied();
        day.active_minutes += u32::from(previous.is_none_or(|(micros, _)| micros.div_euclid(MINUTE) != minute));
        day.hours |= 1 << (time_of_day / HOUR);
        if let Some((before, other)) = previous {
            self.moves.extend((other != slot && now - before <= MOVE_MICROS).then(|| pair(other)));
            if let Some((_, door)) =
                self.last_door.filter(|(used, _)| now - before >= ABSENCE_MICROS && before - used < MINUTE / 2)
            {
                day.sensors[door].departures += 1;
            }
            let daytime = time_of_day.min(22 * HOUR) - before.rem_euclid(DAY).max(9 * HOUR);
            day.daytime_quiet_minutes += if daytime > 25 * MINUTE { (daytime / MINUTE) as f32 } else { 0.0 };
        }
        self.recent.retain(|(micros, other)| now - micros <= TWIN_MICROS && *other != slot);
        self.twins.extend(self.recent.iter().rev().take(8).map(|(_, other)| pair(*other)));
        self.recent.drain(..self.recent.len().saturating_sub(8));
        self.recent.push_back((now, slot));
        let (sensor, bin) = (&mut day.sensors[slot], (time_of_day / (10 * MINUTE)) as usize);
        sensor.firings += 1;
        sensor.minutes += u32::from(std::mem::replace(&mut sensor.last_minute, minute) != minute);
        sensor.bins[bin / 64] |= 1 << (bin % 64);
    }

    /// `None` if no step has come since the last call.
    pub fn end_day(&mut self) -> Option<DaySummary> {
        let tally = |pairs: &mut Vec<Pair>| {
            pairs.sort_unstable();
            std::mem::take(pairs).chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect()
        };
        self.recent.clear();
        self.last_door = None;
        let day = DaySummary {
            moves: tally(&mut self.moves),
            twins: tally(&mut self.twins),
            ..std::mem::take(&mut self.day)
        };
        std::mem::take(&mut self.is_started).then_some(day)
    }
}
