//! Drops the rows that overlapping exports have in common.
//!
//! A row that stands twice in one export is kept, since a sensor may fire twice within one tick of its clock.

use rustc_hash::FxHashMap;

use super::order::is_newest_first;
use crate::formats::draft::{Draft, Place, Row};

/// One export may give a time in milliseconds, and another in microseconds.
const SAME_MOMENT_MICROS: i64 = 1_000;
/// Within one file, fewer rows in common than this are rows out of order, and not a second export. Set by hand.
const FEWEST_IN_JOINED_EXPORT: usize = 5;

/// Where each export starts: at the top of a file, and wherever the time in a file turns round.
pub(super) struct Exports(Vec<Place>);

impl Exports {
    /// `rows` are in the order of their files and lines.
    pub fn find(rows: &[Row]) -> Self {
        let mut starts = Vec::new();
        for file in rows.chunk_by(|a, b| a.place.file == b.place.file) {
            let is_reversed = is_newest_first(file);
            let turns_round =
                |pair: &&[Row]| pair[1].micros != pair[0].micros && (pair[1].micros > pair[0].micros) == is_reversed;
            starts.push(Place { line: 0, ..file[0].place });
            starts.extend(file.windows(2).filter(turns_round).map(|pair| pair[1].place));
        }
        starts.sort_unstable();
        Self(starts)
    }

    fn of(&self, row: &Row) -> usize {
        self.0.partition_point(|start| *start <= row.place)
    }

    /// The draft's rows are in time order.
    pub fn drop_repeated(&self, draft: &mut Draft) {
        if self.0.len() < 2 {
            return;
        }
        let repeats = self.repeats(&draft.rows);
        let mut count_by_export = FxHashMap::<_, usize>::default();
        for repeat in &repeats {
            *count_by_export.entry(self.of(&draft.rows[repeat.row])).or_default() += 1;
        }
        let mut dropped = 0;
        for Repeat { row, original } in repeats {
            let (again, first) = (draft.rows[row], draft.rows[original]);
            if again.place.file == first.place.file && count_by_export[&self.of(&again)] < FEWEST_IN_JOINED_EXPORT {
                continue;
            }
            draft.rows[original].label = first.label.or(again.label);
            draft.rows[row] = Row { value: Row::NO_VALUE, label: None, ..again };
            if !draft.facts_of(again.sensor).is_restated {
                dropped += 1;
                draft.note_skipped(again.place, format!("{} has this event already", draft.file_name(first.place)));
            }
        }
        if dropped > 0 {
            draft.report.notes.push(format!("The exports overlap; {dropped} event(s) that they share count once"));
        }
    }

    /// An export's second equal row at one moment repeats another export's second, and so on.
    fn repeats(&self, rows: &[Row]) -> Vec<Repeat> {
        let mut repeats = Vec::new();
        let mut start = 0;
        for moment in rows.chunk_by(|a, b| b.micros - a.micros < SAME_MOMENT_MICROS) {
            if moment.len() > 1 && moment.iter().any(|row| self.of(row) != self.of(&moment[0])) {
                let mut counts = FxHashMap::<_, usize>::default();
                let mut originals = FxHashMap::default();
                for (row, own) in (start..).zip(moment).filter(|(_, own)| own.has_value()) {
                    let reading = (own.sensor, own.value.to_bits());
                    let count = counts.entry((reading, self.of(own))).or_default();
                    *count += 1;
                    let original = *originals.entry((reading, *count)).or_insert(row);
                    repeats.extend((original != row).then_some(Repeat { row, original }));
                }
            }
            start += moment.len();
        }
        repeats
    }
}

/// Both are places among the rows.
struct Repeat {
    row: usize,
    original: usize,
}
