//! Tables with a column each for time, sensor and value: WSU training files, Home Assistant exports, any CSV.

use super::{home_assistant, label::read_label};
use crate::formats::{
    draft::{Draft, Fault},
    fields::columns::Columns,
    input::{Cells, Line},
    report::quoted,
};

pub(super) struct TableReader {
    columns: Columns,
    cells: Cells,
    /// In any row so far.
    fewest_cells: Option<usize>,
    /// Where this file's rows start among the draft's.
    first_row: usize,
}

impl TableReader {
    pub fn new(separator: u8, columns: Columns, draft: &Draft) -> Self {
        Self { columns, cells: Cells::new(Some(separator)), fewest_cells: None, first_row: draft.rows.len() }
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        self.cells.split(line.text);
        self.check_not_cut_off(line)?;
        let Self { columns, cells, .. } = &*self;
        let optional_cell = |column: Option<usize>| column.map_or("", |column| cells.get(column));

        let time = draft.times.in_cells(cells, columns.date, columns.time, draft.place)?;
        let label = read_label(optional_cell(columns.activity), line, draft)?;
        let sensor = cells.get(columns.sensor);
        let mut value = cells.get(columns.value);
        if columns.is_home_assistant {
            value = home_assistant::state(sensor, value);
        }
        draft.push_reading(time, sensor, value, label)?;

        if let Some(extra) = (columns.count..cells.len()).map(|index| cells.get(index)).find(|cell| !cell.is_empty()) {
            let reason = format!("the row has more cells than the header; {} was passed over", quoted(extra));
            draft.note_repaired(draft.place, reason);
        }
        let room = optional_cell(columns.room);
        if !room.is_empty() {
            draft.side_tables.place_sensor(sensor, room, None);
        }
        Ok(())
    }

    /// A last line with no line break was cut off if it has fewer cells than every row before it.
    fn check_not_cut_off(&mut self, line: Line) -> Result<(), Fault> {
        let count = self.cells.len();
        let fewest = self.fewest_cells.unwrap_or(count);
        if line.unfinished && count < fewest {
            return Err(Fault::CutOff("the file is cut off in this line".into()));
        }
        self.fewest_cells = Some(fewest.min(count));
        Ok(())
    }

    pub fn end_file(self, draft: &mut Draft) {
        if self.columns.is_home_assistant {
            home_assistant::skip_restated(draft, self.first_row);
        }
    }
}
