//! Files with a row for each firing of a sensor, or for each activity.

use super::{label::read_label, rows::RowReader};
use crate::{
    formats::{
        draft::{Draft, Fault, IntervalFile, LabelChange, Time},
        fields::{
            columns::TimeColumns,
            header::IntervalColumns,
            timestamp::{self, after_time},
            value::{self, Value},
        },
        input::{Cells, Line},
        report::quoted,
        sniff::{IntervalContent, IntervalLayout, IntervalRow},
    },
    home::{DAY, SECOND},
};

struct Fields {
    start: Time,
    end: Time,
    name: String,
}

pub(super) struct IntervalReader {
    row: IntervalRow,
    cells: Cells,
    file: IntervalFile,
}

impl RowReader for IntervalReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let Fields { start, end, name } = match self.row {
            IntervalRow::Columns(columns) => self.fields_by_column(line.text, columns, draft)?,
            IntervalRow::StartEndName => self.fields_in_order(line.text, draft)?,
            IntervalRow::StartLengthId => self.fields_with_length(line.text, draft)?,
        };
        draft.add_interval(&mut self.file, start, end, &name)
    }

    fn end_file(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        draft.interval_files.push(std::mem::take(&mut self.file));
        Ok(())
    }
}

impl IntervalReader {
    pub fn new(IntervalLayout { separator, content, row, key }: IntervalLayout) -> Self {
        Self { row, cells: Cells::new(separator), file: IntervalFile { content, key, ..IntervalFile::default() } }
    }

    fn fields_by_column(&mut self, text: &str, columns: IntervalColumns, draft: &mut Draft) -> Result<Fields, Fault> {
        self.cells.split(text);
        let mut time_in =
            |time| draft.times.in_cells(&self.cells, TimeColumns { date: columns.date, time }, draft.place);
        let (start, mut end) = (time_in(columns.start)?, time_in(columns.end)?);
        // A diary's 23:00 to 07:00 runs through midnight.
        let end_has_no_own_date = columns.date.is_some() && timestamp::whole(self.cells.get(columns.end)).is_none();
        if end_has_no_own_date && end.micros < start.micros {
            end.micros += DAY;
        }
        if let (Some(column), Some(IntervalContent::Firings)) = (columns.value, self.file.content) {
            check_is_on(self.cells.get(column))?;
        }
        Ok(Fields { start, end, name: self.cells.get(columns.name).into() })
    }

    /// With no header to name the columns, a row is two times, and all the rest is its name.
    fn fields_in_order(&mut self, text: &str, draft: &mut Draft) -> Result<Fields, Fault> {
        let (start, rest) = draft.times.leading(text, draft.place)?;
        let (end, rest) = draft.times.leading(after_time(rest), draft.place)?;
        self.cells.split(after_time(rest));
        // Van Kasteren's firings have a value after the id, which is always 1.
        let is_id_and_value = self.cells.get(0).parse::<u32>().is_ok() && self.cells.iter().skip(1).eq(["1"]);
        if is_id_and_value {
            return Ok(Fields { start, end, name: self.cells.get(0).into() });
        }
        let glue = if self.file.content == Some(IntervalContent::Activities) { ' ' } else { '_' };
        let mut name = String::new();
        self.cells.join_from(0, glue, &mut name);
        Ok(Fields { start, end, name })
    }

    fn fields_with_length(&mut self, text: &str, draft: &mut Draft) -> Result<Fields, Fault> {
        self.cells.split(text);
        let start = draft.times.whole(self.cells.get(0), draft.place)?;
        let length = self.cells.get(1);
        let seconds: i32 = length.parse().map_err(|_| Fault::Skip(format!("{} is not a length", quoted(length))))?;
        let end = Time { micros: start.micros + i64::from(seconds) * SECOND, ..start };
        Ok(Fields { start, end, name: self.cells.get(2).into() })
    }
}

fn check_is_on(cell: &str) -> Result<(), Fault> {
    match value::parse(cell) {
        Value::Exact(0.0) => Err(Fault::Pass("intervals in which a sensor was off")),
        // Any other word only says what kind of firing it was.
        Value::Exact(1.0) | Value::Repaired(_) | Value::Unreadable => Ok(()),
        Value::Exact(_) | Value::Missing => Err(Fault::Skip(format!("{} is neither on nor off", quoted(cell)))),
    }
}

/// A diary in which each activity lasts until the next.
pub(super) struct LabelChangeReader {
    cells: Cells,
    time: usize,
    activity: usize,
    diary: String,
}

impl LabelChangeReader {
    pub fn new(separator: u8, time: usize, activity: usize, diary: String) -> Self {
        Self { cells: Cells::new(Some(separator)), time, activity, diary }
    }
}

impl RowReader for LabelChangeReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        draft.check_size()?;
        self.cells.split(line.text);
        let time = draft.times.whole(self.cells.get(self.time), draft.place)?;
        let label = read_label(self.cells.get(self.activity), line, draft)?.map(|label| label.id);
        draft.label_changes.entry(self.diary.clone()).or_default().push(LabelChange {
            time,
            label,
            place: draft.place,
        });
        draft.interval_count += 1;
        Ok(())
    }
}
