//! SmartEnv's vectors, as events. Unlike rows they stay in file order, and keep their own boundaries.

use std::ops::Range;

use crate::{
    home::{Date, Event, SensorId, SensorKind},
    protocol::Snapshots,
};

/// What ends an episode, which becomes one day of the log.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum EpisodeEnd {
    /// The file is a continuous stream.
    #[default]
    Midnight,
    /// The end of the file, or a vector that starts the next episode.
    Marked,
}

#[derive(Default)]
pub(crate) struct Episodes {
    pub events: Vec<Event>,
    /// For each event, an index into the draft's labels.
    pub labels: Vec<Option<u16>>,
    /// For each sensor, the list of a vector that it stood in.
    kinds: Vec<Option<SensorKind>>,
    /// The first event of each episode.
    starts: Vec<usize>,
    snapshots: Snapshots,
    /// The day of the episode being read, if one is open.
    date: Option<Date>,
    end: EpisodeEnd,
}

impl Episodes {
    pub fn start_file(&mut self, end: EpisodeEnd) {
        self.date = None;
        self.end = end;
    }

    /// Makes the next vector the first of an episode. Midnight then ends no more episodes of this file.
    pub fn mark_start(&mut self) {
        self.date = None;
        self.end = EpisodeEnd::Marked;
    }

    /// Adds one vector, which lists the values of its sensors.
    pub fn push_vector(&mut self, micros: i64, date: Date, values: &[(SensorId, f32)], label: Option<u16>) {
        let is_first = self.date.is_none();
        // Midnight in a continuous stream starts a day, but does not list the sensors afresh.
        let passed_midnight = self.end == EpisodeEnd::Midnight && self.date != Some(date);
        if is_first || passed_midnight {
            self.date = Some(date);
            self.starts.push(self.events.len());
        }
        self.snapshots.push_step(micros, values, is_first, &mut self.events);
        self.labels.resize(self.events.len(), label);
    }

    pub fn set_kind(&mut self, sensor: SensorId, kind: SensorKind) {
        if self.kinds.len() <= sensor.index() {
            self.kinds.resize(sensor.index() + 1, None);
        }
        self.kinds[sensor.index()] = Some(kind);
    }

    /// `None` for a sensor that no vector listed.
    pub fn kind(&self, sensor: usize) -> Option<SensorKind> {
        self.kinds.get(sensor).copied().flatten()
    }

    /// The events of each episode.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.starts.iter().skip(1).copied().chain([self.events.len()]);
        self.starts.iter().zip(ends).map(|(start, end)| *start..end)
    }
}
