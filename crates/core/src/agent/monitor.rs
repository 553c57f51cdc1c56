//! A model following a live home, one SmartEnv vector at a time.

use serde::Serialize;

use super::Model;
use crate::{
    activity::{Recogniser, Tracker},
    home::{Clock, Log, Sensor, SensorId},
    novelty::{TooFewDays, Watch},
    protocol::{AgentError, Snapshots, Vector, Verdict},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Named {
    pub activity: String,
    pub confidence: f32,
}

pub struct Monitor {
    recogniser: Option<Recogniser>,
    tracker: Tracker,
    watch: Result<Watch, TooFewDays>,
    /// The sensors so far, and the latest step.
    log: Log,
    snapshots: Snapshots,
}

impl Monitor {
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

    /// `None` from a model that was trained with no labels, which still watches.
    pub fn predict(&mut self, vector: &Vector) -> Result<Option<Named>, AgentError> {
        let micros =
            vector.micros().ok_or_else(|| AgentError(format!("the time_stamp {} is not a date", vector.time_stamp)))?;
        let (sensors, mut listed) = (&mut self.log.sensors, Vec::new());
        for (name, kind, value) in vector.sensors() {
            let id = sensors.iter().position(|known| known.name == name).unwrap_or(sensors.len());
            if id == SensorId::LIMIT {
                return Err(AgentError(format!("there are more than {id} sensors, the limit")));
            }
            sensors.extend((id == sensors.len()).then(|| Sensor::new(name, kind)));
            listed.push((SensorId(id as u16), value));
        }
        self.log.events.clear();
        self.snapshots.push_step(micros, &listed, false, &mut self.log.events);
        let (step, _) = self.log.steps_in(&self.log.events).next().expect("every vector makes a step");
        self.watch.iter_mut().for_each(|watch| watch.take_in(&step));
        Ok(self.recogniser.as_ref().map(|recogniser| {
            let answer = recogniser.answer(&mut self.tracker, &step);
            Named { activity: recogniser.activities()[answer.activity].clone(), confidence: answer.confidence }
        }))
    }

    pub fn end_day(&mut self) -> Result<Verdict, TooFewDays> {
        self.watch.as_mut().map(Watch::end_day).map_err(|too_few| too_few.clone())
    }
}
