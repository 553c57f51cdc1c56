//! Labels that cover a stretch of rows: begin/end marks, and activity intervals.
//!
//! A span includes both its ends. Where spans overlap, the one begun last holds.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    draft::{Draft, Label, Mark, Row, Time},
    report::quoted,
};

pub(super) struct TimedSpan {
    pub start: Time,
    pub end: Time,
    pub label: u16,
}

/// Labels rows, which must be in the order in which they happened, and returns how many spans there were.
pub(super) fn apply_marks(draft: &mut Draft) -> usize {
    let mut open = FxHashMap::default();
    let (mut spans, mut unmatched) = (Vec::new(), Vec::new());
    for (index, row) in draft.rows.iter_mut().enumerate() {
        let Some(Label { id, mark: Some(mark) }) = row.label.take_if(|label| label.mark.is_some()) else { continue };
        match mark {
            Mark::Begin => match open.insert(id, (index, row.micros)) {
                // The same row twice is one mark.
                Some(first @ (_, micros)) if micros == row.micros => drop(open.insert(id, first)),
                Some((first, _)) => unmatched.push((first, id, "begin mark has no end")),
                None => {}
            },
            Mark::End => match open.remove(&id) {
                Some((first, _)) => spans.push((first..index + 1, id)),
                None => unmatched.push((index, id, "end mark has no begin")),
            },
        }
    }
    unmatched.extend(open.into_iter().map(|(id, (first, _))| (first, id, "begin mark has no end")));
    unmatched.sort();
    for (index, id, fault) in unmatched {
        let label = quoted(&draft.labels.list[usize::from(id)]);
        draft.repair(draft.rows[index].place, format!("the {fault}, so {label} labels nothing here"));
    }
    spans.sort_by_key(|(rows, _)| rows.start);
    paint(&mut draft.rows, &spans);
    spans.len()
}

/// Labels rows that are sorted by time.
pub(super) fn apply_intervals(rows: &mut [Row], mut intervals: Vec<(i64, i64, u16)>) {
    intervals.sort_by_key(|(start, ..)| *start);
    let covered = |(start, end, label)| {
        (rows.partition_point(|row| row.micros < start)..rows.partition_point(|row| row.micros <= end), label)
    };
    let spans: Vec<_> = intervals.into_iter().map(covered).collect();
    paint(rows, &spans);
}

/// One sweep, however the spans overlap. They are sorted by start. A row's own label stays.
fn paint(rows: &mut [Row], spans: &[(Range<usize>, u16)]) {
    let mut waiting = spans.iter().peekable();
    let mut begun = Vec::new();
    for (index, row) in rows.iter_mut().enumerate() {
        while let Some(span) = waiting.next_if(|(rows, _)| rows.start <= index) {
            begun.push(span);
        }
        while begun.pop_if(|(rows, _)| rows.end <= index).is_some() {}
        row.label = row.label.or(begun.last().map(|(_, id)| Label { id: *id, mark: None }));
    }
}
