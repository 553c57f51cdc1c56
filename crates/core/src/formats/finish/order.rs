//! Puts rows in time order without letting a label slip.

use rustc_hash::FxHashMap;

use crate::{
    formats::{
        draft::{Draft, Place, Row, TimeKind},
        limits::MAX_SPAN_YEARS,
        report::ReadError,
    },
    home::{Clock, DAY, HOUR, MINUTE},
};

/// A file lists its newest rows first if time steps back over this many times for each step forward. Set by hand;
/// raising it has more such files reported row by row as out of order.
const STEPS_BACK_PER_STEP_FORWARD: usize = 9;
/// Summer time ends in the small hours, so a step back at a later time of day is only a late row. Set by hand.
const LATEST_CLOCK_CHANGE_MICROS: i64 = 4 * HOUR;
/// A shorter step back is only a late row. Set by hand.
const SHORTEST_CLOCK_CHANGE_MICROS: i64 = MINUTE;

/// The times that were written on the rows of a repeated hour, while those rows are held at another.
pub(super) type WrittenTimes = FxHashMap<Place, i64>;

/// Sorts the rows. Ties and repeats keep their file order. A repeated hour is held until [`restore_repeated_hours`].
pub(super) fn sort(draft: &mut Draft) -> WrittenTimes {
    let mut written_times = WrittenTimes::default();
    let mut rows = std::mem::take(&mut draft.rows);
    for file in rows.chunk_by_mut(|a, b| a.place.file == b.place.file) {
        if is_newest_first(file) {
            file.reverse();
            let note = format!("{} lists its newest rows first", draft.file_name(file[0].place));
            draft.report.notes.push(note);
        }
        // Overlapping firings step back in time, though they are in order by their starts.
        if !holds_firings(file) && !draft.files[file[0].place.file as usize].is_by_sensor {
            hold_repeated_hours(file, &mut written_times, draft);
            report_late_rows(file, draft);
        }
    }
    Row::sort_by_time(&mut rows);
    draft.rows = rows;
    written_times
}

pub(super) fn is_newest_first(file: &[Row]) -> bool {
    let steps_back = file.windows(2).filter(|pair| pair[1].micros < pair[0].micros).count();
    let steps_forward = file.windows(2).filter(|pair| pair[1].micros > pair[0].micros).count();
    steps_back > STEPS_BACK_PER_STEP_FORWARD * steps_forward
}

/// The two rows of a firing share a line.
fn holds_firings(file: &[Row]) -> bool {
    matches!(file, [first, second, ..] if first.place == second.place)
}

/// When clocks go back, an hour is written twice, and sorting would shuffle its two runs together. So until marks are
/// resolved, the second run is held at the time of the change.
fn hold_repeated_hours(file: &mut [Row], written_times: &mut WrittenTimes, draft: &mut Draft) {
    for index in 1..file.len() {
        let before = file[index - 1];
        let row = file[index];
        if !could_be_clock_change(&before, &row) {
            continue;
        }
        let repeated = row.micros..before.micros;
        let stays_back = file.get(index + 1).is_none_or(|next| repeated.contains(&next.micros));
        if stays_back {
            draft.note_repaired(row.place, "the clock goes back here, as it does when summer time ends");
            for held in file[index..].iter_mut().take_while(|later| repeated.contains(&later.micros)) {
                written_times.insert(held.place, held.micros);
                held.micros = before.micros;
            }
        }
    }
}

fn could_be_clock_change(before: &Row, row: &Row) -> bool {
    let step_back_micros = before.micros - row.micros;
    (SHORTEST_CLOCK_CHANGE_MICROS..=HOUR).contains(&step_back_micros)
        && row.micros.rem_euclid(DAY) < LATEST_CLOCK_CHANGE_MICROS
        && row.time_kind == TimeKind::WallClock
}

pub(super) fn restore_repeated_hours(rows: &mut [Row], written_times: &WrittenTimes) {
    if written_times.is_empty() {
        return;
    }
    for row in rows.iter_mut() {
        if let Some(micros) = written_times.get(&row.place) {
            row.micros = *micros;
        }
    }
    Row::sort_by_time(rows);
}

fn report_late_rows(file: &[Row], draft: &mut Draft) {
    for pair in file.windows(2).filter(|pair| pair[1].micros < pair[0].micros) {
        draft.note_repaired(pair[1].place, "the row is earlier than the one above it, and was put in time order");
    }
}

pub(super) fn report_repeats(draft: &mut Draft) {
    let is_same = |a: &Row, b: &Row| a.micros == b.micros && a.sensor == b.sensor && a.value == b.value;
    let mut repeats = draft.rows.windows(2).filter(|pair| is_same(&pair[0], &pair[1])).map(|pair| pair[1].place);
    let Some(first) = repeats.next() else { return };
    let count = 1 + repeats.count();
    let file = draft.file_name(first);
    let note =
        format!("Events that repeat the one before were kept: {count}, the first at {file}, line {}", first.line);
    draft.report.notes.push(note);
}

/// Refuses sorted rows that span too many years, and names the end that lies further from the rest.
pub(super) fn check_years_of_rows(draft: &Draft) -> Result<(), ReadError> {
    let [first, .., last] = draft.rows[..] else { return Ok(()) };
    let middle = draft.rows[draft.rows.len() / 2].micros;
    let stray = if middle - first.micros > last.micros - middle { first } else { last };
    check_years(first.micros, last.micros).map_err(|cause| draft.error_at(stray.place, cause))
}

pub(super) fn check_years(first_micros: i64, last_micros: i64) -> Result<(), String> {
    if (last_micros - first_micros) / DAY <= MAX_SPAN_YEARS * 365 {
        return Ok(());
    }
    let from = Clock::default().date(first_micros);
    let to = Clock::default().date(last_micros);
    Err(format!("the log runs from {from} to {to}, over the limit of {MAX_SPAN_YEARS} years; a date is probably wrong"))
}
