//! Puts rows in time order without letting a label slip.

use rustc_hash::FxHashMap;

use super::{
    MAX_SPAN_YEARS, ReadError,
    draft::{Draft, Place, Row},
    spans,
};
use crate::home::{Clock, DAY, HOUR, MINUTE};

/// Sorts the rows and resolves their begin/end marks. Ties and repeats keep their file order.
pub(super) fn sort_and_mark(draft: &mut Draft) {
    let mut written_times = FxHashMap::default();
    let mut rows = std::mem::take(&mut draft.rows);
    for file in rows.chunk_by_mut(|a, b| a.place.file == b.place.file) {
        let name = draft.files[file[0].place.file as usize].clone();
        let count = |test: fn(&Row, &Row) -> bool| file.windows(2).filter(|pair| test(&pair[0], &pair[1])).count();
        if count(|a, b| b.micros < a.micros) > 9 * count(|a, b| b.micros > a.micros) {
            file.reverse();
            draft.report.notes.push(format!("{name} lists its newest rows first"));
        }
        hold_repeated_hours(file, &mut written_times, draft);
        report_late_rows(file, draft);
    }
    rows.sort_by_key(Row::time);
    draft.rows = rows;
    draft.report.intervals += spans::apply_marks(draft);
    if !written_times.is_empty() {
        for row in &mut draft.rows {
            row.micros = written_times.get(&row.place).copied().unwrap_or(row.micros);
        }
        draft.rows.sort_by_key(Row::time);
    }
    let same = |a: &Row, b: &Row| (a.micros, a.sensor, a.value) == (b.micros, b.sensor, b.value);
    let mut repeats = draft.rows.windows(2).filter(|pair| same(&pair[0], &pair[1]));
    if let Some(first) = repeats.next() {
        let Place { file, line } = first[1].place;
        let (count, file) = (repeats.count() + 1, &draft.files[file as usize]);
        draft
            .report
            .notes
            .push(format!("Events that repeat the one before were kept: {count}, the first at {file}, line {line}"));
    }
}

fn report_late_rows(file: &[Row], draft: &mut Draft) {
    // The two rows of a firing share a line, and overlapping firings are in order by their starts.
    let holds_firings = file.get(1).is_some_and(|second| second.place == file[0].place);
    for pair in file.windows(2).filter(|pair| pair[1].micros < pair[0].micros && !holds_firings) {
        draft.repair(pair[1].place, "the row is earlier than the one above it, and was put in time order");
    }
}

/// When clocks go back, an hour is written twice. Until marks are resolved, its second run is held at the time of the change.
fn hold_repeated_hours(file: &mut [Row], written_times: &mut FxHashMap<Place, i64>, draft: &mut Draft) {
    for index in 1..file.len() {
        let (before, row) = (file[index - 1], file[index]);
        let went_back =
            (MINUTE..=HOUR).contains(&(before.micros - row.micros)) && row.micros.rem_euclid(DAY) < 4 * HOUR;
        let stays_back = || file.get(index + 1).is_none_or(|next| (row.micros..before.micros).contains(&next.micros));
        if went_back && !row.is_instant && file[0].place != file[1].place && stays_back() {
            draft.repair(row.place, "the clock goes back here, as it does when summer time ends");
            for repeated in
                file[index..].iter_mut().take_while(|later| (row.micros..before.micros).contains(&later.micros))
            {
                written_times.insert(repeated.place, std::mem::replace(&mut repeated.micros, before.micros));
            }
        }
    }
}

/// Refuses sorted rows that span centuries, and names the end that lies further from the rest.
pub(super) fn check_span(draft: &Draft) -> Result<(), ReadError> {
    let [first, .., last] = draft.rows[..] else { return Ok(()) };
    let middle = draft.rows[draft.rows.len() / 2].micros;
    let stray = if middle - first.micros > last.micros - middle { first } else { last };
    too_long(first.micros, last.micros).map_or(Ok(()), |cause| Err(draft.error_at(stray.place, cause)))
}

pub(super) fn too_long(first_micros: i64, last_micros: i64) -> Option<String> {
    let [from, to] = [first_micros, last_micros].map(|micros| Clock::default().date(micros));
    ((last_micros - first_micros) / DAY > MAX_SPAN_YEARS * 365).then(|| {
        format!("the log runs from {from} to {to}, over the limit of {MAX_SPAN_YEARS} years; a date is probably wrong")
    })
}
