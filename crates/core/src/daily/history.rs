//! All that is remembered of a home: its sensors, its latest days, and the alerts on them. A model stores it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    alert::{Alert, AlertKind},
    company::Neighbours,
    time::{DAY, midnight},
};
use crate::home::{Date, FixtureKind, Layout, Role, Sensor, SensorKind};

/// Eight weeks hold each weekday often enough, and follow the seasons. It also bounds the memory.
pub(super) const MOST_DAYS: usize = 56;
/// A sensor this near a piece of furniture on a plan is that furniture's.
const REACH_METRES: f32 = 0.8;

/// A sensor's place in the history's own table.
pub(super) type Slot = u16;

/// What a home file says that a sensor is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Exit,
    Bed,
    Cooker,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KnownSensor {
    pub sensor: Sensor,
    pub purpose: Option<Purpose>,
}

impl KnownSensor {
    pub fn role(&self) -> Option<Role> {
        match self.purpose {
            Some(Purpose::Exit) => Some(Role::Entrance),
            Some(Purpose::Bed) => Some(Role::Bed),
            Some(Purpose::Cooker) => Some(Role::Kitchen),
            None => Role::of(&self.sensor),
        }
    }
}

/// A sign of life: the last time in one minute that a sensor fired, or that a door or an item changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sign {
    pub at: i64,
    pub slot: Slot,
    pub is_on: bool,
}

/// A door or an item was on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct OnPeriod {
    pub slot: Slot,
    pub start: i64,
    pub seconds: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct DayRecord {
    pub date: Date,
    /// In time order.
    pub signs: Vec<Sign>,
    /// Each sensor's longest, of those that ended on this day.
    pub on_periods: Vec<OnPeriod>,
    /// The longest wait for a reading from a meter, if any reported.
    pub longest_meter_gap: Option<i64>,
    /// When the feed was known to be down, as a start and an end.
    pub outages: Vec<[i64; 2]>,
    /// `None` where the sensors cannot show it.
    pub company_hours: Option<f32>,
    /// By the recogniser's name for each activity.
    pub activity_minutes: Vec<(String, f32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct History {
    /// By slot.
    pub(super) sensors: Vec<KnownSensor>,
    /// In the order in which they were recorded. Days with no sign of life are left out.
    pub(super) days: VecDeque<DayRecord>,
    /// Those on these days, and any that is still open.
    pub(super) alerts: Vec<Alert>,
    pub(super) neighbours: Neighbours,
}

impl History {
    pub(crate) fn day_count(&self) -> usize {
        self.days.len()
    }

    pub(super) fn sensor(&self, slot: Slot) -> &Sensor {
        &self.sensors[usize::from(slot)].sensor
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        0..self.sensors.len() as Slot
    }

    /// Finds or adds a sensor, by its name in any letter case. Its kind and room are the latest that were given.
    pub(super) fn slot_of(&mut self, sensor: &Sensor) -> Slot {
        let slot = self.slot_named(&sensor.name).map_or(self.sensors.len(), usize::from);
        match self.sensors.get_mut(slot) {
            Some(known) if sensor.room.is_some() => known.sensor = sensor.clone(),
            Some(known) => known.sensor.kind = sensor.kind,
            None => self.sensors.push(KnownSensor { sensor: sensor.clone(), purpose: None }),
        }
        slot as Slot
    }

    /// A day that is recorded again, as when a model's own log is replayed, takes the place of the first record.
    pub(super) fn push_day(&mut self, day: DayRecord) {
        if day.signs.is_empty() {
            return;
        }
        self.days.retain(|earlier| earlier.date != day.date);
        self.days.push_back(day);
        if self.days.len() > MOST_DAYS {
            self.days.pop_front();
        }
        let first_day = self.days.iter().map(|day| midnight(day.date)).min().unwrap_or_default();
        self.alerts.retain(|alert| alert.ended.is_none_or(|ended| ended.0 >= first_day - DAY));
    }

    /// The alert that something which began at this moment gave, unless someone said that it was fine.
    pub(super) fn doubt(&self, kind: AlertKind, start: i64) -> Option<&Alert> {
        // An alert for no movement may span several silences.
        let spans = |alert: &Alert| alert.since.0 < start && alert.ended.is_none_or(|ended| start < ended.0);
        let is_its_own = |alert: &Alert| alert.since.0 == start || kind == AlertKind::NoMovement && spans(alert);
        self.alerts.iter().find(|alert| alert.kind == kind && !alert.is_fine && is_its_own(alert))
    }

    pub(super) fn slot_named(&self, name: &str) -> Option<Slot> {
        self.slots().find(|slot| self.sensor(*slot).name.eq_ignore_ascii_case(name))
    }

    pub(super) fn is_medicine(&self, slot: Slot) -> bool {
        self.sensors[usize::from(slot)].role() == Some(Role::Medicine)
    }

    /// Takes rooms from a plan. One that someone drew also settles which sensor is an exit, a bed or a cooker.
    pub(super) fn use_layout(&mut self, layout: &Layout) {
        for placed in layout.sensors.iter().filter(|_| !layout.inferred) {
            let slot = usize::from(self.slot_of(&Sensor::new(&placed.name, placed.kind)));
            let is_beside = |kind| {
                let own = layout.fixtures.iter().filter(|fixture| fixture.kind == kind);
                own.into_iter()
                    .any(|own| own.area.contains(placed.at) || own.area.centre().distance(placed.at) < REACH_METRES)
            };
            let known = &mut self.sensors[slot];
            known.purpose = match placed.kind {
                SensorKind::Door if is_beside(FixtureKind::Doormat) => Some(Purpose::Exit),
                SensorKind::Door | SensorKind::Item if is_beside(FixtureKind::Stove) => Some(Purpose::Cooker),
                SensorKind::Motion | SensorKind::Item if is_beside(FixtureKind::Bed) => Some(Purpose::Bed),
                _ => None,
            };
            if let Some(room) = layout.room_at(placed.at) {
                known.sensor.room = Some(room.name.clone());
            }
        }
    }

    /// Whether one that was read from a file is safe to use.
    pub(crate) fn is_sound(&self) -> bool {
        self.days.iter().all(|day| day.is_sound(self.sensors.len()))
    }
}

impl DayRecord {
    pub fn is_sound(&self, sensor_count: usize) -> bool {
        let times = midnight(self.date)..midnight(self.date) + DAY;
        let slots = self.signs.iter().map(|sign| sign.slot).chain(self.on_periods.iter().map(|period| period.slot));
        slots.into_iter().all(|slot| usize::from(slot) < sensor_count)
            && self.signs.iter().all(|sign| times.contains(&sign.at))
            && self.signs.is_sorted_by_key(|sign| sign.at)
    }
}
