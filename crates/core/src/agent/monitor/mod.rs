//! A model following a live home. `events` feeds it readings and clock ticks, `vectors` feeds it as SmartEnv does, and
//! `saved` is its file. `written` takes events from other languages.

mod events;
mod saved;
mod vectors;
mod written;

pub use events::{ClosedDay, Update};
pub use saved::RestoreError;
use serde::Serialize;

use super::model::Model;
use crate::{
    activity::{Answer, Recogniser, Tracker},
    daily::DailyMonitor,
    home::{Clock, Log, Sensor, SensorId},
    novelty::{TooFewDays, Watch},
    protocol::{AgentError, Snapshots},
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

impl Named {
    fn new(recogniser: &Recogniser, answer: Answer) -> Self {
        Self { activity: recogniser.activities()[answer.activity].clone(), confidence: answer.confidence }
    }
}

/// Follows a live home: names the activity, raises alerts, and reports each day. Its memory does not grow with time.
///
/// Give it each event with [`Monitor::take_in`], and call [`Monitor::tick`] about once a minute. It closes its own days.
///
/// ```
/// use hearth_core::{agent::{Model, Monitor}, daily::AlertKind, home::HOUR, simulate::{Home, Simulator}};
///
/// let log = Simulator::new(Home::Flat, 1).log(8);
/// let mut monitor = Monitor::new(Model::train(&log, 0..7, &mut |_| {})?);
/// let mut now = 0;
/// for event in log.events_of(7..8) {
///     now = event.micros;
///     let update = monitor.take_in(now, &log.sensors[event.reading.sensor.index()], event.reading.value)?;
///     if update.activity.is_some_and(|named| named.activity == "cook") {
///         break;
///     }
/// }
/// let mut restored = Monitor::restore(&monitor.save())?;
/// assert_eq!(restored.tick(now + 4 * HOUR)?.raised[0].kind, AlertKind::NoMovement);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// SmartEnv sends vectors and ends the days itself. For that, use [`Monitor::predict`] and [`Monitor::end_day`] instead.
pub struct Monitor {
    recogniser: Option<Recogniser>,
    tracker: Tracker,
    watch: Result<Watch, TooFewDays>,
    daily: DailyMonitor,
    /// The sensors so far, and the latest step.
    log: Log,
    snapshots: Snapshots,
}

impl Monitor {
    /// Starts from what the model takes as usual, in the model's time zone.
    pub fn new(model: Model) -> Self {
        Self {
            daily: model.daily_monitor(),
            recogniser: model.recogniser,
            tracker: Tracker::default(),
            watch: model.profile.map(Watch::new),
            log: Log::new(Vec::new(), clock_in(model.time_zone.as_deref())),
            snapshots: Snapshots::default(),
        }
    }

    /// A sensor gets its id when it is first seen.
    fn sensor_id(&mut self, name: &str, describe: impl FnOnce() -> Sensor) -> Result<SensorId, AgentError> {
        let sensors = &mut self.log.sensors;
        let id = sensors.iter().position(|known| known.name == name).unwrap_or(sensors.len());
        if id == SensorId::LIMIT {
            return Err(AgentError(format!("there are more than {id} sensors, the limit")));
        }
        if id == sensors.len() {
            sensors.push(describe());
        }
        Ok(SensorId(id as u16))
    }
}

fn clock_in(time_zone: Option<&str>) -> Clock {
    time_zone.and_then(|zone| Clock::in_zone(zone).ok()).unwrap_or_default()
}
