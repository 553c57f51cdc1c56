//! Following a home as SmartEnv shows it: a vector of all its sensors at each change, and a call at the end of each day.

use super::{Monitor, Named};
use crate::{
    home::Sensor,
    novelty::TooFewDays,
    protocol::{AgentError, Vector, Verdict},
};

impl Monitor {
    /// Takes in the next vector and names the activity.
    /// `None` from a model that was trained with no labels, which still watches.
    pub fn predict(&mut self, vector: &Vector) -> Result<Option<Named>, AgentError> {
        let micros =
            vector.micros().ok_or_else(|| AgentError(format!("the time_stamp {} is not a date", vector.time_stamp)))?;
        let mut values = Vec::new();
        for (name, kind, value) in vector.sensors() {
            values.push((self.sensor_id(name, || Sensor::new(name, kind))?, value));
        }
        self.log.events.clear();
        self.snapshots.push_step(micros, &values, false, &mut self.log.events);
        let (step, _) = self.log.steps_in(&self.log.events).next().expect("every vector makes a step");
        if let Ok(watch) = &mut self.watch {
            watch.take_in(&step);
        }
        let Some(recogniser) = &self.recogniser else { return Ok(None) };
        Ok(Some(Named::new(recogniser, recogniser.answer(&mut self.tracker, &step))))
    }

    /// Closes a day of vectors and judges it. Fails if the model was trained on too few days to know what is normal.
    pub fn end_day(&mut self) -> Result<Verdict, TooFewDays> {
        match &mut self.watch {
            Ok(watch) => Ok(watch.end_day()),
            Err(too_few) => Err(too_few.clone()),
        }
    }
}
