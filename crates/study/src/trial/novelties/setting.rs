//! What a novelty may look at to fit itself to a home.

use hearth_core::{
    home::{ActivityId, Date, Event, Log, Sensor, SensorId, SensorKind},
    random::Random,
};

use crate::trial::{days::Days, difficulty::Difficulty, impossible::Impossible};

pub(in crate::trial) struct Setting<'a> {
    pub difficulty: Difficulty,
    pub training: &'a Log,
    /// A copy of the source, as it will stand at the onset.
    pub days_from_onset: Days,
    pub day_before_onset: Date,
    pub random: &'a mut Random,
}

impl Setting<'_> {
    pub fn sensor(&self, id: SensorId) -> &Sensor {
        &self.training.sensors[id.index()]
    }

    /// How often each sensor went on in training.
    pub fn firings(&self) -> Vec<u32> {
        self.firings_where(|_| true)
    }

    pub fn firings_during(&self, activity: ActivityId) -> Vec<u32> {
        self.firings_where(|event| event.activity == Some(activity))
    }

    fn firings_where(&self, counts: impl Fn(&Event) -> bool) -> Vec<u32> {
        let mut firings = vec![0; self.training.sensors.len()];
        for event in &self.training.events {
            if event.reading.is_firing() && counts(event) {
                firings[event.reading.sensor.index()] += 1;
            }
        }
        firings
    }

    /// On/off sensors that fire about daily or more. Changing one that never fires would change nothing.
    pub fn live_sensors(&self) -> Vec<SensorId> {
        let firings = self.firings();
        let fires_daily = |id: &SensorId| firings[id.index()] as usize >= self.training.days.len();
        let is_on_off = |id: &SensorId| self.sensor(*id).kind != SensorKind::Numeric;
        (0..firings.len()).map(|index| SensorId(index as u16)).filter(fires_daily).filter(is_on_off).collect()
    }

    /// Scales a `count` that was written for a home of `out_of` sensors down to this home, but never up, nor to 0.
    pub fn scaled(&self, count: usize, out_of: usize) -> usize {
        let rounded = (count * self.live_sensors().len() + out_of / 2) / out_of;
        rounded.clamp(1, count)
    }

    /// The activity of that name, if any training event has it.
    pub fn activity(&self, name: &str) -> Result<ActivityId, Impossible> {
        let listed = self.training.activities.iter().position(|known| known == name).map(ActivityId::new);
        match listed {
            Some(id) if self.training.events.iter().any(|event| event.activity == Some(id)) => Ok(id),
            _ => Err(Impossible(format!("no training event is labelled {name}"))),
        }
    }
}
