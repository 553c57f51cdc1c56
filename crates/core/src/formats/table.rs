//! Tables with a column each for time, sensor and value: WSU training files, Home Assistant exports, any CSV.

use super::{
    columns::Columns,
    draft::{Draft, Fault},
    home_assistant,
    lines::{Cells, Line},
    report::quoted,
};

pub(super) struct Table {
    columns: Columns,
    cells: Cells,
    fewest_cells: Option<usize>,
}

impl Table {
    pub fn new(separator: Option<u8>, columns: Columns) -> Self {
        Self { columns, cells: Cells::new(separator), fewest_cells: None }
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let Self { columns, cells, fewest_cells } = self;
        cells.split(line.text);
        if line.unfinished && fewest_cells.is_some_and(|fewest| cells.len() < fewest) {
            return Err(Fault::Skip("the file is cut off in this line".into()));
        }
        *fewest_cells = Some(fewest_cells.unwrap_or(usize::MAX).min(cells.len()));
        let time = draft.time_in(cells, columns.date, columns.time)?;
        let label = draft.label(columns.activity.map_or("", |activity| cells.get(activity)), line.unfinished)?;
        let (sensor, value) = (cells.get(columns.sensor), cells.get(columns.value));
        let value = if columns.is_home_assistant { home_assistant::state(sensor, value) } else { value };
        draft.push(time, sensor, value, label)?;
        if let Some(extra) = (columns.count..cells.len()).map(|index| cells.get(index)).find(|cell| !cell.is_empty()) {
            draft.repair(
                draft.place,
                format!("the row has more cells than the header; {} was passed over", quoted(extra)),
            );
        }
        if let Some(room) = columns.room.map(|room| cells.get(room)).filter(|room| !room.is_empty()) {
            draft.names.place_sensor(cells.get(columns.sensor), room, None);
        }
        Ok(())
    }
}
