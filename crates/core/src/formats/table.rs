//! Tables with a column each for time, sensor and value: WSU training files, Home Assistant exports, any CSV.

use super::{
    columns::Columns,
    draft::{Draft, Fault},
    lines::{Cells, Line},
    timestamp,
};

pub(super) struct Table {
    columns: Columns,
    cells: Cells,
    date_and_time: String,
    fewest_cells: Option<usize>,
}

impl Table {
    pub fn new(separator: Option<u8>, columns: Columns) -> Self {
        Self { columns, cells: Cells::new(separator), date_and_time: String::new(), fewest_cells: None }
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let Self { columns, cells, date_and_time, fewest_cells } = self;
        cells.split(line.text);
        if line.unfinished && fewest_cells.is_some_and(|fewest| cells.len() < fewest) {
            return Err(Fault::Skip("the file is cut off in this line".into()));
        }
        *fewest_cells = Some(fewest_cells.unwrap_or(usize::MAX).min(cells.len()));
        let time = match columns.date.filter(|_| timestamp::leading(cells.get(columns.time)).is_none()) {
            Some(date) => {
                date_and_time.clear();
                date_and_time.extend([cells.get(date), " ", cells.get(columns.time)]);
                draft.time(date_and_time)?
            }
            None => draft.time(cells.get(columns.time))?,
        };
        let label = draft.label(columns.activity.map_or("", |activity| cells.get(activity)), line.unfinished)?;
        draft.push(time, cells.get(columns.sensor), cells.get(columns.value), label)?;
        if let Some(room) = columns.room.map(|room| cells.get(room)).filter(|room| !room.is_empty()) {
            draft.names.place_sensor(cells.get(columns.sensor), room, None);
        }
        Ok(())
    }
}
