//! Hands a file's rows to a reader, and reports those that it cannot use.

use std::{collections::VecDeque, io::BufRead};

use crate::formats::{
    draft::{Draft, Fault, Place},
    fields::{framing::is_framing, timestamp},
    input::{Cells, Line, Lines},
    report::ReadError,
    sniff::HeadLine,
};

/// A quote that is still open after this many lines is a stray one. Set by hand.
const MOST_LINES_IN_A_ROW: usize = 50;

pub(super) trait RowReader {
    fn read(&mut self, line: Line, draft: &mut Draft) -> Result<(), Fault>;

    fn end_file(&mut self, _draft: &mut Draft) -> Result<(), Fault> {
        Ok(())
    }
}

/// `separator` is given where a cell may be quoted, and so may hold a line break.
pub(super) fn read(
    text: impl BufRead,
    separator: Option<u8>,
    header: Option<&HeadLine>,
    draft: &mut Draft,
    reader: &mut dyn RowReader,
) -> Result<(), ReadError> {
    let mut lines = Lines::new(text);
    let mut open_row = OpenRow { separator, lines: VecDeque::new() };
    let mut take = |line: Line, draft: &mut Draft| {
        draft.place.line = line.number;
        let outcome = reader.read(line, draft).or_else(|fault| excuse(fault, line, header));
        draft.handle(outcome)
    };
    loop {
        let line = match lines.next() {
            Ok(Some(line)) if header.is_some_and(|header| line.number <= header.number) => continue,
            Ok(Some(line)) => line,
            Ok(None) => break,
            Err(cause) => return Err(draft.error_at(Place { line: lines.number, ..draft.place }, cause)),
        };
        if open_row.lines.is_empty() && !open_row.is_opened_by(line.text) {
            take(line, draft)?;
            continue;
        }
        open_row.lines.push_back(HeldLine { number: line.number, text: line.text.into(), unfinished: line.unfinished });
        while let Some(row) = open_row.next_whole() {
            take(row.as_line(), draft)?;
        }
    }
    for line in &open_row.lines {
        take(line.as_line(), draft)?;
    }
    let outcome = reader.end_file(draft);
    draft.handle(outcome)
}

/// Not every line that cannot be read is a damaged row.
fn excuse(fault: Fault, line: Line, header: Option<&HeadLine>) -> Result<(), Fault> {
    match fault {
        // Files that were joined end to end repeat their header.
        Fault::Skip(_) if header.is_some_and(|header| header.text == line.text) => Ok(()),
        Fault::Skip(_) if is_framing(line.text) => Err(Fault::Pass("rules, comments and footers")),
        Fault::Skip(reason) if line.unfinished => Err(Fault::Skip(format!("{reason}; the file may be cut off here"))),
        fault => Err(fault),
    }
}

struct HeldLine {
    number: u32,
    text: String,
    unfinished: bool,
}

impl HeldLine {
    fn as_line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text, unfinished: self.unfinished }
    }
}

/// The lines since a quoted cell was left open. A stray quote must not swallow the rows after it.
struct OpenRow {
    separator: Option<u8>,
    lines: VecDeque<HeldLine>,
}

impl OpenRow {
    fn is_opened_by(&self, text: &str) -> bool {
        let Some(separator) = self.separator else { return false };
        let opens_cell = || text.starts_with('"') || text.as_bytes().windows(2).any(|pair| pair == [separator, b'"']);
        quotes_in(text) % 2 == 1 && opens_cell()
    }

    /// `None` while more lines are needed to tell.
    fn next_whole(&mut self) -> Option<HeldLine> {
        let first = self.lines.front()?;
        let has_row_of_its_own = self.lines.iter().skip(1).any(|later| self.are_both_rows(&first.text, &later.text));
        if !self.is_opened_by(&first.text) || has_row_of_its_own || self.lines.len() > MOST_LINES_IN_A_ROW {
            return self.lines.pop_front();
        }
        let texts: Vec<_> = self.lines.iter().map(|line| line.text.as_str()).collect();
        let row = HeldLine { number: first.number, text: texts.join(" "), unfinished: self.lines.back()?.unfinished };
        let is_closed = quotes_in(&row.text).is_multiple_of(2);
        is_closed.then(|| {
            self.lines.clear();
            row
        })
    }

    /// They have a time in the same column.
    fn are_both_rows(&self, first: &str, later: &str) -> bool {
        let times_in = |text: &str| -> Vec<bool> {
            let mut cells = Cells::new(self.separator);
            cells.split(&text.replace('"', ""));
            cells.iter().map(timestamp::has_time_of_day).collect()
        };
        times_in(first).into_iter().zip(times_in(later)).any(|both| both == (true, true))
    }
}

fn quotes_in(text: &str) -> usize {
    memchr::memchr_iter(b'"', text.as_bytes()).count()
}
