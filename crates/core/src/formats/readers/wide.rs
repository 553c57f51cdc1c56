//! Tables with a column for each sensor. An event is a cell that differs from the one above it.

use std::rc::Rc;

use super::{label::read_label, rows::RowReader};
use crate::formats::{
    draft::{Draft, Fault, Label, Place, Row, Time},
    input::{Cells, Line},
    sniff::WideColumns,
};

/// One row.
pub(super) struct Moment {
    pub time: Time,
    pub place: Place,
    pub label: Option<Label>,
    /// By column; [`Row::NO_VALUE`] where the cell has none.
    pub values: Rc<[f32]>,
}

/// The rows of one file. They are held until its end, since they need not be in time order.
#[derive(Default)]
pub(super) struct Moments(Vec<Moment>);

impl Moments {
    /// Of a run of equal rows only the first and the last are kept, so a row a second takes little memory.
    pub fn push(&mut self, moment: Moment) {
        if let [.., first, last] = &self.0[..] {
            let is_alike =
                |own: &Moment| own.values.iter().map(|v| v.to_bits()).eq(moment.values.iter().map(|v| v.to_bits()));
            let is_in_order = (first.time.micros <= last.time.micros) == (last.time.micros <= moment.time.micros);
            if is_in_order && is_alike(first) && is_alike(last) {
                self.0.pop();
            }
        }
        self.0.push(moment);
    }

    /// Adds each sensor's first value and its changes. The draft knows later which first values are changes.
    pub fn add_changes<'a>(&mut self, names: impl Iterator<Item = &'a str>, draft: &mut Draft) -> Result<(), Fault> {
        let sensors = names.map(|name| draft.sensor_id(name)).collect::<Result<Vec<_>, _>>()?;
        for sensor in &sensors {
            draft.facts_of(*sensor).is_restated = true;
        }
        self.0.sort_by_key(|moment| moment.time.micros);
        let mut states = vec![Row::NO_VALUE; sensors.len()];
        // A column that is only ever 1 or empty marks the moments at which its sensor is on.
        let only_marks = |column: usize| {
            let mut values =
                self.0.iter().map(|moment| moment.values[column]).filter(|value| !value.is_nan()).peekable();
            values.peek().is_some() && values.all(|value| value == 1.0)
        };
        let empty_values: Vec<_> =
            (0..sensors.len()).map(|column| if only_marks(column) { 0.0 } else { Row::NO_VALUE }).collect();
        for moment in &self.0 {
            for (column, &value) in moment.values.iter().enumerate() {
                let value = if value.is_nan() { empty_values[column] } else { value };
                if !value.is_nan() && value != states[column] {
                    draft.check_size()?;
                    states[column] = value;
                    draft.rows.push(Row::new(moment.time, moment.place, sensors[column], value, moment.label));
                }
            }
        }
        Ok(())
    }
}

pub(super) struct WideReader {
    columns: WideColumns,
    cells: Cells,
    moments: Moments,
}

impl WideReader {
    pub fn new(separator: u8, columns: WideColumns) -> Self {
        Self { columns, cells: Cells::new(Some(separator)), moments: Moments::default() }
    }
}

impl RowReader for WideReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        self.cells.split(line.text);
        let Self { columns, cells, .. } = &*self;
        let time = draft.times.in_cells(cells, columns.time, draft.place)?;
        if line.unfinished && columns.sensors.last().is_some_and(|(last, _)| cells.len() <= *last) {
            return Err(Fault::CutOff("the file is cut off in this line".into()));
        }
        let label = read_label(columns.activity.map_or("", |column| cells.get(column)), line, draft)?;
        let value_of = |(column, name): &(usize, String)| match cells.get(*column) {
            "" => Row::NO_VALUE,
            cell => draft.read_value(cell).unwrap_or_else(|_| {
                draft.note_unread_cell(name, cell);
                Row::NO_VALUE
            }),
        };
        let values = columns.sensors.iter().map(value_of).collect();
        self.moments.push(Moment { time, place: draft.place, label, values });
        Ok(())
    }

    fn end_file(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        self.moments.add_changes(self.columns.sensors.iter().map(|(_, name)| name.as_str()), draft)
    }
}
