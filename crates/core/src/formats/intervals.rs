//! Files of `start end name` rows: either a sensor's firings or labelled activities.

use super::{
    MAX_LABELS, ReadError,
    casas::after_time,
    columns::IntervalColumns,
    draft::{Draft, Fault, Names, Place, Row, Time},
    labels,
    lines::{Cells, Line},
    spans::TimedSpan,
    timestamp,
};
use crate::home::DAY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Firings,
    Activities,
}

impl Content {
    pub fn from_file_name(name: &str) -> Option<Self> {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if mentions(&["activit", "adl", "label", "annot", "-as.", "_as."]) {
            Some(Self::Activities)
        } else {
            mentions(&["sens", "firing", "-ss.", "_ss."]).then_some(Self::Firings)
        }
    }
}

struct Interval {
    start: Time,
    end: Time,
    name: u16,
    place: Place,
}

pub(super) struct IntervalFile {
    content: Option<Content>,
    /// With no header to name them, a row is two times and then a name.
    columns: Option<IntervalColumns>,
    names: Names,
    intervals: Vec<Interval>,
    cells: Cells,
}

impl IntervalFile {
    pub fn new(separator: Option<u8>, content: Option<Content>, columns: Option<IntervalColumns>) -> Self {
        Self { content, columns, names: Names::default(), intervals: Vec::new(), cells: Cells::new(separator) }
    }

    fn fields(&mut self, text: &str, draft: &mut Draft) -> Result<(Time, Time, String), Fault> {
        if let Some(IntervalColumns { date, start, end, name }) = self.columns {
            self.cells.split(text);
            let ends_on_same_date = date.is_some() && timestamp::whole(self.cells.get(end)).is_none();
            let (start, mut end) = (draft.time_in(&self.cells, date, start)?, draft.time_in(&self.cells, date, end)?);
            // A diary's 23:00 to 07:00 runs through midnight.
            end.micros += if ends_on_same_date && end.micros < start.micros { DAY } else { 0 };
            return Ok((start, end, self.cells.get(name).into()));
        }
        let (start, rest) = draft.leading_time(text)?;
        let (end, rest) = draft.leading_time(after_time(rest))?;
        self.cells.split(after_time(rest));
        let mut name = String::new();
        self.cells.join_from(0, if self.content == Some(Content::Activities) { ' ' } else { '_' }, &mut name);
        Ok((start, end, name))
    }

    pub fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        draft.check_size()?;
        let (start, end, name) = self.fields(line.text, draft)?;
        if name.is_empty() {
            return Err(Fault::Skip("the interval has no name".into()));
        } else if end.micros < start.micros {
            return Err(Fault::Skip("the interval ends before it starts".into()));
        }
        self.intervals.push(Interval {
            start,
            end,
            name: self.names.id(&name, MAX_LABELS, "names")?,
            place: draft.place,
        });
        draft.interval_count += 1;
        Ok(())
    }
}

/// Turns firings into rows, and returns the activities.
pub(super) fn unpack(draft: &mut Draft) -> Result<Vec<TimedSpan>, ReadError> {
    let files = std::mem::take(&mut draft.interval_files);
    let has_events = !draft.rows.is_empty();
    let most_rows = files.iter().map(|file| file.intervals.len()).max();
    let mut spans = Vec::new();
    for file in files {
        // With no word on it, activities are told by their names, or by being fewer than the sensor data beside them.
        let sounds_like_activities = || file.names.list.iter().any(|name| labels::default_activity(name).is_some());
        let is_activities = match file.content {
            Some(content) => content == Content::Activities,
            None => has_events || sounds_like_activities() || Some(file.intervals.len()) < most_rows,
        };
        for Interval { start, end, name, place } in file.intervals {
            draft.place = place;
            let name = &file.names.list[usize::from(name)];
            let outcome = if is_activities {
                draft.label_id(name).map(|label| spans.push(TimedSpan { start, end, label }))
            } else {
                draft.sensor_id(name).map(|sensor| {
                    let row = |time: Time, value| Row {
                        micros: time.micros,
                        place,
                        value,
                        sensor,
                        label: None,
                        is_instant: time.is_instant,
                    };
                    draft.rows.extend([row(start, 1.0), row(end, 0.0)]);
                })
            };
            draft.settle(outcome)?;
        }
    }
    Ok(spans)
}
