//! The file of a monitor: its model, and all that it has seen and learnt since.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Monitor, clock_in};
use crate::{
    activity::{Recogniser, Tracker},
    agent::packing::{FileKind, Unreadable},
    daily::DailyMonitor,
    home::{Log, Sensor, SensorId},
    novelty::{TooFewDays, Watch},
    protocol::Snapshots,
};

const FILE: FileKind = FileKind { mark: b"HEARTHMONITOR", version: 1 };

/// Why a saved monitor cannot be opened.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It is some other kind of file.
    #[error("this is not a saved Hearth monitor")]
    NotAMonitor,
    /// It has this version, which a later Hearth wrote.
    #[error("this monitor has version {0}, and this Hearth reads up to version {latest}; update Hearth", latest = FILE.version)]
    Newer(u8),
    /// It was cut short or altered.
    #[error("this saved monitor is damaged; start a new one from the model")]
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    recogniser: Cow<'a, Option<Recogniser>>,
    tracker: Cow<'a, Tracker>,
    watch: Cow<'a, Result<Watch, TooFewDays>>,
    daily: Cow<'a, DailyMonitor>,
    sensors: Cow<'a, [Sensor]>,
    time_zone: Option<Cow<'a, str>>,
    snapshots: Cow<'a, Snapshots>,
}

impl Monitor {
    /// The content of a file from which [`Monitor::restore`] goes on exactly as this one would.
    pub fn save(&self) -> Vec<u8> {
        FILE.pack(&Saved {
            recogniser: Cow::Borrowed(&self.recogniser),
            tracker: Cow::Borrowed(&self.tracker),
            watch: Cow::Borrowed(&self.watch),
            daily: Cow::Borrowed(&self.daily),
            sensors: Cow::Borrowed(&self.log.sensors),
            time_zone: self.log.clock.zone_name().map(Cow::Borrowed),
            snapshots: Cow::Borrowed(&self.snapshots),
        })
    }

    /// Opens what [`Monitor::save`] wrote. If nothing was recorded since, say so with [`Monitor::set_connected`].
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        let (_, content) = FILE.unpack(bytes).map_err(|fault| match fault {
            Unreadable::OtherKind => RestoreError::NotAMonitor,
            Unreadable::Newer(version) => RestoreError::Newer(version),
            Unreadable::Damaged => RestoreError::Damaged,
        })?;
        let saved: Saved = postcard::from_bytes(&content).map_err(|_| RestoreError::Damaged)?;
        let monitor = Self {
            recogniser: saved.recogniser.into_owned(),
            tracker: saved.tracker.into_owned(),
            watch: saved.watch.into_owned(),
            daily: saved.daily.into_owned(),
            log: Log::new(saved.sensors.into_owned(), clock_in(saved.time_zone.as_deref())),
            snapshots: saved.snapshots.into_owned(),
        };
        if monitor.is_sound() { Ok(monitor) } else { Err(RestoreError::Damaged) }
    }

    fn is_sound(&self) -> bool {
        let can_answer =
            |recogniser: &Recogniser| recogniser.is_sound() && self.tracker.fits(recogniser.sensors().len());
        self.recogniser.as_ref().is_none_or(can_answer)
            && self.watch.as_ref().map_or(true, Watch::is_sound)
            && self.daily.is_sound()
            && self.log.sensors.len() <= SensorId::LIMIT
            && self.snapshots.fits(self.log.sensors.len())
    }
}
