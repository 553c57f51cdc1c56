//! Tries each format in turn, and says why if none fits.

use super::{
    format::{Format, HeadLine, Sniffed},
    head::{HEAD_BYTES, cells_of, first_lines},
    intervals, side,
    tables::{self, HeaderSearch},
    timed_rows::timed_rows,
    wide,
};
use crate::{
    formats::{
        fields::messages::{self, SYSTEMS},
        options::ReadOptions,
        report::{Remedy, shortened},
    },
    protocol::Vector,
};

/// A file is not text if over one character in this many is unprintable. Set by hand; raising it refuses more files.
const CHARS_PER_UNPRINTABLE: usize = 10;
/// How many rows the user is shown when asked to choose columns.
const PREVIEW_ROWS: usize = 6;
const PREVIEW_COLUMNS: usize = 100;
const SQLITE_SIGNATURE: &str = "SQLite format 3\0";

pub(crate) struct NotALog {
    pub cause: String,
    pub remedy: Option<Remedy>,
}

impl NotALog {
    fn because(cause: &str) -> Self {
        Self { cause: cause.into(), remedy: None }
    }
}

/// Tells the format of the file `name`, whose text starts with `head`.
pub(crate) fn sniff(name: &str, head: &str, options: &ReadOptions) -> Result<Sniffed, NotALog> {
    if head.starts_with(SQLITE_SIGNATURE) {
        return Err(NotALog::because(
            "this is a database. If it is Home Assistant's, make a log of it on the command line, with \
             `hearth convert home-assistant_v2.db --to csv -o log.csv`, or download a CSV from its History page",
        ));
    }
    if is_binary(head) {
        let cause = "this is not text, so it cannot be a sensor log; it may be a picture or a document";
        return Err(NotALog::because(cause));
    }
    let lines = first_lines(head);
    if lines.is_empty() {
        return Err(NotALog::because("the file is empty"));
    }
    if let Some(format) = wide::aras(name, &lines) {
        return format.map(Sniffed::from_top).map_err(NotALog::because);
    }
    if let Some(sniffed) = without_columns(name, head, &lines) {
        return Ok(sniffed);
    }
    // The user's columns need not fit every file, such as a diary beside the events.
    let mut why_choice_failed = None;
    if let Some(choice) = &options.columns {
        match tables::with_chosen_columns(&lines, choice) {
            Ok(sniffed) => return Ok(sniffed),
            Err(cause) => why_choice_failed = Some(cause),
        }
    }
    let sniffed = match tables::search_for_header(name, &lines) {
        HeaderSearch::Found(sniffed) => Some(*sniffed),
        HeaderSearch::NotFound(loose_headers) => (wide::under_header(&lines))
            .or_else(|| timed_rows(name, &lines, &loose_headers))
            .or_else(|| intervals::place_lab(&lines)),
    };
    let mut sniffed = sniffed.ok_or_else(|| why_not_a_log(head, &lines, why_choice_failed))?;
    intervals::take_key(&mut sniffed, &lines);
    Ok(sniffed)
}

/// The formats in which there are no columns to choose.
fn without_columns(name: &str, head: &str, lines: &[HeadLine]) -> Option<Sniffed> {
    if let Some(table) = side::by_name_or_lines(name, lines) {
        return Some(Sniffed::from_top(Format::Side(table)));
    }
    let format = || {
        (json_vectors(lines))
            .or_else(|| history_json(head))
            .or_else(|| system_log(lines))
            .or_else(|| intervals::start_and_length(name, lines))
    };
    python_literals(lines).or_else(|| format().map(Sniffed::from_top))
}

fn history_json(head: &str) -> Option<Format> {
    let is_list_of_lists = head.chars().filter(|c| !c.is_whitespace()).take(2).eq(['[', '[']);
    (is_list_of_lists && head.contains("\"entity_id\"")).then_some(Format::HistoryJson)
}

fn system_log(lines: &[HeadLine]) -> Option<Format> {
    let wrote = |is_own_line: fn(&str) -> bool| {
        lines.iter().any(|line| is_own_line(&line.text) && messages::time_in(&line.text).is_some())
    };
    SYSTEMS.iter().find(|system| wrote(system.is_own_line)).map(Format::Messages)
}

fn is_binary(head: &str) -> bool {
    let is_unprintable = |c: &char| (c.is_control() && !c.is_whitespace()) || *c == char::REPLACEMENT_CHARACTER;
    head.chars().filter(is_unprintable).count() * CHARS_PER_UNPRINTABLE > head.chars().count()
}

/// Lines such as `[{'action': ...}, {...}]`, perhaps under a header.
fn python_literals(lines: &[HeadLine]) -> Option<Sniffed> {
    let first_row = lines.iter().position(|line| line.text.trim_start_matches([' ', '"']).starts_with("[{'"))?;
    if first_row == 0 {
        Some(Sniffed::from_top(Format::PythonLiterals))
    } else {
        Some(Sniffed::below_header(Format::PythonLiterals, lines, 0))
    }
}

fn json_vectors(lines: &[HeadLine]) -> Option<Format> {
    if !lines.iter().any(|line| line.text.contains("\"time_stamp\"")) {
        return None;
    }
    let first = lines[0].text.trim();
    if !first.starts_with(['[', '{']) {
        // Only a reader of lines can skip a damaged start.
        return Some(Format::JsonLines);
    }
    let is_whole_vector = |line: &HeadLine| Vector::from_json(&line.text).is_ok();
    if first.starts_with('[') && !is_whole_vector(&lines[0]) {
        Some(Format::JsonArray)
    } else if lines.iter().any(is_whole_vector) {
        Some(Format::JsonLines)
    } else {
        Some(Format::JsonValues)
    }
}

/// A table may still open once the user names its columns. Anything else is refused outright.
fn why_not_a_log(head: &str, lines: &[HeadLine], why_choice_failed: Option<String>) -> NotALog {
    if let Some(start) = tables::find_start(lines) {
        let preview_row = |line| cells_of(line, start.separator).iter().take(PREVIEW_COLUMNS).map(shortened).collect();
        let preview = lines[start.line..].iter().take(PREVIEW_ROWS).map(preview_row).collect();
        let cause = why_choice_failed
            .unwrap_or_else(|| "cannot tell which columns hold the time, the sensor and the value".into());
        NotALog { cause, remedy: Some(Remedy::ChooseColumns { preview }) }
    } else if head.len() as u64 >= HEAD_BYTES && lines.len() == 1 {
        NotALog::because("the first line is too long to be a row of a log")
    } else {
        NotALog::because("no line holds a time, a sensor and a value, so this is not a sensor log")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::sniff::format::IntervalContent;

    #[test]
    fn a_header_that_does_not_line_up_still_says_what_the_intervals_are() {
        let row = "2012-11-11 21:14:00\t2012-11-11 22:00:00\tSleeping";
        for (last_column, content) in [("Activity", IntervalContent::Activities), ("Place", IntervalContent::Firings)] {
            let head = format!("Start time\t\tEnd time\t\t{last_column}\n{row}\n");
            let sniffed = sniff("a.txt", &head, &ReadOptions::default()).ok().unwrap();
            let Format::Intervals(layout) = sniffed.format else { panic!("{:?}", sniffed.format) };
            assert_eq!((layout.separator, layout.content), (None, Some(content)));
        }
    }
}
