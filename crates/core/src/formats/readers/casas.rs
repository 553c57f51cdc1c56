//! CASAS lines: `date time sensor [room] [place] value [type] [label]`, with no header.

use super::{label::read_label, rows::RowReader};
use crate::formats::{
    draft::{Draft, Fault},
    fields::{timestamp::after_time, value},
    input::{Cells, Line},
};

/// A sensor's type starts with its maker, as in `Control4-Motion`.
const MAKERS: [&str; 3] = ["Control4-", "Insteon-", "Zigbee-"];
/// Where the value stands when a room and a place follow the sensor.
const AFTER_ROOM_AND_PLACE: usize = 3;
/// Stands for a room or a place that is not known.
const NOWHERE: &str = "Ignore";

/// Its fields are room to work in, kept so that a line needs no allocation.
pub(super) struct CasasReader {
    cells: Cells,
    label: String,
}

impl CasasReader {
    pub fn new(separator: Option<u8>) -> Self {
        Self { cells: Cells::new(separator), label: String::new() }
    }
}

impl RowReader for CasasReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let (time, rest) = draft.times.leading(line.text, draft.place)?;
        self.cells.split(after_time(rest));
        let cells = &self.cells;
        // If no cell reads as a value, the one after the sensor is reported as the bad one.
        let value_at = value::position(cells).unwrap_or(1);
        let after_value = cells.get(value_at + 1);
        let class = MAKERS.iter().find_map(|maker| after_value.strip_prefix(maker));
        cells.join_from(value_at + 1 + usize::from(class.is_some()), ' ', &mut self.label);
        let label = read_label(&self.label, line, draft)?;
        let sensor = draft.sensor_id(cells.get(0))?;
        if value_at == AFTER_ROOM_AND_PLACE || class.is_some() {
            let located = |at| Some(cells.get(at)).filter(|name| at < value_at && *name != NOWHERE).unwrap_or_default();
            draft.facts_of(sensor).learn(class.unwrap_or_default(), located(1), located(2));
        }
        draft.push_reading(time, sensor, cells.get(value_at), label)
    }
}
