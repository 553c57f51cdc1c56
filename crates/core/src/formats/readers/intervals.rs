//! Files of `start end name` rows: either a sensor's firings or labelled activities.

use crate::{
    formats::{
        draft::{Draft, Fault, Interval, IntervalFile, Time},
        fields::{
            columns::IntervalColumns,
            timestamp::{self, after_time},
        },
        input::{Cells, Line},
        limits::MAX_LABELS,
        sniff::IntervalContent,
    },
    home::DAY,
};

struct Fields {
    start: Time,
    end: Time,
    name: String,
}

pub(super) struct IntervalReader {
    columns: Option<IntervalColumns>,
    cells: Cells,
    file: IntervalFile,
}

impl IntervalReader {
    pub fn new(separator: Option<u8>, content: Option<IntervalContent>, columns: Option<IntervalColumns>) -> Self {
        Self { columns, cells: Cells::new(separator), file: IntervalFile { content, ..IntervalFile::default() } }
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        draft.check_size()?;
        let Fields { start, end, name } = match self.columns {
            Some(columns) => self.fields_by_column(line.text, columns, draft)?,
            None => self.fields_in_order(line.text, draft)?,
        };
        if name.is_empty() {
            return Err(Fault::Skip("the interval has no name".into()));
        }
        if end.micros < start.micros {
            return Err(Fault::Skip("the interval ends before it starts".into()));
        }
        let name = self.file.names.id(&name, MAX_LABELS, "names")?;
        self.file.intervals.push(Interval { start, end, name, place: draft.place });
        draft.interval_count += 1;
        Ok(())
    }

    pub fn end_file(self, draft: &mut Draft) {
        draft.interval_files.push(self.file);
    }

    fn fields_by_column(&mut self, text: &str, columns: IntervalColumns, draft: &mut Draft) -> Result<Fields, Fault> {
        self.cells.split(text);
        let start = draft.times.in_cells(&self.cells, columns.date, columns.start, draft.place)?;
        let mut end = draft.times.in_cells(&self.cells, columns.date, columns.end, draft.place)?;
        // A diary's 23:00 to 07:00 runs through midnight.
        let end_has_no_own_date = columns.date.is_some() && timestamp::whole(self.cells.get(columns.end)).is_none();
        if end_has_no_own_date && end.micros < start.micros {
            end.micros += DAY;
        }
        Ok(Fields { start, end, name: self.cells.get(columns.name).into() })
    }

    /// With no header to name the columns, a row is two times, and all the rest is its name.
    fn fields_in_order(&mut self, text: &str, draft: &mut Draft) -> Result<Fields, Fault> {
        let (start, rest) = draft.times.leading(text, draft.place)?;
        let (end, rest) = draft.times.leading(after_time(rest), draft.place)?;
        self.cells.split(after_time(rest));
        let glue = if self.file.content == Some(IntervalContent::Activities) { ' ' } else { '_' };
        let mut name = String::new();
        self.cells.join_from(0, glue, &mut name);
        Ok(Fields { start, end, name })
    }
}
