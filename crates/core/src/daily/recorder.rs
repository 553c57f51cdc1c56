//! Builds the record of today from readings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    company::Together,
    history::{DayRecord, History, OnPeriod, Sign, Slot},
    time::{MINUTE, date_of},
};
use crate::home::{Change, Date, Reading, Sensor, SensorKind};

/// A connection that is back sooner than this raises no alert, and does not interrupt a silence.
pub(super) const SHORTEST_OUTAGE: i64 = 15 * MINUTE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Recorder {
    pub today: DayRecord,
    /// Each sensor's latest.
    pub last_signs: BTreeMap<Slot, Sign>,
    /// For each door and item that is on, since when.
    pub on_since: BTreeMap<Slot, i64>,
    /// The last reading of a meter.
    pub meter_heard: Option<i64>,
    /// Since when the feed is known to be down.
    pub down_since: Option<i64>,
    /// Only the meters' silence says that it is down, so any reading says that it is back.
    is_back_with_any_reading: bool,
    /// When it last came back.
    pub back_at: Option<i64>,
    together: Together,
    /// The recogniser's last answer, and when it was given.
    activity: Option<(String, i64)>,
    /// For speed: the slot of each of the stream's own sensor ids.
    #[serde(skip)]
    slots: Vec<Option<Slot>>,
}

impl Recorder {
    /// Gives the sensor's slot if the reading is a sign of life.
    pub fn take_in(&mut self, at: i64, reading: Reading, sensor: &Sensor, history: &mut History) -> Option<Slot> {
        if reading.change != Change::Value {
            return None;
        }
        if sensor.name == Sensor::FEED {
            self.set_connected(at, reading.value > 0.0);
            return None;
        }
        if std::mem::take(&mut self.is_back_with_any_reading) {
            self.set_connected(at, true);
        }
        let slot = self.slot(reading.sensor.index(), sensor, history);
        let is_still_off = !reading.is_firing() && self.last_signs.get(&slot).is_some_and(|last| !last.is_on);
        match sensor.kind {
            SensorKind::Numeric => {
                let gap = at - self.meter_heard.replace(at).unwrap_or(at);
                self.today.longest_meter_gap = self.today.longest_meter_gap.max(Some(gap));
                return None;
            }
            // A timer may switch a light, and a motion sensor goes off by itself.
            SensorKind::LightSwitch => return None,
            SensorKind::Motion | SensorKind::MotionArea if !reading.is_firing() => return None,
            SensorKind::Motion | SensorKind::MotionArea => {}
            // Many repeat their state from time to time.
            SensorKind::Door | SensorKind::Item if is_still_off => return None,
            SensorKind::Door | SensorKind::Item => self.follow_state(at, slot, reading.is_firing()),
        }
        if reading.is_firing() {
            self.together.add_firing(at, slot);
        }
        let signs = &mut self.today.signs;
        let this_minute = signs.iter().rev().take_while(|sign| sign.at.div_euclid(MINUTE) == at.div_euclid(MINUTE));
        if let Some(back) = this_minute.into_iter().position(|sign| sign.slot == slot) {
            signs.remove(signs.len() - 1 - back);
        }
        let sign = Sign { at, slot, is_on: reading.is_firing() };
        signs.push(sign);
        self.last_signs.insert(slot, sign);
        Some(slot)
    }

    fn slot(&mut self, id: usize, sensor: &Sensor, history: &mut History) -> Slot {
        if self.slots.len() <= id {
            self.slots.resize(id + 1, None);
        }
        // Another log may give the id to another sensor.
        let known = self.slots[id].filter(|slot| history.sensor(*slot).name.eq_ignore_ascii_case(&sensor.name));
        *self.slots[id].insert(known.unwrap_or_else(|| history.slot_of(sensor)))
    }

    /// A second "on" means that an "off" was lost, so the period starts again.
    fn follow_state(&mut self, at: i64, slot: Slot, is_on: bool) {
        if is_on {
            self.on_since.insert(slot, at);
        } else if let Some(start) = self.on_since.remove(&slot) {
            let period = OnPeriod { slot, start, seconds: at - start };
            match self.today.on_periods.iter_mut().find(|own| own.slot == slot) {
                Some(own) if own.seconds < period.seconds => *own = period,
                Some(_) => {}
                None => self.today.on_periods.push(period),
            }
        }
    }

    /// An activity lasts until the recogniser's next answer. `None` is none of its activities.
    pub fn name_activity(&mut self, at: i64, name: Option<&str>) {
        if let Some((last, since)) = &mut self.activity {
            let minutes = (at - std::mem::replace(since, at)) as f32 / MINUTE as f32;
            match self.today.activity_minutes.iter_mut().find(|(own, _)| own == last) {
                Some((_, total)) => *total += minutes,
                None => self.today.activity_minutes.push((last.clone(), minutes)),
            }
        }
        if self.activity.as_ref().map(|(last, _)| last.as_str()) != name {
            self.activity = name.map(|name| (name.into(), at));
        }
    }

    pub fn set_connected(&mut self, at: i64, is_connected: bool) {
        if !is_connected {
            self.down_since.get_or_insert(at);
            self.is_back_with_any_reading = false;
        } else if let Some(start) = self.down_since.take().filter(|start| at - start >= SHORTEST_OUTAGE) {
            self.today.outages.push([start, at]);
            self.back_at = Some(at);
        }
    }

    /// Notes an outage that was inferred, unless one is known already.
    pub fn note_outage(&mut self, since: i64) {
        if self.down_since.is_none() {
            self.down_since = Some(since);
            self.is_back_with_any_reading = true;
        }
    }

    /// Today's record as it would be if the day ended now.
    pub fn so_far(&self, now: i64, history: &History) -> DayRecord {
        let mut ending = self.clone();
        ending.name_activity(now, None);
        ending.set_connected(now, true);
        DayRecord { company_hours: history.neighbours.company_hours(&self.together), ..ending.today }
    }

    /// Starts the day that `next` is in, and gives the record of the one that ends.
    pub fn end_day(&mut self, next: i64, history: &mut History) -> DayRecord {
        let day = self.so_far(next, history);
        history.neighbours.learn(&std::mem::take(&mut self.together));
        if let Some((_, since)) = &mut self.activity {
            *since = next;
        }
        self.start_day(date_of(next));
        day
    }

    pub fn start_day(&mut self, date: Date) {
        self.today = DayRecord { date, ..DayRecord::default() };
    }
}
