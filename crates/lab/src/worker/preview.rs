//! Reads a few lines of a file with the real reader, to show what an answer about its columns or dates would give.

use std::io::{self, Read, Seek, SeekFrom};

use hearth_core::{
    formats::{self, DateOrder, Import, Input, ReadError, ReadOptions, Remedy},
    home::{Date, Log, SensorKind},
};
use hearth_project::FileEntry;
use web_sys::Blob;

use super::{
    blobs, files,
    outcome::{Outcome, failure},
};
use crate::messages::{FileRole, Preview, PreviewRow, Questions, Reply};

const SHOWN_ROWS: usize = 5;
/// Together these are fewer than the activities that a log can have, so any column can be tried as the label.
const HEAD_LINES: usize = 45;
const TAIL_LINES: usize = 5;
/// The lines are taken from this much at each end of the file.
const END_BYTES: u64 = 1 << 16;

pub fn of_file(path: &str, options: &ReadOptions, blob: &Blob) -> Outcome {
    match preview(&excerpt_of(path, blob), options) {
        Ok(preview) => Ok(Reply::Preview(preview)),
        Err(fault) if fault.remedy == Some(Remedy::AddEvents) => Err(failure("it holds labels, and no sensor events")),
        Err(fault) => Err(failure(fault.cause)),
    }
}

pub fn questions(files: &[FileEntry], options: &ReadOptions, blobs: &[Blob]) -> Questions {
    let logs = files.iter().zip(blobs).filter(|(file, _)| file.role != FileRole::Predictions);
    let excerpts = || logs.clone().map(|(file, blob)| (file, excerpt_of(&file.path, blob)));
    let columns =
        excerpts().find_map(|(file, excerpt)| match read(&excerpt, &ReadOptions::default()).err()?.remedy? {
            Remedy::ChooseColumns { preview } => Some((file.clone(), preview)),
            _ => None,
        });
    let date_order = excerpts().find(|(_, excerpt)| depends_on_date_order(excerpt, options));
    Questions { columns, date_order: date_order.map(|(file, _)| file.clone()) }
}

fn depends_on_date_order(excerpt: &Input, options: &ReadOptions) -> bool {
    let in_order = |order| {
        let mut options = options.clone();
        options.date_order = Some(order);
        preview(excerpt, &options).ok()
    };
    in_order(DateOrder::DayFirst) != in_order(DateOrder::MonthFirst)
}

fn read(excerpt: &Input, options: &ReadOptions) -> Result<Import, ReadError> {
    formats::read(std::slice::from_ref(excerpt), options)
}

fn preview(excerpt: &Input, options: &ReadOptions) -> Result<Preview, ReadError> {
    // Every sensor and label is shown, so that the user can find them in the file.
    let mut options = options.clone();
    options.keep_labels = true;
    options.label_map.clear();
    options.left_out.clear();

    let mut outcome = read(excerpt, &options);
    let is_date_order_assumed = outcome.as_ref().is_err_and(|fault| fault.remedy == Some(Remedy::ChooseDateOrder));
    if is_date_order_assumed {
        options.date_order = Some(DateOrder::DayFirst);
        outcome = read(excerpt, &options);
    }
    let Import { log, report, .. } = outcome?;
    Ok(Preview {
        rows: first_rows(&log),
        last_date: log.days.last().map_or(Date::default(), |day| day.date),
        skipped: report.skipped.into_iter().map(|note| note.reason).collect(),
        is_date_order_assumed,
    })
}

fn first_rows(log: &Log) -> Vec<PreviewRow> {
    let rows = log.steps(log.all_days()).filter_map(|(step, activity)| {
        let reading = step.lead()?;
        let sensor = &log.sensors[reading.sensor.index()];
        let value = match sensor.kind {
            SensorKind::Numeric => reading.value.to_string(),
            _ if reading.value > 0.0 => "on".into(),
            _ => "off".into(),
        };
        let label = activity.map(|activity| log.activities[activity.index()].clone());
        Some(PreviewRow { local_micros: step.local_micros, sensor: sensor.name.clone(), value, label })
    });
    rows.take(SHOWN_ROWS).collect()
}

/// The whole file stands in where it cannot be cut.
fn excerpt_of(path: &str, blob: &Blob) -> Input {
    match ends_of(blobs::stream(blob)) {
        Ok(Some(lines)) => Input::from_bytes(path, lines),
        _ => files::input(path, blob.clone()),
    }
}

/// The first lines, and the last, which show how far the dates run. `None` unless it is plain text: an archive is not.
fn ends_of(mut file: impl Read + Seek) -> io::Result<Option<Vec<u8>>> {
    let mut head = Vec::new();
    file.by_ref().take(END_BYTES).read_to_end(&mut head)?;
    if head.contains(&0) {
        return Ok(None);
    }
    head.truncate(lines_of(&head).take(HEAD_LINES).map(<[u8]>::len).sum());

    let size = file.seek(SeekFrom::End(0))?;
    let tail_start = size.saturating_sub(END_BYTES).max(head.len() as u64);
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(tail_start))?;
    file.read_to_end(&mut tail)?;
    let begins_mid_line = tail_start > head.len() as u64;
    let tail: Vec<_> = lines_of(&tail).skip(begins_mid_line.into()).collect();
    head.extend(tail[tail.len().saturating_sub(TAIL_LINES)..].concat());
    Ok(Some(head))
}

fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|byte| *byte == b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_has_whole_lines_from_both_ends_and_none_twice() {
        let lines = |numbers: std::ops::Range<usize>| numbers.map(|line| format!("line {line}\n")).collect::<String>();
        let excerpt = |text: String| String::from_utf8(ends_of(io::Cursor::new(text)).unwrap().unwrap()).unwrap();
        assert_eq!(excerpt(lines(0..3)), lines(0..3));
        assert_eq!(excerpt(lines(0..47)), lines(0..47));
        assert_eq!(excerpt(lines(0..50_000)), lines(0..45) + &lines(49_995..50_000));
        assert_eq!(ends_of(io::Cursor::new(b"PK\x03\x04\0")).unwrap(), None);
    }

    #[test]
    fn dates_in_doubt_are_shown_day_first() {
        let file = |date| Input::from_bytes("a.csv", format!("time,sensor,value\n{date} 10:00,M1,ON\n"));
        let options = ReadOptions::default();
        let shown = preview(&file("01/02/2024"), &options).unwrap();
        assert!(shown.is_date_order_assumed);
        assert_eq!((shown.last_date.to_string().as_str(), shown.rows[0].value.as_str()), ("2024-02-01", "on"));
        assert!(depends_on_date_order(&file("01/02/2024"), &options));
        assert!(!depends_on_date_order(&file("2024-02-01"), &options));
    }
}
