//! One reading as a file gave it.

use crate::home::{Clock, MINUTE};

/// A line of one of the files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    /// An index into the draft's files.
    pub file: u32,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimeKind {
    /// What the home's clock showed.
    WallClock,
    /// The same moment in every zone.
    Instant,
    /// An instant, written on a clock that was this far ahead of UTC.
    Offset { minutes: i16 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    pub micros: i64,
    pub kind: TimeKind,
}

impl Time {
    /// What its own clock showed, if it was written with an offset.
    pub fn as_written(self) -> Self {
        match self.kind {
            TimeKind::Offset { minutes } => {
                Self { micros: self.micros + i64::from(minutes) * MINUTE, kind: TimeKind::WallClock }
            }
            _ => self,
        }
    }
    /// The moment at which this was the time in a home with that clock.
    pub fn instant_micros(self, clock: &Clock) -> i64 {
        match self.kind {
            TimeKind::WallClock => clock.instant(self.micros),
            TimeKind::Instant | TimeKind::Offset { .. } => self.micros,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Begin,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    /// An index into the draft's labels.
    pub id: u16,
    /// Set if the label opens or closes a span of rows. Otherwise it is for its own row alone.
    pub mark: Option<Mark>,
}

/// There may be millions, so the parts of its [`Time`] are stored apart, which saves their padding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub micros: i64,
    pub time_kind: TimeKind,
    pub place: Place,
    /// An index into the draft's sensors.
    pub sensor: u16,
    /// [`Row::NO_VALUE`] on a row that was skipped.
    pub value: f32,
    pub label: Option<Label>,
}

impl Row {
    /// A skipped row stays in the draft with this value, since its begin or end mark still counts.
    pub const NO_VALUE: f32 = f32::NAN;

    pub fn new(time: Time, place: Place, sensor: u16, value: f32, label: Option<Label>) -> Self {
        Self { micros: time.micros, time_kind: time.kind, place, sensor, value, label }
    }

    pub fn time(&self) -> Time {
        Time { micros: self.micros, kind: self.time_kind }
    }

    pub fn has_value(&self) -> bool {
        !self.value.is_nan()
    }

    /// Ties keep their order.
    pub fn sort_by_time(rows: &mut [Self]) {
        rows.sort_by_key(|row| row.micros);
    }
}
