//! ARAS: a file for each day and a line for each second, with twenty sensors and the activities of two residents.

use super::{
    rows::RowReader,
    wide::{Moment, Moments},
};
use crate::{
    formats::{
        draft::{Draft, Fault, Label, Time, TimeKind},
        input::Line,
        report::ReadError,
        sniff::{ARAS_RESIDENTS, ARAS_SENSORS, aras_cells},
    },
    home::{DAY, Date, SECOND},
};

/// The data set has no dates, so its first day is called Monday 1 January 2001.
const FIRST_DAY: Date = Date(11_323);

/// A sensor's id, under which the README gives its name.
pub(super) fn column_id(number: impl std::fmt::Display) -> String {
    format!("column {number}")
}

pub(super) struct ArasReader {
    /// Of the next line.
    micros: i64,
    /// For speed: most lines are the same as the one before.
    previous: String,
    moments: Moments,
}

impl ArasReader {
    pub fn new(day: u32, draft: &mut Draft) -> Result<Self, ReadError> {
        if draft.numbered_days.is_empty() {
            draft.report.notes.push(format!("ARAS has no dates, so day 1 is called {FIRST_DAY}"));
            if draft.side_tables.activity_names.is_empty() {
                draft.report.warnings.push("add the README of ARAS, which names its sensors and activities".into());
            }
        }
        if let Some(other) = draft.numbered_days.insert(day, draft.place) {
            let cause = format!("this is day {day}, and so is {}; open one house at a time", draft.file_name(other));
            return Err(draft.error_at(draft.place, cause));
        }
        let micros = FIRST_DAY.midnight() + (i64::from(day) - 1) * DAY;
        Ok(Self { micros, previous: String::new(), moments: Moments::default() })
    }
}

impl RowReader for ArasReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        let is_title = self.previous.is_empty() && !line.text.trim_start().starts_with(['0', '1']);
        if is_title {
            return Err(Fault::Pass("titles"));
        }
        let time = Time { micros: self.micros, kind: TimeKind::WallClock };
        self.micros += SECOND;
        if line.text == self.previous {
            return Ok(());
        }
        let cells: Vec<_> = aras_cells(line.text).collect();
        if cells.len() != ARAS_SENSORS + ARAS_RESIDENTS {
            return Err(Fault::Skip(format!("the line has {} cells, not twenty sensors and two labels", cells.len())));
        }
        let (states, activities) = cells.split_at(ARAS_SENSORS);
        let values = states.iter().map(|state| draft.read_value(state)).collect::<Result<_, _>>()?;
        // The sensors show whoever is at home.
        let is_first_out = draft.side_tables.activity_name(activities[0]).eq_ignore_ascii_case("going out");
        let label = Label { id: draft.label_id(activities[usize::from(is_first_out)])?, mark: None };
        self.moments.push(Moment { time, place: draft.place, label: Some(label), values });
        line.text.clone_into(&mut self.previous);
        Ok(())
    }

    fn end_file(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let ids: Vec<_> = (1..=ARAS_SENSORS).map(column_id).collect();
        self.moments.add_changes(ids.iter().map(String::as_str), draft)
    }
}
