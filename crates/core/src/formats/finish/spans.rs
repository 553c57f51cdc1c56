//! Labels that cover a stretch of rows: begin/end marks, and activity intervals.
//!
//! A span includes both its ends. Where spans overlap, the one begun last holds.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{
    formats::{
        draft::{Draft, Label, Mark, Row, Time},
        report::quoted,
    },
    home::Clock,
};

/// A row of an activity file.
pub(super) struct ActivityInterval {
    pub start: Time,
    pub end: Time,
    pub label: u16,
}

struct Span {
    rows: Range<usize>,
    label: u16,
}

/// A mark with no partner.
struct LoneMark {
    row: usize,
    label: u16,
    mark: Mark,
}

/// Labels rows, which must be in the order in which they happened, and returns how many spans there were.
pub(super) fn apply_marks(draft: &mut Draft) -> usize {
    let (spans, lone_marks) = pair_marks(&mut draft.rows);
    for lone in lone_marks {
        let fault = match lone.mark {
            Mark::Begin => "begin mark has no end",
            Mark::End => "end mark has no begin",
        };
        let label = quoted(&draft.labels.list[usize::from(lone.label)]);
        draft.note_repaired(draft.rows[lone.row].place, format!("the {fault}, so {label} labels nothing here"));
    }
    paint(&mut draft.rows, &spans);
    spans.len()
}

/// Takes the marks off the rows, and pairs each end with the latest begin of its label. Both lists are in row order.
fn pair_marks(rows: &mut [Row]) -> (Vec<Span>, Vec<LoneMark>) {
    let mut begun_at: FxHashMap<u16, usize> = FxHashMap::default();
    let mut spans = Vec::new();
    let mut lone_marks = Vec::new();
    for row in 0..rows.len() {
        let Some(Label { id: label, mark: Some(mark) }) = rows[row].label else { continue };
        rows[row].label = None;
        match (mark, begun_at.get(&label).copied()) {
            // The same row twice is one mark.
            (Mark::Begin, Some(begin)) if rows[begin].micros == rows[row].micros => {}
            (Mark::Begin, earlier) => {
                if let Some(begin) = earlier {
                    lone_marks.push(LoneMark { row: begin, label, mark });
                }
                begun_at.insert(label, row);
            }
            (Mark::End, Some(begin)) => {
                begun_at.remove(&label);
                spans.push(Span { rows: begin..row + 1, label });
            }
            (Mark::End, None) => lone_marks.push(LoneMark { row, label, mark }),
        }
    }
    for (label, row) in begun_at {
        lone_marks.push(LoneMark { row, label, mark: Mark::Begin });
    }
    spans.sort_by_key(|span| span.rows.start);
    lone_marks.sort_by_key(|lone| lone.row);
    (spans, lone_marks)
}

/// Labels rows that are at their instants, and in time order.
pub(super) fn apply_intervals(rows: &mut [Row], intervals: &[ActivityInterval], clock: &Clock) {
    let mut by_start: Vec<_> =
        intervals.iter().map(|interval| (interval.start.instant_micros(clock), interval)).collect();
    by_start.sort_by_key(|(start_micros, _)| *start_micros);
    let mut spans = Vec::new();
    for (start_micros, interval) in by_start {
        let end_micros = interval.end.instant_micros(clock);
        let first_row = rows.partition_point(|row| row.micros < start_micros);
        let after_last_row = rows.partition_point(|row| row.micros <= end_micros);
        spans.push(Span { rows: first_row..after_last_row, label: interval.label });
    }
    paint(rows, &spans);
}

/// Gives each row with no label that of its span, in one sweep however they overlap. Spans are sorted by start.
fn paint(rows: &mut [Row], spans: &[Span]) {
    let mut waiting = spans.iter().peekable();
    // The latest on top. One that ends under a later span is dropped once that has ended too.
    let mut begun = Vec::new();
    for (index, row) in rows.iter_mut().enumerate() {
        while let Some(span) = waiting.next_if(|span| span.rows.start <= index) {
            begun.push(span);
        }
        while begun.last().is_some_and(|span| span.rows.end <= index) {
            begun.pop();
        }
        if row.label.is_none() {
            row.label = begun.last().map(|span| Label { id: span.label, mark: None });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::draft::{Place, TimeKind};

    fn at(micros: i64) -> Time {
        Time { micros, kind: TimeKind::Instant }
    }

    fn row(micros: i64, label: Option<Label>) -> Row {
        Row::new(at(micros), Place::default(), 0, 1.0, label)
    }

    fn marked(micros: i64, id: u16, mark: Mark) -> Row {
        row(micros, Some(Label { id, mark: Some(mark) }))
    }

    fn labels_after(mut rows: Vec<Row>, intervals: &[(i64, i64, u16)]) -> Vec<Option<u16>> {
        let interval = |&(start, end, label)| ActivityInterval { start: at(start), end: at(end), label };
        apply_intervals(&mut rows, &intervals.iter().map(interval).collect::<Vec<_>>(), &Clock::default());
        rows.iter().map(|row| row.label.map(|label| label.id)).collect()
    }

    #[test]
    fn an_interval_includes_both_ends_and_the_one_begun_last_holds() {
        let rows = (0..6).map(|micros| row(micros, None)).collect();
        assert_eq!(labels_after(rows, &[(2, 3, 8), (1, 4, 7)]), [None, Some(7), Some(8), Some(8), Some(7), None]);
    }

    #[test]
    fn a_row_keeps_its_own_label() {
        let rows = vec![row(0, Some(Label { id: 3, mark: None })), row(1, None)];
        assert_eq!(labels_after(rows, &[(0, 1, 7)]), [Some(3), Some(7)]);
    }

    #[test]
    fn an_end_pairs_with_the_latest_begin_and_a_repeated_begin_counts_once() {
        let mut rows = [
            marked(0, 7, Mark::Begin),
            marked(1, 7, Mark::Begin),
            marked(1, 7, Mark::Begin),
            marked(2, 7, Mark::End),
            marked(3, 7, Mark::End),
        ];
        let (spans, lone_marks) = pair_marks(&mut rows);
        let spans: Vec<_> = spans.into_iter().map(|span| (span.rows, span.label)).collect();
        let lone_marks: Vec<_> = lone_marks.iter().map(|lone| (lone.row, lone.mark)).collect();
        assert_eq!(spans, [(1..4, 7)]);
        assert_eq!(lone_marks, [(0, Mark::Begin), (4, Mark::End)]);
    }
}
