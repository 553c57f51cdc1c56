//! Reads the times of a log, and remembers what they reveal about the log as a whole.

use super::{
    date_order::DateClues,
    fault::Fault,
    row::{Place, Time, TimeKind},
};
use crate::formats::{
    fields::{
        columns::TimeColumns,
        timestamp::{self, Stamp, WrittenDate, WrittenTime},
    },
    input::Cells,
    options::DateOrder,
    report::quoted,
};

#[derive(Default)]
pub(crate) struct TimeReader {
    /// Day-first until it is known.
    date_order: Option<DateOrder>,
    pub date_clues: DateClues,
    /// Some time is known to be in UTC, or was written with an offset.
    pub has_zoned_times: bool,
    /// Room to join a date and a time in, kept so that a row needs no allocation.
    joined: String,
}

impl TimeReader {
    pub fn new(date_order: Option<DateOrder>) -> Self {
        Self { date_order, ..Self::default() }
    }

    /// The time at the start of `text`, and the rest of it.
    pub fn leading<'a>(&mut self, text: &'a str, place: Place) -> Result<(Time, &'a str), Fault> {
        let Some((written, rest)) = timestamp::leading(text) else {
            return Err(Fault::Skip(format!("{} does not start with a date and time", quoted(text))));
        };
        let time = self.check_calendar(&written, &text[..text.len() - rest.len()], place)?;
        Ok((time, rest))
    }

    /// The time in one of a row's cells. If that has no date, the date column gives it.
    pub fn in_cells(&mut self, cells: &Cells, columns: TimeColumns, place: Place) -> Result<Time, Fault> {
        let cell = cells.get(columns.time);
        match columns.date {
            Some(date) if timestamp::whole(cell).is_none() => self.join(cells.get(date), cell, place),
            _ => self.whole(cell, place),
        }
    }

    pub fn join(&mut self, date: &str, time_of_day: &str, place: Place) -> Result<Time, Fault> {
        let mut joined = std::mem::take(&mut self.joined);
        joined.clear();
        joined.extend([date, " ", time_of_day]);
        let time = self.whole(&joined, place);
        self.joined = joined;
        time
    }

    pub fn whole(&mut self, cell: &str, place: Place) -> Result<Time, Fault> {
        if let Some(written) = timestamp::whole(cell) {
            return self.check_calendar(&written, cell, place);
        }
        match timestamp::from_number(cell) {
            Some(stamp) => Ok(self.accept(stamp)),
            None => Err(Fault::Skip(format!("{} is not a date and time", quoted(cell)))),
        }
    }

    fn check_calendar(&mut self, written: &WrittenTime, text: &str, place: Place) -> Result<Time, Fault> {
        if let WrittenDate::Unordered(numbers) = written.date {
            self.date_clues.note(numbers, place, text);
        }
        match timestamp::on_calendar(written, self.date_order.unwrap_or(DateOrder::DayFirst)) {
            Some(stamp) => Ok(self.accept(stamp)),
            None => Err(Fault::Skip(format!("{} is not a date", quoted(text)))),
        }
    }

    fn accept(&mut self, stamp: Stamp) -> Time {
        match stamp {
            Stamp::Wall(micros) => Time { micros, kind: TimeKind::WallClock },
            Stamp::Epoch(micros) => Time { micros, kind: TimeKind::Instant },
            Stamp::Utc(micros) => {
                self.has_zoned_times = true;
                Time { micros, kind: TimeKind::Instant }
            }
            Stamp::Offset { micros, minutes } => {
                self.has_zoned_times = true;
                Time { micros, kind: TimeKind::Offset { minutes } }
            }
        }
    }
}
