//! A model following a live home, one SmartEnv vector at a time.

use serde::Serialize;

use super::model::Model;
use crate::{
    activity::{Recogniser, Tracker},
    home::{Clock, Log, Sensor, SensorId},
    novelty::{TooFewDays, Watch},
    protocol::{AgentError, Snapshots, Vector, Verdict},
};

/// An answer, with the activity's name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Named {
    /// The likeliest activity.
    pub activity: String,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
}

/// Follows a live home: names the activity at each vector, and says at the end of each day whether the home changed.
pub struct Monitor {
    recogniser: Option<Recogniser>,
    tracker: Tracker,
    watch: Result<Watch, TooFewDays>,
    /// The sensors so far, and the latest step.
    log: Log,
    snapshots: Snapshots,
}

impl Monitor {
    /// Starts with no history, in the model's time zone.
    pub fn new(model: Model) -> Self {
        let clock = model.time_zone.and_then(|zone| Clock::in_zone(&zone).ok()).unwrap_or_default();
        Self {
            recogniser: model.recogniser,
            tracker: Tracker::default(),
            watch: model.profile.map(Watch::new),
            log: Log::new(Vec::new(), clock),
            snapshots: Snapshots::default(),
        }
    }

    /// Takes in the next vector and names the activity.
    /// `None` from a model that was trained with no labels, which still watches.
    pub fn predict(&mut self, vector: &Vector) -> Result<Option<Named>, AgentError> {
        let micros =
            vector.micros().ok_or_else(|| AgentError(format!("the time_stamp {} is not a date", vector.time_stamp)))?;
        let values = self.values_by_id(vector)?;
        self.log.events.clear();
        self.snapshots.push_step(micros, &values, false, &mut self.log.events);
        let (step, _) = self.log.steps_in(&self.log.events).next().expect("every vector makes a step");
        if let Ok(watch) = &mut self.watch {
            watch.take_in(&step);
        }
        let Some(recogniser) = &self.recogniser else { return Ok(None) };
        let answer = recogniser.answer(&mut self.tracker, &step);
        Ok(Some(Named { activity: recogniser.activities()[answer.activity].clone(), confidence: answer.confidence }))
    }

    /// The value of each sensor that the vector lists. A sensor gets its id when it is first listed.
    fn values_by_id(&mut self, vector: &Vector) -> Result<Vec<(SensorId, f32)>, AgentError> {
        let sensors = &mut self.log.sensors;
        let mut values = Vec::new();
        for (name, kind, value) in vector.sensors() {
            let id = sensors.iter().position(|known| known.name == name).unwrap_or(sensors.len());
            if id == SensorId::LIMIT {
                return Err(AgentError(format!("there are more than {id} sensors, the limit")));
            }
            if id == sensors.len() {
                sensors.push(Sensor::new(name, kind));
            }
            values.push((SensorId(id as u16), value));
        }
        Ok(values)
    }

    /// Closes the day and judges it. Fails if the model was trained on too few days to know what is normal.
    pub fn end_day(&mut self) -> Result<Verdict, TooFewDays> {
        match &mut self.watch {
            Ok(watch) => Ok(watch.end_day()),
            Err(too_few) => Err(too_few.clone()),
        }
    }
}
