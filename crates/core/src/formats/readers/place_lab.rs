//! MIT's PlaceLab. Five lines make an activity: its name and times, then the ids, the names, the times on and the times
//! off of the sensors that fired during it.

use rustc_hash::FxHashSet;

use super::rows::RowReader;
use crate::{
    formats::{
        draft::{Draft, Fault, IntervalFile, Time},
        input::{Cells, Line},
        options::DateOrder,
        sniff::{IntervalContent, opens_activity},
    },
    home::DAY,
};

/// The activity whose lines are being read.
struct Activity {
    date: String,
    middle_micros: i64,
    /// The cells of its lines after the first.
    lists: Vec<Vec<String>>,
}

pub(super) struct PlaceLabReader {
    cells: Cells,
    activity: Option<Activity>,
    activities: IntervalFile,
    firings: IntervalFile,
    /// A firing is listed under each activity that overlaps it.
    seen: FxHashSet<(String, i64, i64)>,
}

impl RowReader for PlaceLabReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault> {
        self.cells.split(line.text);
        if opens_activity(&self.cells) {
            self.report_unfinished(draft);
            return self.start_activity(draft);
        }
        let mut activity = self.activity.take().ok_or(Fault::Skip("the line belongs to no activity".into()))?;
        activity.lists.push(self.cells.iter().map(String::from).collect());
        let [ids, names, ons, offs] = &activity.lists[..] else {
            self.activity = Some(activity);
            return Ok(());
        };
        for (at, id) in ids.iter().enumerate().filter(|(_, id)| !id.is_empty()) {
            let [name, on, off] = [names, ons, offs].map(|list| list.get(at).map_or("", String::as_str));
            if !name.is_empty() && !self.firings.names.contains(id) {
                self.firings.key.push((id.clone(), name.into()));
            }
            match self.add_firing(&activity, id, [on, off], draft) {
                Err(Fault::Skip(reason)) => draft.note_skipped(draft.place, reason),
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn end_file(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        self.report_unfinished(draft);
        draft.interval_files.extend([&mut self.firings, &mut self.activities].map(std::mem::take));
        Ok(())
    }
}

impl PlaceLabReader {
    pub fn new(separator: u8, draft: &mut Draft) -> Self {
        draft.times.date_clues.usual_order = Some(DateOrder::MonthFirst);
        let file_of = |content| IntervalFile { content: Some(content), ..IntervalFile::default() };
        Self {
            cells: Cells::new(Some(separator)),
            activity: None,
            activities: file_of(IntervalContent::Activities),
            firings: file_of(IntervalContent::Firings),
            seen: FxHashSet::default(),
        }
    }

    fn start_activity(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let date = self.cells.get(1);
        let [start, end] = stretch(date, [self.cells.get(2), self.cells.get(3)], draft)?;
        self.activity =
            Some(Activity { date: date.into(), middle_micros: start.micros.midpoint(end.micros), lists: Vec::new() });
        draft.add_interval(&mut self.activities, start, end, self.cells.get(0))
    }

    fn add_firing(&mut self, activity: &Activity, id: &str, times: [&str; 2], draft: &mut Draft) -> Result<(), Fault> {
        let times = stretch(&activity.date, times, draft)?;
        // Around midnight it may be on the day before or after the activity's date: whichever is nearest to it.
        let days = (activity.middle_micros - times[0].micros.midpoint(times[1].micros) + DAY / 2).div_euclid(DAY);
        let [on, off] = times.map(|time| Time { micros: time.micros + days * DAY, ..time });
        if self.seen.insert((id.into(), on.micros, off.micros)) {
            draft.add_interval(&mut self.firings, on, off, id)?;
        }
        Ok(())
    }

    fn report_unfinished(&mut self, draft: &mut Draft) {
        if self.activity.take().is_some_and(|activity| !activity.lists.is_empty()) {
            draft.note_skipped(draft.place, "the activity before this point lacks some of its five lines");
        }
    }
}

/// Two times of day, of which the second may be after midnight.
fn stretch(date: &str, [start, end]: [&str; 2], draft: &mut Draft) -> Result<[Time; 2], Fault> {
    let (start, end) = (draft.times.join(date, start, draft.place)?, draft.times.join(date, end, draft.place)?);
    let overnight = if end.micros < start.micros { DAY } else { 0 };
    Ok([start, Time { micros: end.micros + overnight, ..end }])
}
