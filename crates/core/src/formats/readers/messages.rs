//! A home system's own log, in which some lines have readings in their payload.

use super::rows::RowReader;
use crate::formats::{
    draft::{Draft, Fault},
    fields::{
        layouts::Restating,
        messages::{self, Message, System},
    },
    input::Line,
};

pub(super) struct MessageReader(pub &'static System);

impl RowReader for MessageReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let readings = match (self.0.read)(line.text) {
            Message::Readings(readings) => readings,
            Message::Other(what) => return Err(Fault::Pass(what)),
            Message::Skipped(reason) => return Err(Fault::Skip(reason.into())),
        };
        let (time, _) = draft.times.leading(messages::time_in(line.text).unwrap_or(line.text), draft.place)?;
        for reading in readings {
            let sensor = draft.sensor_id(&reading.sensor)?;
            draft.facts_of(sensor).is_restated |= reading.restating == Restating::Always;
            draft.push_reading(time, sensor, &reading.value, None)?;
        }
        Ok(())
    }
}
